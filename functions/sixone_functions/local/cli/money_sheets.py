"""`sixone import-history`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from sixone_domain.core.refusal import Code, Refusal
from sixone_functions.client import LedgerError
from sixone_functions.client_types import Json
from sixone_functions.local.cli import previews, terminal, typed
from sixone_functions.local.cli.importing import content_of, upload_of
from sixone_functions.local.cli.options import DryRun, Yes
from sixone_functions.local.cli.session import Session

_OBSTACLES: dict[str, tuple[Code, str]] = {
    "account": ("malformed", "Say whose such rows are with --account."),
    "name": ("not_found", "Add them first, or give --name NAME=ACCOUNT."),
    "changed": ("malformed", "Give --changed correct to replace the old rows, or --changed add to keep both."),
    "total": ("malformed", "Mend the sheet, or give --ignore-totals."),
    "overdraft": ("insufficient_funds", ""),
}


def import_history(
    session: Session,
    file: Annotated[Path, Argument(help="A money sheet: CSV, xlsx or a Markdown table.")],
    account: Annotated[str | None, Option(help="Whose the rows are that name nobody.")] = None,
    name: Annotated[list[str] | None, Option(metavar="NAME=ACCOUNT", help="Who a name in the sheet is.")] = None,
    changed: Annotated[
        Literal["correct", "add"] | None, Option(help="For rows edited since they were imported.")
    ] = None,
    ignore_totals: Annotated[
        bool, Option("--ignore-totals", help="Go on although the running total disagrees.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    body = {
        "file": upload_of(file.name, content_of(file)),
        "account": account and session.account(account),
        "names": {written: session.account(meant) for written, meant in typed.pairs(name or [])},
        "changed": changed,
        "ignore_totals": ignore_totals,
    }
    preview = _checked(session.ledger.post("/history/preview", body))
    for line in *preview["notes"], *(f"  {change['text']}" for change in preview["accounts"]):
        session.say(line)
    for warning in preview["warnings"]:
        session.say(f"Warning: {warning}", "yellow")
    if (dry_run or preview["new"]) and not previews.goes_ahead(session, preview, "Import?", yes=yes, dry_run=dry_run):
        session.say("Nothing was written. Leave out --dry-run to import.")
        return
    written: dict[int, int] = {}
    try:
        _write(session, body, preview, written)
    except BaseException:
        if written and not session.as_json:
            terminal.warn(f"{sum(written.values()):,} rows were written. Run the same command again to add the rest.")
        raise
    if session.as_json:
        told = {field: preview[field] for field in ("known", "warnings")}
        terminal.emit({"added": sum(written.values()), "entries": list(written)} | told)
    else:
        entries = f"entr{'ies' if len(written) > 1 else 'y'} {typed.some([*map(str, written)])}"
        terminal.say(f"Done, as {entries}." if written else "Nothing was written, since the books have every row.")


def _checked(preview: Json) -> Json:
    if obstacles := preview["obstacles"]:
        kinds = dict.fromkeys(obstacle["kind"] for obstacle in obstacles)
        texts = [
            text
            for kind in kinds
            for text in (*[each["text"] for each in obstacles if each["kind"] == kind][:21], _OBSTACLES[kind][1])
        ]
        raise Refusal(
            _OBSTACLES[obstacles[0]["kind"]][0], " ".join(filter(None, ["The sheet cannot be imported.", *texts]))
        )
    return preview


def _write(session: Session, body: Json, preview: Json, written: dict[int, int]) -> None:
    """If another device adds rows meanwhile, what is still missing is worked out again."""
    while left := preview["new"]:
        follows = preview["follows"]
        try:
            for rows in preview["parts"]:
                follows = session.ledger.post("/history", {"follows": follows, "rows": rows})["seq"]
                written[follows], left = len(rows), left - len(rows)
        except LedgerError as error:
            if error.code != "moved_on":
                raise
        if not left:
            return
        preview = _checked(session.ledger.post("/history/preview", body))
        if preview["new"] > left:
            raise Refusal("moved_on", "Somebody undid imported rows meanwhile. Run the command again to add them.")
