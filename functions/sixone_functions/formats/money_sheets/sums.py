"""A row that sums up other rows must not be booked. Arithmetic finds it, and only a label makes that certain."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sixone_domain.books.ids import name_key
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import WORLD
from sixone_functions.formats.money_sheets.lines import UNKNOWN, Line
from sixone_functions.formats.money_sheets.names import Names
from sixone_functions.formats.tables.layout import IGNORE

_LABEL = re.compile(
    r"\W*((grand|party|session|final|closing) )?((sub ?)?totals?|sum|balance|summe|gesamt|итого|合計)\W*", re.IGNORECASE
)
_HINT = re.compile(r"total|\b(sum|balance|forward|carried|[bc]/?f)\b", re.IGNORECASE)
_NEAR_A_LABEL = re.compile(
    r"(?!opening|starting)\W*(\w+ ){0,2}((sub)?totals?|balance|forward)( \w+){0,2}\W*", re.IGNORECASE
)
_EVERYONE = ""
_MOST_SHARES = 12


class Suspect(NamedTuple):
    lines: list[Line]  # of one row
    why: str
    adds_up: bool
    is_labelled: bool


@dataclass
class _Tally:
    rows: int = 0
    gains: int = 0
    spent: int = 0
    recent_rows: int = 0  # since the last sum, or the top of the tab
    recent: int = 0
    amounts: set[int] = field(default_factory=set)

    def add(self, amounts: tuple[int, ...]) -> None:
        self.rows, self.recent_rows, self.recent = self.rows + 1, self.recent_rows + 1, self.recent + sum(amounts)
        for amount in amounts:
            self.amounts.add(abs(amount))
            self.gains, self.spent = self.gains + max(amount, 0), self.spent - min(amount, 0)

    def sums(self, fewest_rows: int, *, of_every_kind: bool) -> set[int]:
        sums = {self.gains - self.spent} if self.rows >= fewest_rows else set()
        if sums and of_every_kind:
            sums |= {self.gains, self.spent, self.gains + self.spent}
        sums |= {self.recent} if self.recent_rows >= fewest_rows else set()
        return sums | {-figure for figure in sums} if of_every_kind else sums


class _Tallies:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._of: dict[str, _Tally] = defaultdict(_Tally)
        self._latest: dict[str, Line] = {}

    def add(self, row: list[Line]) -> None:
        self._of[_EVERYONE].add(tuple(amount for line in row for amount in line.amounts))
        for line in row:
            self._latest[line.account] = line
            self._of[line.account].add(line.amounts)
            if line.other != WORLD:
                self._of[line.other].add((-line.net,))
            for member in self._names.party if line.account == THE_PARTY else ():
                self._of[member].add((line.net // len(self._names.party),))

    def restart(self, row: list[Line] | None = None) -> None:
        named = [line.account for line in row or () if line.account != UNKNOWN]
        for holder in [_EVERYONE, *named] if named else list(self._of):
            self._of[holder].recent_rows = self._of[holder].recent = 0

    def rows_of(self, line: Line) -> int:
        return self._of[_EVERYONE if line.account.startswith(UNKNOWN) else line.account].rows

    def repeats_an_only_row(self, line: Line) -> bool:
        """The sum of one row is that row again, under other words. A row that is alike in all is a second payment."""
        only = self._latest.get(line.account)
        is_alone = only is not None and self._of[line.account].recent_rows == 1
        return bool(only and is_alone and only.net == line.net and only.row.cells != line.row.cells)

    def is_no_accident(self, row: list[Line]) -> bool:
        """Two gains and then their sum, or an amount that came up before, happen in any sheet."""
        tallies = [self._of[line.account if line.account in self._of else _EVERYONE] for line in row]
        is_rich = all(tally.rows > 2 or tally.spent for tally in tallies)
        return is_rich and any(line.net not in tally.amounts for line, tally in zip(row, tallies, strict=True))

    def add_up_to(self, row: list[Line], fewest_rows: int, *, of_every_kind: bool) -> bool:
        def fits(line: Line) -> bool:
            # In a block of totals, a name can stand in any column.
            named = (
                filter(None, map(self._names.account, filter(None, (line.date, line.memo)))) if of_every_kind else ()
            )
            holders = [holder for holder in (line.account, *named, _EVERYONE) if holder in self._of]
            return any(line.net in self._of[each].sums(fewest_rows, of_every_kind=of_every_kind) for each in holders)

        return all(map(fits, row))


def suspects(lines: list[Line], names: Names) -> Iterator[Suspect]:
    """Yield the rows that may be sums. The lines come in the file's order."""
    tallies = _Tallies(names)
    for number, (_, of_sheet) in enumerate(groupby(lines, lambda line: line.sheet.name)):
        rows = [list(row) for _, row in groupby(of_sheet, lambda line: line.row.line)]
        tallies.restart()
        yield from _Tab(rows, tallies, names, follows_another=number > 0).suspects()


class _Tab:
    def __init__(self, rows: list[list[Line]], tallies: _Tallies, names: Names, *, follows_another: bool) -> None:
        self.rows, self.tallies, self.names, self.follows_another = rows, tallies, names, follows_another
        self.sheet = sheet = rows[0][0].sheet
        self._block: int | None = None
        self._texts = [at for at, role in sheet.roles.items() if role != IGNORE]
        dates = [" ".join(row[0].row.cell(at) for at in sheet.having("date")).strip() for row in rows]
        numbered = [bool(re.search("[0-9]", date)) for date in dates]
        self.is_dated = numbered if 2 * sum(numbered) >= sum(map(bool, dates)) else [*map(bool, dates)]
        self.last_dated = max((at for at, is_dated in enumerate(self.is_dated) if is_dated), default=None)

    def _says(self, pattern: re.Pattern[str], row: list[Line], *, wholly: bool) -> bool:
        cells = row[0].row.cells
        return any(
            map(
                pattern.fullmatch if wholly else pattern.search,
                [cells[at][:60] for at in self._texts if at < len(cells)],
            )
        )

    def suspects(self) -> Iterator[Suspect]:
        on_top = dict(self._on_top())
        under_a_label, stands_apart, last_sum, seen = False, False, 0, set[str]()
        for at, whole in enumerate(self.rows):
            row, first = [line for line in whole if line.amounts], whole[0]
            is_labelled = self._says(_LABEL, whole, wholly=True)
            if self.is_dated[at] and not is_labelled:
                under_a_label = False
            if self._is_in_the_undated_end(at) and at:
                stands_apart = stands_apart or bool(last_sum) or first.row.line > self.rows[at - 1][0].row.line + 1
            if not row:
                under_a_label = under_a_label or (is_labelled and first.total is None)
                if is_labelled and seen:
                    yield Suspect(whole, "", adds_up=True, is_labelled=True)
                seen |= {line.account for line in whole if line.total is not None}
                continue
            suspect = on_top.get(at)
            if not (suspect or first.row.line in self.sheet.kept or first.row.line < self.sheet.header.line):
                opens_the_tab = self.follows_another and first.account not in seen
                suspect = self._judged(at, row, is_labelled or under_a_label, opens_the_tab=opens_the_tab)
                if not suspect and (stands_apart or self._is_a_share(at, row, last_sum)):
                    suspect = Suspect(row, "stands apart from the other rows", adds_up=False, is_labelled=False)
            if suspect:
                yield suspect._replace(lines=whole)
                self.tallies.restart(row)
            else:
                self.tallies.add(row)
                seen |= {line.account for line in row}
            last_sum = first.net if suspect else 0

    def _is_in_the_undated_end(self, at: int) -> bool:
        return self.last_dated is not None and at > self.last_dated

    def _is_in_a_closing_block(self, at: int) -> bool:
        """The last rows may give each account's total, even that of an account with a single row."""
        if self._block is None and 1 < len(self.rows) - at <= len(self.names.holders):
            rest, add_up = self.rows[at:], partial(self.tallies.add_up_to, of_every_kind=False)
            are_distinct = len({row[0].account for row in rest}) == len(rest)
            if are_distinct and all(add_up(row, 1) for row in rest) and any(map(self.tallies.is_no_accident, rest)):
                self._block = at
        return self._block is not None

    def _is_a_share(self, at: int, row: list[Line], total: int) -> bool:
        """Under a total, somebody may have worked out what each player gets."""
        shares = range(2, _MOST_SHARES + 1) if total and not self.is_dated[at] else ()
        return any(abs(row[0].net * count - total) < count for count in shares)

    def _judged(self, at: int, row: list[Line], is_labelled: bool, *, opens_the_tab: bool) -> Suspect | None:
        """The more a row differs from its neighbours, the less arithmetic it takes to suspect it."""
        first = row[0]
        if first.total is not None and first.total == 2 * first.net and not is_labelled:
            return None  # The running total has gone up by it, so the sheet itself counts it.
        lacks_a_date = self.last_dated is not None and not self.is_dated[at]
        is_nameless = first.account.startswith(UNKNOWN) and any(
            line[0].account != first.account for line in self.rows[:9]
        )
        is_hinted = self._says(_HINT, row, wholly=False)
        if is_labelled or lacks_a_date or is_hinted:
            adds_up = self.tallies.add_up_to(row, 1, of_every_kind=True)
        elif is_nameless or (self.last_dated is None and at == len(self.rows) - 1):
            adds_up = self.tallies.add_up_to(row, 2, of_every_kind=first.net > 0)
        elif self.last_dated is None or opens_the_tab:
            adds_up = self.tallies.add_up_to(row, 2, of_every_kind=False)
        else:
            adds_up = self.tallies.add_up_to(row, 2, of_every_kind=False) and self.tallies.is_no_accident(row)
        adds_up = self._is_in_a_closing_block(at) or adds_up
        adds_up = adds_up or (self.last_dated is None and all(map(self.tallies.repeats_an_only_row, row)))
        if adds_up:
            return Suspect(row, "equals a sum of the rows above", adds_up=True, is_labelled=is_labelled)
        is_an_opening = not self.tallies.rows_of(first) and any("balance" in name_key(cell) for cell in first.row.cells)
        if is_hinted and first.total is None and self.tallies.rows_of(first):
            is_labelled = is_labelled or self._says(_NEAR_A_LABEL, row, wholly=True)
        if is_labelled and not is_an_opening:
            return Suspect(row, "is labelled as a total, but the rows do not add up to it", False, is_labelled=False)
        return None

    def _on_top(self) -> Iterator[tuple[int, Suspect]]:
        """Totals can also stand above the headings, or above the first row."""
        header = self.sheet.header.line
        above = sum(row[0].row.line < header for row in self.rows)
        start = self.is_dated.index(True, above) if any(self.is_dated[above:]) else above + 1
        below = _Tallies(self.names)
        for at, row in enumerate(self.rows[start:], start):
            if not (self._is_in_the_undated_end(at) or self._says(_LABEL, row, wholly=True)):
                below.add(row)
        totals = {line.total for row in self.rows for line in row}
        for at, row in enumerate(self.rows[:start]):
            if row[0].row.line in self.sheet.kept or not row[0].amounts:
                continue
            adds_up = below.add_up_to(row, 2, of_every_kind=at < above)
            if at < above:
                is_sure = (adds_up and self._says(_HINT, row, wholly=False)) or all(line.net in totals for line in row)
                yield at, Suspect(row, "has a number above the headings", adds_up or is_sure, is_sure)
            elif adds_up and (any(self.is_dated) or self._says(_HINT, row, wholly=False)):
                yield at, Suspect(row, "equals a sum of the rows below", True, self._says(_LABEL, row, wholly=True))
