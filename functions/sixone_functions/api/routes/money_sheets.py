"""Bringing in a campaign's past: check a whole money sheet, then write its new rows in parts."""

from collections.abc import Iterator

from pydantic import Field

from sixone_domain.books.sheet_rows import last_import, payments_of
from sixone_events.history_commands import MAX_PART_ROWS, ImportHistory, NewRow
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routes.imports import MAX_UPLOAD, File, decoded
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.formats.money_sheets.matching import standing_rows
from sixone_functions.formats.money_sheets.plan import SheetChoices, SheetPlan, plan
from sixone_functions.formats.money_sheets.read import read_sheet
from sixone_functions.service.composing import Order

_ENTRY_BYTES = 300_000  # of an entry, which leaves room for its sender and for its undo
PARTS_IN_AN_ANSWER = 20

routes = Routes()


class SheetUpload(SheetChoices):
    file: File


class SheetPreview(SheetPlan, Read):
    entries: int = Field(description="How many entries the new rows take.")
    follows: int = Field(description="Post this with the first part, and with each later one the `seq` of the last.")
    parts: list[list[NewRow]] = Field(
        description="The `rows` to post, oldest first. If there are fewer than `entries`, preview again for the rest."
    )


@routes.compute("/history/preview", "gm", refuses=("not_found", "archived", "limit_reached"), max_body=MAX_UPLOAD)
def preview_history(call: Call, body: SheetUpload) -> SheetPreview:
    """Check a whole money sheet, and find the rows that the books lack. Nothing is written."""
    state, history = call.state, call.history
    owner = call.narrator.own_name(body.account) if body.account else ""
    sheet = read_sheet(body.file.name, decoded(body.file), state.coins, tab=owner)
    records = (record for seq in sorted(state.sheet_rows) for record in history.records(seq, seq))
    imported = standing_rows(ImportHistory.model_validate(record.entry.command) for record in records)
    planned, rows = plan(state, sheet, imported, body)
    parts, after = [] if planned.obstacles else list(_parts(rows)), state
    # Each part is decided on the books that the last would leave, so no limit can stop the import halfway.
    for part in parts:
        command = ImportHistory(follows=last_import(after), rows=part)
        after = call.ledger.preview(after, Order(command, caller=call.caller.key)).state
    return SheetPreview(
        **dict(planned), seq=state.seq, entries=len(parts), follows=last_import(state), parts=parts[:PARTS_IN_AN_ANSWER]
    )


@routes.write("/history", ImportHistory.action, "moved_on", "insufficient_funds")
def import_history(call: Call, body: ImportHistory) -> Written:
    """Write one part of a previewed money sheet, as payments from and to the world."""
    return Written(**written_fields(call.submit(body)))


def _parts(rows: list[NewRow]) -> Iterator[list[NewRow]]:
    part: list[NewRow] = []
    size = 0
    for row in rows:
        stored = sum(len(each.model_dump_json(ensure_ascii=True)) + 1 for each in (row, *payments_of(row)))
        if len(part) == MAX_PART_ROWS or size + stored > _ENTRY_BYTES:
            yield part
            part, size = [], 0
        part.append(row)
        size += stored
    if part:
        yield part
