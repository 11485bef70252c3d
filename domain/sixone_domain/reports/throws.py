"""An index counts every roll, undone or not, so that a report can say how many are still sealed."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sixone_events.entry import Record
from sixone_events.game_events import SealedEvent
from sixone_events.values import DiceSource


class Throws(NamedTuple):
    seq: int
    game: str
    source: DiceSource
    rolls: int


def throws_in(records: Iterable[Record]) -> list[Throws]:
    counts = Counter(
        (record.seq, event.game, event.source)
        for record in records
        for event in record.entry.events
        if isinstance(event, SealedEvent)
    )
    return [Throws(*which, rolls) for which, rolls in counts.items()]
