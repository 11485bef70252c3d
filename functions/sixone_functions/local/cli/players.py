"""The cast."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_domain.games.interface import Rulebook
from sixone_domain.games.registry import rulebooks
from sixone_events import values
from sixone_events.values import WORLD, PlayerStatus
from sixone_functions.client_types import Json
from sixone_functions.local.cli import typed
from sixone_functions.local.cli.funds import keepers_in
from sixone_functions.local.cli.options import Keepers, Player
from sixone_functions.local.cli.session import Columns, Session

SheetFields = Annotated[
    list[str] | None, Option("--set", metavar="FIELD=VALUE", help="On the sheet, such as wis_mod=2.")
]


def add(
    session: Session,
    name: str,
    purse: Annotated[str, Option(metavar="AMOUNT", help="What they start with.")] = "0",
    npc: Annotated[bool, Option("--npc", help="The GM plays them.")] = False,
    hidden: Annotated[
        bool | None, Option(help="Whether their purse and sheet are kept from the players. Left out, an NPC's are.")
    ] = None,
    sheet: SheetFields = None,
    id: Annotated[str | None, Option(help="By default it is made from the name.")] = None,
) -> None:
    namesakes = session.ledger.players(name=name)
    written = session.ledger.add_player(
        name, id=id, purse=session.amount(purse), npc=npc, hidden=hidden, sheet=typed.settings(sheet)
    )
    added = session.tell(written)["player"]
    if added.get("hidden"):
        session.say(f"The players see the name, but not the purse or the sheet, until `sixone reveal {added['id']}`.")
    if namesakes:
        session.say(f"Somebody else has that name too. This one's id is {added['id']}.")


def players(session: Session) -> None:
    of_the_sheet: Columns = {
        "INT WIS CHA": lambda row: " ".join(f"{row['sheet'][f'{name}_mod']:+3}" for name in ("int", "wis", "cha")),
        **{
            f">{kind.upper()}": partial(_hand, book)
            for kind, book in rulebooks().items()
            if book.words.sheet(values.Sheet())
        },
        ">Sleight": lambda row: f"{row['sheet']['sleight_of_hand']:+}",
        ">Perception": lambda row: f"{row['sheet']['perception']:+} ({row['sheet']['passive_perception']})",
    }
    columns: Columns = {
        "Name": lambda row: session.name(row["id"]),
        "Id": lambda row: row["id"],
        ">Purse": lambda row: "hidden" if row["purse"] is None else session.coin(row["purse"]),
        **{heading: partial(_unless_hidden, cell) for heading, cell in of_the_sheet.items()},
    }
    session.show_list("/players", "players", columns, "There are no players yet. Add one with `sixone add NAME`.")


def _unless_hidden(cell: Callable[[Json], object], player: Json) -> object:
    return cell(player) if player["sheet"] else ""


def edit(
    session: Session,
    player: Annotated[str, Argument(help="A character or a fund.")],
    name: Annotated[str | None, Option(help="Rename them.")] = None,
    status: Annotated[PlayerStatus | None, Option(help="Have them retire, die or return.")] = None,
    npc: Annotated[bool | None, Option("--npc/--no-npc", help="Whether the GM plays them.")] = None,
    sheet: SheetFields = None,
    release: Annotated[list[str] | None, Option(metavar="FIELD", help="Let imports set this field again.")] = None,
    keepers: Keepers = None,
) -> None:
    released = [typed.field_name(field) for field in release] if release else None
    body = {"name": name, "status": status, "npc": npc, "sheet": typed.settings(sheet), "release": released}
    changes: Json = {
        field: value for field, value in (body | {"keepers": keepers_in(session, keepers)}).items() if value is not None
    }
    if not changes:
        raise Refusal("malformed", "Say what to change, with --name, --status, --npc, --set, --release or --keepers.")
    account = session.account(player)
    if account == WORLD:
        raise Refusal("malformed", "The world is neither a character nor a fund, so it cannot be changed.")
    if account in session.funds and changes.keys() - {"name", "keepers"}:
        raise Refusal("malformed", f"{session.name(account)} is a fund, so it takes only --name and --keepers.")
    if account not in session.funds and "keepers" in changes:
        raise Refusal("malformed", f"{session.name(account)} is not a fund, and only a fund has keepers.")
    if account in session.funds:
        session.tell(session.ledger.change_fund(account, **changes))
    else:
        session.tell(session.ledger.change_player(account, **changes))


def link(session: Session, player: Player, system: str, outside_id: str) -> None:
    ids = {system.lower(): outside_id or None}
    session.tell(session.ledger.link_player(session.player(player), outside_ids=ids))


def _hand(book: Rulebook, player: Json) -> str | None:
    return book.words.sheet(values.Sheet(**player["sheet"]))
