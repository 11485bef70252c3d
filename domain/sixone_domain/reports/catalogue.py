"""A catalogue says where in a long log to look, so that a read need not go through every index."""

from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field

from sixone_domain.core.past import Milestone
from sixone_domain.reports.index import Earlier, Index, cancelled_in
from sixone_events.campaign_events import DisputeClosed, DisputeOpened
from sixone_events.game_events import GameVoided
from sixone_events.values import Frozen

HASH_DIGITS = 16


class Catalogue(Frozen):
    hashes: str = ""  # Each block's last hash starts with these digits, in turn.
    places: dict[str, list[int]] = Field(default={})  # A topic is in the runs of blocks from and to each pair of these.
    cancelled: frozenset[int] = frozenset()
    quarrels: list[Milestone] = Field(default=[])  # They stand, and the oldest comes first.

    def blocks_about(self, topic: str | None) -> Iterator[tuple[int, str]]:
        """Yield each block with the start of its hash, newest first. Every block is about the topic None."""
        runs = [1, len(self.hashes) // HASH_DIGITS] if topic is None else self.places.get(topic, [])
        for first, last in zip(runs[-2::-2], runs[::-2], strict=True):
            for block in range(last, first - 1, -1):
                yield block, self.hash_of(block)

    def hash_of(self, block: int) -> str:
        return self.hashes[(block - 1) * HASH_DIGITS : block * HASH_DIGITS]

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        places, cancelled = dict(self.places), self.cancelled | cancelled_in(indexes)
        for block, index in enumerate(indexes, len(self.hashes) // HASH_DIGITS + 1):
            for topic in topics_of(index):
                runs = places.get(topic, [])
                places[topic] = [*runs[:-1], block] if runs[-1:] == [block - 1] else [*runs, block, block]
        quarrels = [
            *self.quarrels,
            *(milestone for index in indexes for milestone in index.milestones if is_quarrel(milestone)),
        ]
        return type(self)(
            hashes=self.hashes + "".join(index.hash[:HASH_DIGITS] for index in indexes),
            places=places,
            cancelled=cancelled,
            quarrels=[milestone for milestone in quarrels if milestone.seq not in cancelled],
        )


def topics_of(index: Index) -> list[str]:
    return [*map(game_topic, index.games), *index.accounts, *index.topics]


def game_topic(game_id: str) -> str:
    """An account is its own topic, and no account starts like this."""
    return f"game:{game_id}"


def is_quarrel(milestone: Milestone) -> bool:
    return isinstance(milestone.event, DisputeOpened | DisputeClosed | GameVoided)
