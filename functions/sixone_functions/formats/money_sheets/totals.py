"""A sheet's running total is a check on its rows, and on how they were read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sixone_domain.books.ids import name_key
from sixone_functions.formats.money_sheets.dates import run_backwards
from sixone_functions.formats.money_sheets.read import Line


class Mismatch(NamedTuple):
    line: Line
    expected: int
    is_first: bool  # A first total may only show an opening balance.


class Checked(NamedTuple):
    lines: list[Line]  # The oldest comes first.
    compared: int
    mismatches: list[Mismatch]
    is_shared: bool  # One total runs over all accounts.


def check_totals(lines: list[Line]) -> Checked:
    """The total may be each account's or the party's, and the newest row may come first. The best fit counts."""
    orders = [lines[::-1], lines] if run_backwards([line.date for line in lines]) else [lines, lines[::-1]]
    totals = [line for line in lines if line.total is not None]
    of_own_row = totals[1:] and all(abs(line.total or 0) == abs(sum(line.amounts)) for line in totals)
    fits = [
        Checked(order, len(totals), list(_mismatches(order, shared=shared)), shared)
        for order in orders
        for shared in (False, True)
    ]
    best = min(fits, key=lambda fit: sum(2 - mismatch.is_first for mismatch in fit.mismatches))
    return Checked(orders[0], 0, [], is_shared=False) if of_own_row and best.mismatches else best


def _mismatches(lines: Sequence[Line], *, shared: bool) -> Iterator[Mismatch]:
    """After a mismatch the sheet may go on from either figure, so that one slip is named once."""
    running: dict[str, list[int]] = {}
    compared: set[str] = set()
    for line in lines:
        holder = "" if shared else name_key(line.name)
        figures = running[holder] = [figure + sum(line.amounts) for figure in running.get(holder, [0])]
        if line.total is not None:
            if line.total not in figures:
                yield Mismatch(line, figures[0], holder not in compared)
            running[holder] = [line.total] if line.total in figures else [line.total, figures[0]]
            compared.add(holder)
