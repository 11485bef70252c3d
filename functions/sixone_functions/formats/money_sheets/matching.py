"""A sheet's rows are matched with those that the books have. Rows are counted, so two that are alike stay two."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sixone_domain.books.ids import name_key
from sixone_events.history_commands import ImportHistory, PastRow
from sixone_functions.formats.money_sheets import dates


@dataclass(eq=False)
class Candidate:
    """This is one amount of one line. An amount of 0 adds nothing, but can take an imported row back."""

    line: int
    row: PastRow
    is_known: bool = False
    resembles: PastRow | None = None


class _Likeness(NamedTuple):
    key: Callable[[PastRow], Hashable]
    across_styles: bool = False  # 1/2/2025 may be 2025-02-01, but it is not 2/1/2025 in the same style.


def standing_rows(imports: Iterable[ImportHistory]) -> list[PastRow]:
    """Return the rows that these entries brought in, and that no correction has taken back."""
    rows: dict[tuple[object, ...], list[PastRow]] = defaultdict(list)
    for row in (row for command in imports for row in command.rows):
        if row.replaces and (alike := rows[_exactly(row.replaces)]):
            alike.pop()
        if row.amount:
            rows[_exactly(row)].append(PastRow(account=row.account, amount=row.amount, memo=row.memo, date=row.date))
    return [row for alike in rows.values() for row in alike]


def match(candidates: list[Candidate], imported: list[PastRow]) -> list[PastRow]:
    """Mark the candidates that are known, or look like an edit of an imported row. Return the rows that are left."""
    for likeness in _SAME:
        pairs, imported = _pair(candidates, imported, likeness)
        for candidate, _ in pairs:
            candidate.is_known = True
    # Last month's sheet has the same upkeep on other days, and a friend's own sheet has the same share of a hoard.
    seen_before = any(candidate.is_known for candidate in candidates)
    is_shared = len({candidate.row.account for candidate in candidates}) > 1
    for likeness in _EDITED + [_REDATED] * seen_before + [_REASSIGNED] * (seen_before and is_shared):
        pairs, imported = _pair(candidates, imported, likeness)
        for candidate, row in pairs:
            candidate.resembles = row
    return imported


def _pair(
    candidates: list[Candidate], imported: list[PastRow], likeness: _Likeness
) -> tuple[list[tuple[Candidate, PastRow]], list[PastRow]]:
    waiting: dict[Hashable, dict[str, deque[PastRow]]] = defaultdict(lambda: defaultdict(deque))
    for row in imported:
        waiting[likeness.key(row)][dates.style(row.date) if likeness.across_styles else ""].append(row)
    pairs = []
    unmatched = [each for each in candidates if not (each.is_known or each.resembles)] if imported else []
    for candidate in sorted(unmatched, key=lambda each: not each.row.amount):
        own = dates.style(candidate.row.date) if likeness.across_styles else None
        styles = waiting.get(likeness.key(candidate.row), {})
        if (style := next((style for style in styles if style != own), None)) is not None:
            pairs.append((candidate, styles[style].popleft()))
            if not styles[style]:
                del styles[style]
    return pairs, [row for styles in waiting.values() for rows in styles.values() for row in rows]


def _exactly(row: PastRow) -> tuple[object, ...]:
    return row.account, row.amount, row.memo, row.date


_SAME = [
    _Likeness(lambda row: (row.account, row.amount, name_key(row.memo), dates.spelling(row.date))),
    _Likeness(lambda row: (row.account, row.amount, name_key(row.memo), dates.figures(row.date)), across_styles=True),
]
_EDITED = [
    _Likeness(lambda row: (row.account, name_key(row.memo), dates.figures(row.date))),
    _Likeness(lambda row: (row.account, row.amount, dates.figures(row.date))),
    _Likeness(lambda row: (row.account, row.amount, name_key(row.memo)), across_styles=True),
]
_REDATED = _Likeness(lambda row: (row.account, row.amount, name_key(row.memo)))
_REASSIGNED = _Likeness(lambda row: (row.amount, name_key(row.memo), dates.figures(row.date)))
