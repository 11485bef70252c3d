"""A sheet's running total is a check on its rows, and on how they were read. It also tells their order."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sixone_domain.books.money import split
from sixone_events.economy_commands import THE_PARTY
from sixone_events.layouts import DateOrder
from sixone_events.values import WORLD
from sixone_functions.formats.money_sheets.dates import run_backwards
from sixone_functions.formats.money_sheets.lines import Line

# A total belongs to each row's own account, to everybody together, or to one account that every row names.
_OWN, EVERYBODY = "=own", "=everybody"


class Difference(NamedTuple):
    line: Line
    holder: str
    amount: int  # The total has moved by this much more than the rows have.
    is_first: bool  # Then it is what the sheet starts from.
    is_new: bool  # It is not just the return from an earlier slip.


class Checked(NamedTuple):
    lines: list[Line]  # The oldest comes first.
    differences: list[Difference]
    ends: dict[str, int]  # By holder, where the total ends.
    is_reversed: bool


def check_totals(lines: list[Line], party: list[str], order: DateOrder | None) -> Checked:
    """The newest row may come first, and the total may be one account's or everybody's. The best fit counts."""
    tabs = [list(tab) for _, tab in groupby(lines, lambda line: line.sheet.name)]
    backwards = [run_backwards([line.day or line.date for line in tab], order) for tab in tabs]
    if all(any(line.day for line in tab) for tab in tabs):
        pairs = sorted(zip(tabs, backwards, strict=True), key=lambda pair: min(filter(None, (x.day for x in pair[0]))))
        tabs, backwards = [tab for tab, _ in pairs], [flag for _, flag in pairs]
    orders, scopes = [backwards], [_OWN]
    if any(line.amounts for line in lines) and any(line.total is not None for line in lines):
        orders.append([not flag for flag in backwards])
        everywhere = set.intersection(*({line.account, line.other} for line in lines if line.amounts)) - {WORLD}
        scopes += [EVERYBODY, *sorted(everywhere)]
    fits = []
    for flags in orders:
        ordered = [line for tab, flag in zip(tabs, flags, strict=True) for line in (_reversed(tab) if flag else tab)]
        for scope in scopes:
            ends: dict[str, int] = {}
            fits.append(Checked(ordered, list(_differences(ordered, scope, party, ends)), ends, any(flags)))
    return min(fits, key=lambda fit: sum(1 if each.is_first else 2 for each in fit.differences if each.is_new))


def _reversed(tab: list[Line]) -> list[Line]:
    rows = [list(row) for _, row in groupby(tab, lambda line: line.row.line)]
    return [line for row in reversed(rows) for line in row]


def _differences(lines: list[Line], scope: str, party: list[str], ends: dict[str, int]) -> Iterator[Difference]:
    """After a slip the sheet may go on from either figure, so that one slip is named once. A tab may start afresh."""
    running: Counter[str] = Counter()
    gaps: dict[str, list[int]] = {}
    for _, tab in groupby(lines, lambda line: line.sheet.name):
        before = running.copy()
        for line in tab:
            _book(line, party, running)
            if line.total is None:
                continue
            holder = line.account if scope == _OWN else scope
            gap, (last, *older) = line.total - running[holder], gaps.get(holder, [0])
            starts_afresh = gap == -before.pop(holder, 0) and holder in gaps and bool(line.amounts)
            if gap != last and not (starts_afresh and gap):
                yield Difference(line, holder, gap - last, is_first=holder not in gaps, is_new=gap not in older)
            gaps[holder] = [gap] if gap in (last, *older) else [gap, last]
    ends |= {holder: running[holder] + gap for holder, (gap, *_) in gaps.items()}


def _book(line: Line, party: list[str], running: Counter[str]) -> None:
    net = line.net
    running[line.account] += net
    running[line.other] -= net
    running[EVERYBODY] += net if line.other == WORLD else 0
    if line.account == THE_PARTY and party:
        running.update(dict(zip(party, split(net, len(party), 1), strict=True)))
