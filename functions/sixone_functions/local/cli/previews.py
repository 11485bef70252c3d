"""Showing what a command would do, and asking before it is done."""

from collections.abc import Mapping
from typing import Any

from sixone_domain.core.refusal import Refusal
from sixone_functions.local.cli import asking, terminal
from sixone_functions.local.cli.session import Session


def show(session: Session, preview: Mapping[str, Any], announcement: str = "", heading: str = "And then:") -> None:
    """The event of the type `announcement` is left out, since the caller has said it."""
    told = zip(preview["events"], preview["narration"], strict=True)
    lines = [line for event, line in told if event["type"] != announcement]
    lines += [row["text"] for row in (*preview["balances"], *preview["debts"])]
    if lines:
        session.say(heading, "bold")
    for line in lines:
        session.say(f"  {line}")
    if preview["public"]:
        session.say("Everyone else would see:", "bold")
        for line in preview["public"]:
            session.say(f"  {line}")
    for warning in preview["warnings"]:
        session.say(warning, "yellow")


def only_show(session: Session, preview: Mapping[str, Any]) -> None:
    show(session, preview, heading="Nothing was written. This would happen:")
    if session.as_json:
        terminal.emit(preview)


def goes_ahead(session: Session, preview: Mapping[str, Any], question: str, *, yes: bool, dry_run: bool) -> bool:
    if dry_run:
        if session.as_json:
            terminal.emit(preview)
        return False
    if not yes and (session.as_json or not terminal.interactive()):
        raise Refusal("malformed", "Nothing was written. Add --yes to go ahead, or --dry-run only to look.")
    if not yes:
        asking.confirm(question)
    return True


def heed(session: Session, preview: Mapping[str, Any], question: str = "") -> None:
    """Tell what would be given away. At a terminal, ask first if there is any such thing, or a `question`."""
    for warning in preview["warnings"]:
        terminal.warn(warning)
    if (question or preview["warnings"]) and terminal.interactive() and not session.as_json:
        asking.confirm(question or "Go ahead?")


def where(preview: Mapping[str, Any]) -> str:
    return "".join(f", in {game['text']}" for game in preview["games"])


def done(session: Session, written: Mapping[str, Any]) -> None:
    """The preview has told the details."""
    if session.as_json:
        terminal.emit(written)
    else:
        terminal.say(f"Done, as entry {written['seq']}.")
