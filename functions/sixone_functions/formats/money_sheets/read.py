"""A file becomes the lines of its money sheet."""

import re
from collections import Counter
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from sixone_domain.books.coins import Coins
from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_AMOUNT, MAX_NAME, MAX_NOTE
from sixone_functions.formats.money_sheets.columns import SIGNS, Column, Columns
from sixone_functions.formats.money_sheets.dates import day_of_serial
from sixone_functions.formats.money_sheets.headings import likeness
from sixone_functions.formats.tables.amounts import AmountCells, tidy
from sixone_functions.formats.tables.read import read_table
from sixone_functions.formats.tables.table import MAX_COLUMNS, MAX_TITLE_ROWS, Kind, Row, Table
from sixone_functions.formats.uploads import Allowance, Upload, quoted, unreadable

MAX_LINES = 10_000
_SUMS = re.compile(
    r"\W*((grand|party|session|final|closing) )?((sub ?)?totals?|sum|balance|summe|gesamt|итого|合計)\W*", re.IGNORECASE
)


class Line(NamedTuple):
    number: int
    name: str
    date: str
    memo: str
    amounts: tuple[int, ...]  # What came in stands before what went out. A 0 is left out.
    total: int | None


class MoneySheet(NamedTuple):
    file: str
    lines: list[Line]
    warnings: list[str]


def read_sheet(name: str, content: bytes, coins: Coins, tab: str = "") -> MoneySheet:
    upload = Upload(name, content, Allowance())
    kind = Kind("a money sheet", MAX_LINES + 2 * MAX_TITLE_ROWS, partial(likeness, coins=coins))
    table = read_table(upload, kind, tab)
    header = table.header(kind)
    if not kind.score([header]):
        raise unreadable(
            table.file,
            "this is not a money sheet, whose headings are such as Date, Character, Note, and Amount or In and Out",
        )
    reader = _Reader(table, header, coins)
    lines = reader.without_subtotals([line for row in reader.rows if (line := reader.line(row))])
    if _ends_in_a_bare_total(lines):
        reader.leave_out(lines.pop().number)
    if len(lines) > MAX_LINES:
        raise Refusal("too_large", f"{table.file}: it has over {MAX_LINES:,} rows. Import it in several files.")
    if not lines:
        raise unreadable(table.file, "there are no rows under the headings")
    if reader.columns.unused:
        table.warnings.insert(0, f"Columns that are not used: {', '.join(reader.columns.unused)}.")
    if serial := next((line for line in lines if day_of_serial(line.date)), None):
        doubt = f"The date on line {serial.number} may be a spreadsheet's number for {day_of_serial(serial.date)}."
        table.warnings.append(f"{doubt} If so, format the column as dates, and save it again.")
    table.warnings += filter(None, [upload.doubt_about("".join(line.name + line.memo for line in lines))])
    return MoneySheet(table.file, lines, table.warnings)


def _ends_in_a_bare_total(lines: list[Line]) -> bool:
    if len(lines) < 3:
        return False
    *above, last = lines
    return not (last.name or last.date or last.memo) and sum(last.amounts) == sum(sum(line.amounts) for line in above)


class _Reader:
    def __init__(self, table: Table, header: Row, coins: Coins) -> None:
        self.table, self.header, self.coins = table, header, coins
        self.rows = [row for row in table.rows_under(header) if not (row.is_a_ruled_line or self._sums_up(row))]
        self.columns = Columns(table, header, self.rows, coins)
        money = [*self.columns.movements, *self.columns.totals]
        self._cells = AmountCells(table, [column.position for column in money])
        # Some people give spending a minus even under Out. Among plain numbers, a minus there could be a refund.
        outs = [tidy(row.cell(each.position)) for each in money if each.meaning.role == "out" for row in self.rows]
        self._plain_outs = any(text[0] not in "-(" and re.search("[1-9]", text) for text in outs if text)

    def leave_out(self, number: int) -> None:
        self.table.warnings.append(f"Line {number} is taken for a row of totals, and is left out.")

    def without_subtotals(self, lines: list[Line]) -> list[Line]:
        """A row that has a name too is a total only if it says so, and equals the sum of that name's rows above."""
        sums: Counter[str] = Counter()
        since: Counter[str] = Counter()
        kept = []
        for line in lines:
            name, amount = line.name.casefold(), sum(line.amounts)
            says_so = _SUMS.fullmatch(line.memo[:40]) or _SUMS.fullmatch(line.date[:40])
            if says_so and amount and amount in (sums[name], since[name]):
                self.leave_out(line.number)
                since[name] = 0
            else:
                kept.append(line)
                sums[name] += amount
                since[name] += amount
        return kept

    def _sums_up(self, row: Row) -> bool:
        """A row of totals has that word, and nothing else that could be a name or a date."""
        first, *rest = filter(None, row.cells)
        if found := bool(_SUMS.fullmatch(first[:40])) and all(
            re.search("[0-9]", cell) or not tidy(cell) for cell in rest
        ):
            self.leave_out(row.line)
        return found

    def line(self, row: Row) -> Line | None:
        columns, width = self.columns, len(self.header.cells)
        extra = next((at for at, cell in enumerate(row.cells[width:MAX_COLUMNS], width) if cell), None)
        if extra and self.table.separator:
            raise self.table.overflow(row, extra)
        name, date = (_text(row, column) for column in (columns.account, columns.date))
        memo = "; ".join(filter(None, (_text(row, column) for column in columns.notes)))
        gained = sum(self._amount(row, each) for each in columns.movements if each.meaning.role != "out")
        spent = sum(abs(self._amount(row, each)) for each in columns.movements if each.meaning.role == "out")
        amounts = tuple(filter(None, (gained * self._sign(row, gained) if gained else 0, -spent)))
        has_total = any(tidy(row.cell(column.position)) for column in columns.totals)
        total = sum(self._amount(row, column) for column in columns.totals) if has_total else None
        if not (amounts or name or date or memo or total):
            return None
        where = f"{self.table.file}, line {row.line}"
        if amounts and max(len(name), len(date)) > MAX_NAME:
            raise unreadable(where, f"a name or a date may have at most {MAX_NAME} characters")
        if any(abs(amount) > MAX_AMOUNT for amount in amounts):
            raise unreadable(where, f"an amount may be at most {self.coins.display(MAX_AMOUNT)}")
        if amounts and len(memo) > MAX_NOTE:
            self.table.warnings.append(f"The note on line {row.line} is cut to {MAX_NOTE:,} characters.")
        if re.fullmatch(r"#+|#[A-Z/0]+[!?]?", date):
            self.table.warnings.append(f"Line {row.line} has the spreadsheet's error {quoted(date)} for a date.")
            date = ""
        return Line(row.line, name[:MAX_NAME], date[:MAX_NAME], memo[:MAX_NOTE].rstrip(), amounts, total)

    def _sign(self, row: Row, amount: int) -> int:
        if (at := self.columns.signs) is None:
            return 1
        where = self.table.where(row, at, self.header.cell(at))
        if amount < 0:
            cause = "this amount has a minus, and other spending has none; give a minus to all spending or to none"
            raise unreadable(where, cause)
        if sign := SIGNS.get(row.cell(at).casefold()):
            return sign
        raise unreadable(where, f"is {quoted(row.cell(at))} coin in or out? Write in or out, or give spending a minus")

    def _amount(self, row: Row, column: Column) -> int:
        if not (text := tidy(row.cell(column.position))):
            if (unknown := row.cell(column.position)).strip("-–—") and column.meaning.role != "total":
                self.table.warnings.append(f"Line {row.line} has {quoted(unknown)} for an amount, which counts as 0.")
            return 0
        unit = "" if column.meaning.role == "total" else _text(row, self.columns.unit)
        bare = column.meaning.coin.symbol if column.meaning.coin else unit[:MAX_NAME] or None
        try:
            amount = self._cells.read(text, self.coins, bare, self.table.warnings.append)
            if amount < 0 and column.meaning.role == "out" and self._plain_outs:
                raise ValueError(
                    "the other rows' spending has no minus; leave it out here too, or put a refund under In"
                )
        except ValueError as cause:
            raise unreadable(self.table.where(row, column.position, column.heading), str(cause)) from None
        return amount


def _text(row: Row, column: Column | None) -> str:
    text = normalize("NFC", " ".join(row.cell(column.position).split())) if column else ""
    return text if text.strip("-–—") else ""
