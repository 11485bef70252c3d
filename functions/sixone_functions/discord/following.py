"""A message on Discord is drawn again when its game or its proposal changes elsewhere."""

import logging
import time
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext

from sixone_domain.core.refusal import Refusal
from sixone_events.entry import Record
from sixone_functions.discord import replies, rest
from sixone_functions.discord.notes import Note, keep, note_on
from sixone_functions.discord.onlooker import Onlooker
from sixone_functions.discord.replies import Json
from sixone_functions.discord.table import table_message
from sixone_functions.service.ledger import Ledger

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for a minute longer.


def changes_in(records: Iterable[Record]) -> dict[str, int]:
    """Return whatever a message could show, each with the last entry that changed it."""
    return {subject: record.seq for record in records for subject in record.games()}


def follow(
    ledger: Ledger,
    campaign: str,
    changes: Mapping[str, int],
    bot_token: str | None = None,
    turn: AbstractContextManager[object] | None = None,
) -> dict[str, int]:
    """Return the changes that are worth another try. The ledger is used only during a `turn`, and Discord never is."""
    turn, left = turn or nullcontext(), {}
    for subject, seq in changes.items():
        with turn:
            note = note_on(ledger.store, campaign, subject)
            if not (note and note.seq < seq and (bot_token or _is_fresh(note))):
                continue
            onlooker = Onlooker(ledger, campaign)
            if not onlooker.state.discord_server:
                continue
            shown = _drawn(onlooker, subject)
        try:
            _edit(note, shown, bot_token)
        except rest.DiscordFailed as failure:
            if failure.status in (None, 429) or (failure.status or 0) >= 500:
                left[subject] = seq
            else:
                logging.getLogger(__name__).warning("A message on Discord could not be brought up to date. %s", failure)
            continue
        with turn:
            if note_on(ledger.store, campaign, subject) == note:
                keep(ledger.store, campaign, note.model_copy(update={"seq": onlooker.state.seq}))
    return left


def _drawn(onlooker: Onlooker, subject: str) -> Json:
    try:
        return table_message(onlooker, subject)
    except Refusal:
        return replies.message("This was taken back.", embeds=[])


def _is_fresh(note: Note) -> bool:
    return time.time() - note.since < TOKEN_SECONDS


def _edit(note: Note, shown: Json, bot_token: str | None) -> None:
    if _is_fresh(note):
        rest.send("PATCH", f"{note.webhook}/messages/{note.known_as}", shown)
    elif note.channel and note.message:
        rest.send("PATCH", f"/channels/{note.channel}/messages/{note.message}", shown, bot_token=bot_token)
