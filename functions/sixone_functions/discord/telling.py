"""The channel is told of an entry only what a reader with no rights gets, whoever made it."""

from sixone_events.campaign_events import KeptSecret
from sixone_functions.api.routes import log
from sixone_functions.api.written import Written
from sixone_functions.discord import replies
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit


def public_lines(visit: Visit, seq: int) -> list[str]:
    """A channel is not told that something happened of which it may know nothing."""
    (entry,) = visit.onlooker.read(log.read_log, {"after": seq - 1, "limit": 1}).entries
    return [] if isinstance(entry.events[0], KeptSecret) else entry.narration


def told(visit: Visit, written: Written, *first: str) -> Reply:
    """A public answer lets the channel see what was typed, so one with anything hidden in it goes as two messages."""
    lines = public_lines(visit, written.seq)
    if lines == written.narration and not written.sealed:
        return replies.public(*first, *lines)
    aside = replies.message(replies.fitted([*first, *lines])) if any(lines) else None
    return Reply(replies.private(*first, *(written.confided or written.narration)).answer, aside)
