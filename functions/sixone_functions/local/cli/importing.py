"""`sixone import`."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sixone_domain.books.ids import name_key
from sixone_domain.core.labels import label_of
from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Json
from sixone_functions.formats.characters.model import Abilities
from sixone_functions.formats.characters.plan import Choices, Namesakes, plan
from sixone_functions.formats.characters.read import read_characters
from sixone_functions.formats.uploads import MAX_FILE_BYTES
from sixone_functions.local.cli import asking, terminal, typed
from sixone_functions.local.cli.options import DryRun
from sixone_functions.local.cli.session import Session

_UPLOAD_BYTES = 4_000_000
_ADVICE = {
    "namesakes": "Give --namesakes same or --namesakes apart.",
    "updates": "Give --update NAME=PLAYER or --new NAME.",
}

Preview = Callable[[Json], list[Json]]


def import_characters(
    session: Session,
    files: Annotated[list[Path], Argument(help="From Foundry, D&D Beyond, Roll20 or sw5e.com, and rosters.")],
    dry_run: DryRun = False,
    abilities: Annotated[Abilities | None, Option(help="What a roster's ability columns hold, if unclear.")] = None,
    namesakes: Annotated[Namesakes | None, Option(help="Whether rows of one name are one character.")] = None,
    new: Annotated[list[str] | None, Option(metavar="NAME", help="Add this one, whoever has the name.")] = None,
    update: Annotated[list[str] | None, Option(metavar="NAME=PLAYER", help="Whom this one updates.")] = None,
) -> None:
    contents = [(file.name, content_of(file)) for file in files]
    alone = dry_run and not session.destination.campaign and not update
    preview = _alone(contents, abilities) if alone else _in_campaign(session, contents, abilities)
    choices: Json = {"namesakes": {}, "updates": {}}
    characters = preview(choices)
    if namesakes:
        choices["namesakes"] = {each["name"]: namesakes for each in characters if each["namesakes"]}
        characters = preview(choices)
    if new or update:
        updated = [(name, session.player(player)) for name, player in typed.pairs(update or [], "NAME=PLAYER")]
        for name, player in [*((name, None) for name in new or []), *updated]:
            choices["updates"] |= dict.fromkeys(_rows(characters, name, only_one=player is not None), player)
        characters = preview(choices)
    while not dry_run and (unsettled := next((each for each in characters if each["asks"]), None)):
        _ask(session, unsettled, choices)
        characters = preview(choices)
    if not session.as_json:
        for character in characters:
            _show(character)
    if not dry_run:
        session.write("/imports", {"characters": [character["character"] for character in characters]})
    elif session.as_json:
        terminal.emit(characters)
    else:
        terminal.say("Nothing was written. Leave out --dry-run to import.")
        if alone:
            terminal.say("To see it in a campaign's currency, and whom it would update, add --campaign.")


def content_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_FILE_BYTES + 1)  # enough for the reader to refuse it


def upload_of(name: str, content: bytes) -> Json:
    if len(content) > _UPLOAD_BYTES:
        raise Refusal("too_large", f"{name}: a file may have at most {_UPLOAD_BYTES // 10**6} MB.")
    return {"name": name.encode(errors="replace").decode(), "content": base64.b64encode(content).decode()}


def _alone(contents: list[tuple[str, bytes]], abilities: Abilities | None) -> Preview:
    read = [reading for file in contents for reading in read_characters([file], None, abilities)]
    return lambda choices: [each.model_dump(mode="json") for each in plan(None, read, Choices(**choices))]


def _in_campaign(session: Session, contents: list[tuple[str, bytes]], abilities: Abilities | None) -> Preview:
    """A request holds only so much, so each file is read by one. Then all that was read is previewed together."""
    read = []
    for name, content in contents:
        file = upload_of(name, content)
        read += session.ledger.post("/imports/preview", {"files": [file], "abilities": abilities})["read"]
    return lambda choices: session.ledger.post("/imports/preview", {"read": read, "choices": choices})["characters"]


def _rows(characters: list[Json], name: str, *, only_one: bool) -> list[str]:
    rows = [each["row"] for each in characters if name_key(each["name"]) == name_key(name)]
    rows = rows or [each["row"] for each in characters if each["row"] == name]
    if not rows:
        known = typed.some([each["name"] for each in characters])
        raise Refusal("not_found", f"Nobody in the files is called {name!r}. There are: {known}.")
    if only_one and rows[1:]:
        raise Refusal(
            "ambiguous_name", f"Several are called {name!r}. Give a row's number instead: {typed.some(rows)}."
        )
    return rows


def _ask(session: Session, character: Json, choices: Json) -> None:
    if not terminal.interactive():
        raise Refusal("ambiguous_name", f"{character['question']} {_ADVICE[character['asks']]}")
    terminal.warn(character["question"])
    if character["asks"] == "namesakes":
        answers = {"same": "one character", "apart": "different characters"}
        choices["namesakes"][character["name"]] = asking.which("is it", answers)
    else:
        players = {player: session.cast[player]["status"] for player in character["candidates"]}
        answer = asking.which(f"is row {character['row']}", players | {"+": "a new character"})
        choices["updates"][character["row"]] = answer if answer in players else None


def _show(character: Json) -> None:
    updates = character["updates"]
    row = f", row {character['row']}" if character["namesakes"] == "apart" else ""
    terminal.say(character["name"] + row + (f" (updates {updates}, who keeps their purse)" if updates else ""), "bold")
    values = ({} if updates else {"purse": character["display"]}) | character["sheet"]
    unsaid = "as it was" if updates else "the default"
    rows = ([label_of(field), value, character["sources"].get(field, unsaid)] for field, value in values.items())
    terminal.table(["Field", ">Value", "From"], rows)
    for warning in character["warnings"]:
        terminal.say(f"Warning: {warning}", "yellow")
    if character["asks"]:
        terminal.say(f"{character['question']} {_ADVICE[character['asks']]}", "yellow")
    terminal.say()
