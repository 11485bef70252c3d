"""`csv` has a row for each event, and every cell is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from sixone_domain.core.state import Campaign
from sixone_domain.reports.narrator import Narrator
from sixone_events.entry import game_of, sender_of
from sixone_events.money_events import Noted, Posting
from sixone_functions.formats.exports.parts import Piece, Place
from sixone_functions.service.history import History
from sixone_functions.stores.protocol import Store

COLUMNS = (
    "seq",
    "time",
    "action",
    "event",
    "game",
    "from",
    "to",
    "amount",
    "debt",
    "unit",
    "narration",
    "hash",
    "by",
    "memo",
    "date",
)
EXACT_BELOW = 10**15  # A spreadsheet keeps 15 digits of a number.

_BOM = "\ufeff"  # Without it, Excel reads UTF-8 as the system's code page.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# Where the list separator is a semicolon, Excel splits at each of these, whatever the quotes say.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_NOT_A_NUMBERS_WORD = re.compile(rf"(?<![^\W\d_])(?!(?:{_MONTH}|e|am|pm)(?![^\W\d_]))[^\W\d_]", re.IGNORECASE)


def write_csv(store: Store, state: Campaign, start: Place) -> Iterator[Piece]:
    narrator, unit = Narrator(state), _text(state.coins.smallest)
    if start.seq == 1:
        yield Piece(1, _BOM + _row(COLUMNS))
    for record in History(store, state).records(start.seq, state.seq):
        entry, by = record.entry, _text(narrator.sent_by(sender_of(record)) or "")
        for event in entry.events:
            money = [""] * 5
            if isinstance(event, Posting):
                money = [_text(event.source), _text(event.target), _number(event.amount), _number(event.debt), unit]
            what = [_text(entry.time), _text(entry.action), event.type, _text(game_of(event) or "")]
            notes = [_text(event.memo), _text(event.date)] if isinstance(event, Noted) else ["", ""]
            cells = [str(entry.seq), *what, *money, _text(narrator.tell(event)), record.hash, by, *notes]
            yield Piece(entry.seq, _row(cells))


def _row(cells: Iterable[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(cells)
    return row.getvalue()


def _number(value: int) -> str:
    return str(value) if abs(value) < EXACT_BELOW else f"'{value}"


def _text(text: str) -> str:
    """An apostrophe goes before whatever would be read as a formula, a number, a date or a truth value."""
    text = _FORMULA_START.sub(r"\1'", _CONTROLS.sub("\ufffd", text))
    numeric = any(map(str.isdigit, text)) and not _NOT_A_NUMBERS_WORD.search(text)
    converted = numeric or text.strip().lower() in ("true", "false")
    return f"'{text}" if converted and not text.startswith("'") else text
