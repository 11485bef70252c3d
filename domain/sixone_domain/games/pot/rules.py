"""Everyone buys in, the table plays and bets, and the winners share the pot."""

from collections.abc import Iterable
from typing import Literal

from sixone_domain.books.money import require_coin, split
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL
from sixone_domain.games.board import Move, Stake
from sixone_domain.games.interface import Rules
from sixone_events.commands import Bet, Fold, NameWinners, OwnMove
from sixone_events.game import Game
from sixone_events.game_events import Folded, GameEnded
from sixone_events.money_events import BetPlaced, PaidOut


class PotRules(Rules):
    """The table keeps its own turns and limits, so the ledger takes any bet that a purse can cover."""

    def stakes(self, game: Game) -> dict[str, Stake]:
        highest = max((seat.bets for seat in game.seats), default=0)
        playing = self.may_bet(game)
        return {
            seat.player: Stake(
                put_in=game.buy_in + seat.bets, to_call=highest - seat.bets if seat.player in playing else 0
            )
            for seat in game.seats
        }

    def may_bet(self, game: Game) -> list[str]:
        return game.players("in") if game.phase == "rolling" else []

    def own_moves(self, game: Game) -> list[Move]:
        if not (players := self.may_bet(game)):
            return []
        label, question = "Name the winners", "Who won?"
        return [Move(route="result", label=label, question=question, field="winners", among=players, shares="shares")]

    def make_move(self, draft: Draft, game: Game, command: OwnMove) -> None:
        match command:
            case Bet():
                self._bet(draft, game, command)
            case Fold():
                _require_playing(draft, game, [command.player], "fold")
                draft.emit(Folded(game=game.id, player=command.player))
                self.move_on(draft, game)
            case NameWinners(winners=list(winners)):
                _require_playing(draft, game, winners, "win it")
                self._require_no_side_pot(draft, game, winners)
                self._share_equally(draft, game, [player for player in game.players("in") if player in winners])
            case NameWinners(shares=dict(shares)):
                self._share_as_given(draft, game, shares)
            case _:
                super().make_move(draft, game, command)

    def move_on(self, draft: Draft, game: Game) -> None:
        """Whoever folds or leaves forfeits their stake, so the last player left takes the pot."""
        if len(players := self.may_bet(game)) == 1:
            self._share_equally(draft, game, players)

    def _bet(self, draft: Draft, game: Game, bet: Bet) -> None:
        _require_playing(draft, game, [bet.player], "bet")
        put_in, words = self.stakes(game)[bet.player].put_in, Wording(draft.state)
        if bet.put_in not in (None, put_in):
            now = f"{words.name(bet.player)} has now put in {words.coin(put_in)}"
            raise Refusal("moved_on", f"{now}, so that bet was not made. Look again.")
        require_coin(draft.state, bet.player, bet.amount, " They can bet what they have, or borrow first.")
        draft.emit(BetPlaced(source=bet.player, target=POOL + game.table, amount=bet.amount, game=game.id))

    def _require_no_side_pot(self, draft: Draft, game: Game, winners: list[str]) -> None:
        """Names alone do not say who gets what a winner who is all in could not match."""
        stakes, words = self.stakes(game), Wording(draft.state)
        for winner in winners:
            if stakes[winner].to_call and not draft.state.coin(winner):
                main, pot = main_pot(game, stakes[winner]), self.pool(draft.state, game)
                raise Refusal(
                    "wrong_total",
                    f"{words.name(winner)} is all in, and their main pot is {words.coin(main)} of the "
                    f"{words.coin(pot)}. Give each winner's share, to say who gets the other {words.coin(pot - main)}.",
                )

    def _share_equally(self, draft: Draft, game: Game, winners: list[str]) -> None:
        """Any spare coins go by seat."""
        shares = split(self.pool(draft.state, game), len(winners), game.number)
        _pay(draft, game, dict(zip(winners, shares, strict=True)))

    def _share_as_given(self, draft: Draft, game: Game, shares: dict[str, int]) -> None:
        shares = {player: share for player, share in shares.items() if share}
        _require_playing(draft, game, shares, "win it")
        pot, total, coin = self.pool(draft.state, game), sum(shares.values()), draft.state.coins.display
        if total != pot:
            raise Refusal("wrong_total", f"The shares add up to {coin(total)}, and the pot holds {coin(pot)}.")
        _pay(draft, game, {player: shares[player] for player in game.players("in") if player in shares})


def main_pot(game: Game, stake: Stake) -> int:
    """In poker, whoever is all in wins from each seat only as much as they put in. The rest is a side pot."""
    return sum(min(game.buy_in + seat.bets, stake.put_in) for seat in game.seats)


def _require_playing(draft: Draft, game: Game, players: Iterable[str], verb: str) -> None:
    known = [draft.state.player(player).id for player in players]
    if game.phase != "rolling":
        raise Refusal(
            "wrong_phase", f"Game {game.id} has {'ended' if game.ended else 'not started'}, so nobody can {verb} now."
        )
    for player in known:
        if player not in game.players("in"):
            why = "has folded" if player in game.players("folded") else f"is not in game {game.id}"
            raise Refusal("not_in_game", f"{Wording(draft.state).name(player)} {why}, and cannot {verb}.")


def _pay(draft: Draft, game: Game, shares: dict[str, int]) -> None:
    winners = list(shares)
    alone = len(winners) == 1
    reason: Literal["pool", "share"] = "pool" if alone else "share"
    for winner, share in shares.items():
        draft.emit(PaidOut(source=POOL + game.table, target=winner, amount=share, game=game.id, reason=reason))
    draft.emit(
        GameEnded(
            game=game.id, phase="finished", winner=winners[0] if alone else None, winners=[] if alone else winners
        )
    )
