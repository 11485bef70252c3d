"""Disputes, and how they ended."""

from collections.abc import Iterable, Iterator
from typing import Literal

from sixone_domain.core.past import Milestone, Past
from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.index import milestones_in
from sixone_events.campaign_events import DisputeClosed, DisputeOpened
from sixone_events.entry import Record
from sixone_events.values import Frozen, Outcome


class Dispute(Frozen):
    id: str
    seq: int
    game: str
    accused: str
    accuser: str
    status: Literal["open"] | Outcome
    origin: Literal["catch", "accusation"]
    roll: int | None
    reason: str
    ruling: DisputeClosed | None


def all_disputes(past: Past) -> Iterator[Dispute]:
    """Yield the disputes, oldest first. A void settles a game's money, and none of the charges over it."""
    for found in reversed(list(_charges(past.quarrels()))):
        yield _dispute(*found)


def disputes_in(records: Iterable[Record]) -> list[Dispute]:
    return [_dispute(*found) for found in _charges(reversed(milestones_in(records)))]


def find_dispute(past: Past, dispute_id: str) -> Dispute:
    for seq, charge, ruling in _charges(past.quarrels()):
        if charge.dispute == dispute_id:
            return _dispute(seq, charge, ruling)
    raise Refusal("not_found", f"There is no dispute {dispute_id!r}. Use an id from the list of disputes.")


def _charges(newest_first: Iterable[Milestone]) -> Iterator[tuple[int, DisputeOpened, DisputeClosed | None]]:
    rulings: dict[str, DisputeClosed] = {}
    for milestone in newest_first:
        match event := milestone.event:
            case DisputeClosed():
                rulings[event.dispute] = event
            case DisputeOpened():
                yield milestone.seq, event, rulings.pop(event.dispute, None)


def _dispute(seq: int, charge: DisputeOpened, ruling: DisputeClosed | None) -> Dispute:
    status: Literal["open"] | Outcome = ruling.outcome if ruling else "open"
    return Dispute(
        id=charge.dispute, seq=seq, status=status, ruling=ruling, **charge.model_dump(exclude={"type", "dispute"})
    )
