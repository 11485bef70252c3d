"""Where a laptop keeps its ledger and its admin key. This is the one place that chooses the store."""

import os
import secrets
import shutil
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sixone_functions.local.caretaker import Caretaker
from sixone_functions.local.copies import dated, folder_of, spare_of
from sixone_functions.service.composing import KEY_PREFIX
from sixone_functions.stores.protocol import Store, StoreFailed
from sixone_functions.stores.sqlite import Damaged, SqliteStore, lost_file
from sixone_functions.stores.sqlite_spare import Parted
from sixone_functions.stores.sqlite_watch import identity_of

_KEY_WAIT_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Storage:
    path: Path
    tables: tuple[str, str] | None = None  # DynamoDB's, which then take the place of the file

    @classmethod
    def chosen(cls, db: Path | None) -> "Storage":
        if file := db or os.environ.get("SIXONE_DB"):
            return cls(Path(os.path.expanduser(file)))  # noqa: PTH111, since Path.expanduser raises on an unknown user
        log, views = os.environ.get("SIXONE_LOG_TABLE"), os.environ.get("SIXONE_VIEWS_TABLE")
        if bool(log) != bool(views):
            raise StoreFailed("DynamoDB needs both SIXONE_LOG_TABLE and SIXONE_VIEWS_TABLE. Set both, or neither.")
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
        return cls(data / "sixone" / "ledger.db", (log, views) if log and views else None)

    def __str__(self) -> str:
        return f"DynamoDB table {self.tables[0]}" if self.tables else str(self.path)

    @property
    def exists(self) -> bool:
        return bool(self.tables) or self.path.exists()

    @property
    def key_file(self) -> Path:
        return Path(f"{self.path}.key")

    @contextmanager
    def opened(self, warn: Callable[[str], None] = warnings.warn, *, serving: bool = False) -> Iterator[Store]:
        """A file is looked after for as long as it is open, and `warn` is told if that fails."""
        if self.tables:
            yield self.joined("")
            return
        with closing(self._file(warn)) as store, Caretaker(self.path, warn, serving=serving) as caretaker:
            store.on_append = caretaker.unsaved.append
            yield store
        if caretaker.trouble and serving:
            raise StoreFailed(caretaker.trouble)
        if caretaker.trouble:  # A command that failed now would be given again, and its entry is recorded.
            warn(caretaker.trouble)

    def _file(self, warn: Callable[[str], None]) -> SqliteStore:
        """SQLite would mix a log that a crash left behind into whichever file has been put there since."""
        log = Path(f"{self.path.resolve()}-wal")
        try:
            return SqliteStore(self.path)
        except Damaged:
            if not (log.exists() and _is_sound_alone(self.path)):
                raise
        (folder := folder_of(self.path)).mkdir(mode=0o700, exist_ok=True)
        kept = shutil.move(log, dated(folder, "left-over.wal"))
        Path(f"{self.path.resolve()}-shm").unlink(missing_ok=True)
        warn(f"{log.name} was left by another file than this {self.path.name}, so it was moved to {kept}.")
        return SqliteStore(self.path)

    def identity(self) -> str:
        """This tells the file from any other that may take its place, or be copied over it."""
        return "" if self.tables else identity_of(self.path)

    def joined(self, identity: str) -> Store:
        """Return a store that needs no looking after here: DynamoDB, or the very file that the server has open."""
        if self.tables:
            # Importing boto3 only here takes a quarter off every command on a file.
            from sixone_functions.stores.dynamodb import DynamoStore

            return DynamoStore(*self.tables)
        if self.identity() != identity:
            raise lost_file(self.path)
        store = SqliteStore(self.path, joining=True)
        store.on_append = lambda entry: self._save(store)
        return store

    def _save(self, store: SqliteStore) -> None:
        """A worker seldom writes, and has no caretaker, so its entry goes to the spare before it is acknowledged."""
        with suppress(StoreFailed, Parted, OSError):  # The server's caretaker reports a spare that falls behind.
            spare_of(self.path).follow(store)
        if store.lost:
            raise lost_file(self.path)

    def admin_key(self) -> str:
        """Return the one in the environment, or else the one in the key file, which is made on first use."""
        try:
            return os.environ.get("SIXONE_ADMIN_KEY", "").strip() or _kept_key(self.key_file)
        except OSError as error:
            raise StoreFailed(f"The admin key cannot be kept in {self.key_file}: {error.strerror}.") from None


def _is_sound_alone(path: Path) -> bool:
    with suppress(StoreFailed), TemporaryDirectory() as folder, closing(SqliteStore(shutil.copy(path, folder))) as copy:
        copy.check()
        return True
    return False


def _kept_key(path: Path) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        _make_key(path)
    if path.stat().st_mode & 0o077 and path.is_file():  # as after a careless copy
        with suppress(PermissionError):
            path.chmod(0o600)
    give_up = time.monotonic() + _KEY_WAIT_SECONDS
    while not (key := path.read_text("utf-8-sig", errors="replace").strip()) and time.monotonic() < give_up:
        time.sleep(0.02)  # whoever won the race to make the file has yet to fill it
    if not (key and key.isascii() and key.isprintable()):
        raise StoreFailed(f"{path} does not hold a key. Delete it, and a new admin key is made.")
    return key


def _make_key(path: Path) -> None:
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        os.write(descriptor, f"{KEY_PREFIX}{secrets.token_hex(20)}\n".encode())
        os.fsync(descriptor)
    except OSError:
        path.unlink()
        raise
    finally:
        os.close(descriptor)
