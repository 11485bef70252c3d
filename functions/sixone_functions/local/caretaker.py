"""Looks after a database while a command or the server has it open: keeps the file whole, and keeps copies."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Self

from sixone_functions.local.copies import copies_in, dated, folder_of, spare_of, take_copy
from sixone_functions.service.ledger import CREATED
from sixone_functions.stores.protocol import StoreFailed, Unavailable
from sixone_functions.stores.sqlite import Damaged, Numbered, SqliteStore, heads_of
from sixone_functions.stores.sqlite_spare import Parted

COPY_MINUTES = 60
QUICK_COPY_ENTRIES = 5_000  # A command does not wait to copy a longer ledger.
_TICK_SECONDS = 0.5
_RETRY_SECONDS = 5


class Caretaker(ExitStack):
    """Each chore has a thread and a store of its own, so that it waits for no request, and for no other chore."""

    def __init__(self, path: Path, warn: Callable[[str], None], *, serving: bool) -> None:
        super().__init__()
        self._path, self._folder, self._warn, self._serving = path, folder_of(path.absolute()), warn, serving
        self._stopping = Event()
        self._next_copy = 0.0
        self._spare, self._spare_failing = spare_of(path), False
        self.unsaved: deque[Numbered] = deque()  # This process wrote them, and the spare may not have them yet.
        self.trouble = ""  # After stopping, it says why the file alone is not the whole ledger.

    def __enter__(self) -> Self:
        chores = self._keep_whole, self._keep_copies, self._keep_spare
        with ExitStack() as starting:
            stores = [starting.enter_context(closing(SqliteStore(self._path))) for _ in chores]
            self._entries_at_start = self._entries_seen = stores[0].entries()
            if self._serving or self._spare.path.exists():
                self._follow(stores[0], to_the_end=self._serving)
            for chore, store in zip(chores, stores, strict=True):
                thread = Thread(target=chore, args=(store,), daemon=True)
                thread.start()
                starting.callback(thread.join)
                starting.callback(self._stopping.set)
            self.push(starting.pop_all())
        return self

    def _keep_whole(self, store: SqliteStore) -> None:
        """It goes by the log on disk, so every process's writes count. An empty log cannot spoil a copy put back."""
        seen, last_round = None, False
        while not last_round:
            # Once the file is lost, another may take its place and its log, so this is the last safe moment.
            last_round = self._stopping.wait(_TICK_SECONDS) or _is_lost(store)
            try:
                if store.log_bytes() or store.lost:
                    before, seen = seen, store.entries()
                    store.checkpoint(emptying=last_round or seen == before)
            except StoreFailed as error:  # The entries are durable in the log, and the next round tries again.
                if last_round and not (isinstance(error, Unavailable) or _is_lost(store)):
                    name = self._path.name
                    self.trouble = (
                        f"Every entry is saved, but the latest may be only in {name}-wal: keep it with {name}, and "
                        f"copy neither until `sixone audit` has run without this message. {error}"
                    )

    def _keep_spare(self, store: SqliteStore) -> None:
        followed = None
        while not (self._stopping.wait(_RETRY_SECONDS if self._spare_failing else _TICK_SECONDS) or _is_lost(store)):
            with suppress(StoreFailed):
                self._entries_seen = store.entries()
                if (self._entries_seen != followed or not self._spare.path.exists()) and self._follow(store):
                    followed = self._entries_seen
        if not _is_lost(store) and (self.unsaved or self._serving):
            self._follow(store, to_the_end=self._serving)
        if _is_lost(store):
            self.trouble = self._rescue(store)
            if not self._stopping.is_set():
                self._tell(self.trouble)
                self._stopping.wait()
                if self.unsaved:  # A write was under way, or there was no room.
                    self.trouble = self._rescue(store)

    def _follow(self, store: SqliteStore, *, to_the_end: bool = False) -> bool:
        """Tell whether the spare has caught up. A command does not wait for all of a long ledger."""
        saved = len(self.unsaved)
        try:
            try:
                level = not (store.entries() or self._spare.path.exists()) or self._spare.follow(store)
            except (Parted, Damaged):
                if store.lost:
                    return False
                self._put_spare_aside(store)
                level = self._spare.follow(store)
            while to_the_end and not level:
                level = self._spare.follow(store)
        except (StoreFailed, Parted, OSError) as error:
            if not (self._spare_failing or _is_lost(store)):
                self._tell(f"The copy {self._spare.path} is falling behind. {error}")
            self._spare_failing = True
            return False
        self._spare_failing = False
        for _ in range(saved if level else 0):
            self.unsaved.popleft()
        return level

    def _put_spare_aside(self, store: SqliteStore) -> None:
        """The database is not the one that the spare followed, or one of them is damaged."""
        store.check()  # A damaged database must not take the place of a sound spare.
        try:
            kept = take_copy(self._spare, self._folder, rescued=True)
        except (StoreFailed, OSError):
            kept = self._spare.path.replace(dated(self._folder, "unchecked.db"))
            self._tell(f"{self._spare.path} could not be checked, and is begun again. The old one is {kept.name}.")
        else:
            self._spare.path.unlink(missing_ok=True)
            self._tell(f"{self._path.name} lacks entries that it once had. The ledger as it was is kept in {kept}.")

    def _rescue(self, store: SqliteStore) -> str:
        """A deleted file can be read while it is open. Of one that was written over, the spare and memory have all."""
        lost, unsaved = f"{self._path.name} was moved, deleted or replaced while in use.", list(self.unsaved)
        try:
            try:
                kept = take_copy(store, self._folder, rescued=True)
            except StoreFailed:
                held = self._spare.add(unsaved, {(entry.campaign, CREATED) for entry in unsaved})
                if held < (recorded := max([self._entries_seen, *(entry.number for entry in unsaved)])):
                    raise StoreFailed(f"It has {held:,} of the {recorded:,} entries.") from None
                kept = take_copy(self._spare, self._folder, rescued=True)
        except (StoreFailed, OSError) as error:
            return f"{lost} No checked copy could be made, and {self._spare.path} has what could be saved. {error}"
        for _ in unsaved:
            self.unsaved.popleft()
        return f"{lost} All that was recorded is in {kept}. To go on from there, stop, and copy it to {self._path}."

    def _keep_copies(self, store: SqliteStore) -> None:
        while not self._stopping.wait(_TICK_SECONDS):
            self._copy(store)
        self._copy(store, urgent=self._serving, in_passing=True)

    def _copy(self, store: SqliteStore, *, urgent: bool = False, in_passing: bool = False) -> None:
        if _is_lost(store) or (not urgent and time.time() < self._next_copy):
            return
        try:
            entries = store.entries()
            unwritten = entries == self._entries_at_start and not self._serving
            if not entries or (not urgent and (unwritten or (in_passing and entries > QUICK_COPY_ENTRIES))):
                return
            newest = next(iter(copies_in(self._folder)), None)
            if newest and newest.entries == entries and heads_of(newest.path) == store.heads():
                return
            self._next_copy = newest.made + COPY_MINUTES * 60 if newest else 0
            if urgent or time.time() >= self._next_copy:
                take_copy(store, self._folder)
        except (StoreFailed, OSError) as error:
            self._next_copy = time.time() + COPY_MINUTES * 60
            if not _is_lost(store):
                self._tell(f"No copy of {self._path.name} could be kept, and the older ones stay. {error}")

    def _tell(self, message: str) -> None:
        with suppress(OSError):  # The terminal may have been closed.
            self._warn(message)


def _is_lost(store: SqliteStore) -> bool:
    with suppress(StoreFailed):  # It is locked, and the next round asks again.
        return store.lost
    return False
