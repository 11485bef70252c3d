"""Following the log."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from sixone_domain.core.draft import find_game
from sixone_domain.core.past import Past
from sixone_domain.games.board import Remark
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import SealView, opened_by, seal_view
from sixone_events.entry import EVENT_TYPES, Record, sender_of
from sixone_events.game_events import Rolled
from sixone_events.values import IF_SET, Id, Sender
from sixone_functions.api.call import Call
from sixone_functions.api.paging import After, Listed, Page, cursor_of, read_cursor
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, own_seals

_PAGE_BYTES = 1_200_000  # with one more entry, however large, a page still fits in an answer
MAX_SEARCHED = 2_000  # A search for a rare type of event looks at so many entries for one page.

routes = Routes()


def _known_types(types: str) -> str:
    """A mistyped name would match nothing, and its follower would wait for ever."""
    names = [name.strip() for name in types.split(",")]
    if unknown := [name for name in names if name not in EVENT_TYPES]:
        raise ValueError(f"no event has the type {unknown[0][:40]!r}. Give types such as transfer,payout")
    return ",".join(names)


class LogPage(Page):
    after: After = 0
    game: Id | None = Field(default=None, description="Only the entries that concern this game.")
    types: Annotated[str, Field(max_length=2000), AfterValidator(_known_types)] | None = Field(
        default=None, description="Only the entries with an event of one of these types, with commas between them."
    )


class LogEntry(Written, title="Entry"):
    line: str = Field(description="The entry as it is stored. `hash` is the SHA-256 of this and a newline.")
    time: str
    by: Sender | None = Field(description="The key that sent it. Who sent a roll stays under its seal.")
    sent_by: str | None = Field(description="`by` in words: the key's label or else its characters, and its id.")
    reversed_by: int | None = Field(description="The entry that reversed this one.")
    prev: str
    action: str
    subject: str | None
    command: dict[str, Any]
    public: Annotated[list[str], IF_SET] = Field(
        default=[], description="For a GM, what everyone else reads in place of `narration`, if that is less."
    )
    seals: list[SealView] = Field(description="Of this entry's rolls: all for a GM, and their own for a player.")
    opened: list[SealView] = Field(description="The earlier seals that this entry makes public.")
    remarks: list[Remark | None] = Field(description="For each event that is a roll, what its game makes of it.")


class Log(Listed):
    entries: list[LogEntry]


@routes.read("/log", client_method="log")
def read_log(call: Call, query: LogPage) -> Log:
    """List the entries, oldest first. A page may be shorter than `limit`, or even empty, and still have a `next`."""
    seq, after = read_cursor(call, query.cursor, query.after)
    history, narrator = call.history, call.narrator
    types = set(query.types.split(",")) if query.types else None
    records: Iterable[Record] = history.records(after + 1, min(seq, after + (MAX_SEARCHED if types else query.limit)))
    last = seq
    if query.game:
        find_game(call.state, history, query.game)
        records = [record for record in history.game_records(query.game) if after < record.seq <= seq]
        last = max((record.seq for record in records), default=0)
    entries: list[LogEntry] = []
    size = 0
    for record in records:
        after = record.seq
        if types and types.isdisjoint(event.type for event in record.entry.events):
            continue
        entries.append(entry := _entry(call, narrator, history, record))
        # Only what the caller is shown counts, or else the end of a page would tell the length of a cheat's seal.
        size += len(entry.model_dump_json(ensure_ascii=True))
        if size > _PAGE_BYTES or len(entries) == query.limit:
            break
    return Log(seq=seq, next=cursor_of(seq, after) if after < last else None, entries=entries)


def _entry(call: Call, narrator: Narrator, past: Past, record: Record) -> LogEntry:
    entry, public = record.entry, call.state.public
    return LogEntry(
        **{name: value for name, value in entry if name in LogEntry.model_fields and name != "by"},
        by=narrator.labelled(sender_of(record)),
        sent_by=narrator.sent_by(sender_of(record)),
        reversed_by=call.state.reversed_by.get(record.seq),
        hash=record.hash,
        line=record.row.line,
        narration=narrator.tell_all(entry.events),
        sealed=bool(entry.secret),
        confided=call.sight_of(call.books).confided(record, narrator),
        public=Narrator(public).tell_all(record.in_line.events) if public and record.in_line else [],
        seals=own_seals(narrator, record, call.caller),
        opened=[seal_view(narrator, seal) for seal in opened_by(record, past)],
        remarks=[
            rulebook_of(event).words.remark(event) if isinstance(event, Rolled) else None for event in entry.events
        ],
    )
