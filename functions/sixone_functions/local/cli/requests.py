"""Asking for an action that the key may not do, and the list of those who wait for an answer."""

from typing import Annotated, Any, cast

from typer import Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.actions.rows import ROWS
from sixone_functions.client import LedgerError
from sixone_functions.client_types import Json
from sixone_functions.local.cli.session import Columns, Session

Ask = Annotated[bool, Option("--ask", help="Ask for it, if your key may not do it. It happens when somebody accepts.")]
Asker = Annotated[str | None, Option(metavar="PLAYER", help="With --ask: who asks, if your key acts for several.")]


def post(session: Session, operation: str, body: Json) -> Json:
    """The body also holds the id in the route's path."""
    row = ROWS[operation]
    fields = {name: value for name, value in body.items() if name != row.subject and value is not None}
    return session.ledger.post(row.path.format_map(body), fields)


def do_or_ask(session: Session, operation: str, body: Json, *, ask: bool, asker: str | None) -> None:
    if ask or asker:
        ask_for(session, operation, body, asker)
        return
    try:
        session.tell(post(session, operation, body))
    except LedgerError as error:
        if error.code != "forbidden" or session.as_json or session.overview["caller"]["role"] == "reader":
            raise
        raise Refusal("forbidden", f"{error.plain or error.detail} To ask for it, add --ask.") from None


def ask_for(session: Session, operation: str, body: Json, asker: str | None) -> None:
    given = {name: value for name, value in body.items() if value is not None}
    asked = session.tell(session.ledger.propose(cast(Any, operation), given, asker=asker and session.player(asker)))
    say_it_waits(session, asked["proposal"]["id"])


def require_not_both(*, ask: bool, dry_run: bool) -> None:
    if ask and dry_run:
        raise Refusal("malformed", "--ask has no --dry-run. No coin moves until somebody accepts.")


def say_it_waits(session: Session, proposal: str) -> None:
    session.say(f"That is request {proposal}. `sixone inbox --answered` will show the answer.")


def inbox(
    session: Session,
    answered: Annotated[bool, Option("--answered", help="List the latest answers instead.")] = False,
    everyone: Annotated[bool, Option("--all", help="Also list requests that do not concern you.")] = False,
) -> None:
    found = session.whole_list("/proposals", "proposals", status="answered" if answered else "open")
    if not everyone and session.overview["caller"]["role"] == "player":
        found["proposals"] = [each for each in found["proposals"] if each["mine"] or each["may_answer"]]
    columns: Columns = {"Id": lambda row: row["id"], "Request": lambda row: row["text"]}
    if not answered:
        columns = {**columns, "You can": _what_you_can_do}
    session.show(found, "proposals", columns, "There is no answer yet." if answered else "Nothing is waiting.")


def _what_you_can_do(proposal: Json) -> str:
    if proposal["may_answer"]:
        return "accept, decline"
    return "withdraw" if proposal["mine"] else ""
