"""openpyxl reads xlsx workbooks. It parses their XML with defusedxml, because that is installed."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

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
    with closing(load_workbook(io.BytesIO(upload.content), read_only=True, keep_links=False)) as book:
        upload.spend(TABLES, len(book.worksheets))
        return [
            Table(
                f"{upload.name}, sheet {quoted(sheet.title)}",
                list(islice(_rows(upload, book, sheet), kind.most_rows + 1)),
                f"the sheet {quoted(sheet.title)}",
            )
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]


class _Parser(WorkSheetParser):
    """openpyxl's public reader gives either results or formulas, so it would have to parse each sheet twice."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        """A formula with no saved result stays a formula, to be refused, rather than passing for a blank."""
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] == "n" and (formula := element.find(FORMULA_TAG)) is not None:
            cell["value"] = f"={formula.text or '…'}"  # Only the first cell of a shared formula has its text.
        return cell


def _rows(upload: Upload, book: Any, sheet: Any) -> Iterator[Row]:
    with sheet._get_source() as xml:
        parser = _Parser(xml, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for line, cells in parser.parse():
            texts = [""] * max((cell["column"] for cell in cells), default=0)
            for cell in cells:
                texts[cell["column"] - 1] = _text(cell["value"])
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
