"""Exact odds, for fair dice."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.games.leviathan.odds import deal_odds
from sixone_functions.client_types import GameOdds, Sw5eOdds
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.options import AsJson, Game
from sixone_functions.local.cli.session import Session


def leviathan(players: Annotated[int, Option(help="How many are dealt in.")] = 4, as_json: AsJson = False) -> None:
    odds = deal_odds(players)
    if as_json:
        terminal.emit(odds.model_dump(mode="json"))
        return
    terminal.say(f"With {players} players, a deal rolls over {odds.rollover:.1%} of the time.", "bold")
    terminal.say(f"Each player wins it {odds.win:.1%} of the time.")
    rows = (
        [
            f"{row.number} {row.name}",
            "-".join(map(str, sorted({row.failing_totals[0], row.failing_totals[-1]}))),
            *(f"{chance:.1%}" for chance in (row.survive, row.survive_nudging_one, row.survive_nudging_both)),
        ]
        for row in odds.rounds
    )
    terminal.table(["Round", ">Fails", ">Survives", ">Nudging one", ">Or both"], rows)


def sw5e(
    session: Session,
    players: Annotated[list[str], Argument(help="In seat order.")],
    rate: Annotated[str | None, Option(metavar="AMOUNT", help="What a point costs. By default 100 coins.")] = None,
) -> None:
    seated = ",".join(session.player(player) for player in players)
    cost = (
        session.amount(rate) if rate else session.coins.parse("100", bare=session.coins.usual or session.coins.smallest)
    )
    _show(session, session.ledger.sw5e_odds(seated, cost))


def position(session: Session, game: Game = None) -> None:
    _show(session, session.ledger.game_odds(session.game(game)["id"]))


def _show(session: Session, odds: GameOdds | Sw5eOdds) -> None:
    if session.as_json:
        terminal.emit(odds)
    elif table := odds["table"]:
        if table["title"]:
            terminal.say(f"{table['title']}:", "bold")
        first, *figures = table["headings"]
        terminal.table([first, *(f">{heading}" for heading in figures)], table["rows"], empty="Nobody has bought in.")
    else:
        terminal.say("The ledger knows no odds for this game.")
