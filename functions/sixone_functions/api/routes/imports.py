"""Bringing characters in: read files into a preview, then import what it showed."""

import base64
from typing import Annotated

from pydantic import Field

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_events.campaign_events import PlayerAdded, PlayerChanged
from sixone_events.commands import MAX_IMPORT, ImportPlayers
from sixone_events.layouts import Remembered
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routes.players import PlayerView, player_view
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.formats.characters.cast import recognised
from sixone_functions.formats.characters.model import Choices, Reading, Told
from sixone_functions.formats.characters.plan import PreviewedCharacter, plan
from sixone_functions.formats.characters.read import MAX_READINGS, FilesRead, read_characters

MAX_UPLOAD = 5_600_000  # 4 MB of files in base64. A Lambda's request holds 6 MB.

routes = Routes()


class File(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=255)]
    content: str = Field(description="The file's bytes, in base64.")


class Upload(Told):
    files: Annotated[list[File], Field(max_length=MAX_IMPORT)] = Field(default=[])
    read: Annotated[list[Reading], Field(max_length=MAX_READINGS)] = Field(
        default=[], description="The `read` of earlier previews, in place of their files. These come before `files`."
    )
    choices: Choices | None = None


class ImportPreview(Read, FilesRead):
    characters: list[PreviewedCharacter]


class Imported(Written):
    players: list[PlayerView]


@routes.compute("/imports/preview", "gm", refuses=("not_found", "limit_reached"), max_body=MAX_UPLOAD)
def preview_import(call: Call, body: Upload) -> ImportPreview:
    """Read character files and rosters: who each is, each number, its source and any doubt. Nothing is written."""
    state, found = call.state, FilesRead(read=[], questions=[], grid=None, may_be_a_money_sheet=False)
    if body.files or not body.read:
        names = [*(each.name for each in state.players.values()), *(each.name for each in state.funds.values())]
        files = [(file.name, decoded(file)) for file in body.files]
        records = (record for seq in reversed(state.roster_layouts) for record in call.history.records(seq, seq))
        remembered = [
            Remembered.model_validate(each) for record in records for each in record.entry.command["remember"]
        ]
        found = read_characters(files, state.coins, body, set(map(name_key, names)), remembered)
    found = found.model_copy(update={"read": [] if found.questions else body.read + found.read})
    return ImportPreview(seq=state.seq, characters=plan(state, found.read, body.choices or Choices()), **dict(found))


@routes.write("/imports", ImportPlayers.action, "already_exists", "ambiguous_name", "moved_on")
def import_players(call: Call, body: ImportPlayers) -> Imported:
    """Add up to 200 characters and funds, all or none. Known ones get a new sheet, and keep their corrections."""
    call.catch_up()
    booking = call.submit(ImportPlayers(characters=recognised(call.state, body.characters), remember=body.remember))
    ids = [
        event.player.id if isinstance(event, PlayerAdded) else event.after.id
        for event in booking.record.entry.events
        if isinstance(event, PlayerAdded | PlayerChanged)
    ]
    return Imported(
        **written_fields(booking), players=[player_view(booking.state, player, call.caller) for player in ids]
    )


def decoded(file: File) -> bytes:
    try:
        return base64.b64decode("".join(file.content.split()), validate=True)
    except ValueError:
        raise Refusal("malformed", f"files.content: that of {file.name!r} is not base64.") from None
