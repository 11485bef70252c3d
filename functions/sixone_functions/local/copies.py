"""The dated copies that are kept beside a database. A copy gets its name only once it has been checked."""

import re
import shutil
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sixone_functions.stores.sqlite import SqliteStore, heads_of
from sixone_functions.stores.sqlite_spare import Spare

MAX_COPIES = 8
_LATEST = 3
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-\d{6}-(\d+)-entries(-rescued)?\.db")
_PARTIAL = ".partial-"
_ABANDONED_SECONDS = 3600


class Copy(NamedTuple):
    made: float
    day: str
    entries: int
    path: Path
    rescued: bool  # It holds entries that the database has lost, so it is never dropped.


def folder_of(database: Path) -> Path:
    return Path(f"{database}.copies")


def spare_of(database: Path) -> Spare:
    return Spare(folder_of(database.absolute()) / "latest.db")


def dated(folder: Path, ending: str) -> Path:
    """Return a name that is free, even if another was taken in the same second."""
    when = datetime.now().astimezone()
    while (path := folder / f"{when:%Y-%m-%d-%H%M%S}-{ending}").exists():
        when += timedelta(seconds=1)
    return path


def copies_in(folder: Path) -> list[Copy]:
    """List them, newest first. A file with any other name is somebody's own, and is left alone."""
    found = []
    for path in folder.glob("*.db"):
        if named := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):  # Another process has just dropped it.
                found.append(Copy(path.stat().st_mtime, named[1], int(named[2]), path, bool(named[3])))
    return sorted(found, reverse=True)


def take_copy(source: SqliteStore | Spare, folder: Path, *, rescued: bool = False) -> Path:
    """A copy that fails its check raises, and pushes no older one out."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for partial in folder.glob(f"{_PARTIAL}*"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(partial)
    with TemporaryDirectory(prefix=_PARTIAL, dir=folder) as workplace:
        source.copy_to(path := Path(workplace, "copy.db"))
        with closing(SqliteStore(path)) as fresh:
            fresh.check()
            entries, heads = fresh.entries(), fresh.heads()
        for copy in copies_in(folder) if rescued else ():
            if copy.rescued and copy.entries == entries and heads_of(copy.path) == heads:
                return copy.path
        kept = path.replace(dated(folder, f"{entries}-entries{'-rescued' if rescued else ''}.db"))
    for copy in _surplus([copy for copy in copies_in(folder) if not copy.rescued]):
        copy.path.unlink(missing_ok=True)
    return kept


def _surplus(copies: list[Copy]) -> list[Copy]:
    """The fullest always stays, so that a new ledger in a lost one's place cannot push out all that is left of it."""
    last_of_each_day = {copy.day: copy for copy in reversed(copies)}.values()
    fullest = sorted(copies, key=lambda copy: copy.entries, reverse=True)[:1]
    wanted = [*fullest, *copies[:_LATEST], *sorted(last_of_each_day, reverse=True)]
    kept = list(dict.fromkeys(wanted))[:MAX_COPIES]
    return [copy for copy in copies if copy not in kept]
