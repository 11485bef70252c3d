"""The headings and the cells together settle which of a money sheet's columns are read, and as what."""

import re
from typing import NamedTuple

from sixone_domain.books.coins import Coins
from sixone_functions.formats.money_sheets.headings import COSTS, GAINS, MOVEMENTS, Meaning, Role, meanings_of
from sixone_functions.formats.tables.amounts import tidy
from sixone_functions.formats.tables.table import MAX_COLUMNS, Row, Table
from sixone_functions.formats.uploads import quoted, unreadable

# A column of these words gives the sign of amounts that have none.
SIGNS = dict.fromkeys((*GAINS, "credit", "loot", "reward", "sale", "sell", "sold"), 1) | dict.fromkeys(
    (*COSTS, "purchase", "buy", "bought", "payment"), -1
)


class Column(NamedTuple):
    position: int
    heading: str
    meaning: Meaning


class Columns:
    def __init__(self, table: Table, header: Row, rows: list[Row], coins: Coins) -> None:
        self._where, cells = f"{table.file}, line {header.line}", header.cells[:MAX_COLUMNS]
        self._filled = {at for row in rows for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell}
        self._all = [Column(at, cells[at], meaning) for at, meaning in enumerate(meanings_of(cells, coins)) if meaning]
        if len(self._of("party")) > 1:
            cause = "a sheet of payments from one account to another is not read; give each row one Character"
            raise unreadable(self._where, cause)
        self.date, self.account, self.unit = (self._best(role) for role in ("date", "account", "unit"))
        self.notes = self._of("note")
        self.totals = self._money("total", coins)
        self.movements = self._money("in", coins) + self._money("out", coins)
        roles, signed = {column.meaning.role for column in self.movements}, self._money("signed", coins)
        if len(roles) == 1 and signed:
            both = f"{quoted(self.movements[0].heading)} and {quoted(signed[0].heading)}"
            raise unreadable(self._where, f"both {both} could be the amount; start the other heading with #")
        self.movements = self.movements or signed
        if not self.movements:
            raise unreadable(self._where, f"no column has amounts in this campaign's coins ({', '.join(coins.worth)})")
        taken = {column.position for column in (self.date, self.account, self.unit) if column}
        taken |= {column.position for column in (*self.totals, *self.movements)}
        free = sorted(self._filled - taken)
        self.signs = None if roles else self._signs(header, rows, free)
        self.notes = [column for column in self.notes if column.position != self.signs]
        used = {self.signs, *(column.position for column in self.notes)}
        self.unused = [
            quoted(header.cell(at)) if header.cell(at) else f"column {at + 1}"
            for at in free
            if at not in used and not header.cell(at).startswith("#")
        ]

    def _of(self, role: Role) -> list[Column]:
        return [column for column in self._all if column.meaning.role == role]

    def _best(self, role: Role) -> Column | None:
        filled = (column for column in self._of(role) if column.position in self._filled)
        return min(filled, key=lambda column: column.meaning.rank, default=None)

    def _money(self, role: Role, coins: Coins) -> list[Column]:
        """Columns of different coins add up. Another currency's are left out, since none is ever converted."""
        found = [each for each in self._of(role) if not each.meaning.coin or each.meaning.coin.coins == coins]
        symbols = {column.meaning.coin and column.meaning.coin.symbol for column in found}
        if found[1:] and (None in symbols or len(symbols) < len(found)):
            both = " and ".join(quoted(column.heading) for column in found[:3])
            what = "amount" if role in MOVEMENTS else "running total"
            raise unreadable(self._where, f"{both} could each be the {what}; start the other heading with #")
        return found

    def _signs(self, header: Row, rows: list[Row], free: list[int]) -> int | None:
        """Return the column that tells income from spending, in a sheet whose amounts do not."""
        amounts = [(row, [tidy(row.cell(column.position)) for column in self.movements]) for row in rows]
        plain = [
            row
            for row, cells in amounts
            if re.search("[1-9]", "".join(cells)) and not any(cell.startswith(("-", "(", "+")) for cell in cells)
        ]
        minus = any(cell.startswith(("-", "(")) for _, cells in amounts for cell in cells)
        notes = {column.position for column in self.notes}
        for at in free:
            words = {row.cell(at).casefold() for row in rows} - {""}
            # Among signed amounts, a word such as Payment or Paid may well stand beside a gain.
            said = {row.cell(at).casefold() for row in plain} - {"payment", "paid"} if minus else words
            says_spent = any(SIGNS.get(word) == -1 for word in said)
            if says_spent and not header.cell(at).startswith("#") and (at not in notes or words <= SIGNS.keys()):
                return at
        return None
