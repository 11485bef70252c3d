"""A grid shows how a file was read: a role above each column, and each row's fate beside it."""

from typing import Annotated

from pydantic import Field

from sixone_domain.books.ids import name_key
from sixone_events.values import Frozen
from sixone_functions.formats.tables.table import MAX_COLUMNS, Row, Table, letter_of
from sixone_functions.formats.tables.worksheet import Fate, Outcome, Worksheet
from sixone_functions.formats.uploads import ENCODINGS, Upload

ROWS_SHOWN = 100
_CELL_SHOWN = 60


class Window(Frozen):
    sheet: Annotated[str, Field(max_length=250)] | None = Field(
        default=None, description="By default, the first tab that is read."
    )
    line: Annotated[int, Field(ge=0, le=10**7)] = Field(default=0, description="The rows around this line are shown.")


class GridTab(Frozen):
    name: str
    read: bool
    rows: int


class GridColumn(Frozen):
    letter: str
    key: str = Field(description="What `layout.columns` calls it.")
    role: str | None = Field(description="Null while it is in question, and in a tab that is not read.")


class GridRow(Frozen):
    line: int
    key: str = Field(description="What `layout.lines` calls it.")
    cells: list[str] = Field(description="A long one is cut short.")
    fate: Outcome
    text: str = Field(description="Its fate in plain words.")


class Grid(Frozen):
    tabs: list[GridTab]
    sheet: str = Field(description="The tab that is shown.")
    columns: list[GridColumn]
    rows: list[GridRow]
    pages: list[int] = Field(description="The first line of each stretch of rows that a window can show.")
    roles: dict[str, str] = Field(description="The roles that a column can have, with their labels.")
    headings: int = Field(description="The line that has them, or 0.")
    encoding: str | None = Field(description="Null for a workbook, which needs none.")
    encodings: dict[str, str] = Field(description="The usual ones, with their labels.")


def grid_of(
    upload: Upload, tables: list[Table], sheets: list[Worksheet], roles: dict[str, str], window: Window
) -> Grid:
    read = {sheet.name: sheet for sheet in sheets}
    shown = {name_key(table.name): table for table in tables} | {name_key(sheet.name): sheet.table for sheet in sheets}
    table = shown.get(name_key(window.sheet or ""), sheets[0].table if sheets else tables[0])
    sheet, pages = read.get(table.name), [row.line for row in table.rows[::ROWS_SHOWN]]
    start = ROWS_SHOWN * sum(line <= window.line for line in pages[1:])
    rows = table.rows[start : start + ROWS_SHOWN]
    width = sheet.width if sheet else min(max(row.width for row in rows), MAX_COLUMNS)
    return Grid(
        tabs=[GridTab(name=each.name, read=each.name in read, rows=len(each.rows)) for each in tables],
        sheet=table.name,
        columns=[
            GridColumn(letter=letter_of(at), key=sheet.key(at), role=sheet.roles.get(at))
            if sheet
            else GridColumn(letter=letter_of(at), key="", role=None)
            for at in range(width)
        ],
        rows=[_row(row, sheet, width) for row in rows],
        pages=pages,
        roles=roles,
        headings=sheet.header.line if sheet else 0,
        encoding=None if upload.is_workbook else upload.encoding,
        encodings=ENCODINGS,
    )


def _row(row: Row, sheet: Worksheet | None, width: int) -> GridRow:
    fate = sheet.fates.get(row.line, Fate("left_out", "Nothing to read")) if sheet else Fate("left_out", "Not read")
    cells = [cell if len(cell) <= _CELL_SHOWN else cell[:_CELL_SHOWN] + "…" for cell in row.cells[:width]]
    key = sheet.line_key(row.line) if sheet else ""
    return GridRow(line=row.line, key=key, cells=cells, fate=fate.outcome, text=fate.text)
