"""Bringing in a campaign's past: check a whole money sheet, then write its new rows in parts."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from sixone_domain.books.ids import BY_ID, name_key
from sixone_domain.books.sheet_rows import last_import, payments_of
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.commands import AddPlayer
from sixone_events.economy_commands import THE_PARTY, OpenFund
from sixone_events.history_commands import MAX_PART_ROWS, ImportHistory, NewRow
from sixone_events.layouts import DateOrder, Direction
from sixone_events.values import WORLD, Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routes.imports import MAX_UPLOAD, File, decoded
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.formats.money_sheets.choices import EVERY, ROLES, SheetChoices
from sixone_functions.formats.money_sheets.memory import memories, without
from sixone_functions.formats.money_sheets.plan import SheetPlan, plan
from sixone_functions.formats.money_sheets.purses import totals_of
from sixone_functions.formats.money_sheets.reading import Reading
from sixone_functions.formats.tables.grid import Grid, Window, grid_of
from sixone_functions.service.composing import Order

_ENTRY_BYTES = 300_000  # of an entry, which leaves room for its sender and for its undo
_MEMORY_BYTES = 100_000
_OPENING_BYTES = 200
PARTS_IN_AN_ANSWER = 20

routes = Routes()


class SheetUpload(SheetChoices):
    file: File
    window: Window | None = Field(default=None, description="The part of the file to show as a `grid`.")
    parts: bool = Field(default=True, description="With false there are no `parts`, which is quicker for a long sheet.")


class Newcomer(Frozen):
    name: str
    kind: Literal["character", "fund"]


class SheetSettings(Frozen):
    """These hold for this reading, whether the GM gave them now or before, or the sheet shows them."""

    fill_down: bool
    balances: bool
    dates: DateOrder | None
    account: str | None
    names: dict[str, str] = Field(description="Who is meant by each name that is not spelled as in the campaign.")
    words: dict[str, Direction]
    owners: dict[str, str] = Field(description="Whom a row can belong to, with labels.")


class SheetPreview(SheetPlan, Read):
    entries: int = Field(description="How many entries the new rows take.")
    follows: int = Field(description="Post this with the first part, and with each later one the `seq` of the last.")
    parts: list[list[NewRow]] = Field(
        description="The `rows` to post, oldest first. If there are fewer than `entries`, preview again for the rest."
    )
    newcomers: list[Newcomer] = Field(description="Those of `add` that are not there yet. Add them, and preview again.")
    settings: SheetSettings
    grid: Grid | None


@routes.compute("/history/preview", "gm", refuses=("not_found", "archived", "limit_reached"), max_body=MAX_UPLOAD)
def preview_history(call: Call, body: SheetUpload) -> SheetPreview:
    """Check a whole money sheet, and find the rows that the books lack. Nothing is written."""
    state, newcomers = _with_newcomers(call, body)
    named = {body.account, *body.names.values(), *body.purses} - {THE_PARTY, EVERY}
    state.require_accounts(*sorted(filter(None, named)))
    if body.account == WORLD:
        raise Refusal("malformed", "A sheet's rows belong to characters and funds. The world is their other side.")
    records = (record for seq in sorted(state.sheet_rows) for record in call.history.records(seq, seq))
    imports = [ImportHistory.model_validate(record.entry.command) for record in records]
    reading = Reading(state, body.file.name, decoded(body.file), body, memories(imports))
    planned, rows = plan(reading, imports)
    memory_bytes = len(planned.remember.model_dump_json(ensure_ascii=True)) if planned.remember else 0
    if memory_bytes > _MEMORY_BYTES:
        warnings = [*planned.warnings, "These are too many answers to remember for the next import."]
        planned, memory_bytes = planned.model_copy(update={"remember": None, "warnings": warnings}), 0
    # An entry that moves hidden coin is stored twice: whole, and as the table may see it.
    room = (_ENTRY_BYTES // 2 if totals_of(rows).keys() & state.hidden.keys() else _ENTRY_BYTES) - memory_bytes
    parts, after = [] if planned.obstacles or not body.parts else list(_parts(rows, room)), state
    if planned.remember and parts:  # The last part is secret only for the sake of the accounts that it moves.
        unmoved = state.hidden.keys() - totals_of(parts[-1]).keys()
        planned = planned.model_copy(update={"remember": without(planned.remember, unmoved)})
    # Each part is decided on the books that the last would leave, so no limit can stop the import halfway.
    for part in parts:
        command = ImportHistory(follows=last_import(after), rows=part)
        after = call.ledger.preview(after, Order(command, caller=call.caller.key)).state
    return SheetPreview(
        **dict(planned),
        seq=call.state.seq,
        entries=len(parts),
        follows=last_import(state),
        parts=[] if newcomers else parts[:PARTS_IN_AN_ANSWER],
        newcomers=newcomers,
        settings=SheetSettings(
            fill_down=bool(reading.layout.fill_down),
            balances=bool(reading.layout.balances),
            dates=reading.date_order,
            account=reading.owner,
            names=reading.names_taken(),
            words=reading.layout.words,
            owners=reading.names.options(),
        ),
        grid=_grid(reading, body.window) if body.window else None,
    )


@routes.write("/history", ImportHistory.action, "moved_on", "insufficient_funds")
def import_history(call: Call, body: ImportHistory) -> Written:
    """Write one part of a previewed money sheet, as payments."""
    return Written(**written_fields(call.submit(body)))


def _with_newcomers(call: Call, body: SheetUpload) -> tuple[Campaign, list[Newcomer]]:
    """Return the books as they would be with the names that the GM wants to add."""
    state, newcomers = call.state, []
    taken = {name_key(call.narrator.own_name(account)) for account in (*state.players, *state.funds)}
    for name, kind in body.add.items():
        if name_key(name) not in taken:
            command = AddPlayer(name=name) if kind == "character" else OpenFund(name=name)
            state = call.ledger.preview(state, Order(command, caller=call.caller.key)).state
            newcomers.append(Newcomer(name=name, kind=kind))
            taken.add(name_key(name))
    return state, newcomers


def _grid(reading: Reading, window: Window) -> Grid:
    own = {BY_ID + account: f"Coin of {reading.names.label(account)}" for account in reading.names.options()}
    return grid_of(reading.upload, reading.tabs.tables, reading.sheets, ROLES | own, window)


def _parts(rows: list[NewRow], most_bytes: int) -> Iterator[list[NewRow]]:
    part: list[NewRow] = []
    size, counted = 0, set[str]()
    for row in rows:
        stored = sum(len(each.model_dump_json(ensure_ascii=True)) + 1 for each in (row, *payments_of(row)))
        if part and (len(part) == MAX_PART_ROWS or size + stored + _OPENING_BYTES * len(counted) > most_bytes):
            yield part
            part, size, counted = [], 0, set()
        part.append(row)
        counted.update(row.counted)
        size += stored
    if part:
        yield part
