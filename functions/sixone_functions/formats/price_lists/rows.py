"""Each row of a price list becomes an offer, or two if the shop both sells the thing and pays for it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from sixone_domain.books.coins import Coins
from sixone_events.waiting_commands import Listing
from sixone_functions.formats.price_lists.columns import MONEY, coin_of
from sixone_functions.formats.tables.amounts import AmountCells, tidy
from sixone_functions.formats.tables.questions import Question, layout_answer
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted

_ENDLESS = ("", "unlimited", "infinite", "∞", "any", "no limit")
_WHOLE = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[, '’][0-9]{3}){1,2})(?:[.,]00?)?")


class Listed(NamedTuple):
    sheet: Worksheet
    row: Row
    listing: Listing


class Rows:
    """This reads one sheet, whose columns have their roles."""

    def __init__(self, sheet: Worksheet, coins: Coins) -> None:
        self._sheet, self._coins = sheet, coins
        self._amounts = AmountCells(sheet.table, sheet.having(*MONEY))
        self._bare = {at: coin.symbol for at in sheet.having(*MONEY) if (coin := coin_of(sheet.heading(at), coins))}
        self.listed: list[Listed] = []
        self.warnings: list[str] = []
        faults: dict[int, str] = {}
        unpriced = []
        for row in sheet.rows:
            try:
                found = [Listed(sheet, row, listing) for listing in self._listings(row)]
            except ValueError as cause:
                faults[row.line] = str(cause).removesuffix(".")
                continue
            self.listed += found
            if not found:
                sheet.leave_out(row, "It has no price")
                unpriced.append(row)
        if unpriced:
            first = f"{quoted(next(filter(None, unpriced[0].cells)))} on {sheet.table.line(unpriced[0])}"
            self.warnings.append(f"Rows without a price are left out: {len(unpriced):,}, such as {first}.")
        self.questions = [*self._ask_about_faults(faults), *self._ask_about_a_total()]

    def _cell(self, row: Row, role: str) -> str:
        return next((" ".join(row.cell(at).split()) for at in self._sheet.having(role)), "")

    def _listings(self, row: Row) -> Iterator[Listing]:
        for role in MONEY:
            cells = {at: text for at in self._sheet.having(role) if (text := tidy(row.cell(at)))}
            if not cells:
                continue
            coin = tidy(self._cell(row, "coin"))
            price = sum(
                self._amounts.read(text, self._coins, coin or self._bare.get(at), self._warn)
                for at, text in cells.items()
            )
            if price <= 0:
                raise ValueError("A price must be more than nothing")
            if not (name := self._cell(row, "name")):
                raise ValueError("It has a price and no name")
            try:
                yield Listing(
                    name=name,
                    price=price,
                    pays=role == "pays" or None,
                    stock=self._count(row, "stock"),
                    per_day=self._count(row, "per_day"),
                    category=self._cell(row, "category") or None,
                )
            except ValidationError as error:
                fault = error.errors()[0]
                raise ValueError(f"Its {fault['loc'][0]} does not fit. {fault['msg']}") from None

    def _count(self, row: Row, role: str) -> int | None:
        text = tidy(self._cell(row, role))
        if text in _ENDLESS:
            return None
        if not (whole := _WHOLE.fullmatch(text)):
            raise ValueError(f"{quoted(self._cell(row, role))} is not a whole number, so it cannot say how many")
        return int(re.sub("[^0-9]", "", whole[1]))

    def _warn(self, text: str) -> None:
        """One doubt about the commas stands for them all."""
        self.warnings = self.warnings or [text]

    def _ask_about_faults(self, faults: dict[int, str]) -> Iterator[Question]:
        sheet = self._sheet
        if not faults:
            return
        line, others = min(faults), len(faults) - 1
        answers = [sheet.line_answer("Leave it out", "skip", line)]
        more = ""
        if others:
            more = f" {others:,} more {'row' if others == 1 else 'rows'} cannot be read either."
            every = {sheet.line_key(each): "skip" for each in faults}
            answers.append(layout_answer(f"Leave out all {len(faults):,}", lines=every))
        text = f"{sheet.place(line)}: {faults[line]}.{more} Mend the file, or leave it out."
        yield sheet.ask("row", text, list(faults), answers)

    def _ask_about_a_total(self) -> Iterator[Question]:
        """A last row that is the sum of the others is probably a total, in any language."""
        if len(self.listed) < 3:
            return
        sheet, (*above, last) = self._sheet, self.listed
        total = sum(each.listing.price for each in above if each.row != last.row)
        if last.listing.price == total and last.row.line not in sheet.kept:
            line = last.row.line
            text = f"{sheet.place(line)}: {quoted(last.listing.name)} costs as much as all above it. Is it a total?"
            answers = [
                sheet.line_answer("It is a total", "skip", line),
                sheet.line_answer("It is an offer", "keep", line),
            ]
            yield sheet.ask("sum", text, [line], answers)
