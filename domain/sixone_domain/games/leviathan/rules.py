"""Leviathan Rising is played in deals: buy-ins, initiative, rounds, and then a rollover or the sacrifice."""

from sixone_domain.core.draft import Draft
from sixone_domain.core.state import CHURCH, POOL
from sixone_domain.games.board import DieShape
from sixone_domain.games.interface import Rules
from sixone_domain.games.leviathan.rounds import as_pair, survives
from sixone_events import game_events as events
from sixone_events.game import Game
from sixone_events.money_events import Donated, PaidOut
from sixone_events.values import Faces, Pair


class LeviathanRules(Rules):
    rolls_over = True

    def may_join(self, game: Game, player: str) -> bool:
        """Anyone may join the first deal. After a rollover, only those just knocked out may pay again."""
        seat = game.seat(player)
        return seat.status == "out" if seat else game.deal == 1

    def start(self, draft: Draft, game: Game) -> None:
        for player in game.players("out"):
            draft.emit(events.SatOut(game=game.id, player=player))
        match game.players("in"):
            case []:
                draft.emit(events.GameEnded(game=game.id, phase="abandoned"))
            case [winner]:
                self.pay(draft, game, winner)
            case players:
                draft.emit(events.DealStarted(game=game.id, deal=game.deal, players=players))
                draft.emit(events.InitiativeCalled(game=game.id, players=players))

    def still_to_roll(self, game: Game) -> list[str]:
        """Play goes clockwise from whoever won the initiative."""
        first = next((index for index, seat in enumerate(game.seats) if seat.player == game.leader), 0)
        clockwise = game.seats[first:] + game.seats[:first]
        return [seat.player for seat in clockwise if seat.to_roll and not game.ended]

    def waiting_for(self, game: Game) -> list[str]:
        """Rounds are rolled in turn, and initiative in any order."""
        return self.still_to_roll(game)[:1] if game.round else self.still_to_roll(game)

    def dice_of(self, game: Game, player: str) -> list[DieShape]:
        return [DieShape(name="Black", sides=6, field="black"), DieShape(name="Red", sides=6, field="red")]

    def total(self, game: Game, player: str, dice: Pair | Faces) -> int:
        return as_pair(dice).total

    def judge(self, draft: Draft, game: Game, roll: events.Rolled) -> None:
        if game.round and not survives(as_pair(roll.dice), game.round):
            draft.emit(events.KnockedOut(game=game.id, player=roll.player, round=game.round))

    def move_on(self, draft: Draft, game: Game) -> None:
        """The initiative or the round ends once nobody has yet to roll."""
        if game.phase == "buying_in" or self.still_to_roll(game):
            return
        players = game.players("in")
        if not players:
            pool = self.pool(draft.state, game)
            draft.emit(events.RolledOver(game=game.id, table=game.table, amount=pool, next_deal=game.deal + 1))
        elif game.phase == "initiative":
            self.rank_initiative(draft, game)
        elif len(players) == 1:
            self.pay(draft, game, players[0])
        else:
            draft.emit(events.RoundStarted(game=game.id, round=game.round + 1, players=players))

    def rank_initiative(self, draft: Draft, game: Game) -> None:
        """The highest total goes first. Those who tie for it roll again."""
        totals = {seat.player: seat.total for seat in game.seats if seat.status == "in" and seat.called}
        highest = [player for player, rolled in totals.items() if rolled == max(totals.values())]
        if len(highest) == 1:
            draft.emit(events.InitiativeWon(game=game.id, player=highest[0]))
            draft.emit(events.RoundStarted(game=game.id, round=1, players=game.players("in")))
        else:
            draft.emit(events.InitiativeCalled(game=game.id, players=highest or game.players("in")))

    def first_out(self, game: Game) -> str | None:
        """The first player out is the first whom the dice knocked out: in the game, or by house rule in its last deal.

        Nobody takes their place if they have since won, left, died or been caught.
        """
        first = game.first_out if game.house_rules.first_out == "game" else game.first_out_of_deal
        return first if first in game.players("out", "sitting_out") else None

    def pay(self, draft: Draft, game: Game, winner: str) -> None:
        """The winner takes the pool, and sacrifices one buy-in: to the first player out, or else to the church."""
        pool, sacrifice = self.pool(draft.state, game), game.buy_in
        draft.emit(PaidOut(source=POOL + game.table, target=winner, amount=pool, game=game.id, reason="pool"))
        if game.house_rules.sacrifice:
            if first_out := self.first_out(game):
                draft.emit(PaidOut(source=winner, target=first_out, amount=sacrifice, game=game.id, reason="sacrifice"))
            else:
                draft.emit(Donated(source=winner, target=CHURCH + game.church, amount=sacrifice, game=game.id))
        draft.emit(events.GameEnded(game=game.id, phase="finished", winner=winner))
