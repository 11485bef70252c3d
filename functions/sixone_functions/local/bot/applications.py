"""A file beside the database lists each Discord application's token and campaigns. Only its owner can read it."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from pydantic import Field, TypeAdapter, ValidationError

from sixone_events.values import Frozen
from sixone_functions.stores.protocol import StoreFailed


class Application(Frozen):
    token: str | None = Field(repr=False)  # An application that sends to an address needs none kept.
    campaigns: tuple[str, ...]


_FILE = TypeAdapter(dict[str, Application])


def file_beside(database: Path) -> Path:
    return Path(f"{database}.discord")


def read(path: Path) -> dict[str, Application]:
    try:
        if path.stat().st_mode & 0o077:  # as after a careless copy
            with suppress(PermissionError):
                path.chmod(0o600)
        return _FILE.validate_json(path.read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValidationError):  # Pydantic's message would quote the token.
        raise StoreFailed(f"{path} cannot be read. Delete it, and run `sixone discord setup` again.") from None


def bind(path: Path, campaign: str, application: str, token: str | None) -> None:
    known = _without(read(path), campaign)
    others = known[application].campaigns if application in known else ()
    _write(path, known | {application: Application(token=token, campaigns=(*others, campaign))})


def unbind(path: Path, campaign: str) -> None:
    """A token is forgotten with its last campaign."""
    if known := read(path):
        _write(path, _without(known, campaign))


def _without(known: dict[str, Application], campaign: str) -> dict[str, Application]:
    left = {id_: tuple(each for each in known[id_].campaigns if each != campaign) for id_ in known}
    return {id_: Application(token=known[id_].token, campaigns=left[id_]) for id_ in known if left[id_]}


def _write(path: Path, known: dict[str, Application]) -> None:
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as draft:  # Its mode is 600.
            draft.write(_FILE.dump_json(known, indent=2))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    except OSError as error:
        raise StoreFailed(f"The bot's token cannot be kept in {path}: {error.strerror}.") from None
