"""A sheet's rows are matched with those that the books have. Rows are counted, so two that are alike stay two."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sixone_domain.books.ids import name_key
from sixone_events.economy_commands import THE_PARTY
from sixone_events.history_commands import ImportHistory, PastRow
from sixone_events.layouts import DateOrder
from sixone_functions.formats.money_sheets import dates
from sixone_functions.formats.money_sheets.lines import Line
from sixone_functions.formats.tables.memory import fingerprint


@dataclass(eq=False)
class Imported:
    row: PastRow
    entry: int  # The rows of one entry came from one file.

    @property
    def fingerprint(self) -> str:
        return fingerprint(_exactly(self.row))


@dataclass(eq=False)
class Candidate:
    """This is one amount of one line. An amount of 0 adds nothing, but can take an imported row back."""

    line: Line
    row: PastRow
    is_opening: bool = False
    is_wanted: bool = True  # A difference in the running total is booked only on the GM's word.
    known_as: Imported | None = None
    resembles: Imported | None = None


class _Facts(NamedTuple):
    who: tuple[str, str | None]
    amount: int
    memo: str
    date: str
    day: str | None

    @property
    def when(self) -> str:
        return self.day or self.date


# Each gives a row's key. Rows without one are not compared in that way.
_Likeness = Callable[[_Facts], Hashable | None]
_SAME: list[_Likeness] = [
    lambda row: (row.who, row.amount, row.memo, row.day) if row.day else None,
    lambda row: (row.who, row.amount, row.memo, row.date),
]
_EDITED: list[_Likeness] = [
    lambda row: (row.who, row.memo, row.when),
    lambda row: (row.who, row.amount, row.when),
]


def standing_rows(imports: Sequence[ImportHistory]) -> list[Imported]:
    """Return the rows that these entries brought in, and that no correction has taken back."""
    rows: dict[tuple[object, ...], list[Imported]] = defaultdict(list)
    for entry, command in enumerate(imports):
        for row in command.rows:
            if row.replaces and (alike := rows[_exactly(row.replaces)]):
                alike.pop()
            if row.amount:
                past = PastRow.model_construct(**{field: getattr(row, field) for field in PastRow.model_fields})
                rows[_exactly(row)].append(Imported(past, entry))
    return [row for alike in rows.values() for row in alike]


def match(candidates: list[Candidate], imported: list[Imported], order: DateOrder | None) -> list[Imported]:
    """Mark the candidates that are known, or look like an edit of an imported row. Return the rows that are left."""
    if not imported:
        return []
    facts: dict[Candidate | Imported, _Facts] = {each: _facts(each.row, order) for each in candidates}
    facts |= {each: _facts(each.row, order) for each in imported}
    left = dict.fromkeys(imported)

    def pairs(free: Iterable[Candidate], likeness: _Likeness) -> Iterable[tuple[Candidate, Imported]]:
        waiting: dict[Hashable, deque[Imported]] = defaultdict(deque)
        for row in left:
            waiting[likeness(facts[row])].append(row)
        for candidate in sorted(free, key=lambda each: not each.row.amount):
            if (key := likeness(facts[candidate])) and waiting.get(key):
                del left[row := waiting[key].popleft()]
                yield candidate, row

    for likeness in _SAME:
        for candidate, row in pairs([each for each in candidates if not each.known_as], likeness):
            candidate.known_as = row
    # A row is the same row after its blank date has come to mean "as above".
    carried = [each for each in candidates if not (each.known_as or each.line.has_its_own_date)]
    facts |= {each: facts[each]._replace(date="") for each in carried}
    for candidate, row in pairs(carried, _SAME[-1]):
        candidate.known_as = row
    for likeness in _edits(candidates, imported):
        free = [each for each in candidates if each.is_wanted and not (each.known_as or each.resembles)]
        for candidate, row in pairs(free, likeness):
            candidate.resembles = row
    return list(left)


def _edits(candidates: list[Candidate], imported: list[Imported]) -> list[_Likeness]:
    """Last month's sheet has the same upkeep on other days, and a friend's own sheet has the same share of a hoard."""
    edits = list(_EDITED)
    if not any(candidate.known_as for candidate in candidates):
        # Then only a sheet whose dates were all written anew, in a way that cannot be compared, is the same sheet.
        styles = {dates.style(each.row.date) for each in imported}
        is_new_style = not any(dates.style(each.row.date) in styles for each in candidates)
        all_have_days = all(each.row.day for each in candidates) and all(each.row.day for each in imported)
        if is_new_style and not all_have_days:
            edits.append(lambda row: (row.who, row.amount, row.memo))
        return [*edits, lambda row: (row.who, row.when) if row.when and row.amount else None]
    edits.append(lambda row: (row.who, row.amount, row.memo))
    if len({candidate.row.account for candidate in candidates}) > 1:
        edits.append(lambda row: (row.amount, row.memo, row.when))
    return [*edits, lambda row: (row.who, row.when) if row.when and row.amount else None]


def _facts(row: PastRow, order: DateOrder | None) -> _Facts:
    """A row for the party is the same row after somebody has joined."""
    who = THE_PARTY if row.among else row.account, row.other
    return _Facts(
        who, row.amount, name_key(row.memo), dates.spelling(row.date), row.day or dates.day_in(row.date, order)
    )


def _exactly(row: PastRow) -> tuple[object, ...]:
    return row.account, row.other, row.amount, row.memo, row.date, *row.among
