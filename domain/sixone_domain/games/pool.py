"""In some games the buy-ins go to the table's pool at once."""

from collections import Counter

from sixone_domain.books.money import lend, payable, refund, require_coin
from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL
from sixone_events.commands import BuyIn, Lend
from sixone_events.game import Game
from sixone_events.money_events import BoughtIn, Posting


def pay_in(draft: Draft, game: Game, command: BuyIn) -> None:
    player = command.player
    shortfall = game.buy_in - draft.state.coin(player)
    if shortfall > 0 and command.lender:
        lend(draft, Lend(lender=command.lender, borrower=player, amount=shortfall), game.id)
    require_coin(draft.state, player, game.buy_in, " The GM can name a lender.")
    draft.emit(BoughtIn(source=player, target=POOL + game.table, amount=game.buy_in, game=game.id, player=player))


def return_gains(draft: Draft, game: Game, played: list[Posting]) -> None:
    gains: Counter[str] = Counter()
    for posting in played:
        gains[posting.source] -= posting.amount
        gains[posting.target] += posting.amount
    # A pool or a church cannot owe or be owed, so these come first, while there is most coin to hand.
    accounts = sorted(gains, key=draft.state.has_account)
    for loser in accounts:
        for gainer in accounts:
            amount = min(-gains[loser], gains[gainer])
            if not draft.state.has_account(loser):
                amount = payable(draft.state, gainer, amount)
            if amount > 0:
                refund(draft, game.id, gainer, loser, amount)
                gains[loser] += amount
                gains[gainer] -= amount
        if gains[loser] < 0:
            missing = draft.state.coins.display(-gains[loser])
            raise Refusal("cannot_void", f"The winner needs {missing} more to put the carried pool back on the table.")
