"""Undo, reversal and void. Each shows what it would do before it does it."""

from typing import Annotated

from typer import Option

from sixone_functions.client_types import ReversalPreview, UndoPreview
from sixone_functions.local.cli import previews
from sixone_functions.local.cli.options import DryRun, Entry, Yes
from sixone_functions.local.cli.session import Session

_WHY = "Why, for the log."


def undo(
    session: Session,
    reason: Annotated[str | None, Option(help=_WHY)] = None,
    game: Annotated[str | None, Option(metavar="ID", help="Undo this game's latest move, whatever came after.")] = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    game = session.game(game)["id"] if game else None
    preview = preview_undo(session, game)
    if previews.goes_ahead(session, preview, "Undo it?", yes=yes, dry_run=dry_run):
        ledger, seq = session.ledger, preview["undoes"]
        written = ledger.undo_in_game(game, seq, reason=reason) if game else ledger.undo(seq, reason=reason)
        previews.done(session, written)


def reverse(
    session: Session, entry: Entry, reason: Annotated[str, Option(help=_WHY)], yes: Yes = False, dry_run: DryRun = False
) -> None:
    preview = session.ledger.preview_reversal(entry)
    _show_target(session, preview, f"This would reverse entry {entry}:", "entry_reversed")
    if previews.goes_ahead(session, preview, "Reverse it?", yes=yes, dry_run=dry_run):
        previews.done(session, session.ledger.reverse_entry(entry, reason))


def preview_undo(session: Session, game: str | None) -> UndoPreview:
    preview = session.ledger.preview_undo_in_game(game) if game else session.ledger.preview_undo()
    _show_target(session, preview, f"This would cancel entry {preview['undoes']}{previews.where(preview)}:", "undone")
    return preview


def _show_target(session: Session, preview: UndoPreview | ReversalPreview, heading: str, announcement: str) -> None:
    session.say(heading, "bold")
    for line in preview["cancels"]:
        session.say(f"  {line}")
    session.say(preview["sent"])
    previews.show(session, preview, announcement)
