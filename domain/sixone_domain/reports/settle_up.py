"""A plan that clears every debt in few payments.

Each payment follows real debts, shortest chains first and then in order of ids. Because the order is fixed, paying
one line of the plan leaves the others as they were.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from pydantic import Field

from sixone_domain.books.money import payable
from sixone_domain.core.state import Campaign
from sixone_domain.reports.narrator import Narrator
from sixone_events.commands import Chain
from sixone_events.values import MAX_AMOUNT, WORLD, Frozen

MAX_CHAINED = 1000  # ids in the chains of one payment, so that it and its undo each fit in one entry

Debts = dict[str, dict[str, int]]


class Payment(Frozen):
    payer: str
    payee: str = Field(description="The payer again when the debts form a circle, which cancels without any coin.")
    amount: int
    affordable: bool
    chains: list[Chain] = Field(description="Post these to `/settlements` to make the payment.")
    display: str
    text: str


def plan(state: Campaign) -> list[Payment]:
    lines: dict[tuple[str, str], list[Chain]] = defaultdict(list)
    for whole, amount in _chains(state):
        for start in range(0, len(whole) - 1, MAX_CHAINED - 1):
            players = whole[start : start + MAX_CHAINED]
            for part in range(0, amount, MAX_AMOUNT):
                lines[players[0], players[-1]].append(Chain(players=players, amount=min(MAX_AMOUNT, amount - part)))
    narrator = Narrator(state)
    # A hidden fund is placed by its alias, since the order of the payments would hint at its name.
    pairs = sorted(lines, key=lambda pair: [state.hidden.get(side, side) for side in pair])
    return [_payment(state, narrator, *pair, chains) for pair in pairs for chains in _instalments(lines[pair])]


def _instalments(chains: list[Chain]) -> list[list[Chain]]:
    instalments: list[list[Chain]] = []
    room = 0
    for chain in chains:
        if len(chain.players) > room:
            instalments.append([])
            room = MAX_CHAINED
        instalments[-1].append(chain)
        room -= len(chain.players)
    return instalments


def _payment(state: Campaign, narrator: Narrator, payer: str, payee: str, chains: list[Chain]) -> Payment:
    amount = sum(chain.amount for chain in chains)
    between = ", ".join(dict.fromkeys(narrator.name(player) for chain in chains for player in chain.players[1:-1]))
    if payer == payee:
        text = f"{narrator.coin(amount)} goes in a circle through {narrator.name(payer)}, {between}, and cancels out"
    else:
        through = f", which also clears debts through {between}" if between else ""
        text = f"{narrator.first_word(payer)} pays {narrator.name(payee)} {narrator.coin(amount)}{through}"
    return Payment(
        payer=payer,
        payee=payee,
        amount=amount,
        affordable=payer == payee or payable(state, payer, amount) == amount,
        chains=chains,
        display=narrator.coin(amount),
        text=text,
    )


def _chains(state: Campaign) -> Iterator[tuple[list[str], int]]:
    debts: Debts = defaultdict(dict)
    net: Counter[str] = Counter()
    for debtor, creditor, amount in state.all_debts():
        # No chain leads through the world, which is many people, or a hidden account, whose other debts it would show.
        if any(side == WORLD or side in state.hidden for side in (debtor, creditor)):
            yield [debtor, creditor], amount
        else:
            debts[debtor][creditor] = amount
            net.update({debtor: -amount, creditor: amount})
    for payer in sorted(net):
        players: list[str] = []
        while net[payer] < 0:
            # Paying one creditor for as long as debts lead there keeps the payments few.
            again = _shortest(debts, payer, players[-1].__eq__) if players and net[players[-1]] else []
            players = again or _shortest(debts, payer, lambda player: net[player] > 0)
            amount = _take(debts, players, min(-net[payer], net[players[-1]]))
            net[payer] += amount
            net[players[-1]] -= amount
            yield players, amount
    for first in sorted(debts):
        while debts[first]:
            players = _shortest(debts, first, first.__eq__)
            yield players, _take(debts, players, debts[first][players[1]])


def _shortest(debts: Debts, start: str, is_end: Callable[[str], bool]) -> list[str]:
    """Find the shortest chain, if any. Debts lead a net debtor to a net creditor, and once all are even, in circles."""
    came_from: dict[str, str] = {}
    queue = [start]
    for debtor in queue:
        for creditor in debts[debtor]:
            if creditor in came_from:
                continue
            if is_end(creditor):
                chain = [creditor, debtor]
                while chain[-1] != start:
                    chain.append(came_from[chain[-1]])
                return chain[::-1]
            came_from[creditor] = debtor
            queue.append(creditor)
    return []


def _take(debts: Debts, players: list[str], most: int) -> int:
    amount = min(most, *(debts[debtor][creditor] for debtor, creditor in pairwise(players)))
    for debtor, creditor in pairwise(players):
        debts[debtor][creditor] -= amount
        if not debts[debtor][creditor]:
            del debts[debtor][creditor]
    return amount
