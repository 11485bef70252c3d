"""Browsing the shops, buying, and claiming what a job pays."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import OfferView
from sixone_functions.local.cli import asking, previews, requests, terminal, typed
from sixone_functions.local.cli.options import DryRun, Player, Yes
from sixone_functions.local.cli.session import Columns, Session

Shop = Annotated[str | None, Option(metavar="ACCOUNT", help="Only the offers of this player or fund, or of `world`.")]
Wanted = Annotated[list[str], Argument(help="Its name, the start of a word in it, or its id.")]
Count = Annotated[int, Option(min=1, help="How many.")]
Price = Annotated[str | None, Option(metavar="AMOUNT", help="Do nothing unless this is the price of one.")]


def shop(
    session: Session, words: Annotated[list[str] | None, Argument(help="From the name.")] = None, shop: Shop = None
) -> None:
    columns: Columns = {
        "Shop": lambda row: row["display"]["account"],
        "Offer": lambda row: row["name"],
        ">Costs": lambda row: "" if row["pays"] else row["display"]["price"],
        ">Pays": lambda row: row["display"]["price"] if row["pays"] else "",
        ">Left": lambda row: None if row["stock"] is None else f"{row['stock']:,}",
        ">A day": lambda row: row["per_day"] and f"{row['per_day']:,}",
        "Approval": lambda row: "needed" if row["approval"] else "",
    }
    empty = "Nothing like that is on offer." if words or shop else "Nothing is on offer. `sixone offer` adds something."
    query = {"q": " ".join(words or []) or None, "account": shop and session.account(shop)}
    session.show_list("/offers", "offers", columns, empty, **query)


def buy(
    session: Session,
    player: Player,
    offer: Wanted,
    count: Count = 1,
    shop: Shop = None,
    price: Price = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    found = find_offer(session, " ".join(offer), shop, pays=False)
    _take(session, found, player, count, price, yes=yes, dry_run=dry_run)


def claim(
    session: Session,
    player: Player,
    offer: Wanted,
    count: Count = 1,
    shop: Shop = None,
    price: Price = None,
    dry_run: DryRun = False,
) -> None:
    found = find_offer(session, " ".join(offer), shop, pays=True)
    _take(session, found, player, count, price, yes=True, dry_run=dry_run)


def find_offer(session: Session, text: str, shop: str | None = None, *, pays: bool | None = None) -> OfferView:
    listed = session.ledger.offers(account=shop and session.account(shop))["offers"]
    offers = {each["id"]: each for each in listed if pays in (None, each["pays"])}
    names = {id_: each["name"] for id_, each in offers.items()}
    if not (found := typed.named(text, names)):
        what = {None: "No offer", False: "Nothing for sale", True: "No offer that pays"}[pays]
        raise Refusal("not_found", f"{what} is called {text!r}. `sixone shop` lists the offers.")
    choices = {id_: offers[id_]["text"] for id_ in found}
    return offers[asking.which(repr(text), choices, 'Type "id:" and its id')]


def _take(
    session: Session, offer: OfferView, player: str, count: int, price: str | None, *, yes: bool, dry_run: bool
) -> None:
    seen = session.amount(price) if price else offer["price"]
    body = {"offer": offer["id"], "player": session.player(player), "count": count, "price": seen}
    if dry_run:
        previews.only_show(session, session.ledger.preview_action("take_offer", body))
        return
    if terminal.interactive() and not (yes or price or session.as_json):
        total, seller = session.coin(count * seen), offer["display"]["account"]
        asking.confirm(f"Buy {count:,} × {offer['name']} ({seller}) for {total}?")
    if proposal := session.tell(requests.post(session, "take_offer", body))["proposal"]:
        requests.say_it_waits(session, proposal["id"])
