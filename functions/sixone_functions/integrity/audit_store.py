"""The audit of a stored log: every entry by the rules, and every stored view against a replay."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from sixone_domain.core.state import Campaign
from sixone_domain.fairness.audit_entry import Problem, audit_entry
from sixone_domain.fairness.unproved import Unproved
from sixone_events.entry import Corruption, Record, hash_of, parse
from sixone_events.seals import digest
from sixone_events.values import MAX_FIGURE
from sixone_functions.service.history import BLOCKS_KEPT, Blocks, Disclose, History
from sixone_functions.service.projector import views_after
from sixone_functions.service.views import BLOCK, View, block_of
from sixone_functions.stores.protocol import Store

T = TypeVar("T")


def audit(
    store: Store,
    state: Campaign,
    last: int = MAX_FIGURE,
    disclose: Disclose | None = None,
    unproved: Unproved | None = None,
) -> Iterator[list[Problem]]:
    """Yield the problems of each entry after `state` in turn, which is folded along.

    It starts and pauses between blocks.
    """
    block: list[Record] = []
    recent: Blocks | None = {}  # spares each undo and void from parsing them again, for as long as all is sound
    for row in store.read(state.id, state.seq + 1, last):
        try:
            record = parse(state.id, row)
        except Corruption as error:
            state.seq, state.hash, recent = row.seq, hash_of(row.line), None
            yield [Problem(seq=row.seq, detail=f"Entry {row.seq}: {error.detail}")]
            continue
        if disclose:
            disclose(record)
        problems = audit_entry(state, record, History(store, state, disclose, recent))
        if unproved and not problems:
            unproved.count(state, record)
        state.seq = row.seq
        block.append(record)
        recent = None if problems else recent
        if recent is not None:
            recent[block_of(row.seq)] = block
            recent.pop(block_of(row.seq) - BLOCKS_KEPT, None)
        if row.seq % BLOCK == 0:
            for view, replay in views_after(store, state, block):
                problems += _view_faults(store, state, view, replay)
            block = []
        yield problems


def fingerprint(state: Campaign) -> str:
    """Stretches of a log can be audited side by side, each from books that are only supposed to be right.

    One counts only if it is clean, and starts from the very books that the one before it ends with. Otherwise the log
    is audited in order, so the findings are always those of a serial audit.
    """
    return digest(repr(state))


def _view_faults(store: Store, state: Campaign, view: View[T], replay: Callable[[], T]) -> list[Problem]:
    """A missing view is no fault, since every read does without it."""
    data = dict(store.views(state.id, view.name, block_of(state.seq), block_of(state.seq))).get(block_of(state.seq))
    try:
        if data is None or (stored := view.decode(data)) == replay():
            return []
    except Corruption:  # The fault is in the entries, and is told of them.
        return []
    fault = "is damaged, and is not used" if stored is None else "differs from a replay of the log"
    return [Problem(seq=state.seq, detail=f"Entry {state.seq}: the stored {view.kind} {fault}. Rebuild the views.")]
