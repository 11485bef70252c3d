"""A screen learns all that a move changed from one answer."""

from pydantic import Field

from sixone_events.campaign_events import (
    DisputeClosed,
    DisputeOpened,
    PlayerAdded,
    PlayerChanged,
    PlayerLinked,
    PlayerWithdrawn,
    Undone,
)
from sixone_events.game_events import GameVoided
from sixone_events.money_events import Posting
from sixone_functions.api.call import Call
from sixone_functions.api.paging import PastPage, Read
from sixone_functions.api.routes.campaigns import Overview, get_campaign
from sixone_functions.api.routes.disputes import Disputes, list_disputes
from sixone_functions.api.routes.log import Log, LogPage, read_log
from sixone_functions.api.routes.players import Players, PlayerSearch, list_players
from sixone_functions.api.routing import Routes

RECENT_ENTRIES = 40
_ROWS = 200  # With so many of each list, even the largest parts fit in one answer.
_OF_PLAYERS = Posting, PlayerAdded, PlayerChanged, PlayerLinked, PlayerWithdrawn
_OF_DISPUTES = DisputeOpened, DisputeClosed, GameVoided, Undone

routes = Routes()


class News(Read):
    """Each part is a first page from its own route. A list is null if the new entries have not changed it."""

    overview: Overview
    log: Log = Field(description=f"The entries since the answer of `If-None-Match`, or else the last {RECENT_ENTRIES}.")
    players: Players | None
    disputes: Disputes | None


@routes.read("/news")
def read_news(call: Call) -> News:
    """Get what has changed since the answer whose ETag is in `If-None-Match`. A screen polls this route alone."""
    seq, start = call.state.seq, max(call.state.seq - RECENT_ENTRIES, 0)
    seen, seen_hash = call.seen or (seq, "")
    log = read_log(call, LogPage(after=seen)) if start <= seen < seq else None
    if log and not log.entries[0].prev.startswith(seen_hash):  # The tag is from before a restore.
        log = None

    def changed(kinds: tuple[type, ...]) -> bool:
        if log is None or log.next:
            return True
        return any(isinstance(event, kinds) for entry in log.entries for event in entry.events)

    return News(
        seq=seq,
        overview=get_campaign(call),
        log=log or read_log(call, LogPage(after=start)),
        players=list_players(call, PlayerSearch(limit=_ROWS)) if changed(_OF_PLAYERS) else None,
        disputes=list_disputes(call, PastPage(limit=_ROWS)) if changed(_OF_DISPUTES) else None,
    )
