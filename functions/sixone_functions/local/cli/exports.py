"""Saving a campaign as a file, and restoring a backup."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.api.routes.exports import FORMATS, WITH_SECRETS, FormatName
from sixone_functions.client import LedgerError
from sixone_functions.integrity.audit_file import Progress, verify
from sixone_functions.integrity.restore import Restored, restore_backup
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.connecting import Destination
from sixone_functions.local.cli.keys import review_access
from sixone_functions.local.cli.options import AsJson, Db
from sixone_functions.local.cli.session import Session
from sixone_functions.local.storage import Storage

_DATABASE = b"SQLite format 3\0"


def export(
    session: Session,
    format: FormatName,
    file: Annotated[Path | None, Argument(help="By default it is named after the campaign.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    dated: Annotated[
        bool, Option("--dated", help="Put the date and the last entry's number in its name. FILE is then a folder.")
    ] = False,
) -> None:
    ledger, size = session.ledger, 0
    name, parts = ledger.download(format)
    file = (file or Path()) / name if dated else file or Path(f"{ledger.campaign}.{FORMATS[format].extension}")
    has_secrets = Path(name).stem.endswith(WITH_SECRETS)
    is_private = has_secrets or format == "backup"
    _require_replaceable(file, force=force)
    with _whole_or_nothing(file, 0o600 if is_private else 0o666) as saved, terminal.progress() as advance:
        for part in parts:
            size += saved.write(part)
            advance(f"exporting, {size / 10**6:.1f} MB so far", size, None)
        if format == "backup":
            saved.flush()
            _require_sound(Path(saved.name), file, advance)
    if session.as_json:
        terminal.emit({"file": str(file), "format": format, "bytes": size})
    else:
        terminal.say(f"Saved {file} ({size:,} bytes)." + (" Keep it private." if is_private else ""))
    if has_secrets:
        terminal.warn("It has every hidden account and secret memo. A player's own export has only what is public.")


def restore(
    file: Annotated[Path, Argument(help="A backup export.")],
    extend: Annotated[bool, Option("--extend", help="Add the later entries to an older copy.")] = False,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    storage = Storage.chosen(db)
    with terminal.progress() as advance:
        restored = restore_backup(file, storage.opened(terminal.warn), advance, extend=extend)
    with Session(Destination(db)) as session:
        session.client().campaign = restored.campaign
        access = session.ledger.keys()
        if as_json:
            terminal.emit(restored.model_dump(mode="json") | {name: access[name] for name in ("keys", "invitations")})
        else:
            _tell_of(restored, storage)
            review_access(session, access, asking=bool(restored.written) and terminal.interactive())


def _tell_of(restored: Restored, storage: Storage) -> None:
    counts = f"{restored.entries:,} entries, of which {restored.written:,} were new there"
    terminal.say(f"{restored.name} ({restored.campaign}) is in {storage}: {counts}.")
    terminal.say(f"The backup's last receipt is {restored.head}")
    for warning in restored.warnings:
        terminal.say(f"Warning: {warning}", "yellow")


def _require_sound(backup: Path, file: Path, advance: Progress) -> None:
    """A backup that cannot be restored must not pass for one, or replace one that can. It is kept as evidence."""
    if problems := verify(backup, (), advance).problems:
        evidence = shutil.copy(backup, f"{file}.damaged")
        detail = f"This backup could not be restored, so it is saved as {evidence}, and not as {file}."
        raise LedgerError("corrupt_log", f"{detail} {problems[0].detail}")


def _require_replaceable(file: Path, *, force: bool) -> None:
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise Refusal("malformed", f"{file} is not a plain file. Name the file to save.")
    if not file.parent.is_dir():
        raise Refusal("malformed", f"There is no folder {file.parent}.")
    if file.exists():
        with file.open("rb") as existing:
            if existing.read(len(_DATABASE)) == _DATABASE:
                raise Refusal("malformed", f"{file} is a database, and is never replaced. Choose another name.")
        if not force:
            raise Refusal("malformed", f"{file} exists. Choose another name, or add --force.")


@contextmanager
def _whole_or_nothing(file: Path, mode: int) -> Iterator[BinaryIO]:
    file = file.resolve()
    partial = file.with_name(f".sixone-{secrets.token_hex(4)}.partial")
    try:
        with open(partial, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as opened:
            yield opened
            opened.flush()
            os.fsync(opened.fileno())
        partial.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        if partial.exists():
            partial.unlink()
