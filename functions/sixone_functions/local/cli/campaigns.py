"""Campaigns and their house rules."""

from typing import Annotated

from typer import Argument, Option

from sixone_events.values import Currency
from sixone_functions.client_types import Campaign, CampaignName, CoinInput
from sixone_functions.local.cli import terminal, typed
from sixone_functions.local.cli.options import Rules
from sixone_functions.local.cli.session import Session


def new(
    session: Session,
    name: str,
    currency: Annotated[Currency | None, Option(help="By default credits. It can never be changed.")] = None,
    coins: Annotated[
        str | None, Option(metavar="SYMBOL=WORTH,...", help="Your own, such as crown=240,s=12,d=1.")
    ] = None,
    id: Annotated[str | None, Option(help="By default it is made from the name.")] = None,
    rule: Rules = None,
) -> None:
    own: list[CoinInput] | None = (
        None
        if coins is None
        else [{"symbol": coin, "worth": typed.number(worth)} for coin, worth in typed.pairs(typed.listed(coins))]
    )
    currency = currency or (None if own else "credits")
    client = session.client(creating=True)
    made = client.create_campaign(name, id=id, currency=currency, coins=own, house_rules=typed.settings(rule))
    session.tell(made)
    session.say(f"Its id is {client.campaign}. Bring the cast in with `sixone add NAME` or `sixone import FILE`.")
    if session.destination.url and "gm_key" in made:
        session.say(f"Its GM key, which is shown only this once: {made['gm_key']}")


def campaign(
    session: Session,
    name: Annotated[str | None, Option(help="Rename it. Its id stays.")] = None,
    archive: Annotated[
        bool | None, Option("--archive/--unarchive", help="Make it read-only, or bring it back.")
    ] = None,
) -> None:
    if name is not None or archive is not None:
        session.tell(session.ledger.change_campaign(name=name, archived=archive))
        return
    about = session.overview["campaign"]
    if session.as_json:
        terminal.emit({"seq": session.overview["seq"], "campaign": about})
    else:
        terminal.say(f"{_title(about)}, with the id {about['id']}", "bold")
        terminal.table(["Coin", ">Worth"], ([coin["symbol"], coin["worth"]] for coin in about["coins"]))


def campaigns(
    session: Session, archived: Annotated[bool, Option("--archived", help="Also list the archived ones.")] = False
) -> None:
    every = session.client().campaigns(archived=True)
    found = [row for row in every if archived or not row.get("archived")]
    if session.as_json:
        terminal.emit({"campaigns": found, "next": None})
        return
    empty = "Every campaign is archived." if every else "There is no campaign yet."
    terminal.table(["Id", "Name"], ([row["id"], _title(row)] for row in found), empty=empty)
    if len(found) < len(every):
        terminal.say(f"--archived lists {len(every) - len(found):,} more.", "dim")


def house_rules(
    session: Session,
    changes: Annotated[list[str] | None, Argument(metavar="[NAME=VALUE]...", help="Such as sacrifice=off.")] = None,
) -> None:
    if changes:
        session.write("/house-rules", typed.settings(changes))  # The ledger names a rule that it does not know.
        return
    rules = session.overview["campaign"]["house_rules"]
    if session.as_json:
        terminal.emit({"seq": session.overview["seq"], "house_rules": rules})
    else:
        shown = {
            name: ("on" if value else "off") if isinstance(value, bool) else value for name, value in rules.items()
        }
        terminal.table(["Rule", "Value"], shown.items())


def _title(campaign: Campaign | CampaignName) -> str:
    return campaign["name"] + (" (archived)" if campaign.get("archived") else "")
