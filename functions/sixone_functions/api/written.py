"""What every accepted write answers, and how an entry is told."""

from typing import Annotated, Any

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import SealView, seal_view, seals_in
from sixone_events.entry import Event, Record
from sixone_events.values import IF_SET, Frozen
from sixone_functions.service.composing import Booking

Secret = Annotated[
    str | None, Field(exclude_if=lambda key: key is None, description="Shown once. A replayed answer leaves it out.")
]


class Written(Frozen):
    seq: int
    hash: str
    events: list[Event]
    narration: list[str] = Field(description="Each event in plain words.")
    sealed: Annotated[bool, IF_SET] = Field(
        default=False, description="Its public line has only part of what happened."
    )
    confided: Annotated[list[str], IF_SET] = Field(
        default=[], description="What this key may know beyond the public line, such as the memo of its own payment."
    )


def written_fields(booking: Booking) -> dict[str, Any]:
    """Return the fields of `Written`."""
    record, events = booking.record, booking.record.entry.events
    narration = Narrator(booking.state).tell_all(events)
    secrets = {"sealed": bool(record.entry.secret), "confided": list(booking.confided)}
    return {"seq": record.seq, "hash": record.hash, "events": events, "narration": narration, **secrets}


def own_seals(narrator: Narrator, record: Record, caller: Caller) -> list[SealView]:
    """Return the seals of this entry's rolls that the caller may see."""
    return [seal_view(narrator, seal) for seal in seals_in(record) if caller.sees_seals_of(seal.player)]
