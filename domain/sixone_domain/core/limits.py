"""The bounds on a campaign's state. They count what started games may yet need, so that those can always settle."""

from collections.abc import Sequence
from typing import NamedTuple

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import CHURCH, POOL, Campaign
from sixone_events.values import WORLD

MAX_PLAYERS = 2_000
MAX_FUNDS = 200
MAX_REVERSALS = 10_000
MAX_ESTATES = 10_000
MAX_DEBTS_PASSED = 500  # by one entry of an estate, so that it and its undo each fit
MAX_SHEET_ROWS = 50_000
MAX_SHEET_ENTRIES = 1_000  # Each preview of a money sheet reads them all.
MAX_PROPOSALS = 1_000
MAX_PROPOSALS_BY_CHARACTER = 20
MAX_PROPOSALS_BY_KEY = 200
MAX_PROPOSAL_CHARACTERS = 4_000
MAX_ANSWERS_KEPT = 10  # for each character
MAX_OFFERS = 5_000
MAX_OFFERS_BY_PLAYERS = 100  # from one account, when a key that is not a GM's adds them
MAX_PAST_TAKES = 2_000
MAX_GROUPS = 200
MAX_SCHEDULES = 500
MAX_DUE_DAYS = 20  # of one debt
MAX_PAYMENTS_IN_STEP = 12_000
MAX_REVEALED_ENTRIES = 10_000
MAX_KEYS = 2_000
MAX_INVITATIONS = 500  # One more unused invitation ends the oldest.
MAX_OPEN_GAMES = 32
MAX_DEBTS = 10_000
MAX_POOLS_AND_CHURCHES = 500
MAX_DISPUTES_PER_GAME = 100
MAX_DEPARTURES = 10  # an undo records the position of each game that was left, and must fit in one entry
# Under half of 2^53, so that even the difference of two net worths is exact in JavaScript.
MAX_MONEY = 4 * 10**15


class Exposure(NamedTuple):
    """A game in play can yet make this much money owed, in this many debts."""

    money: int = 0
    debts: int = 0


def check_limits(state: Campaign, exposures: Sequence[Exposure]) -> None:
    money = state.debt_total - state.coin(WORLD) + sum(exposure.money for exposure in exposures)
    debts = len(state.debts) + sum(exposure.debts for exposure in exposures)
    players = len(state.players) + len(state.withdrawn_ids)
    require_within(players, MAX_PLAYERS, "players in a campaign", "Start another campaign.")
    require_within(len(state.funds), MAX_FUNDS, "funds", "Rename one that is no longer used.")
    require_within(len(state.reversed_by), MAX_REVERSALS, "reversed entries", "Make the opposite payment instead.")
    require_within(len(state.keys), MAX_KEYS, "keys", "Revoke one.")
    require_within(len(state.games), MAX_OPEN_GAMES, "unfinished games", "Finish or void one.")
    require_within(debts, MAX_DEBTS, "debts, counting those that games in play could make", "Settle or forgive some.")
    require_within(money, MAX_MONEY, "in coin, debts and possible losses at the tables", "Use smaller amounts.")


def check_new_places(state: Campaign, table: str, church: str) -> None:
    places = {name for name in state.accounts if ":" in name}
    for game in state.games.values():
        places |= {POOL + game.table, CHURCH + game.church}
    if wanted := {POOL + table, CHURCH + church} - places:
        require_within(len(places | wanted), MAX_POOLS_AND_CHURCHES, "pools and churches", "Use one that exists.")


def require_within(count: int, limit: int, what: str, advice: str) -> None:
    if count > limit:
        raise Refusal("limit_reached", f"This would pass the limit of {limit:,} {what}. {advice}")
