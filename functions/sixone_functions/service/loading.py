"""From stored rows to a campaign's books: the newest trustworthy snapshot, and the entries after it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from sixone_domain.core.evolve import apply
from sixone_domain.core.state import Campaign
from sixone_events.entry import Corruption, Record, chained, hash_of, parse
from sixone_events.values import MAX_FIGURE
from sixone_functions.service.views import BLOCK, SNAPSHOT
from sixone_functions.stores.protocol import Store, following


def tail_after(store: Store, state: Campaign, until: int = MAX_FIGURE) -> Iterator[Record] | None:
    """Return the entries after `state`, or None if the log does not hold the entry that `state` ends with."""
    rows = store.read(state.id, max(state.seq, 1), until)
    if state.seq:
        later = following(rows, state.seq, state.hash)
        return None if later is None else chained(state.id, later, state.seq, state.hash)
    first = next(rows, None)
    if first is None or first.seq != 1:  # a restore writes entry 1 last, and until then there is no campaign
        return iter(())
    return chained(state.id, chain([first], rows), 0, state.hash)


def checkpoint(
    store: Store, campaign: str, at_most: int = MAX_FIGURE, until: int = MAX_FIGURE
) -> tuple[Campaign, Iterator[Record]]:
    """Return the newest snapshot up to `at_most` that the log bears out, and the entries after it up to `until`."""
    for block, state in SNAPSHOT.stored(store, campaign, at_most // BLOCK):
        if state and (state.id, state.seq) == (campaign, block * BLOCK) and (tail := tail_after(store, state, until)):
            return state, tail
    state = Campaign(campaign)
    return state, tail_after(store, state, until) or iter(())


def load(store: Store, campaign: str, until: int = MAX_FIGURE) -> Campaign:
    """Return the books after entry `until`, or after the last. A campaign that does not exist has `seq` 0."""
    state, tail = checkpoint(store, campaign, until, until)
    for record in tail:
        apply(state, record)
    return state


def salvage(store: Store, campaign: str) -> Campaign:
    """Return whatever still folds of a corrupt log, which is enough to check a key before an audit or a backup."""
    state = Campaign(campaign)
    for row in store.read(campaign, 1):
        with suppress(Corruption):
            apply(state, parse(campaign, row))
        state.seq, state.hash = row.seq, hash_of(row.line)
    return state
