"""The log is cut into blocks, each full one has views, and every chapter of blocks has running totals from the start.

A block never changes once it is full, so neither do its views, and any number of writers can store them in any order.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Generic, Protocol, Self, TypeVar

from pydantic import TypeAdapter

from sixone_domain.core.state import Campaign
from sixone_domain.reports.annals import Annals
from sixone_domain.reports.catalogue import Catalogue
from sixone_domain.reports.index import Earlier, Index
from sixone_domain.reports.money_lines import BlockOfMoney
from sixone_events.entry import Record
from sixone_events.values import MAX_FIGURE
from sixone_functions.stores.protocol import Store

# Raise this whenever a view, the fold that makes it, BLOCK or CHAPTER changes. Older views are then ignored.
VIEW_VERSION = 8
BLOCK = 50
CHAPTER = 20  # It has this many blocks.

T = TypeVar("T")
B = TypeVar("B", Index, BlockOfMoney)


def block_of(seq: int) -> int:
    """Block 1 holds entries 1 to 50."""
    return (seq - 1) // BLOCK + 1


def first_of(block: int) -> int:
    return (block - 1) * BLOCK + 1


class View(Generic[T]):
    def __init__(self, kind: str, model: type[T]) -> None:
        self.kind, self.name = kind, f"{kind}.{VIEW_VERSION}"
        self._adapter: Callable[[], TypeAdapter[T]] = cache(lambda: TypeAdapter(model))

    def save(self, store: Store, campaign: str, block: int, view: T) -> None:
        # zlib's own checksum is what tells a damaged view from a whole one.
        store.put_view(campaign, self.name, block, zlib.compress(self._adapter().dump_json(view), 3))

    def stored(self, store: Store, campaign: str, last_block: int = MAX_FIGURE) -> Iterator[tuple[int, T | None]]:
        """Yield the stored views, newest first. A damaged one comes as None."""
        for block, data in store.views(campaign, self.name, last_block):
            yield block, self.decode(data)

    def decode(self, data: bytes) -> T | None:
        try:
            return self._adapter().validate_json(zlib.decompress(data))
        except (zlib.error, ValueError):
            return None


class Extensible(Protocol):
    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        """Return the total after these next blocks, which come oldest first, and leave this one as it is."""


E = TypeVar("E", bound=Extensible)


class Total(View[tuple[str, E, E | None]]):
    """A running total is stored at the end of each chapter: the log's hash there, the total, and any public one."""

    def __init__(self, kind: str, model: type[E]) -> None:
        super().__init__(kind, tuple[str, model, model | None])  # type: ignore[valid-type]
        self.empty = model
        # A total grows with the log and never changes, so a warm handler parses it once, and keeps only a few.
        self.decode = lru_cache(maxsize=2)(self.decode)  # type: ignore[method-assign]


def both_ways(make: Callable[[list[Record]], B], records: list[Record]) -> B:
    """Make a block's view from all that happened in it, and within that the view from its public lines."""
    if not any(record.entry.secret for record in records):
        return make(records)
    public = make([record.veiled() for record in records])
    return make([record.unveiled() for record in records]).model_copy(update={"public": public})


SNAPSHOT = View("snapshot", Campaign)
INDEX = View("index", Index)
MONEY = View("money", BlockOfMoney)
CATALOGUE = Total("catalogue", Catalogue)
ANNALS = Total("annals", Annals)
