"""In CSV and TSV, the separator is whichever one reveals the headings."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sixone_functions.formats.tables.table import MAX_TITLE_ROWS, Kind, Row, Table, counted
from sixone_functions.formats.uploads import Upload, unreadable

SEPARATORS = ",;\t|"
_SAMPLE = 100_000


def read_delimited(upload: Upload, kind: Kind) -> Table:
    sample = upload.text[:_SAMPLE]
    separator = max(SEPARATORS, key=lambda each: (_score(upload, sample, each, kind), sample.count(each)))
    rows: list[Row] = []
    try:
        rows.extend(islice(_rows(upload, upload.text, separator), kind.most_rows + 1))
    except _BadQuotes as fault:
        line, error = fault.args
        raise unreadable(f"{upload.name}, line {line}", f"check the quotation marks in this row ({error})") from None
    return Table(upload.name, rows, separator=separator)


class _BadQuotes(Exception):
    """Its arguments are the line and the cause."""


def _score(upload: Upload, sample: str, separator: str, kind: Kind) -> int:
    rows: list[Row] = []
    with suppress(_BadQuotes):
        rows.extend(islice(_rows(upload, sample, separator), MAX_TITLE_ROWS))
    # Were the line "Name;Notes, if any" cut at its comma, its first cell might pass for a heading.
    return kind.score([row for row in rows if not any(other in row.cells[0] for other in ";\t|")])


def _rows(upload: Upload, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if row := counted(upload, line, [cell.strip() for cell in cells]):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadQuotes(line, error) from None
