"""The rare events of a whole campaign, and the running figures that a recap of all of it needs."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from pydantic import Field

from sixone_domain.core.past import Milestone
from sixone_domain.reports.index import Earlier, Index, cancelled_in
from sixone_events.campaign_events import NightClosed, Undone
from sixone_events.game_events import RolledOver
from sixone_events.money_events import Donated
from sixone_events.values import Frozen

_RARE = RolledOver, Donated, NightClosed


class Annals(Frozen):
    rare: dict[str, list[Milestone]] = Field(default={})  # These stand, by their event's class, oldest first.
    times: list[str] = Field(default=[])  # The first and the last thing happened then.
    undos: int = 0
    openings: dict[str, int] = Field(default={})  # So much of each purse was on its sheet already.

    def of(self, kind: type) -> list[Milestone]:
        return self.rare.get(kind.__name__, [])

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        cancelled, openings = cancelled_in(indexes), Counter(self.openings)
        older = sorted(seq for seq in cancelled if seq < indexes[0].first)
        new = [each for index in indexes for each in index.milestones if each.seq not in cancelled]
        rare = {}
        for kind in _RARE:
            kept = [each for each in self.of(kind) if each.seq not in cancelled] if older else self.of(kind)
            rare[kind.__name__] = kept + [each for each in new if isinstance(each.event, kind)]
        for seq in older:
            for movement in earlier.index_at(seq).movements:
                if movement.cause == "opening" and movement.seq == seq:
                    openings.subtract(movement.changes)
        for movement in (each for index in indexes for each in index.movements):
            if movement.cause == "opening" and movement.seq not in cancelled:
                openings.update(movement.changes)
        return self.model_construct(
            rare=rare,
            times=span_of(self.times + [time for index in indexes for time in times_in(index)]),
            undos=self.undos + sum(map(undos_in, indexes)),
            openings=dict(openings),
        )


def times_in(index: Index, after: int = 0) -> list[str]:
    """Closing a night is no part of it."""
    milestones = (each for each in index.milestones if not isinstance(each.event, NightClosed))
    return [each.time for each in milestones if each.seq > after] + [m.time for m in index.movements if m.seq > after]


def span_of(times: list[str]) -> list[str]:
    return [min(times), max(times)] if times else []


def undos_in(index: Index, after: int = 0) -> int:
    return sum(isinstance(each.event, Undone) and each.seq > after for each in index.milestones)
