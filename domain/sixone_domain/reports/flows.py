"""Coin comes into play from the world, and goes out to it or to a church. This adds that up, to show inflation."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from typing import Literal, Self

from pydantic import Field

from sixone_domain.books.ids import name_key
from sixone_domain.reports.index import Earlier, Index, cancelled_in
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.tallies import Flow
from sixone_events.campaign_events import NightClosed
from sixone_events.values import Frozen, Sender

MAX_FLOW_ROWS = 1_000  # Anyone can make up a category, so those past this many count together.
OTHER = "Others"

By = Literal["month", "night", "category", "sender"]
Sums = dict[str, tuple[int, int]]  # So much came in, and so much went out.


class FlowDisplay(Frozen):
    into: str = Field(serialization_alias="in")
    out: str
    net: str
    in_play: str | None


class FlowRow(Frozen):
    key: str = Field(
        description="A month such as 2026-03, a night's number, a category or a key's id. It may be empty."
    )
    name: str
    into: int = Field(serialization_alias="in")
    out: int
    net: int
    in_play: int | None = Field(description="All the coin in purses, funds and pools when that month or night ended.")
    display: FlowDisplay
    text: str


class Flows(Frozen):
    """An undone entry is left out, and a reversal is taken off the figures of what it reverses."""

    closings: list[tuple[int, str]] = Field(default=[])  # These entries closed the nights, which have these names.
    times: Sums = Field(default={})
    nights: Sums = Field(default={})
    categories: Sums = Field(default={})
    senders: Sums = Field(default={})

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        cancelled, first = cancelled_in(indexes), indexes[0].first
        total = type(self)(**{name: value.copy() for name, value in self})

        def flows_of(seq: int) -> list[Flow]:
            index = earlier.index_at(seq) if seq < first else next(each for each in indexes if each.last >= seq)
            return [flow for flow in index.flows if flow.seq == seq]

        def add(flow: Flow, sign: int) -> None:
            original = next(iter(flows_of(flow.reverses)), flow) if flow.reverses else flow
            total._add(original, sign * flow.into, sign * flow.out)

        for seq in sorted((seq for seq in cancelled if seq < first), reverse=True):
            for flow in flows_of(seq):
                add(flow, -1)
            total._reopen(seq)
        for milestone in (each for index in indexes for each in index.milestones if each.seq not in cancelled):
            if isinstance(milestone.event, NightClosed):
                total.closings.append((milestone.seq, milestone.event.name))
        for flow in (flow for index in indexes for flow in index.flows if flow.seq not in cancelled):
            add(flow, 1)
        return total

    def _add(self, under: Flow, into: int, out: int) -> None:
        night = bisect_left(self.closings, under.seq, key=lambda closing: closing[0]) + 1
        _count(self.times, under.time, into, out)
        _count(self.nights, str(night), into, out)
        for sums, key in (self.categories, under.category), (self.senders, under.sender):
            _count(sums, key if key in sums or len(sums) < MAX_FLOW_ROWS else OTHER, into, out)

    def _reopen(self, seq: int) -> None:
        """Only the latest night can be reopened, and it takes in whatever still stands of the next."""
        if self.closings and self.closings[-1][0] == seq:
            self.closings.pop()
            night = len(self.closings) + 1
            _count(self.nights, str(night), *self.nights.pop(str(night + 1), (0, 0)))


def flow_rows(narrator: Narrator, flows: Flows, by: By, zone: tzinfo) -> list[FlowRow]:
    """Months and nights come in order, and the rest with the largest first."""
    sums: Sums = {}
    names: dict[str, str] = {}
    for key, name, (into, out) in _labelled(narrator, flows, by, zone):
        _count(sums, key, into, out)
        names.setdefault(key, name)
    over_time, in_play, rows = by in ("month", "night"), 0, []
    for key in sums if over_time else sorted(sums, key=lambda key: (-sum(sums[key]), key)):
        (into, out), coin = sums[key], narrator.coin
        in_play += into - out
        shown = FlowDisplay(
            into=coin(into),
            out=coin(out),
            net=narrator.signed(into - out),
            in_play=coin(in_play) if over_time else None,
        )
        left = f", which leaves {shown.in_play} in play" if over_time else ""
        text = f"{names[key]}: {shown.into} came in and {shown.out} went out{left}"
        figures = {"into": into, "out": out, "net": into - out}
        rows.append(
            FlowRow(
                key=key, name=names[key], **figures, in_play=in_play if over_time else None, display=shown, text=text
            )
        )
    return rows


def _labelled(narrator: Narrator, flows: Flows, by: By, zone: tzinfo) -> Iterator[tuple[str, str, tuple[int, int]]]:
    if by == "month":
        for time, sums in sorted(flows.times.items()):
            month = datetime.fromisoformat(time).astimezone(zone)
            yield month.date().isoformat()[:7], f"{month:%B} {month.year}", sums
    elif by == "night":
        for night in sorted(map(int, flows.nights)):
            name = flows.closings[night - 1][1] if night <= len(flows.closings) else "not closed yet"
            yield str(night), f"Night {night}" + (f" ({name})" if name else ""), flows.nights[str(night)]
    elif by == "category":
        spellings: dict[str, str] = {}
        for category, sums in sorted(flows.categories.items()):
            spelling = spellings.setdefault(name_key(category), category)
            yield spelling, spelling or "No category", sums
    else:
        for sender, sums in flows.senders.items():
            key, _, label = sender.partition(":")
            yield sender, narrator.sent_by(Sender(key=key, label=label) if key else None) or "Games", sums


def _count(sums: Sums, key: str, into: int, out: int) -> None:
    had_in, had_out = sums.get(key, (0, 0))
    sums[key] = had_in + into, had_out + out
    if sums[key] == (0, 0):
        del sums[key]
