"""A note says which message shows a game or a proposal. It is kept beside the views, and may be lost as they may."""

from contextlib import suppress

from pydantic import ValidationError

from sixone_events.values import Frozen
from sixone_functions.stores.protocol import Store, StoreFailed

ORIGINAL = "@original"


class Note(Frozen):
    subject: str
    seq: int  # The message shows the books as of this entry.
    webhook: str  # This path holds an interaction's token, which can edit the message for a quarter of an hour.
    since: float
    known_as: str  # The token knows the message by this.
    channel: str | None  # With these two, the bot's own token can edit it for good.
    message: str | None


def note_on(store: Store, campaign: str, subject: str) -> Note | None:
    with suppress(ValidationError):
        for _, data in store.views(campaign, f"discord.{subject}"):
            return Note.model_validate_json(data)
    return None


def keep(store: Store, campaign: str, note: Note | None) -> None:
    """Without its note, a message still has its buttons, so no reply fails for this."""
    with suppress(StoreFailed):
        if note:
            store.put_view(campaign, f"discord.{note.subject}", 1, note.model_dump_json().encode())
