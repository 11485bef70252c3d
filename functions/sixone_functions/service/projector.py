"""This keeps the views. The newest snapshot is the checkpoint, so it does not matter what woke it, or how often."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from sixone_domain.core.evolve import apply
from sixone_domain.core.state import Campaign
from sixone_domain.reports.index import index_of
from sixone_domain.reports.money_lines import money_of
from sixone_events.entry import Corruption, Record
from sixone_events.values import MAX_FIGURE
from sixone_functions.service import views
from sixone_functions.service.history import History
from sixone_functions.service.loading import checkpoint
from sixone_functions.service.totals import TOTALS
from sixone_functions.service.views import BLOCK, INDEX, MONEY, SNAPSHOT, Total, View, block_of, both_ways
from sixone_functions.stores.protocol import Store, StoreFailed


def project(
    store: Store, campaign: str, *, after: int = MAX_FIGURE, out_of_time: Callable[[], bool] = lambda: False
) -> int | None:
    """Store the views of every full block after the checkpoint.

    To rebuild, pass `after=0`. If time ran out, the result is the `after` to go on with. Otherwise it is None.
    """
    state, tail = checkpoint(store, campaign, after)
    block: list[Record] = []
    for record in tail:
        apply(state, record)
        block.append(record)
        if record.seq % BLOCK == 0:
            for view, make in views_after(store, state, block):
                view.save(store, campaign, block_of(record.seq), make())
            block.clear()
            if out_of_time():
                return record.seq
    return None


def keep_views(store: Store, campaign: str) -> None:
    with suppress(StoreFailed, Corruption):  # The entries are stored, and reads do without views.
        project(store, campaign)


def views_after(store: Store, state: Campaign, block: list[Record]) -> Iterator[tuple[View[Any], Callable[[], object]]]:
    """Yield each view that a full block has, with a way to make it. The snapshot is the checkpoint, so it is last."""
    yield INDEX, lambda: both_ways(index_of, block)
    yield MONEY, lambda: both_ways(money_of, block)
    if block_of(state.seq) % views.CHAPTER == 0:
        history = History(store, state)
        for total in TOTALS:
            yield total, partial(_total_after, total, history, history.public() if state.public else None)
    yield SNAPSHOT, lambda: state


def _total_after(total: Total[Any], history: History, public: History | None) -> object:
    return history.hash, history.total(total, afresh=True), public.total(total, afresh=True) if public else None
