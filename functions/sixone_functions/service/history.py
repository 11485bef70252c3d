"""A campaign's past up to one entry, found through the stored views."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from heapq import merge
from itertools import chain, groupby, islice, repeat, takewhile
from typing import Any, TypeVar, cast

from sixone_domain.core.past import Milestone
from sixone_domain.core.state import Campaign
from sixone_domain.reports.catalogue import Catalogue, game_topic, is_quarrel, topics_of
from sixone_domain.reports.index import Index, cancelled_in, debt_topic, index_of, standing_milestones
from sixone_domain.reports.money_lines import BlockOfMoney, MoneyLine, money_of
from sixone_events.entry import Corruption, Record, chained, parse
from sixone_events.game_events import GameOpened
from sixone_events.values import MAX_FIGURE
from sixone_functions.service import views
from sixone_functions.service.loading import load
from sixone_functions.service.views import (
    ANNALS,
    BLOCK,
    CATALOGUE,
    INDEX,
    MONEY,
    E,
    Total,
    View,
    block_of,
    both_ways,
    first_of,
)
from sixone_functions.stores.protocol import Store, StoreFailed

BLOCKS_KEPT = 4
_WINDOWS = (8, 64, 512)  # A run of views is fetched so many blocks at a time, since most reads stop early.

V = TypeVar("V", Index, BlockOfMoney)
Located = tuple[int, str]  # This is a block, and the start of the hash that it must end with.

# Gives a record what is public of its private part, where the rows come from an export that lacks those.
Disclose = Callable[[Record], None]
Blocks = dict[int, list[Record]]


class History:
    """This is the domain's `Past`. Nothing is read until it is asked for.

    Made from the public books, it gives only what the public lines say.
    """

    def __init__(
        self, store: Store, state: Campaign, disclose: Disclose | None = None, checked: Blocks | None = None
    ) -> None:
        """`checked` has blocks that the caller has read already, and found to be chained."""
        self._store, self._campaign, self._disclose = store, state.id, disclose
        self._seq, self.hash, self._games_opened = state.seq, state.hash, state.games_opened
        self.state = state
        self._blocks = (
            {block: [*map(self._as_seen, records)] for block, records in (checked or {}).items()}
            if state.public
            else dict(checked or {})
        )
        self._indexes: dict[int, Index] = {}  # These are the latest chapter's, which every search goes through.
        self._totals: dict[tuple[str, int], Any] = {}  # These were read already, and go by kind and last entry.
        self._extended: dict[str, object] = {}  # These were brought up to the last entry, and go by kind.

    def state_at(self, seq: int) -> Campaign:
        state = load(self._store, self._campaign, seq)
        return state.public or state if self.state.veiled else state

    def public(self) -> "History":
        if self.state.public is None:
            return self
        read = {block: [record.veiled() for record in records] for block, records in self._blocks.items()}
        return History(self._store, self.state.public, self._disclose, read)

    def records(self, first: int, last: int) -> Iterator[Record]:
        """Yield the entries from `first` to `last`, each linked to the one before."""
        last, seq = min(last, self._seq), first - 1
        rows = self._store.read(self._campaign, first, last)
        if row := next(rows, None):
            prev = parse(self._campaign, row).entry.prev
            for record in chained(self._campaign, chain([row], rows), seq, prev):
                seq = record.seq
                if self._disclose:
                    self._disclose(record)
                yield self._as_seen(record)
        if seq < last:
            raise Corruption(self._campaign, seq + 1, "it is missing.")

    def block(self, block: int) -> list[Record]:
        if block not in self._blocks:
            if len(self._blocks) >= BLOCKS_KEPT:
                del self._blocks[next(iter(self._blocks))]
            self._blocks[block] = list(self.records(first_of(block), block * BLOCK))
        return self._blocks[block]

    def indexes(self) -> Iterator[Index]:
        """Yield the indexes, newest first.

        A stored one counts only if it ends with the hash that the next starts from.
        """
        stored: Iterator[tuple[int, bytes]] | None = None
        found, expected = (MAX_FIGURE, b""), self.hash
        for block in range(block_of(self._seq), 0, -1):
            if (index := self._indexes.get(block)) is None:
                if block * BLOCK <= self._seq and found[0] > block:
                    stored = stored or self._store.views(self._campaign, INDEX.name, block)
                    found = next((each for each in stored if each[0] <= block), (0, b""))
                index = self._checked(INDEX, index_of, (block, expected), found[1] if found[0] == block else None)
                if len(self._indexes) <= views.CHAPTER:
                    self._indexes[block] = index
            expected = index.prev
            yield index

    def backwards(self, seq: int) -> Iterator[Record]:
        for block in range(block_of(seq), 0, -1):
            yield from (record for record in reversed(self.block(block)) if record.seq <= seq)

    def milestones(self) -> Iterator[Milestone]:
        return standing_milestones(self.indexes())

    def oldest_first(self, kind: type) -> Sequence[Milestone]:
        return self.total(ANNALS).of(kind)

    def about_debts(self, pairs: Collection[tuple[str, str]]) -> Iterator[Milestone]:
        def blocks_of(catalogue: Catalogue, pair: tuple[str, str]) -> Iterator[Located]:
            return takewhile(lambda _: pair in pairs, catalogue.blocks_about(debt_topic(*pair)))

        cancelled: set[int] = set()
        for part in self._back_to(CATALOGUE):
            if isinstance(part, Index):
                cancelled |= cancelled_in([part])
                indexes: Iterable[Index] = [part]
            else:
                cancelled |= part.cancelled
                blocks = merge(*(blocks_of(part, pair) for pair in pairs), reverse=True)
                indexes = self._fetch(INDEX, index_of, (located for located, _ in groupby(blocks)))
            for index in indexes:
                yield from (each for each in reversed(index.milestones) if each.seq not in cancelled)

    def game_records(self, game_id: str) -> list[Record]:
        number = game_id.removeprefix("g")
        if not (number.isdecimal() and len(number) < 16 and game_id == f"g{int(number)}"):
            return []
        found: list[Record] = []
        if 1 <= int(number) <= self._games_opened:
            blocks = map(self._log_block, self._locate(game_topic(game_id)))
            for record in chain.from_iterable(map(reversed, blocks)):
                if game_id in record.games():
                    found.append(record)
                    if any(isinstance(event, GameOpened) for event in record.entry.events):
                        break
        return found[::-1]

    def quarrels(self) -> Iterator[Milestone]:
        cancelled: set[int] = set()
        for part in self._back_to(CATALOGUE):
            if isinstance(part, Index):
                cancelled |= cancelled_in([part])
                yield from (
                    each for each in reversed(part.milestones) if is_quarrel(each) and each.seq not in cancelled
                )
            else:
                yield from (each for each in reversed(part.quarrels) if each.seq not in cancelled)

    def cancelled(self, since: int) -> Container[int]:
        found: set[int] = set()
        for part in self._back_to(CATALOGUE):
            if isinstance(part, Index):
                found |= cancelled_in([part])
                if part.first <= since:
                    break
            else:
                found |= part.cancelled
        return found

    def money(self, topic: str | None, *, after: int | None = None) -> Iterator[MoneyLine]:
        """Yield lines that include all about an account or other topic: newest first, or forwards from `after`."""
        blocks: Iterable[Located] = self._locate(topic)
        if after is not None:
            blocks = reversed(list(takewhile(lambda located: located[0] * BLOCK > after, blocks)))
        for money in self._fetch(MONEY, money_of, blocks):
            yield from reversed(money.lines) if after is None else (line for line in money.lines if line.seq > after)

    def total(self, total: Total[E], *, afresh: bool = False) -> E:
        """Return a running total as of the last entry. `afresh` passes over one that is stored for that very entry."""
        if total.kind in self._extended and not afresh:
            return cast(E, self._extended[total.kind])
        running, blocks = total.empty(), list[Located]()
        for part in self._back_to(total, afresh=afresh):
            if isinstance(part, Index):
                blocks.append((block_of(part.first), part.hash))
            else:
                running = part
        indexes = self._fetch(INDEX, index_of, reversed(blocks))
        while chapter := list(islice(indexes, views.CHAPTER)):
            running = running.extended(chapter, self)
        self._extended[total.kind] = running
        return running

    def indexes_about(self, games: Collection[str], last: int) -> list[Index]:
        blocks = {located for game in games for located in self._locate(game_topic(game)) if located[0] * BLOCK <= last}
        return list(self._fetch(INDEX, index_of, sorted(blocks, reverse=True)))

    def index_at(self, seq: int) -> Index:
        parts = self._back_to(CATALOGUE)
        found = next(part for part in parts if not isinstance(part, Index) or part.first <= seq)
        if isinstance(found, Index):
            return found
        return next(self._fetch(INDEX, index_of, [(block_of(seq), found.hash_of(block_of(seq)))]))

    def _back_to(self, total: Total[E], *, afresh: bool = False) -> Iterator[Index | E]:
        """Yield the indexes, newest first, and last the total that covers all before them.

        That is a stored total which the log bears out, or else the empty one.
        """
        last, expected, indexes = self._seq, self.hash, self.indexes()
        newest = self._seq - 1 if afresh else self._seq
        stored: tuple[int, tuple[str, E, E | None] | None] = (MAX_FIGURE, None)
        while last:
            if last <= newest and last % (views.CHAPTER * BLOCK) == 0:
                if (total.kind, last) not in self._totals:
                    if stored[0] * BLOCK > last:
                        stored = next(total.stored(self._store, self._campaign, last // BLOCK), (0, None))
                    if stored[0] * BLOCK == last and stored[1] and stored[1][0] == expected:
                        _, whole, public = stored[1]
                        self._totals[total.kind, last] = public or whole if self.state.veiled else whole
                if (total.kind, last) in self._totals:
                    yield self._totals[total.kind, last]
                    return
            yield (index := next(indexes))
            last, expected = index.first - 1, index.prev
        yield total.empty()

    def _locate(self, topic: str | None) -> Iterator[Located]:
        for part in self._back_to(CATALOGUE):
            if not isinstance(part, Index):
                yield from part.blocks_about(topic)
            elif topic is None or topic in topics_of(part):
                yield block_of(part.first), part.hash

    def _fetch(self, view: View[V], make: Callable[[list[Record]], V], blocks: Iterable[Located]) -> Iterator[V]:
        """Yield these blocks' views in the order given. Blocks that lie close together share a request."""
        wanted, widths = iter(blocks), chain(_WINDOWS, repeat(_WINDOWS[-1]))
        while window := list(islice(wanted, next(widths))):
            known: Mapping[int, Any] = self._indexes if view is INDEX else {}
            to_read = sorted(block for block, _ in window if block not in known and block * BLOCK <= self._seq)
            stored: dict[int, bytes] = {}
            for first, last in _runs(to_read):
                stored.update(self._store.views(self._campaign, view.name, last, first))
            for located in window:
                yield known.get(located[0]) or self._checked(view, make, located, stored.get(located[0]))

    def _checked(self, view: View[V], make: Callable[[list[Record]], V], located: Located, data: bytes | None) -> V:
        """A stored view counts only if it ends with the right hash. Otherwise it is made from the log, and kept."""
        block, expected = located
        found = view.decode(data) if data else None
        if found is None or not found.hash.startswith(expected):
            found = both_ways(make, self._log_block(located))
            if block * BLOCK <= self._seq:
                with suppress(StoreFailed):  # A read does not need the repair.
                    view.save(self._store, self._campaign, block, found)
        return found.public or found if self.state.veiled else found

    def _as_seen(self, record: Record) -> Record:
        return record if self.state.veiled else record.unveiled()

    def _log_block(self, located: Located) -> list[Record]:
        records = self.block(located[0])
        if not records[-1].hash.startswith(located[1]):
            raise Corruption(self._campaign, records[-1].seq, "its hash is not the one that the log goes on from.")
        return records


def _runs(blocks: list[int]) -> list[list[int]]:
    """Reading over a short gap costs less than another request."""
    runs: list[list[int]] = []
    for block in blocks:
        if runs and block - runs[-1][1] <= views.CHAPTER:
            runs[-1][1] = block
        else:
            runs.append([block, block])
    return runs
