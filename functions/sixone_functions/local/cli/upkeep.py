"""Checking a ledger or its export, and rebuilding the views that fail the check."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from sixone_functions.client_types import Json
from sixone_functions.integrity import audit_file
from sixone_functions.integrity.audit_file import Report
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.failures import CHECK_FAILED
from sixone_functions.local.cli.options import AsJson
from sixone_functions.local.cli.session import Session

_PROBLEMS_SHOWN = 20


def audit(session: Session) -> None:
    problems: list[Any] = []
    pages = session.ledger.run_audit()
    with terminal.progress() as advance:
        for page in pages:
            problems += page["problems"]
            advance("auditing", page["checked"], page["seq"])
    if session.as_json:
        terminal.emit({**page, "problems": problems})
    elif page["ok"]:
        checks = "the chain holds, no coin was made or lost, and every outcome follows from its dice"
        terminal.say(f"The audit of {page['checked']:,} entries is clean: {checks}.", "green")
    else:
        _show_problems(problems)
    if not page["ok"]:
        raise typer.Exit(CHECK_FAILED)


def rebuild(session: Session) -> None:
    ledger = session.ledger
    with terminal.progress() as advance:
        done = ledger.rebuild(0)
        while done["next"] is not None:
            advance("rebuilding", done["next"], done["seq"])
            done = ledger.rebuild(done["next"])
    if session.as_json:
        terminal.emit(done)
    else:
        terminal.say(f"The views are rebuilt from {done['seq']:,} entries.")


def verify(
    file: Annotated[Path, Argument(help="A jsonl or backup export.")],
    receipt: Annotated[list[str] | None, Option(metavar="SEQ:HASH", help="One that the log must bear out.")] = None,
    as_json: AsJson = False,
) -> None:
    with terminal.progress() as advance:
        report = audit_file.verify(file, receipt or (), advance)
    if as_json:
        terminal.emit(report.model_dump(mode="json"))
    else:
        show_report(report)
        if report.ok:
            terminal.say(f"Its last receipt is {report.head}")
        if report.ok and not receipt:
            terminal.say("To rule out a log that was cut short or rewritten whole, give a --receipt that you kept.")
    if not report.ok:
        raise typer.Exit(CHECK_FAILED)


def show_report(report: Report) -> None:
    if not report.ok:
        _show_problems([problem.model_dump() for problem in report.problems])
        return
    terminal.say(
        f"OK: the {report.entries:,} entries of {report.campaign} are chained, and keep to the rules.", "green"
    )
    counts = f"{report.seals:,} of {report.rolls:,}. Dice seeds: {report.seeds:,}. Receipts: {report.receipts:,}"
    terminal.say(f"Seals checked: {counts}.")
    for count, unproved in (
        (report.unchecked_rolls, "that nobody could check, since their seed is not published"),
        (
            report.unshared_rolls,
            "in which no player's salt had a share, so the host could have picked the seed for them",
        ),
        (report.typed_rolls, "with a cheat whose numbers were typed in"),
    ):
        if count:
            terminal.say(f"Ledger rolls {unproved}: {count:,}.", "yellow")


def _show_problems(problems: Sequence[Json]) -> None:
    terminal.say(f"FAILED: the first bad entry is {min(problem['seq'] for problem in problems)}.", "bold red")
    for problem in problems[:_PROBLEMS_SHOWN]:
        terminal.say(f"  {problem['detail']}")
    if len(problems) > _PROBLEMS_SHOWN:
        terminal.say(f"  There are {len(problems) - _PROBLEMS_SHOWN:,} more, which --json lists.")
