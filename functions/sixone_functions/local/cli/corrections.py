"""Undo, reversal and void. Each shows what it would do before it does it."""

from typing import Annotated

from typer import Option

from sixone_functions.client_types import Json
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
    path = f"/games/{session.game(game)['id']}/undo" if game else "/undo"
    preview = preview_undo(session, path)
    if previews.goes_ahead(session, preview, "Undo it?", yes=yes, dry_run=dry_run):
        previews.done(session, session.ledger.post(path, {"seq": preview["undoes"], "reason": reason}))


def reverse(
    session: Session, entry: Entry, reason: Annotated[str, Option(help=_WHY)], yes: Yes = False, dry_run: DryRun = False
) -> None:
    preview = session.ledger.get(path := f"/entries/{entry}/reverse")
    _show_target(session, preview, f"This would reverse entry {entry}:", "entry_reversed")
    if previews.goes_ahead(session, preview, "Reverse it?", yes=yes, dry_run=dry_run):
        previews.done(session, session.ledger.post(path, {"reason": reason}))


def preview_undo(session: Session, path: str) -> Json:
    preview = session.ledger.get(path)
    games = "".join(f", in {game['text']}" for game in preview["games"])
    _show_target(session, preview, f"This would cancel entry {preview['undoes']}{games}:", "undone")
    return preview


def _show_target(session: Session, preview: Json, heading: str, announcement: str) -> None:
    session.say(heading, "bold")
    for line in preview["cancels"]:
        session.say(f"  {line}")
    session.say(preview["sent"])
    previews.show(session, preview, announcement)
