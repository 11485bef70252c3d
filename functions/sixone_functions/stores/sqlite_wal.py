"""Moves what SQLite's write-ahead log holds into the database file, in a way that is safe on every SQLite.

Before 3.51.3, a checkpoint can lose a commit that restarts the log just as the checkpoint begins
(sqlite.org/wal.html#walresetbug). Automatic checkpoints are open to that, so the store turns them off and calls this.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from sqlite3 import Connection


def checkpoint(
    guard: Connection, mover: Connection, around: Callable[[], AbstractContextManager[None]], *, emptying: bool
) -> None:
    """A connection cannot checkpoint inside its own transaction, so `guard` holds the locks while `mover` works."""
    with _held(guard, "BEGIN IMMEDIATE") as version, around():  # Nobody can commit meanwhile.
        busy, pages, moved = mover.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    if emptying and not busy and moved == pages:
        # Emptying needs the write lock. A reader of the file alone stops it from moving any page, whoever commits.
        with _held(guard, "BEGIN") as version_now:
            if version_now == version:
                mover.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()


@contextmanager
def _held(connection: Connection, begin: str) -> Iterator[int]:
    """Hold a transaction open, and give a number that changes whenever another connection commits."""
    connection.execute(begin)
    try:
        yield connection.execute("PRAGMA data_version").fetchall()[0][0]
    finally:
        connection.rollback()
