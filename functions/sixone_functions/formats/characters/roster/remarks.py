"""People put more than characters under a roster's headings, and the rest is left out."""

import re

from sixone_domain.books.coins import Coins
from sixone_functions.formats.characters.roster.columns import Column
from sixone_functions.formats.characters.roster.headings import meaning_of
from sixone_functions.formats.tables.amounts import tidy
from sixone_functions.formats.tables.table import Row, Table
from sixone_functions.formats.uploads import quoted

_TOTAL = re.compile(
    r"(?i)((grand|party|group|running) )?((sub ?)?totals?\b.*|.* (sub ?)?totals?\W*"
    r"|(sum|average|avg|all|combined|summe|gesamt|итого|всего|合計)( \(.*\)| gold| level)?\W*)"
)
_REMARK = re.compile(r"(?i)[*†‡¹²³]|//|\[\^?\w{1,3}\]|\(.*\)$|(foot)?notes?:|source:|last updated|updated:")


def character_rows(table: Table, header: Row, columns: list[Column], campaign: Coins | None) -> list[Row]:
    """Drop ruled lines, footnotes, totals, a template's empty rows, and any other table further down."""
    names = next(column.position for column in columns if column.meaning.field == "name")
    used = [column.position for column in columns if column.meaning.field != "unused"]
    rows = table.rows_under(header)
    lines, kept = {row.line for row in table.rows}, []
    for row in rows:
        label, line = row.cell(names) or next(filter(None, row.cells)), table.line(row).capitalize()
        alone = sum(map(bool, row.cells)) == 1
        wordy = not any(re.match(r"[+-]?[0-9]", cell) for cell in row.cells if cell != label)
        if row.is_a_ruled_line or (alone and label.startswith("# ")):
            continue
        if wordy and not alone and row.line - 1 not in lines and row is not rows[0] and _is_heading(label, campaign):
            table.warnings.append(f"{line} is taken for the headings of another table, which is left out.")
            break
        if _TOTAL.fullmatch(label[:100].strip("*_")) and rows[1:]:
            table.warnings.append(f"{line} is taken for a row of totals, and is left out.")
        elif (wordy and _is_remark(label, alone and len(columns) > 1)) or all(
            tidy(row.cell(position)) in ("", "0", "false") for position in used
        ):
            table.warnings.append(f"{line} is no character, and is left out: {quoted(label)}.")
        else:
            kept.append(row)
    return kept


def _is_heading(label: str, campaign: Coins | None) -> bool:
    meaning = meaning_of(label, campaign)
    return label.lower() in ("item", "items", "loot", "date") or (meaning is not None and meaning.field == "name")


def _is_remark(label: str, alone: bool) -> bool:
    """A long name ends in a capital, as Kira the Bold does, and a sentence does not."""
    words = label.split()
    sentence = len(words) > 2 and label != label.lower() and (words[-1].islower() or label.endswith((".", ":")))
    marked = _REMARK.match(label) and not re.fullmatch(r"\*\*.*\*\*", label)
    return bool(marked) or (alone and (sentence or len(words) > 5))
