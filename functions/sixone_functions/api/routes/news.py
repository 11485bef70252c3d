"""A screen learns all that a move changed from one answer."""

from pydantic import Field

from sixone_events.campaign_events import (
    AccountRevealed,
    DiscordBound,
    DisputeClosed,
    DisputeOpened,
    EntryRevealed,
    EntryReversed,
    FundChanged,
    FundOpened,
    InvitationMade,
    InvitationWithdrawn,
    KeyIssued,
    KeyLabelled,
    KeyRevoked,
    PlayerAdded,
    PlayerChanged,
    PlayerLinked,
    PlayerWithdrawn,
    Undone,
)
from sixone_events.entry import AnyEvent
from sixone_events.game_events import GameVoided
from sixone_events.money_events import Posting
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Page, PastPage, Read
from sixone_functions.api.routes.campaigns import Overview, get_campaign
from sixone_functions.api.routes.disputes import Disputes, list_disputes
from sixone_functions.api.routes.keys import ActingKeys, list_acting_keys
from sixone_functions.api.routes.log import Log, LogPage, read_log
from sixone_functions.api.routes.players import Players, PlayerSearch, list_players
from sixone_functions.api.routing import Routes

RECENT_ENTRIES = 40
_ROWS = 200  # With so many of each list, even the largest parts fit in one answer.
_OF_PLAYERS = PlayerAdded, PlayerChanged, PlayerLinked, PlayerWithdrawn
_OF_KEYS = KeyIssued, KeyLabelled, KeyRevoked, InvitationMade, InvitationWithdrawn, DiscordBound, PlayerLinked
_OF_DISPUTES = DisputeOpened, DisputeClosed, GameVoided, Undone
_OF_EARLIER_WORDS = (
    AccountRevealed,
    EntryRevealed,
    PlayerAdded,
    PlayerChanged,
    FundOpened,
    FundChanged,
    KeyLabelled,
    EntryReversed,
)

routes = Routes()


class NewPurse(Frozen):
    id: str
    purse: int


class News(Read):
    """A list is the first page from its own route, or null if the new entries have not changed it."""

    overview: Overview
    log: Log = Field(
        description=f"The entries since the answer of `If-None-Match`. It has the last {RECENT_ENTRIES} instead if "
        "those are too many or unknown, or if they change how earlier ones read, as a new name or a reversal does."
    )
    players: Players | None
    purses: list[NewPurse] = Field(description="If `players` is null, the characters whose money has moved.")
    disputes: Disputes | None
    acting_keys: ActingKeys | None


@routes.read("/news")
def read_news(call: Call) -> News:
    """Get what has changed since the answer whose ETag is in `If-None-Match`. It is all that a table's screen polls."""
    state, start = call.state, max(call.state.seq - RECENT_ENTRIES, 0)
    log = _since_seen(call, start)
    events = [event for entry in log.entries for event in entry.events] if log else []

    def changed(kinds: tuple[type, ...]) -> bool:
        return log is None or log.next is not None or any(isinstance(event, kinds) for event in events)

    players = list_players(call, PlayerSearch(limit=_ROWS)) if changed(_OF_PLAYERS) else None
    moved = {account for each in events if isinstance(each, Posting) for account in (each.source, each.target)}
    if log and any(entry.sealed for entry in log.entries):  # The caller's own hidden purse may have changed unseen.
        moved.update(call.caller.players)
    stands = log and not log.next and not any(map(_rewords_the_past, events))
    return News(
        seq=state.seq,
        overview=get_campaign(call),
        log=log if log and stands else read_log(call, LogPage(after=start)),
        players=players,
        purses=[
            NewPurse(id=id_, purse=state.coin(id_))
            for id_ in state.players
            if id_ in moved and state.shows(id_) and not players
        ],
        disputes=list_disputes(call, PastPage(limit=_ROWS)) if changed(_OF_DISPUTES) else None,
        acting_keys=list_acting_keys(call, Page(limit=_ROWS)) if changed(_OF_KEYS) else None,
    )


def _since_seen(call: Call, start: int) -> Log | None:
    seen, seen_hash = call.seen or (call.state.seq, "")
    if not start <= seen < call.state.seq:
        return None
    log = read_log(call, LogPage(after=seen))
    return log if log.entries[0].prev.startswith(seen_hash) else None  # A tag can be from before a restore.


def _rewords_the_past(event: AnyEvent) -> bool:
    """An undo outside a game may take back a reversal or a namesake."""
    return isinstance(event, _OF_EARLIER_WORDS) or (isinstance(event, Undone) and not event.games)
