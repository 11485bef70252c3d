"""openpyxl reads xlsx workbooks. It parses their XML with defusedxml, because that is installed."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.table import TABLES, Kind, Row, Table, counted
from sixone_functions.formats.uploads import Limit, Upload, quoted, unreadable

UNPACKED = Limit(10_000_000, "bytes in workbooks, once unpacked")
WORKBOOKS = Limit(20, "workbooks")


def read_workbook(upload: Upload, kind: Kind) -> list[Table]:
    """Return the visible sheets."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl remarks on styles and extensions that it drops.
            return _tables(upload, kind)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zipfile, the XML parser or openpyxl.
        raise unreadable(upload.name, "this is not a readable xlsx workbook; save it again as xlsx or CSV") from None


def _tables(upload: Upload, kind: Kind) -> list[Table]:
    upload.spend(WORKBOOKS)
    # zipfile never unpacks more than a member's declared size, so the declared sizes can be trusted.
    with ZipFile(io.BytesIO(upload.content)) as archive:
        upload.spend(UNPACKED, sum(member.file_size for member in archive.infolist()))
    opened = partial(load_workbook, read_only=True, keep_links=False)
    with (
        closing(opened(io.BytesIO(upload.content), data_only=True)) as book,
        closing(opened(io.BytesIO(upload.content))) as with_formulas,
    ):
        upload.spend(TABLES, len(book.worksheets))
        return [
            Table(
                f"{upload.name}, sheet {quoted(sheet.title)}",
                list(islice(_rows(upload, sheet, with_formulas[sheet.title]), kind.most_rows + 1)),
                name=sheet.title,
            )
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]


def _rows(upload: Upload, sheet: Any, with_formulas: Any) -> Iterator[Row]:
    """A formula with no saved result stays a formula, to be refused, rather than passing for a blank."""
    sheet.reset_dimensions()  # Some programs state a size that is too small, which would cut rows off.
    with_formulas.reset_dimensions()
    # openpyxl gives either results or formulas. The second reading goes only as far as it is needed.
    formula_rows = enumerate(with_formulas.iter_rows(values_only=True), 1)
    for line, cells in enumerate(sheet.iter_rows(), 1):
        texts = [_text(cell.value) for cell in cells]
        written = [at for at, cell in enumerate(cells) if isinstance(cell, ReadOnlyCell)]
        if unsaved := [at for at in written if cells[at].value is None and cells[at].data_type == "n"]:
            formulas = next(row for number, row in formula_rows if number == line)
            for at in unsaved:
                texts[at] = _text(getattr(formulas[at], "text", formulas[at]))
        if row := counted(upload, line, texts):
            yield row


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float) or isinstance(value, bool):
        return str(value).strip()
    # Fifteen digits are all that a spreadsheet keeps, and they hide the float noise of its sums.
    # A fourth decimal keeps 1.125 from looking like a thousand and more.
    text = f"{value:.15g}"
    return f"{text}0" if text[-4:-3] == "." else text
