"""The embedded store: one SQLite file, which several processes can share."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sixone_events.entry import Row
from sixone_events.values import MAX_FIGURE
from sixone_functions.stores.protocol import StoreFailed, Taken, Unavailable
from sixone_functions.stores.sqlite_wal import checkpoint

APPLICATION_ID = 0x36616E31  # "6an1"
SCHEMA_VERSION = 1
BUSY_SECONDS = 5
_PAGE = 200
_WRITES_PER_CHECKPOINT = 300  # They fill about the 1,000 pages at which SQLite would take one.
_SCHEMA = (
    "CREATE TABLE campaigns (id TEXT PRIMARY KEY, owner TEXT NOT NULL)",
    "CREATE TABLE entries (campaign TEXT NOT NULL, seq INTEGER NOT NULL, line TEXT NOT NULL, private TEXT NOT NULL,"
    " request TEXT, PRIMARY KEY (campaign, seq))",
    "CREATE UNIQUE INDEX requests ON entries (campaign, request) WHERE request IS NOT NULL",
    "CREATE TABLE views (campaign TEXT NOT NULL, name TEXT NOT NULL, block INTEGER NOT NULL, data BLOB NOT NULL,"
    " PRIMARY KEY (campaign, name, block))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space, and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Make it and its folder writable",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file, and that it and its folder are writable",
    sqlite3.SQLITE_CORRUPT: "is damaged. Keep it, and restore a backup into a new file",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a database. Choose another file, or restore a backup into a new one",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk, and that it is not full",
}


class SqliteStore:
    """Use one instance from one thread at a time."""

    def __init__(self, path: Path | str) -> None:
        self._path, self._writes, self._lost = Path(path), 0, False
        try:
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch(mode=0o600)  # it holds the dice seeds
            if not os.access(self._path, os.W_OK):  # SQLite would leave read-only side files, which outlast a chmod
                raise StoreFailed(f"The database {self._path} {_CAUSES[sqlite3.SQLITE_READONLY]}.")
            self._db, self._mover = _connect(self._path, BUSY_SECONDS), _connect(self._path, 0)
        except OSError as error:
            raise StoreFailed(f"The database {self._path} cannot be created: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise self._failure(error) from None
        try:
            self._prepare()
            self._open_log()
        except StoreFailed:
            self.close()
            raise

    def close(self) -> None:
        self._mover.close()
        self._db.close()

    @property
    def lost(self) -> bool:
        """SQLite would go on writing to a file that was moved, deleted or replaced, where nobody looks for it."""
        self._lost = self._lost or self._identities() != self._opened
        return self._lost

    def entries(self) -> int:
        """Count the entries of every campaign. None is ever deleted, so the last row's number is the count."""
        return int(self._run("SELECT IFNULL(max(rowid), 0) FROM entries")[0][0])

    def log_bytes(self) -> int:
        """Return the size of the write-ahead log. At 0, the file alone is the whole database."""
        try:
            return Path(self._files[1]).stat().st_size
        except OSError:
            return 0

    def checkpoint(self, *, emptying: bool = False) -> None:
        """Bring the file level with the log, as far as readers allow. A log that keeps its size is quicker."""
        with self._explained():
            checkpoint(self._db, self._mover, emptying=emptying)

    def copy_to(self, path: Path) -> None:
        """Write the database as it stands to a new file, while others go on writing."""
        path.touch(mode=0o600)
        with self._explained(), closing(_connect(path, 0)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            self._db.backup(copy)

    def check_pages(self) -> None:
        if self._run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise StoreFailed(f"The database {self._path.name} {_CAUSES[sqlite3.SQLITE_CORRUPT]}.")

    def append(self, campaign: str, row: Row, request_key: str | None = None) -> None:
        self._write("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", campaign, *row, request_key)

    def read(self, campaign: str, first: int, last: int = MAX_FIGURE) -> Iterator[Row]:
        query = (  # a damaged value reads as empty, which the hash or checksum above this layer then reports
            "SELECT seq, IFNULL(CAST(line AS TEXT), ''), IFNULL(CAST(private AS TEXT), '') FROM entries"
            " WHERE campaign = ? AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?"
        )
        while True:
            page = self._run(query, campaign, first, last, _PAGE)
            yield from map(Row._make, page)
            if len(page) < _PAGE:
                return
            first = page[-1][0] + 1

    def find_request(self, campaign: str, request_key: str) -> int | None:
        found = self._run("SELECT seq FROM entries WHERE campaign = ? AND request = ?", campaign, request_key)
        return int(found[0][0]) if found else None

    def claim(self, campaign: str, owner: str) -> str:
        self._write("INSERT OR IGNORE INTO campaigns VALUES (?, ?)", campaign, owner)
        return str(self._run("SELECT owner FROM campaigns WHERE id = ?", campaign)[0][0])

    def campaigns(self, after: str = "") -> Iterator[str]:
        return (found for (found,) in self._run("SELECT id FROM campaigns WHERE id > ? ORDER BY id", after))

    def put_view(self, campaign: str, name: str, block: int, data: bytes) -> None:
        self._write("INSERT OR REPLACE INTO views VALUES (?, ?, ?, ?)", campaign, name, block, data)

    def views(
        self, campaign: str, name: str, last_block: int = MAX_FIGURE, first_block: int | None = None
    ) -> Iterator[tuple[int, bytes]]:
        query = (
            "SELECT block, IFNULL(CAST(data AS BLOB), x'') FROM views"
            " WHERE campaign = ? AND name = ? AND block BETWEEN ? AND ? ORDER BY block DESC LIMIT ?"
        )
        while found := self._run(query, campaign, name, first_block or 0, last_block, _PAGE if first_block else 1):
            yield from found
            last_block = found[-1][0] - 1

    def _prepare(self) -> None:
        self._run("PRAGMA synchronous = FULL")
        self._run("PRAGMA fullfsync = ON")  # without it, a sync on macOS stops at the drive's cache
        if self._is_empty():
            self._run("BEGIN IMMEDIATE")
            for statement in _SCHEMA if self._is_empty() else ():
                self._run(statement)
            self._run("COMMIT")
        if self._run("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise StoreFailed(f"The database {self._path} belongs to another program. Choose another file.")
        if (version := self._run("PRAGMA user_version")[0][0]) != SCHEMA_VERSION:
            raise StoreFailed(
                f"The database {self._path} is in format {version}, and this release reads format {SCHEMA_VERSION}. "
                "Upgrade sixone."
            )
        self._enter_wal()

    def _enter_wal(self) -> None:
        """SQLite does not wait for this lock by itself."""
        give_up = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._run("PRAGMA journal_mode = WAL")
                return
            except Unavailable:
                if time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    def _open_log(self) -> None:
        """SQLite opens the log at a connection's first read, and keeps it beside the file that a link leads to."""
        self._run("PRAGMA wal_autocheckpoint = 0")
        with self._explained():
            self._mover.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
            for statement in "synchronous = FULL", "fullfsync = ON", "user_version", "busy_timeout = 0":
                self._mover.execute(f"PRAGMA {statement}").fetchall()
        self._run("PRAGMA user_version")
        self._files = str(self._path.absolute()), f"{self._path.resolve()}-wal"
        self._opened = self._identities()

    def _identities(self) -> list[tuple[int, int]] | None:
        try:
            return [(found.st_dev, found.st_ino) for found in map(os.stat, self._files)]
        except OSError:
            return None

    def _write(self, statement: str, *values: object) -> None:
        if not self.lost:
            self._run(statement, *values)
        if self.lost:
            raise lost_file(self._path)
        self._writes += 1
        if self._writes % _WRITES_PER_CHECKPOINT == 0:
            with suppress(StoreFailed):  # The write is durable in the log, and the next checkpoint takes it along.
                self.checkpoint()

    def _is_empty(self) -> bool:
        return not (self._run("PRAGMA application_id")[0][0] or self._run("SELECT 1 FROM sqlite_master LIMIT 1"))

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(statement, values).fetchall()
        except sqlite3.IntegrityError:
            raise Taken from None
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's own message may quote damaged bytes
            raise self._failure(error) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> StoreFailed:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
            return Unavailable(f"The database {self._path.name} is locked by another program.")
        name = self._path.name or self._path  # A folder such as `.` has no name.
        return StoreFailed(f"The database {name} {_CAUSES.get(code) or f'failed: {error}'}.")


def lost_file(path: Path) -> StoreFailed:
    return StoreFailed(
        f"The database {path.name}, or its -wal file, was moved, deleted or replaced while in use. "
        f"Stop sixone, put back the file or the newest of {path.name}.copies, and start again."
    )


def _connect(path: Path, busy_seconds: float) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=busy_seconds, isolation_level=None, check_same_thread=False)
