"""A campaign at every limit at once, with the longest ids, and names that take twelve bytes a character."""

from random import Random

from sixone_domain.core.limits import MAX_DEBTS, MAX_KEYS, MAX_OPEN_GAMES, MAX_PLAYERS
from sixone_domain.core.state import Campaign
from sixone_domain.reports.index import index_of
from sixone_events.all_commands import BY_ACTION
from sixone_events.values import MAX_AMOUNT, MAX_NAME, MAX_NOTE, MAX_ONLOOKERS, MAX_SEATS
from sixone_functions.service.composing import Entropy, Order, compose
from sixone_functions.service.views import BLOCK, INDEX, SNAPSHOT, block_of
from tests.domain.table import Log

CAMPAIGN = "crowd"
PLAYERS = [f"{number:04}".ljust(64, "x") for number in range(MAX_PLAYERS)]
SEATED = PLAYERS[-MAX_SEATS:]
PURSE = MAX_AMOUNT // 2
RESERVED_DEBTS = MAX_SEATS * (MAX_SEATS - 1) // 2

_EMOJI = [chr(code) for code in range(0x1F400, 0x1F500)]


def text(seed, length=MAX_NAME):
    """Random, so that it does not compress."""
    return "".join(Random(seed).choices(_EMOJI, k=length))


NOTE = text("note", MAX_NOTE)


def fill(store):
    """Gives the books. `SEATED` sit in every open game: an SW5E game, then Leviathan games. Two have started.

    For speed, it keeps the past in memory, and stores only the last snapshot.
    """
    past, rng = Log(), Random(1)
    state = snapshot = Campaign(CAMPAIGN)

    def do(action, subject=None, /, **body):
        nonlocal state, snapshot
        receipt = compose(state, Order(BY_ACTION[action].model_validate(body), subject), past, Entropy())
        store.append(CAMPAIGN, receipt.record.row)
        past.append(receipt.record)
        state = receipt.state
        if state.seq % BLOCK == 0:
            snapshot = state
            INDEX.save(store, CAMPAIGN, block_of(state.seq), index_of(past.records[-BLOCK:]))

    do("create_campaign", name=text(CAMPAIGN))
    for number in range(1, MAX_KEYS):
        do("issue_key", role="reader", label=text(number) if number % 20 == 0 else None)
    borrowers, lenders = PLAYERS[: MAX_PLAYERS // 2], PLAYERS[MAX_PLAYERS // 2 :]
    for first in range(0, MAX_PLAYERS, 40):
        purse = PURSE * (first >= len(borrowers))
        cast = [{"id": player, "name": text(player), "purse": purse} for player in PLAYERS[first : first + 40]]
        do("import_players", characters=cast)
    # The quickest way to many debts: a table of lenders' buy-ins, which stand when the game is voided.
    while wanted := MAX_DEBTS - RESERVED_DEBTS - len(state.debts):
        pairs = [(borrower, rng.choice(lenders[:-MAX_SEATS])) for borrower in rng.sample(borrowers, min(wanted, 32))]
        players = [{"player": player, "lender": lender} for player, lender in pairs]
        do("open_game", kind="leviathan", buy_in=10**6 * (state.games_opened + 1), players=players)
        do("void", f"g{state.games_opened}", reason="Loans")
    for number in range(MAX_OPEN_GAMES):
        places = {"table": text(f"table {number}"), "church": text(f"church {number}")}
        people = {"players": SEATED, "onlookers": PLAYERS[:MAX_ONLOOKERS], "start": number < 2}
        do("open_game", kind="leviathan" if number else "sw5e", buy_in=10**10, **places, **people)
    SNAPSHOT.save(store, CAMPAIGN, block_of(snapshot.seq), snapshot)
    return state
