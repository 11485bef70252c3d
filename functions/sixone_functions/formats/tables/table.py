"""A table is a grid of text, wherever it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sixone_functions.formats.uploads import Limit, Upload, quoted

MAX_COLUMNS = 200
MAX_TITLE_ROWS = 30
# Blank cells count too: a few bytes of a workbook can place a cell 16,000 columns across.
CELLS = Limit(2_000_000, "cells, blank ones included")
FILLED_CELLS = Limit(200_000, "cells that are not blank")
TABLES = Limit(200, "sheets and tables")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Blank cells at its end do not count."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cells[at - 1]), 0)

    @property
    def is_a_ruled_line(self) -> bool:
        return not "".join(self.cells).strip("-=_:`+ ")


class Kind(NamedTuple):
    """This tells the readers what sort of table to look for."""

    noun: str
    most_rows: int
    likeness: Callable[[Sequence[str]], int]
    """It says how much some cells look like the headings of such a table. At 0 they cannot be."""
    needs_headings: bool = True

    def score(self, rows: Sequence[Row]) -> int:
        return max((self.likeness(row.cells[:MAX_COLUMNS]) for row in rows[:MAX_TITLE_ROWS]), default=0)

    def header(self, rows: Sequence[Row]) -> Row:
        """Return the first of the rows that look most like headings, or else the fullest."""
        return max(
            rows[:MAX_TITLE_ROWS],
            key=lambda row: (score := self.score([row]), 0 if score else sum(map(bool, row.cells))),
        )


@dataclass(eq=False)
class Table:
    file: str
    rows: list[Row]
    """Blank rows are left out."""
    warnings: list[str] = field(default_factory=list)
    separator: str = ""
    lines: list[int] | None = None
    """A table that was turned has the file's columns as rows. These are the lines that its columns were."""
    name: str = ""
    """That of its tab, or the Markdown heading above it. No two tables of a file share one."""
    is_one_of_several: bool = False

    def turned(self) -> "Table":
        width = min(max(len(row.cells) for row in self.rows), MAX_COLUMNS + 2)
        columns = (Row(position + 1, [row.cell(position) for row in self.rows]) for position in range(width))
        rows = [column for column in columns if any(column.cells)]
        return replace(self, rows=rows, lines=[row.line for row in self.rows])

    def line(self, row: Row) -> str:
        return f"{'column' if self.lines else 'line'} {row.line}"

    def place(self, row: Row, position: int, heading: str = "") -> str:
        line, column = (self.lines[position], row.line) if self.lines else (row.line, position + 1)
        return f"line {line}, column {column}" + (f" ({quoted(heading)})" if heading else "")

    def where(self, row: Row, position: int, heading: str = "") -> str:
        return f"{self.file}, {self.place(row, position, heading)}"


def letter_of(position: int) -> str:
    """Return what a spreadsheet calls the column."""
    return (letter_of(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def counted(upload: Upload, line: int, cells: list[str]) -> Row | None:
    """Charge a row to its request, and return it unless it is blank."""
    filled = len(cells) - cells.count("")
    upload.spend(CELLS, len(cells) + 1)
    if not filled:
        return None
    upload.spend(FILLED_CELLS, filled)
    return Row(line, cells)
