"""Showing the campaign's calendar, and moving it on."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any

from typer import Argument, Option

from sixone_events.values import WORLD
from sixone_functions.client import LedgerError
from sixone_functions.local.cli import previews, terminal, typed
from sixone_functions.local.cli.options import DryRun, Yes
from sixone_functions.local.cli.session import Columns, Session

Details = Annotated[bool, Option("--details", help="List every payment, however many there are.")]

_FEW_LINES = 12


def calendar(session: Session) -> None:
    clock, found = session.ledger.clock(), session.whole_list("/schedules", "schedules")
    found["schedules"].sort(key=lambda schedule: schedule["next"])
    session.say(f"{clock['text']}.", "bold")
    if clock["real_day"]:
        session.say(f"It last caught up with real days on {clock['real_day']}.")
    columns: Columns = {">Next on day": lambda row: f"{row['next']:,}", "Schedule": lambda row: row["text"]}
    session.show({**clock, **found}, "schedules", columns, "Nothing is scheduled. `sixone schedule` adds a payment.")


def pass_days(
    session: Session,
    days: Annotated[list[str], Argument(help="Such as 7, 7 days, a week or 2 tendays.")],
    date: Annotated[str | None, Option(help="What your world calls the new day, such as 3 Ches 1492.")] = None,
    today: Annotated[
        int | None, Option("--from", metavar="DAY", min=0, help="Do nothing unless it is now this day.")
    ] = None,
    details: Details = False,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    count = typed.days(" ".join(days))
    today = session.ledger.clock()["day"] if today is None else today
    preview = session.ledger.preview_action("pass_days", {"from": today, "days": count, "date": date})
    session.say("Nothing was written. This would happen:" if dry_run else "This would happen:", "bold")
    show_step(session, preview, details=details)
    for warning in dict.fromkeys(preview["warnings"]):
        session.say(warning, "yellow")
    if previews.goes_ahead(session, preview, "Pass the days?", yes=yes, dry_run=dry_run):
        passed = session.ledger.pass_days(today, count, date=date)
        previews.done(session, passed)
        session.say(f"{passed['text']}.")


def catch_up(
    session: Session,
    today: Annotated[str | None, Option(metavar="YYYY-MM-DD", help="By default, today by your own clock.")] = None,
    details: Details = False,
    dry_run: DryRun = False,
) -> None:
    today = today or date.today().isoformat()
    try:
        preview = session.ledger.preview_action("catch_up", {"today": today})
        answer: Mapping[str, Any] = preview if dry_run else session.ledger.catch_up(today)
    except LedgerError as error:
        if error.code != "moved_on":
            raise
        session.say(error.detail)
        answer = session.ledger.clock()
    else:
        if dry_run:
            session.say("Nothing was written. This would happen:", "bold")
        # The answer holds only the first part of a large step, and the preview holds them all.
        in_parts = answer["events"][0]["after"]["pending"] is not None
        show_step(session, preview if in_parts else answer, details=details)
        if answer["events"][0]["before"]["real_day"] is None:
            session.say("From then on, each catch-up passes the real days since the last.")
    if session.as_json:
        terminal.emit(answer)


def show_step(session: Session, step: Mapping[str, Any], *, details: bool = False) -> None:
    """A month for thirty characters is a thousand lines, so a long step is added up for each account."""
    if session.as_json:
        return
    told = list(zip(step["events"], step["narration"], strict=True))
    moves = [(event, line) for event, line in told if event["type"] == "clock_moved"]
    rest = [(event, line) for event, line in told if event["type"] != "clock_moved"]
    first, last = moves[0][0]["before"]["day"], moves[-1][0]["after"]["day"]
    session.say(f"  {last - first:,} days pass, and it is now day {last:,}" if moves[1:] else f"  {moves[0][1]}")
    if details or len(rest) <= _FEW_LINES:
        for event, line in rest:
            session.say(f"  {line}", "yellow" if event["type"] == "payment_skipped" else "")
        return
    _show_totals(session, [event for event, _ in rest])
    for line in _unrun(rest):
        session.say(line, "yellow")


def _show_totals(session: Session, events: list[Mapping[str, Any]]) -> None:
    paid, got, owes, skipped = (Counter[str]() for _ in range(4))
    for event in events:
        if "source" in event:
            paid[event["source"]] += event["amount"]
            got[event["target"]] += event["amount"]
            owes[event["source"]] += event["debt"]
        elif event["type"] == "payment_skipped" and event["payer"]:
            skipped[event["payer"]] += event["due"]
    columns = paid, got, owes, skipped
    accounts = {account for column in columns for account in column}
    names = {each: session.name(each) for each in sorted(accounts - {WORLD}, key=session.name)}
    names |= {WORLD: "The world"} if WORLD in accounts else {}
    rows = ([name, *(session.coin(sums[id_]) if sums[id_] else "" for sums in columns)] for id_, name in names.items())
    terminal.table(["Account", ">Pays", ">Gets", ">New debt", ">Skipped"], rows)


def _unrun(told: list[tuple[Mapping[str, Any], str]]) -> list[str]:
    """Give one line for each schedule that could not run at all."""
    lines: dict[str, str] = {}
    for event, line in told:
        if event["type"] == "payment_skipped" and not event["payer"]:
            lines.setdefault(event["name"], line)
    return list(lines.values())
