"""Accusations, evidence and rulings."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.case_file import CaseFile
from sixone_events.values import Outcome
from sixone_functions.client_types import Json
from sixone_functions.formats.case_file import case_file_markdown
from sixone_functions.local.cli import terminal, typed
from sixone_functions.local.cli.options import At, DryRun, Game
from sixone_functions.local.cli.previews import heed, only_show
from sixone_functions.local.cli.requests import Ask, Asker, ask_for
from sixone_functions.local.cli.session import Columns, Session

Dispute = Annotated[str, Argument(help="As `sixone disputes` lists it, such as d1.")]
Roll = Annotated[int | None, Option(metavar="NUMBER", min=1, help="One roll, as `sixone rolls` numbers it.")]


def rolls(session: Session, game: Game = None) -> None:
    entries = list(session.ledger.log(game=session.game(game, or_latest=True)["id"]))
    undone = {event["seq"] for entry in entries for event in entry["events"] if event["type"] == "undone"}
    found: list[Json] = [
        event | {"seq": entry["seq"], "text": line, "undone": entry["seq"] in undone}
        for entry in entries
        for event, line in zip(entry["events"], entry["narration"], strict=True)
        if "seal" in event
    ]
    if session.as_json:
        terminal.emit({"rolls": found})
    else:
        rows = ([roll["number"], roll["seq"], roll["text"] + (" (undone)" if roll["undone"] else "")] for roll in found)
        terminal.table([">Roll", ">Entry", "What the table saw"], rows, empty="Nobody has rolled.")


def unseal(session: Session, roll: Roll = None, game: Game = None, ask: Ask = False, asker: Asker = None) -> None:
    chosen = session.game(game, or_latest=True)["id"]
    if ask or asker:
        ask_for(session, "unseal", {"game": chosen, "roll": roll}, asker)
        return
    # The quarrel may be over the last game while the next is already open.
    if game is None and (session.as_json or not terminal.interactive()) and len(session.latest_games(2)) > 1:
        raise Refusal("ambiguous_name", "Unsealing cannot be undone, so say which game, with --game.")
    question = f"Publish {f'roll {roll}' if roll else 'every roll'} of game {chosen}? It cannot be undone."
    heed(session, session.ledger.preview_action("unseal", {"game": chosen, "roll": roll}), "" if game else question)
    written = session.ledger.unseal(chosen, roll=roll)
    entry = next(session.ledger.log(after=written["seq"] - 1))
    session.tell({**written, "opened": entry["opened"]})


def rule(
    session: Session,
    dispute: Dispute,
    outcome: Outcome,
    winner: Annotated[str | None, Option(metavar="PLAYER", help="Of the duel.")] = None,
    loser_died: Annotated[bool, Option("--loser-died", help="The duel was to the death.")] = False,
    fine: Annotated[str | None, Option(metavar="AMOUNT", help="By default the loser pays the winner.")] = None,
    payer: Annotated[str | None, Option(metavar="PLAYER", help="Who pays the fine.")] = None,
    payee: Annotated[str | None, Option(metavar="PLAYER", help="Who gets the fine, or `world`.")] = None,
    void: Annotated[bool, Option("--void", help="Also void the game.")] = False,
    note: Annotated[str | None, Option(help="The ruling in your words.")] = None,
    dry_run: DryRun = False,
) -> None:
    if (payer or payee) and not fine:
        raise Refusal("malformed", "--payer and --payee need a --fine.")
    parties = {side: session.account(name) for side, name in (("payer", payer), ("payee", payee)) if name}
    terms: Json = {
        "winner": session.player(winner) if winner else None,
        "loser_died": loser_died,
        "fine": {"amount": session.amount(fine), **parties} if fine else None,
        "void": void,
        "note": note,
    }
    if dry_run:
        only_show(session, session.ledger.preview_ruling(typed.listed_id(dispute), outcome, **terms))
    else:
        session.tell(session.ledger.rule(typed.listed_id(dispute), outcome, **terms))


def disputes(session: Session, at: At = None) -> None:
    columns: Columns = {
        "Dispute": lambda row: row["id"],
        "Game": lambda row: row["game"],
        ">Roll": lambda row: row["roll"],
        "Accuser": lambda row: session.name(row["accuser"]),
        "Accused": lambda row: session.name(row["accused"]),
        "Status": lambda row: row["status"],
        "Charge": lambda row: "caught in the act" if row["origin"] == "catch" else row["reason"],
    }
    session.show_list("/disputes", "disputes", columns, "There are no disputes.", at=at)


def case(
    session: Session,
    dispute: Dispute,
    private: Annotated[bool, Option("--private", help="Add the seals that only your key may see.")] = False,
) -> None:
    found = session.ledger.case_file(typed.listed_id(dispute), view="private" if private else None)
    if session.as_json:
        terminal.emit(found)
    else:
        terminal.say_lines(case_file_markdown(CaseFile.model_validate(found), None))
