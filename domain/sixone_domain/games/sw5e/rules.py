"""In SW5E gambling everyone rolls once, and then the lowest pays the highest, from the outside in."""

from sixone_domain.books.money import refund
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import Exposure
from sixone_domain.core.state import POOL
from sixone_domain.games.board import DieShape
from sixone_domain.games.interface import Rules
from sixone_domain.games.sw5e.hands import HIGHEST_TOTAL, SIDES, hand_of, hands, total_of
from sixone_domain.games.sw5e.reckoning import dues
from sixone_events.commands import BuyIn
from sixone_events.game import Game
from sixone_events.game_events import GameEnded
from sixone_events.money_events import BoughtIn, PaidOut, Posting
from sixone_events.values import Faces, Pair


class Sw5eRules(Rules):
    def may_leave(self, game: Game) -> bool:
        """Once the game has started, nobody can walk away from a loss."""
        return game.phase == "buying_in"

    def buy_in(self, draft: Draft, game: Game, command: BuyIn) -> None:
        """A seat costs nothing, because the buy-in is only the rate. The hand is fixed now."""
        player, pool = command.player, POOL + game.table
        hand = hand_of(draft.state.player(player).sheet, command.ability)
        draft.emit(BoughtIn(source=player, target=pool, amount=0, game=game.id, player=player, hand=hand))

    def still_to_roll(self, game: Game) -> list[str]:
        """The players roll in any order."""
        return [seat.player for seat in game.seats if seat.to_roll and not game.ended]

    def dice_of(self, game: Game, player: str) -> list[DieShape]:
        sides = SIDES[seat.hand.die] if (seat := game.seat(player)) and seat.hand else ()
        return [
            DieShape(name=f"Second d{most}" if index else f"d{most}", sides=most) for index, most in enumerate(sides)
        ]

    def total(self, game: Game, player: str, dice: Pair | Faces) -> int:
        return total_of(hands(game)[player], dice)

    def move_on(self, draft: Draft, game: Game) -> None:
        """After the last roll, each loser pays what their purse holds, and owes the rest."""
        if game.phase == "buying_in" or self.still_to_roll(game):
            return
        totals = {seat.player: seat.total for seat in game.seats if seat.status == "in"}
        for payer, payee, due, reason, sum_ in dues(totals, game.players("caught"), game.buy_in, game.number):
            paid = min(due, draft.state.coin(payer))
            draft.emit(
                PaidOut(
                    source=payer,
                    target=payee,
                    amount=paid,
                    debt=due - paid,
                    game=game.id,
                    reason=reason,
                    reckoning=sum_,
                )
            )
        draft.emit(GameEnded(game=game.id, phase="finished"))

    def most_owed(self, game: Game, player: str) -> int:
        totals = [max(SIDES[hand.die]) + hand.bonus for other, hand in hands(game).items() if other != player]
        return 0 if game.ended else (max(totals, default=1) - 1) * game.buy_in

    def exposure(self, game: Game) -> Exposure:
        seats = len(game.seats) if game.phase == "rolling" else 0
        return Exposure(money=seats * HIGHEST_TOTAL * game.buy_in, debts=seats * (seats - 1) // 2)

    def refund(self, draft: Draft, game: Game, played: list[Posting]) -> None:
        """Each payout goes back by itself, and takes its debt with it."""
        for payout in reversed(played):
            refund(draft, game.id, payout.target, payout.source, payout.amount, cancelled_debt=payout.debt)
