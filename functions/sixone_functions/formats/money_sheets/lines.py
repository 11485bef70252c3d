"""A sheet is read exactly as its columns' roles say. A cell that does not fit its role becomes a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sixone_domain.books.ids import BY_ID, name_key
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import MAX_AMOUNT, MAX_CATEGORY, MAX_NAME, MAX_NOTE, WORLD
from sixone_functions.formats.money_sheets.cells import Amounts, is_number, text_of
from sixone_functions.formats.money_sheets.choices import MOVEMENTS, MoneyLayout
from sixone_functions.formats.money_sheets.headings import COSTS, GAINS, Meaning, meanings_of
from sixone_functions.formats.money_sheets.names import Names
from sixone_functions.formats.money_sheets.propose import own_columns
from sixone_functions.formats.money_sheets.signs import DIRECTIONS, has_a_minus, is_plain
from sixone_functions.formats.tables.amounts import tidy
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted

_DITTO = ('"', "''", "〃", "”", "ditto", "^")
UNKNOWN = "?"  # No id starts so. The name as it is written follows it.


@dataclass(eq=False, slots=True)
class Line:
    """This is what one row says of one account. A row has several if each account has its own column."""

    sheet: Worksheet
    row: Row
    account: str
    amounts: tuple[int, ...] = ()  # What came in stands before what went out. A 0 is left out.
    other: str = WORLD
    total: int | None = None
    names: tuple[str, ...] = ()  # as they are written
    dates: tuple[str, ...] = ()  # from each column of dates, the best first
    day: str | None = None
    memo: str = ""
    category: str = ""
    unknown_word: str | None = None  # in the column of signs

    @property
    def date(self) -> str:
        return self.dates[0] if self.dates else ""

    @property
    def has_its_own_date(self) -> bool:
        return any(text_of(self.row.cell(at)) for at in self.sheet.having("date"))

    @property
    def net(self) -> int:
        return sum(self.amounts)

    @property
    def place(self) -> str:
        return self.sheet.place(self.row.line)


class BadCell(ValueError):
    def __init__(self, at: int, cause: str) -> None:
        super().__init__(cause)
        self.at = at


def word_in(sheet: Worksheet, row: Row) -> str:
    """Return what says which way the row's coin went."""
    return "; ".join(filter(None, (" ".join(row.cell(at).split()) for at in sheet.having("sign"))))[:MAX_NAME].strip()


class LineReader:
    """`owner` has the rows that name nobody."""

    def __init__(
        self, sheet: Worksheet, amounts: Amounts, names: Names, layout: MoneyLayout, owner: str | None
    ) -> None:
        self.sheet, self._amounts, self._names, self._layout, self._owner = sheet, amounts, names, layout, owner
        self._columns = {role: sheet.having(role) for role in set(sheet.roles.values())}
        meanings = meanings_of([sheet.heading(at) for at in range(sheet.width)], names.state.coins)
        self._dates = sorted(self._of("date"), key=lambda at: meaning.rank if (meaning := meanings[at]) else 1)
        # Notes that give the signs are still notes.
        notes = [at for at in self._of("sign") if meanings[at] == Meaning("note")]
        self._columns["note"], self._signs_are_notes = sorted([*self._of("note"), *notes]), bool(notes)
        self._is_signed = bool(self._of("in") and self._of("out")) or has_a_minus(sheet.rows, self._of("amount"))
        self._own = own_columns(sheet)
        self._words = DIRECTIONS | {name_key(word): direction for word, direction in layout.words.items()}
        self._sections = {} if self._of("account") else self._sections_of(sheet)
        self._above: dict[int, str] = {}
        self._accounts: dict[str, str] = {"": UNKNOWN}
        # Some people give spending a minus even under Out. Among plain numbers, a minus there could be a refund.
        self._plain_outs = any(is_plain(row, self._of("out")) for row in sheet.rows)
        worded = sheet.rows if self._of("sign") else []
        self._plain_words = {self._word(row) for row in worded if is_plain(row, self._of("amount"))}

    def _of(self, role: str) -> list[int]:
        return self._columns.get(role, [])

    def _sections_of(self, sheet: Worksheet) -> dict[int, str]:
        """Return, by line, the names that stand alone, if the sheet has a stretch of rows under each of several."""
        alone = [row for row in (*sheet.above, *sheet.rows) if len(row.cells) - row.cells.count("") == 1]
        names = {row.line: name for row in alone if self._names.is_known(name := "".join(row.cells))}
        return names if len(set(names.values())) > 1 else {}

    def _text(self, row: Row, role: str) -> str:
        columns = self._of(role)
        return "; ".join(filter(None, [text_of(row.cell(at)) for at in columns])) if columns else ""

    def _word(self, row: Row) -> str:
        return name_key(word_in(self.sheet, row))

    def _carried(self, row: Row, at: int) -> str:
        text = text_of(row.cell(at))
        if text in _DITTO or (not text and self._layout.fill_down):
            return self._above.get(at, "")
        if len(text) > MAX_NAME:
            raise BadCell(at, f"a name or a date may have at most {MAX_NAME} characters")
        self._above[at] = "" if re.fullmatch(r"#+|#[A-Z/0]+[!?]?", text) else text  # a spreadsheet's error
        return self._above[at]

    def _account(self, name: str) -> str:
        if name not in self._accounts:
            self._accounts[name] = self._names.account(name) or UNKNOWN + name
        return self._accounts[name]

    def _amount(self, row: Row, at: int) -> int | None:
        try:
            return self._amounts.at(row, at, "" if at in self._of("balance") else self._text(row, "unit"))
        except ValueError as cause:
            raise BadCell(at, str(cause)) from None

    def _sum(self, row: Row, columns: list[int]) -> int | None:
        found = [amount for at in columns if (amount := self._amount(row, at)) is not None]
        if abs(sum(found)) > MAX_AMOUNT:
            raise BadCell(columns[0], f"an amount may be at most {self._names.words.coin(MAX_AMOUNT)}")
        return sum(found) if found else None

    def lines(self, row: Row) -> list[Line]:
        sheet = self.sheet
        dates = tuple(self._carried(row, at) for at in self._dates)
        name = next(filter(None, [self._carried(row, at) for at in self._of("account")]), "")
        name = name or next((name for line, name in reversed(self._sections.items()) if line <= row.line), "")
        lines = list(self._of_own_columns(row))
        if not lines or any(row.cell(at) for role in MOVEMENTS for at in self._of(role)):
            lines.append(self._line(row, name))
        elif not self._layout.balances:
            lines[-1].total = self._sum(row, self._of("balance"))
        memo, word = self._text(row, "note"), "" if self._signs_are_notes else self._text(row, "sign")
        if len(memo) > MAX_NOTE:
            sheet.table.warnings.append(f"{sheet.place(row.line)} has a note that is cut to {MAX_NOTE:,} characters.")
        category = self._text(row, "category") or ("" if name_key(word) in GAINS | COSTS or not word[2:] else word)
        for line in lines:
            line.dates, line.memo, line.category = dates, memo[:MAX_NOTE].rstrip(), category[:MAX_CATEGORY].rstrip()
        return lines

    def _of_own_columns(self, row: Row) -> Iterator[Line]:
        for role in dict.fromkeys(self.sheet.roles[at] for at in self._own):
            if (amount := self._sum(row, self._of(role))) is not None:
                line = Line(self.sheet, row, role.removeprefix(BY_ID))
                line.total, line.amounts = (
                    (amount, ()) if self._layout.balances else (None, (amount,) if amount else ())
                )
                yield line

    def _line(self, row: Row, name: str) -> Line:
        line = Line(self.sheet, row, self._account(name) if name or not self._owner else self._owner, names=(name,))
        if line.account == WORLD and self._names.is_spelled_out(name):  # Only the GM can say that a row is nobody's.
            line.account = UNKNOWN + name
        signed, spent = self._sum(row, self._of("amount")) or 0, self._sum(row, self._of("out")) or 0
        if spent < 0 and self._plain_outs:
            cause = "the other rows' spending has no minus; leave it out here too, or put a refund under In"
            raise BadCell(self._of("out")[0], cause)
        if signed and self._of("sign"):
            signed = self._with_its_sign(line, signed)
        line.amounts = tuple(filter(None, (signed, self._sum(row, self._of("in")), -abs(spent))))
        line.total = self._sum(row, self._of("balance"))
        if self._of("from") or self._of("to"):
            self._give_sides(line)
        for at in (at for role in MOVEMENTS for at in self._of(role)):
            if (cell := row.cell(at)).strip("-–—") and not tidy(cell):
                self.sheet.table.warnings.append(f"{line.place} has {quoted(cell)} for an amount, which counts as 0.")
        return line

    def _with_its_sign(self, line: Line, amount: int) -> int:
        word = self._word(line.row)
        direction = self._words.get(word)
        if amount < 0 and (direction == "in" or (direction and word in self._plain_words)):
            cause = f"it has a minus, and stands beside {quoted(word)}; give a minus to all spending or to none"
            raise BadCell(self._of("amount")[0], cause)
        if not is_plain(line.row, self._of("amount")):
            return amount
        line.unknown_word = None if direction else word_in(self.sheet, line.row)
        return -amount if direction == "out" else amount

    def _give_sides(self, line: Line) -> None:
        """A blank side is the world. If the sheet has only one of the two columns, the row's account is the other."""
        written = [self._text(line.row, role)[:MAX_NAME] for role in ("from", "to")]
        payer, payee = (
            (self._account(name) if name else WORLD) if self._of(role) else line.account
            for role, name in zip(("from", "to"), written, strict=True)
        )
        if not any(written) and (self._is_signed or (self._of("from") and self._of("to"))):
            return
        line.names += tuple(filter(None, written))
        if line.net < 0 and self._of("from") and payee != WORLD and not payee.startswith(UNKNOWN):
            at = self.sheet.having(*MOVEMENTS)[0]
            raise BadCell(at, "it has a minus, so it is unclear who pays; write the amount without one")
        if payee == WORLD or payer == THE_PARTY:
            line.account, line.other, line.amounts = payer, payee, (-abs(line.net),) if line.net else ()
        else:
            line.account, line.other, line.amounts = payee, payer, (abs(line.net),) if line.net else ()

    def above_the_headings(self, row: Row) -> list[Line]:
        """A number up there may be a total, or what somebody started with. It goes by the last name before it."""
        lines, account, memo = [], self._owner or UNKNOWN, ""
        for at, cell in enumerate(row.cells[: self.sheet.width]):
            if not is_number(cell, self._names.state.coins):
                account = (self._names.is_known(cell) and self._names.account(cell)) or account
                memo = text_of(cell)[:MAX_NAME].rstrip(": ") or memo
            elif (amount := self._amounts.or_none(row, at)) and abs(amount) <= MAX_AMOUNT:
                lines.append(Line(self.sheet, row, account, (amount,), names=("",), memo=memo))
        return lines
