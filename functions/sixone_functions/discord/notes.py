"""A note says which message shows a game or a proposal. It is kept beside the views, and may be lost as they may."""

from contextlib import suppress

from pydantic import ValidationError

from sixone_events.values import Frozen
from sixone_functions.stores.protocol import Store, StoreFailed

ORIGINAL = "@original"
_VIEW = "discord"


class Note(Frozen):
    subject: str
    seq: int  # The message shows the books as of this entry.
    webhook: str  # This path holds an interaction's token, which can edit the message for a quarter of an hour.
    since: float
    known_as: str  # The token knows the message by this.
    channel: str | None  # With these two, the bot's own token can edit it for good.
    message: str | None


def has_notes(store: Store, campaign: str) -> bool:
    return next(store.views(campaign, _VIEW), None) is not None


def note_on(store: Store, campaign: str, subject: str) -> Note | None:
    with suppress(ValidationError):
        for _, data in store.views(campaign, _VIEW, _block_of(subject), _block_of(subject)):
            return Note.model_validate_json(data)
    return None


def keep(store: Store, campaign: str, note: Note | None) -> None:
    """Without its note, a message still has its buttons, so no reply fails for this."""
    with suppress(StoreFailed):
        if note:
            store.put_view(campaign, _VIEW, _block_of(note.subject), note.model_dump_json().encode())


def _block_of(subject: str) -> int:
    """Games and proposals take turns: g1, p1, g2 and so on."""
    return 2 * int(subject[1:]) + (1 if subject.startswith("p") else 0)
