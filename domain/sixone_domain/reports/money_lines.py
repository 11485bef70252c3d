"""A line is one posting, with what a statement or a search needs of its entry."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from sixone_domain.reports.narrator import Narrator
from sixone_events.all_commands import done_by
from sixone_events.campaign_events import EntryReversed, Undone
from sixone_events.entry import MoneyEvent, Record, sender_of
from sixone_events.money_events import Noted, Posting
from sixone_events.values import IF_SET, Frozen, Sender


class MoneyLine(Frozen):
    seq: int
    time: str
    action: str
    by: Sender | None
    reverses: EntryReversed | None
    undoes: int | None
    posting: Annotated[MoneyEvent, Field(discriminator="type")]
    about: Annotated[list[str], IF_SET] = Field(default=[])  # This is of its entry's secret part.

    @property
    def memo(self) -> str:
        return self.reverses.reason if self.reverses else self.posting.memo if isinstance(self.posting, Noted) else ""

    def words(self, narrator: Narrator) -> str:
        told = narrator.tell(self.posting)
        if self.undoes:
            return f"{told} (undo of entry {self.undoes})"
        return f"{told} (entry {self.reverses.seq}{f': {self.memo}' if self.memo else ''})" if self.reverses else told


def money_lines(record: Record) -> list[MoneyLine]:
    entry, first = record.entry, record.entry.events[0]
    postings = [event for event in entry.events if isinstance(event, Posting) and (event.amount or event.debt)]
    by, reverses = sender_of(record) if postings else None, first if isinstance(first, EntryReversed) else None
    undoes = first.seq if isinstance(first, Undone) else None
    return [
        MoneyLine(
            seq=entry.seq,
            time=entry.time,
            action=done_by(entry),
            by=by,
            reverses=reverses,
            undoes=undoes,
            posting=posting,
            about=record.about or [],
        )
        for posting in postings
    ]


class BlockOfMoney(Frozen):
    """This is the stored view of a run of entries that statements and searches read, in place of the log."""

    hash: str
    lines: list[MoneyLine]
    public: Annotated["BlockOfMoney | None", IF_SET] = None  # This is the same from the public lines, if they differ.


def money_of(records: Sequence[Record]) -> BlockOfMoney:
    return BlockOfMoney(hash=records[-1].hash, lines=[line for record in records for line in money_lines(record)])
