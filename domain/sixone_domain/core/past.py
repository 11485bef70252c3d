"""What corrections, disputes and history read, beyond the current books."""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import Protocol

from sixone_domain.core.evolve import secret_after
from sixone_events.campaign_events import GameUnsealed, RollUnsealed, Undone
from sixone_events.entry import Event, GameSecret, Record
from sixone_events.values import Frozen


class Milestone(Frozen):
    """This is an event that the lists of games, rollovers, donations, disputes and debts are made from."""

    seq: int
    time: str
    event: Event


class Past(Protocol):
    """This is the log up to one entry."""

    def backwards(self, seq: int) -> Iterator[Record]:
        """Yield entry `seq`, then each one before it."""

    def milestones(self) -> Iterator[Milestone]:
        """Yield the milestones that no undo has cancelled, newest first."""

    def oldest_first(self, kind: type) -> Sequence[Milestone]:
        """Return the rollovers, the donations or the closed nights among the milestones."""

    def about_debts(self, pairs: Collection[tuple[str, str]]) -> Iterator[Milestone]:
        """Yield milestones that include all changes to these debts, newest first. `pairs` may shrink meanwhile."""

    def quarrels(self) -> Iterator[Milestone]:
        """Yield the accusations, rulings and voids among the milestones, newest first."""

    def cancelled(self, since: int) -> Container[int]:
        """Return the undos from entry `since` on, and the entries that they cancelled. It may hold earlier ones too."""

    def public(self) -> "Past":
        """Return the same log as its public lines have it."""

    def game_records(self, game_id: str) -> list[Record]:
        """Return every entry that concerns the game, cancelled ones included, oldest first."""


def standing(records: Sequence[Record]) -> list[Record]:
    """Return a game's entries without the undos and what they cancelled."""
    gone: set[int] = set()
    for record in records:
        for event in record.entry.events:
            if isinstance(event, Undone):
                gone |= {event.seq, record.seq}
    return [record for record in records if record.seq not in gone]


def published_seed(game_id: str, records: Sequence[Record]) -> str | None:
    """One death can end several games, so a game's entries can hold another game's seed."""
    events = (event for record in records for event in record.entry.events)
    return next((event.seed for event in events if isinstance(event, GameUnsealed) and event.game == game_id), None)


def unsealed_rolls(game_id: str, records: Sequence[Record]) -> set[int]:
    """Return the numbers of a game's rolls whose seals are public."""
    if published_seed(game_id, records):
        return {roll.number for record in records for roll, _ in record.sealed()}
    return {e.roll for record in records for e in record.entry.events if isinstance(e, RollUnsealed)}


def recall_secret(game_id: str, records: Sequence[Record]) -> GameSecret:
    """Return the seed and any loaded dice of a game, after these of its entries."""
    secret = (records[0].private.secrets or {}).get(game_id) or GameSecret(seed=None)
    for record in standing(records):
        secret = secret_after(secret, game_id, record)
    return secret
