"""The rolls that somebody else sent for a key's characters. They are read from the seals, so nobody can clear them."""

from collections.abc import Container, Iterator

from pydantic import Field

from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import seal_view, seals_in
from sixone_events.entry import Record
from sixone_events.values import Frozen, Sender


class StandIn(Frozen):
    seq: int
    game: str
    roll: int
    player: str
    seal: str = Field(description="The roll's hash, which no other roll has, even after a backup is restored.")
    cheat: bool = Field(description="Whether it was a cheat in that player's name.")
    by: Sender
    sender: str = Field(description="`by` in ordinary words.")


def stand_ins(narrator: Narrator, record: Record, key: str, players: Container[str]) -> Iterator[StandIn]:
    """It makes no difference whether the roll was undone, or whether its character counted as an NPC at the time."""
    for seal in seals_in(record):
        if seal.player in players:
            view = seal_view(narrator, seal)
            if view.contents.sender != key:
                yield StandIn(
                    **seal.model_dump(include={"seq", "game", "roll", "player"}),
                    seal=seal.event.seal,
                    cheat=view.contents.attempt.cheat is not None,
                    by=view.by,
                    sender=view.sender,
                )
