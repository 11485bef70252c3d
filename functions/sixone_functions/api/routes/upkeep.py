"""The audit, and rebuilding the views. Both go on over several requests, so that no log is too long for them."""

import time
from contextlib import suppress
from itertools import count
from typing import Annotated

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.fairness.audit_entry import Problem
from sixone_events.entry import Corruption
from sixone_events.values import MAX_FIGURE, Frozen, Ordinal
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Cursor, Limit, Listed, Read, cursor_of, read_cursor
from sixone_functions.api.routing import Routes
from sixone_functions.integrity.audit_store import audit, fingerprint
from sixone_functions.service import views
from sixone_functions.service.loading import load
from sixone_functions.service.projector import project
from sixone_functions.service.views import BLOCK
from sixone_functions.stores.protocol import Store

PAGE_ENTRIES = 5_000
PAGE_SECONDS = 8
# A laptop's moves wait for each request of a rebuild, so it does little at a time.
REBUILD_BLOCKS = 20
REBUILD_SECONDS = 2

routes = Routes()


class AuditPage(Frozen):
    limit: Limit = Field(default=100, description="The page ends soon after this many problems.")
    cursor: Cursor | None = None


class Audit(Listed):
    ok: bool = Field(description="True only on the last page, and only if no page had a problem.")
    checked: int = Field(description="The last entry checked so far.")
    problems: list[Problem]


class ChapterQuery(Frozen):
    number: Ordinal = Field(default=1, description="The first has the first 1,000 entries.")


class AuditedChapter(Read):
    checked: int = Field(description="The last entry of this chapter.")
    clean: bool = Field(description="It counts only if `starts` is the `ends` of a chapter before it that counts.")
    starts: str = Field(description="A hash of the stored books that it was checked from.")
    ends: str


class Rebuild(Frozen):
    after: Annotated[int, Field(ge=0, le=MAX_FIGURE, description="The `next` of the answer before.")] = 0


class Rebuilt(Read):
    next: int | None = Field(description="Post this as `after` to go on. Null when the rebuild is complete.")


@routes.read("/audit", cached=False, salvage=True)
def run_audit(call: Call, query: AuditPage) -> Audit:
    """Check the chain, the money, every outcome against the rules, and the stored views against a replay."""
    store, give_up = call.ledger.store, time.monotonic() + PAGE_SECONDS
    seq, start, earlier_problems, checksum = read_cursor(call, query.cursor, 0, 0, 0)
    state = _resumed(store, call.state.id, min(start, seq), checksum)
    problems: list[Problem] = []
    next_ = None
    for found in audit(store, state, seq):
        problems += found
        enough = state.seq - start >= PAGE_ENTRIES or len(problems) >= query.limit or time.monotonic() > give_up
        if enough and state.seq % BLOCK == 0 and state.seq < seq:
            next_ = cursor_of(seq, state.seq, earlier_problems + len(problems), _checksum(state))
            break
    if next_ is None and state.seq < seq:
        problems.append(Problem(seq=state.seq + 1, detail=f"Entry {state.seq + 1}: it is missing."))
    ok = next_ is None and not problems and not earlier_problems
    return Audit(seq=seq, next=next_, ok=ok, checked=state.seq, problems=problems)


@routes.read("/audit/chapter", cached=False, salvage=True)
def audit_chapter(call: Call, query: ChapterQuery) -> AuditedChapter:
    """Audit one chapter of the log by itself. Several can be checked at once, and `/audit` says what is wrong."""
    store, seq, length = call.ledger.store, call.books.seq, views.CHAPTER * BLOCK
    after, last = min((query.number - 1) * length, seq), min(query.number * length, seq)
    try:
        state = load(store, call.books.id, after)
    except Corruption:
        state = Campaign(call.books.id)
    starts = fingerprint(state)
    clean = state.seq == after and not any(audit(store, state, last)) and state.seq == last
    return AuditedChapter(seq=seq, checked=last, clean=clean, starts=starts, ends=fingerprint(state))


@routes.compute("/rebuild", "gm", salvage=True)
def rebuild(call: Call, body: Rebuild) -> Rebuilt:
    """Make the stored views again from the first entry. Reads and play go on meanwhile."""
    blocks, give_up = count(1), time.monotonic() + REBUILD_SECONDS

    def enough() -> bool:
        return next(blocks) == REBUILD_BLOCKS or time.monotonic() > give_up

    next_ = project(call.ledger.store, call.state.id, after=body.after, out_of_time=enough)
    if next_ is None:
        call.ledger.forget(call.state.id)
    return Rebuilt(seq=call.state.seq, next=next_)


def _resumed(store: Store, campaign: str, seq: int, checksum: int) -> Campaign:
    """Return the audit's state after entry `seq`: from the snapshots if they agree with it, or else the long way."""
    with suppress(Corruption):
        if seq and _checksum(state := load(store, campaign, seq)) == checksum:
            return state
    state = Campaign(campaign)
    for _ in audit(store, state, seq):
        pass
    return state


def _checksum(state: Campaign) -> int:
    return int(fingerprint(state)[:12], 16)
