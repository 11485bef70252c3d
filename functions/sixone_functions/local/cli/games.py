"""A game, one command at a time."""

import secrets
from typing import Annotated, Any, cast

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_domain.games.registry import rulebooks
from sixone_functions import client_types
from sixone_functions.client_types import GameWritten
from sixone_functions.local.cli import asking, terminal, typed
from sixone_functions.local.cli.options import Game, Player, Rules, Yes
from sixone_functions.local.cli.session import Columns, Session

_CHEATING = "Cheating (the ledger rolls what is left out)"
_TRICKS = [trick.method for book in rulebooks().values() for trick in book.info.tricks]
Onlookers = Annotated[list[str] | None, Option(metavar="PLAYER", help="Somebody who watches without playing.")]


def open_game(
    session: Session,
    kind: Annotated[str, Argument(help=f"One of {', '.join(rulebooks())}.")],
    buy_in: Annotated[str, Argument(help="The buy-in, or the rate in a game that has no pool.")],
    players: Annotated[list[str] | None, Argument(help="Buy these in, in seat order.")] = None,
    start: Annotated[bool, Option("--start", help="And start at once.")] = False,
    name: Annotated[str | None, Option(help="What the table calls a pot, such as Poker.")] = None,
    table: Annotated[str | None, Option(help="If not the main one.")] = None,
    church: Annotated[str | None, Option(help="If not the Church of Carcassara.")] = None,
    onlooker: Onlookers = None,
    rule: Rules = None,
) -> None:
    opened = session.ledger.open_game(
        cast(Any, kind),  # The ledger checks it, and lists the kinds that it has.
        session.amount(buy_in),
        players=[session.player(player) for player in players or []],
        start=start,
        name=name,
        table=table,
        church=church,
        onlookers=[session.player(player) for player in onlooker or []],
        house_rules=typed.settings(rule),
    )
    tell_move(session, opened)


def start(session: Session, game: Game = None, yes: Yes = False) -> None:
    position = session.game(game)
    able = position["actions"]["buy_in"] if position["actions"]["start"] and position["deal"] > 1 else []
    unpaid = [session.name(player) for player in able if (session.cast[player]["purse"] or 0) >= position["buy_in"]]
    if unpaid and not yes:
        waiting = f"Not yet paid: {typed.some(unpaid)}."
        if session.as_json or not terminal.interactive():
            raise Refusal("malformed", f"{waiting} Buy them in, or add --yes to start without them for good.")
        asking.confirm(f"{waiting} Start without them? They cannot return.")
    tell_move(session, start_as_seated(session, position))


def start_as_seated(session: Session, game: client_types.Game) -> GameWritten:
    """A start holds only for the seats that were shown."""
    paid = [seat["player"] for seat in game["seats"] if seat["status"] == "in"]
    return session.ledger.start(game["id"], paid=paid, stage=game["stage"])


def roll(
    session: Session,
    player: Player,
    dice: Annotated[list[str] | None, Argument(help="Physical dice, such as Black then Red.")] = None,
    game: Game = None,
    cheat: Annotated[str | None, Option(rich_help_panel=_CHEATING, help=f"The trick: {', '.join(_TRICKS)}.")] = None,
    sleight: Annotated[int | None, Option(rich_help_panel=_CHEATING, help="The Sleight of Hand total.")] = None,
    perception: Annotated[
        list[str] | None, Option(metavar="PLAYER=TOTAL", rich_help_panel=_CHEATING, help="Only these are watching.")
    ] = None,
    onlooker: Annotated[
        list[str] | None, Option(metavar="PLAYER", rich_help_panel=_CHEATING, help="One more watcher.")
    ] = None,
    turn: Annotated[
        list[str] | None, Option(metavar="DIE=FACE", rich_help_panel=_CHEATING, help="A nudge, such as black=6.")
    ] = None,
    favours: Annotated[
        str | None, Option(metavar="BLACK,RED", rich_help_panel=_CHEATING, help="The faces of loaded dice.")
    ] = None,
    second: Annotated[
        str | None, Option(metavar="FACES", rich_help_panel=_CHEATING, help="What a reroll showed.")
    ] = None,
) -> None:
    found, roller = session.game(game), session.player(player)
    totals = {session.player(name): typed.number(total) for name, total in typed.pairs(perception or [])}
    details = {
        "sleight": sleight,
        "perception": totals or None,
        "onlookers": [session.player(name) for name in onlooker] if onlooker else None,
        "turn": typed.settings(turn),
        "favours": typed.dice(found, roller, favours or ""),
        "faces": typed.faces(second) if second else None,
    }
    given = {name: value for name, value in details.items() if value is not None}
    if given and not cheat:
        raise Refusal("malformed", "Say which trick it is, with --cheat.")
    thrown = typed.dice(found, roller, " ".join(dice or []))
    tell_move(session, send_roll(session, found, roller, thrown, {"method": cheat} | given if cheat else None))


def send_roll(session: Session, game: client_types.Game, player: str, dice: Any, cheat: Any = None) -> GameWritten:
    """The ledger checks the dice and the cheat. A player's own roll brings a salt."""
    salt = secrets.token_hex(16) if session.overview["caller"]["role"] == "player" else None
    return session.ledger.roll(game["id"], player, dice=dice, cheat=cheat, salt=salt, stage=game["stage"])


def auto_roll(
    session: Session, npcs: Annotated[bool, Option("--npcs", help="Only for NPCs.")] = False, game: Game = None
) -> None:
    found = session.game(game)
    tell_move(session, session.ledger.auto_roll(found["id"], who="npcs" if npcs else "everyone", stage=found["stage"]))


def status(session: Session, game: Game = None) -> None:
    found = session.game(game, or_latest=True)
    if session.as_json:
        terminal.emit(session.ledger.get(f"/games/{found['id']}"))
    else:
        show_game(session, found)


def games(session: Session) -> None:
    columns: Columns = {
        "Game": lambda row: row["id"],
        "Opened": lambda row: row["time"],
        "Kind": lambda row: row["kind"],
        "Table": lambda row: row["table"],
        ">Buy-in": lambda row: session.coin(row["buy_in"]),
        "Phase": lambda row: row["phase"].replace("_", " "),
        "Winner": lambda row: ", ".join(map(session.name, row["winners"])),
    }
    session.show_list("/games", "games", columns, "No game has been played.")


def show_game(session: Session, game: client_types.Game) -> None:
    board = game["board"]
    stage = f"round {game['round']}, {board['heading']}" if game["round"] else game["phase"].replace("_", " ")
    if stage == "rolling" and not game["waiting_for"]:
        stage = "in play"
    stakes = f"{board['stake']} {game['display']['buy_in']}"
    if board["has_pool"]:
        stakes = f"deal {game['deal']}, {stakes}, pool {game['display']['pool']}"
    terminal.say(f"{game['id']}: {board['title']} at table {game['table']}, {stage} ({stakes})", "bold")
    if "fair_dice" in board["options"] and not game["house_rules"]["fair_dice"]:
        terminal.say("Fair dice are off here, so whoever holds the seed can pick the ledger's dice.", "yellow")
    for warning in game["warnings"]:
        terminal.say(warning, "yellow")
    if game["waiting_pool"]:
        terminal.say(f"{game['waiting_pool']['text']}.")
    if board["hint"]:
        terminal.say(board["hint"], "dim")
    show_seats(session, game)


def show_seats(session: Session, game: client_types.Game) -> None:
    marks = dict.fromkeys(game["waiting_for"], "to roll") | dict.fromkeys(game["winners"], "winner")
    has_stakes = any(seat["put_in"] is not None for seat in game["seats"])
    rows = (
        [
            session.name(seat["player"]),
            marks.get(seat["player"]) or _standing(session, seat),
            seat["note"] if has_stakes else seat["total"],
        ]
        for seat in game["seats"]
    )
    terminal.table(["Player", "Status", "Stake" if has_stakes else ">Last total"], rows, empty="Nobody has bought in.")


def _standing(session: Session, seat: client_types.Seat) -> str:
    """A death takes a character out of a game as leaving does, but nobody would say that they left."""
    if seat["status"] == "left" and session.cast[seat["player"]]["status"] == "dead":
        return "dead"
    return seat["status"].replace("_", " ")


def tell_move(session: Session, written: GameWritten) -> None:
    say_what_is_next(session, session.tell(written)["game"])


def say_what_is_next(session: Session, game: client_types.Game) -> None:
    for warning in game["warnings"]:
        session.say(warning, "yellow")
    if game["waiting_for"]:
        session.say(f"Next to roll: {', '.join(map(session.name, game['waiting_for']))}", "dim")
    elif behind := [seat for seat in game["seats"] if seat["to_call"]]:
        for seat in behind:
            session.say(f"{session.name(seat['player'])}: {seat['note']}", "dim")
    elif game["actions"]["moves"]:
        betting = "`sixone bet PLAYER AMOUNT`, `sixone fold PLAYER` or " if game["actions"]["bet"] else ""
        session.say(f"Next: {betting}`sixone {game['actions']['moves'][0]['route']} PLAYER...`", "dim")
    elif game["phase"] == "buying_in":
        session.say("Buy-ins are open: `sixone buy-in PLAYER`, and then `sixone start`.", "dim")
