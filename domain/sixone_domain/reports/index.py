"""The stored view of a run of entries: its milestones, its tallies, and which games and accounts it concerns."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from typing import Annotated, Protocol

from sixone_domain.core.past import Milestone
from sixone_domain.reports.paid_before import payment_topics
from sixone_domain.reports.tallies import Flow, Movement, Score, dice_in, flows_in, movements_in, scores_in
from sixone_domain.reports.throws import Throws, throws_in
from sixone_events.campaign_events import DisputeClosed, DisputeOpened, GameUnsealed, NightClosed, Undone
from sixone_events.entry import AnyEvent, Record
from sixone_events.game_events import GameEnded, GameOpened, GameVoided, RolledOver, SealedEvent
from sixone_events.money_events import Donated, Posting
from sixone_events.values import IF_SET, Die, Frozen

_MILESTONES = (
    GameOpened,
    GameEnded,
    GameVoided,
    GameUnsealed,
    RolledOver,
    Donated,
    DisputeOpened,
    DisputeClosed,
    Undone,
    NightClosed,
)


class Index(Frozen):
    first: int
    last: int
    prev: str  # the hash before the first entry
    hash: str  # the hash of the last
    milestones: list[Milestone]
    games: list[str]
    accounts: list[str]
    topics: list[str]  # These are the debts that changed, and the dates of payments that could be repeated.
    movements: list[Movement]
    flows: list[Flow]
    throws: list[Throws]
    scores: dict[str, list[Score]]
    dice: dict[str, dict[str, Die]]
    public: Annotated["Index | None", IF_SET] = None  # This is the same from the public lines, if they differ.


class Earlier(Protocol):
    """A running total looks back here when a new entry corrects an old one."""

    def indexes_about(self, games: Collection[str], last: int) -> list[Index]:
        """Return the indexes up to entry `last` that concern any of these games, newest first."""

    def index_at(self, seq: int) -> Index: ...


def index_of(records: Sequence[Record]) -> Index:
    accounts: set[str] = set()
    topics: set[str] = set()
    for record in records:
        topics.update(payment_topics(record.entry))
        for event in record.entry.events:
            if isinstance(event, Posting):
                accounts |= {event.source, event.target}
                if event.debt:
                    topics.add(debt_topic(event.source, event.target))
            elif isinstance(event, SealedEvent):
                accounts.add(event.player)
    return Index(
        first=records[0].seq,
        last=records[-1].seq,
        prev=records[0].entry.prev,
        hash=records[-1].hash,
        milestones=milestones_in(records),
        games=sorted({game for record in records for game in record.games()}),
        accounts=sorted(accounts),
        topics=sorted(topics),
        movements=movements_in(records),
        flows=flows_in(records),
        throws=throws_in(records),
        scores=scores_in(records),
        dice=dice_in(records),
    )


def debt_topic(one: str, other: str) -> str:
    return f"debt:{min(one, other)} {max(one, other)}"


def milestones_in(records: Iterable[Record]) -> list[Milestone]:
    return [
        Milestone(seq=record.seq, time=record.entry.time, event=event)
        for record in records
        for event in record.entry.events
        if _is_milestone(event)
    ]


def cancelled_in(indexes: Iterable[Index]) -> set[int]:
    """Return the undos, and the entries that they cancelled."""
    undos = (m for index in indexes for m in index.milestones)
    return {seq for m in undos if isinstance(m.event, Undone) for seq in (m.seq, m.event.seq)}


def standing_in(newest_first: Iterable[Index]) -> Iterator[tuple[Index, Container[int]]]:
    """Yield each index, with the entries in it to pass over: the undos, and those that they cancelled."""
    cancelled: set[int] = set()
    for index in newest_first:
        cancelled |= cancelled_in([index])
        yield index, cancelled


def standing_milestones(newest_first: Iterable[Index]) -> Iterator[Milestone]:
    for index, cancelled in standing_in(newest_first):
        yield from (milestone for milestone in reversed(index.milestones) if milestone.seq not in cancelled)


def _is_milestone(event: AnyEvent) -> bool:
    return isinstance(event, _MILESTONES) or (isinstance(event, Posting) and event.debt != 0)
