"""The leaderboard, luck, and the recap of a night."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from typer import Argument, Option

from sixone_domain.reports.recap import Night
from sixone_domain.reports.sealed_games import UNSEALING
from sixone_functions.formats.days import day_of
from sixone_functions.formats.recap import recap_text
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.asking import agrees
from sixone_functions.local.cli.options import At, Player
from sixone_functions.local.cli.session import Columns, Session


def leaderboard(session: Session, at: At = None) -> None:
    columns: Columns = {
        ">Rank": lambda row: row["rank"],
        "Player": lambda row: session.name(row["player"], row["name"]),
        ">Net worth": lambda row: row["display"]["net_worth"],
        ">From gambling": lambda row: row["display"]["winnings"],
        ">Games won": lambda row: f"{row['games_won']} of {row['games_played']}",
    }
    session.show_list("/leaderboard", "leaderboard", columns, "There are no players yet.", at=at)


def luck(session: Session, player: Player) -> None:
    report = session.ledger.luck(session.player(player))
    if session.as_json:
        terminal.emit(report)
        return
    for game in report["games"]:
        terminal.say(game["title"], "bold")
        terminal.say(f"  {game['luck']['text']}")
    terminal.say(report["basis"], "dim")


def recap(
    session: Session,
    after: Annotated[int | None, Option(metavar="SEQ", min=0, help="By default, after the last night closed.")] = None,
    night: Annotated[int | None, Option(metavar="NUMBER", min=1, help="A night that was closed.")] = None,
) -> None:
    summed = session.ledger.recap(after=after, night=night)
    _print(session, summed, summed)


def close_night(
    session: Session,
    name: Annotated[str | None, Argument(help="What to call it.")] = None,
    unseal: Annotated[bool, Option("--unseal", help="First unseal the night's games that have ended.")] = False,
) -> None:
    ledger, asking = session.ledger, terminal.interactive() and not session.as_json and not unseal
    if unseal or asking:
        games = [game for game in ledger.sealed_games(after=ledger.recap()["after"]) if game["ended"]][::-1]
        if games and (unseal or _agrees_to_unseal(games)):
            for game in games:
                ledger.unseal(game["id"])
    closed = ledger.close_night(name=name)
    _print(session, closed, closed["recap"])
    left = [game["id"] for game in closed["recap"]["sealed_games"] if game["ended"]]
    if left and not session.as_json:
        terminal.warn(f"To let everyone check a game's dice: sixone unseal --game {left[0]}")


def _agrees_to_unseal(games: Sequence[Mapping[str, Any]]) -> bool:
    terminal.warn(f"These games are still sealed. {UNSEALING}")
    for game in games:
        terminal.warn("  " + ". ".join([game["text"], *(request["text"] for request in game["requests"])]))
    return agrees("Unseal them before the night is closed?")


def nights(session: Session) -> None:
    columns: Columns = {
        ">Night": lambda row: row["number"],
        "Name": lambda row: row["name"],
        "Closed": lambda row: day_of(row["time"], None),
        ">Entry": lambda row: row["seq"],
    }
    session.show_list("/nights", "nights", columns, "No night has been closed. `sixone close-night` closes one.")


def _print(session: Session, answer: object, summed: object) -> None:
    """The text is written here, since only this machine knows what day it was here."""
    if session.as_json:
        terminal.emit(answer)
    else:
        night = Night.model_validate(summed, extra="ignore")
        terminal.say_lines(recap_text(session.overview["campaign"]["name"], night, None))
