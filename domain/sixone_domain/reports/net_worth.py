"""Net worth over a whole campaign, in few enough points for a chart."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import accumulate, groupby
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.reports.index import Earlier, Index, cancelled_in
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.tallies import Movement
from sixone_events.values import IF_SET, Frozen

MAX_POINTS = 500


class Point(Frozen):
    seq: int
    time: str
    day: Annotated[str | None, IF_SET] = Field(default=None, description="Only of rows from a money sheet.")


class Series(Frozen):
    player: str
    name: str
    npc: bool
    values: list[int] = Field(description="Net worth after each of `points`. It is 0 before the player joined.")
    display: str = Field(description="Their net worth now.")


class Stretch(NamedTuple):
    """A run of entries changed net worths by this much. It goes by the last of them."""

    seq: int
    time: str
    entries: int
    changes: dict[str, int]


class SheetHistory(Frozen):
    """Rows from money sheets go by their own days, and by months once there would be too many days."""

    by_month: bool = False
    days: dict[str, Stretch] = Field(default={})
    explained: dict[str, int] = Field(default={})

    def extended(self, movements: Iterable[tuple[int, Movement]]) -> Self:
        """Each movement comes with 1, or with -1 if it is undone."""
        days, explained, by_month = dict(self.days), self.explained, self.by_month
        for sign, movement in movements:
            changes = {account: sign * change for account, change in movement.changes.items()}
            if movement.explained:
                explained = {account: change for account, change in _added([explained, changes]).items() if change}
            else:
                _add_to(days, Stretch(movement.seq, movement.day, sign, changes), by_month=by_month)
            if len(days) > MAX_POINTS and not by_month:
                single_days, days, by_month = days, {}, True
                for stretch in single_days.values():
                    _add_to(days, stretch, by_month=True)
        return type(self)(by_month=by_month, days=days, explained=explained)


def _add_to(days: dict[str, Stretch], step: Stretch, *, by_month: bool) -> None:
    key = step.time[:7] if by_month else step.time
    days[key] = _joined(*sorted([step, days[key]], key=lambda stretch: stretch.time)) if key in days else step
    if not days[key].entries:
        del days[key]


class WorthHistory(Frozen):
    """These stretches add up to every net worth. They double in length whenever there would be too many."""

    stride: int = 1
    stretches: list[Stretch] = Field(default=[])
    sheets: Annotated[SheetHistory | None, IF_SET] = None

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        """Undone entries are left out, so that a mistyped amount leaves no spike."""
        stretches, stride, cancelled = list(self.stretches), self.stride, cancelled_in(indexes)
        dated = []
        for seq in sorted(seq for seq in cancelled if seq < indexes[0].first):
            _take_out(stretches, seq, index := earlier.index_at(seq))
            dated += [(-1, each) for each in index.movements if _is_dated(each) and each.seq == seq]
        movements = (movement for index in indexes for movement in index.movements)
        dated += [(1, each) for each in movements if _is_dated(each) and each.seq not in cancelled]
        for step in (step for index in indexes for step in _steps(index) if step.seq not in cancelled):
            if len(stretches) > 1 and stretches[-1].entries < stride:  # The first entry stays a point of its own.
                stretches[-1] = _joined(stretches[-1], step)
            else:
                stretches.append(step)
            if len(stretches) > MAX_POINTS:
                first, *rest = stretches
                stretches, stride = [first, *(_joined(*rest[at : at + 2]) for at in range(0, len(rest), 2))], stride * 2
        sheets = (self.sheets or SheetHistory()).extended(dated) if dated else self.sheets
        return type(self)(stride=stride, stretches=stretches, sheets=sheets)

    def in_order(self) -> list[Stretch]:
        """The days of money sheets stand among the entries."""
        if not (self.sheets and self.sheets.days):
            return self.stretches
        dated = [_joined(self.sheets.days[day]) for day in sorted(self.sheets.days)]
        entered = [_joined(stretch) for stretch in self.stretches]
        for account in _added([self.sheets.explained, *(stretch.changes for stretch in dated)]):
            rows = [stretch.changes for stretch in dated if account in stretch.changes] or [dated[0].changes]
            explained = self.sheets.explained.get(account, 0)
            # Then the purse that the ledger opened with was there before the sheet's first row.
            if explained or min(accumulate(changes.get(account, 0) for changes in rows)) < 0:
                opening = next((stretch.changes.pop(account) for stretch in entered if account in stretch.changes), 0)
                rows[0][account] = rows[0].get(account, 0) + opening + explained
        return list(merge(dated, entered, key=lambda stretch: stretch.time))


def _is_dated(movement: Movement) -> bool:
    return bool(movement.day) or movement.explained


def _steps(index: Index) -> Iterator[Stretch]:
    for (seq, time), movements in groupby(index.movements, lambda movement: (movement.seq, movement.time)):
        if changes := [
            movement.changes for movement in movements if any(movement.changes.values()) and not _is_dated(movement)
        ]:
            yield Stretch(seq, time, 1, _added(changes))


def _take_out(stretches: list[Stretch], seq: int, index: Index) -> None:
    for step in (step for step in _steps(index) if step.seq == seq):
        at = bisect_left(stretches, seq, key=lambda stretch: stretch.seq)
        opposite = Stretch(seq, step.time, -1, {account: -change for account, change in step.changes.items()})
        stretches[at] = _joined(opposite, stretches[at])
        if not stretches[at].entries:
            del stretches[at]


def _joined(*stretches: Stretch) -> Stretch:
    entries, changes = sum(each.entries for each in stretches), _added(each.changes for each in stretches)
    return Stretch(stretches[-1].seq, stretches[-1].time, entries, changes)


def _added(changes: Iterable[dict[str, int]]) -> dict[str, int]:
    total: dict[str, int] = {}
    for each in changes:
        for account, change in each.items():
            total[account] = total.get(account, 0) + change
    return total


def _point(stretch: Stretch) -> Point:
    if "T" in stretch.time:
        return Point(seq=stretch.seq, time=stretch.time)
    return Point(seq=stretch.seq, time=f"{stretch.time}T12:00:00Z", day=stretch.time)


def net_worth_series(
    state: Campaign, history: WorthHistory, players: Sequence[str], most: int
) -> tuple[list[Point], list[Series]]:
    """Sample the first and last entries that changed a net worth, and evenly spaced ones between, oldest first."""
    stretches = [stretch for stretch in history.in_order() if not state.players.keys().isdisjoint(stretch.changes)]
    count, now = min(most, len(stretches)), state.net_worths()
    places = [place * (len(stretches) - 1) // max(count - 1, 1) for place in range(count)]
    running = {player: list(accumulate(stretch.changes.get(player, 0) for stretch in stretches)) for player in players}
    coin = Narrator(state).coin
    return [_point(stretches[place]) for place in places], [
        Series(
            player=player,
            name=state.players[player].name,
            npc=state.players[player].npc,
            values=[running[player][place] for place in places],
            display=coin(now[player]),
        )
        for player in players
    ]
