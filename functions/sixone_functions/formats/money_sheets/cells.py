"""The cells of a money sheet are read as amounts or as text."""

import re
from collections import Counter
from functools import lru_cache
from unicodedata import normalize

from sixone_domain.books.coins import Coins
from sixone_events.values import MAX_NAME
from sixone_functions.formats.money_sheets.headings import coins_in
from sixone_functions.formats.tables.amounts import AmountCells, coin_in, tidy
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet

_STARTS_AS_A_NUMBER = re.compile(r"[^\w#]{0,4}[0-9]")
_DATE_OR_TIME = re.compile(r"[0-9][/:-][0-9]|^[0-9]{1,2}\.[0-9]{1,2}\.")


def is_number(cell: str, coins: Coins) -> bool:
    """Tell whether it is meant as a number or an amount, whether or not it can be read."""
    if not _STARTS_AS_A_NUMBER.match(cell) or _DATE_OR_TIME.search(cell):
        return False
    words = re.findall(r"[^\W\d]+", cell)
    return words in ([], ["k"]) or (len(words) < 7 and coin_in(tidy(cell), coins) is not None)


def text_of(cell: str) -> str:
    text = normalize("NFC", " ".join(cell.split()))
    return text if text.strip("-–—") else ""


class Amounts:
    """A number alone counts the coin of its heading, or else that of its row."""

    def __init__(self, sheet: Worksheet, coins: Coins) -> None:
        self._sheet, self._coins = sheet, coins
        self.coins_named = coins_in([sheet.heading(at) for at in range(sheet.width)], coins)
        self.numbers = [at for at in range(sheet.width) if self._holds_numbers(at)]
        self._cells = AmountCells(sheet.table, self.numbers)
        self._read = lru_cache(maxsize=None)(self._uncached)

    def _holds_numbers(self, at: int) -> bool:
        filled = Counter(cell for row in self._sheet.rows if (cell := row.cell(at)).strip("-–—"))
        numbers = sum(count for cell, count in filled.items() if is_number(cell, self._coins))
        return bool(filled) and 3 * numbers >= filled.total()

    def _uncached(self, cell: str, coin: str | None) -> int | None:
        symbol = self._coins.named(coin) if coin else self._coins.usual
        if symbol and re.fullmatch("-?[0-9]{1,9}", cell):  # Most cells are so, and this takes a quarter off a preview.
            return int(cell) * self._coins.worth[symbol]
        text = tidy(cell)
        return self._cells.read(text, self._coins, coin, self._sheet.table.warnings.append) if text else None

    def at(self, row: Row, at: int, unit: str = "") -> int | None:
        """Return None for a blank, or raise ValueError with the cause."""
        return self._read(row.cell(at), self.coins_named[at] or unit[:MAX_NAME] or None)

    def or_none(self, row: Row, at: int, unit: str = "") -> int | None:
        try:
            return self.at(row, at, unit)
        except ValueError:
            return None
