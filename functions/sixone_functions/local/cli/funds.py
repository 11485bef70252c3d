"""Funds: the accounts that are not characters."""

from typing import Annotated

from typer import Option

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.local.cli import typed
from sixone_functions.local.cli.balances import balance_columns
from sixone_functions.local.cli.options import At, Keepers
from sixone_functions.local.cli.session import Session


def fund(
    session: Session,
    name: str,
    purse: Annotated[str, Option(metavar="AMOUNT", help="What it starts with.")] = "0",
    keepers: Keepers = None,
    hidden: Annotated[bool, Option("--hidden", help="Only a GM and its keepers know that it exists.")] = False,
    id: Annotated[str | None, Option(help="By default it is made from the name.")] = None,
) -> None:
    if not id and any(name_key(fund["name"]) == name_key(name) for fund in session.funds.values()):
        detail = f"A fund is already called {name!r}. Change it with `sixone edit`, or give a second one an --id."
        raise Refusal("already_exists", detail)
    coin, kept_by = session.amount(purse), keepers_in(session, keepers)
    session.tell(session.ledger.open_fund(name, id=id, purse=coin, keepers=kept_by, hidden=hidden or None))


def funds(session: Session, at: At = None) -> None:
    columns = {
        **balance_columns(session, "Fund", "id"),
        "Keepers": lambda row: ", ".join(map(session.name, row["keepers"])),
    }
    session.show_list("/funds", "funds", columns, "There is no fund yet. Open one with `sixone fund NAME`.", at=at)


def keepers_in(session: Session, text: str | None) -> list[str] | None:
    return None if text is None else [session.player(name) for name in typed.listed(text)]
