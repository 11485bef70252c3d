"""An export is a run of small pieces of text. A part is as many of them as fit in one answer."""

import json
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sixone_domain.core.state import Campaign
from sixone_functions.stores.protocol import Store

PART_BYTES = 2_000_000  # They are counted as a JSON string. One more piece still stays far below Lambda's 6 MB.


class Place(NamedTuple):
    """This is where a part starts."""

    seq: int = 1
    skip: int = 0  # This many of that entry's pieces are in earlier parts.
    carry: int = 0  # This is whatever else the format needs to go on from here.


class Piece(NamedTuple):
    seq: int
    text: str
    carry: int = 0


# A writer yields the pieces of each entry, from the place's to the last in the books.
Writer = Callable[[Store, Campaign, Place], Iterator[Piece]]


def part_of(pieces: Iterator[Piece], start: Place, seconds: float) -> tuple[str, Place | None]:
    """Return the text of the part at `start`, and where the next one starts."""
    texts: list[str] = []
    size, seq, index, give_up = 0, start.seq, -1, 0.0
    for piece in pieces:
        seq, index = piece.seq, index + 1 if piece.seq == seq else 0
        if (seq, index) < (start.seq, start.skip):
            continue
        if not texts:  # The clock starts here, or else a slow start would leave time for one piece in each part.
            give_up = time.monotonic() + seconds
        elif size >= PART_BYTES or time.monotonic() > give_up:
            return "".join(texts), Place(seq, index, piece.carry)
        texts.append(piece.text)
        size += len(json.dumps(piece.text))
    return "".join(texts), None
