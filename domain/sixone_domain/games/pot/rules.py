"""Everyone buys in, the table plays, and the winners share the pot."""

from typing import Literal

from sixone_domain.books.money import split
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL
from sixone_domain.games.board import Move
from sixone_domain.games.interface import Rules
from sixone_events.commands import NameWinners, OwnMove
from sixone_events.game import Game
from sixone_events.game_events import GameEnded
from sixone_events.money_events import PaidOut


class PotRules(Rules):
    def own_moves(self, game: Game) -> list[Move]:
        players = game.players("in")
        result = Move(route="result", label="Name the winners", question="Who won?", field="winners", among=players)
        return [result] if game.phase == "rolling" else []

    def make_move(self, draft: Draft, game: Game, command: OwnMove) -> None:
        """The GM names the winners, from those who are still in a game that has started."""
        if not isinstance(command, NameWinners):
            return super().make_move(draft, game, command)
        winners = [draft.state.player(winner) for winner in command.winners]
        if game.phase != "rolling":
            raise Refusal(
                "wrong_phase",
                f"Game {game.id} has {'ended' if game.ended else 'not started'}, so nobody can win it now.",
            )
        for winner in winners:
            if winner.id not in game.players("in"):
                name = Wording(draft.state).name(winner.id)
                raise Refusal("not_in_game", f"{name} is not in game {game.id}, and cannot win it.")
        return self.pay(draft, game, [player for player in game.players("in") if player in command.winners])

    def move_on(self, draft: Draft, game: Game) -> None:
        """Whoever leaves forfeits their stake, so the last player left takes the pot."""
        if game.phase == "rolling" and len(game.players("in")) == 1:
            self.pay(draft, game, game.players("in"))

    def pay(self, draft: Draft, game: Game, winners: list[str]) -> None:
        """The winners get equal shares, and any spare coins go by seat."""
        shares, alone = split(self.pool(draft.state, game), len(winners), game.number), len(winners) == 1
        for winner, share in zip(winners, shares, strict=True):
            reason: Literal["pool", "share"] = "pool" if alone else "share"
            draft.emit(PaidOut(source=POOL + game.table, target=winner, amount=share, game=game.id, reason=reason))
        ended = GameEnded(
            game=game.id, phase="finished", winner=winners[0] if alone else None, winners=[] if alone else winners
        )
        draft.emit(ended)
