"""A campaign as a file, in parts that each fit in one answer."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from aws_lambda_powertools.event_handler import Response
from pydantic import Field

from sixone_domain.core.refusal import Refusal
from sixone_events.entry import NO_HASH
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Cursor, books_at, cursor_of, read_cursor
from sixone_functions.api.route import CAMPAIGN
from sixone_functions.api.routing import Routes
from sixone_functions.formats.exports.journal import write_journal
from sixone_functions.formats.exports.log import write_backup, write_log
from sixone_functions.formats.exports.parts import Place, Writer, part_of
from sixone_functions.formats.exports.spreadsheet import write_csv

PART_SECONDS = 2  # A part holds one of the laptop's two slow workers, so it is kept short.
WITH_SECRETS = "-with-secrets"  # This is in the name of a GM's spreadsheet or journal that has any.

FormatName = Literal["jsonl", "backup", "csv", "hledger"]

routes = Routes()


class Format(NamedTuple):
    write: Writer
    media: str
    extension: str
    narrated: bool  # so it needs the names as they stood, and a log that can be folded


FORMATS: dict[FormatName, Format] = {
    "jsonl": Format(write_log, "application/x-ndjson", "jsonl", narrated=False),
    "backup": Format(write_backup, "application/x-ndjson", "backup.jsonl", narrated=False),
    "csv": Format(write_csv, "text/csv", "csv", narrated=True),
    "hledger": Format(write_journal, "text/plain", "journal", narrated=True),
}


class Export(Frozen):
    format: FormatName = Field(default="jsonl", description="A `backup` holds every secret, and is for a GM only.")
    cursor: Cursor | None = Field(default=None, description="As given in the `Link` header of the part before.")


@routes.read(
    "/export",
    media=tuple(dict.fromkeys(each.media for each in FORMATS.values())),
    refuses=("forbidden",),
    cached=False,
    salvage=True,
)
def export(call: Call, query: Export) -> Response[str]:
    """Download the campaign as a file.

    A long file continues at the address in the `Link` header with `rel="next"`. The parts, joined, are the file.
    """
    if query.format == "backup":
        call.caller.require_gm("take a backup, because it holds every secret")
    chosen, campaign = FORMATS[query.format], call.state.id
    seq, *place = read_cursor(call, query.cursor, *Place())
    if not 1 <= (start := Place(*place)).seq <= seq:
        raise Refusal("malformed", "cursor: it is not from this export. Use the `Link` header of the part before.")
    state = books_at(call, seq) if chosen.narrated else replace(call.books, seq=seq, hash=NO_HASH)
    text, next_ = part_of(chosen.write(call.ledger.store, state, start), start, PART_SECONDS)
    mark = WITH_SECRETS if chosen.narrated and state.public else ""
    name = f"{campaign}-{datetime.now(UTC).date()}-{seq}{mark}.{chosen.extension}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    if next_:
        address = f"{CAMPAIGN.format(campaign=campaign)}/export?format={query.format}&cursor={cursor_of(seq, *next_)}"
        headers["Link"] = f'<{address}>; rel="next"'
    return Response(200, f"{chosen.media}; charset=utf-8", text, headers)
