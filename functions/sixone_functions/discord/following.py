"""A message on Discord is drawn again when its game or its proposal changes elsewhere."""

import logging
import time
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import DISCORD
from sixone_events.entry import Record
from sixone_events.waiting_events import ProposalClosed, Proposed
from sixone_functions.discord import cards, replies, rest
from sixone_functions.discord.notes import Note, keep, note_on
from sixone_functions.discord.onlooker import Onlooker
from sixone_functions.discord.replies import Json
from sixone_functions.discord.table import table_message
from sixone_functions.service.ledger import Ledger

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for a minute longer.


def changes_in(records: Iterable[Record]) -> dict[str, int]:
    """Return whatever a message could show, each with the last entry that changed it."""
    return {subject: record.seq for record in records for subject in (*record.games(), *_proposals_in(record))}


def _proposals_in(record: Record) -> list[str]:
    return [event.proposal.id for event in record.entry.events if isinstance(event, Proposed | ProposalClosed)]


def follow_entries(ledger: Ledger, campaign: str, first: int, last: int) -> None:
    follow(ledger, campaign, changes_in(ledger.history(ledger.current(campaign)).records(first, last)))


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
            shown, news = _drawn(onlooker, note)
        try:
            _send(note, shown, news, bot_token)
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


def _drawn(onlooker: Onlooker, note: Note) -> tuple[Json, Json | None]:
    """Return the message as it should be, and any news to post after it."""
    try:
        if not note.subject.startswith("p"):
            return table_message(onlooker, note.subject), None
        proposal = cards.find(onlooker, note.subject)
    except Refusal:
        return replies.message("This is no longer open.", embeds=[]), None
    answered = proposal.answered or 0
    is_news = answered > note.seq and not _was_told(onlooker, proposal.id, answered)
    return cards.card(onlooker, proposal), cards.news(onlooker, proposal) if is_news else None


def _was_told(onlooker: Onlooker, proposal: str, seq: int) -> bool:
    """An answer by a button on Discord has posted its own news."""
    (record,) = onlooker.call.history.records(seq, seq)
    entry = record.entry
    return entry.subject == proposal and entry.by is not None and entry.by.key == DISCORD


def _is_fresh(note: Note) -> bool:
    return time.time() - note.since < TOKEN_SECONDS


def _send(note: Note, shown: Json, news: Json | None, bot_token: str | None) -> None:
    if _is_fresh(note):
        edit_at, post_at, bot_token = f"{note.webhook}/messages/{note.known_as}", note.webhook, None
    elif note.channel and note.message:
        post_at = f"/channels/{note.channel}/messages"
        edit_at = f"{post_at}/{note.message}"
    else:
        return
    rest.send("PATCH", edit_at, shown, bot_token=bot_token)
    if news:
        rest.send("POST", post_at, news, bot_token=bot_token)
