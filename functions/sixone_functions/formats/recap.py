"""A night's recap is written as one chat message."""

from datetime import UTC, tzinfo

from sixone_domain.fairness.answers import QUESTIONS
from sixone_domain.reports.leaderboard import games_words
from sixone_domain.reports.recap import Night
from sixone_domain.reports.sealed_games import SealedGame
from sixone_functions.formats.chat import MAX_MESSAGE, length
from sixone_functions.formats.days import day_of
from sixone_functions.formats.markdown import inert

_MAX_HIGHLIGHT = 200
_ROOM_FOR_A_SECTION = 50  # It holds the heading, and the count of lines that did not fit.
_TO_CHECK = (
    f"**{QUESTIONS['log']} {QUESTIONS['money']}** Not checked yet, since a recap is only the host's word. "
    "Paste it into Check the ledger, under Books, Audit."
)


def recap_text(campaign_name: str, night: Night, zone: tzinfo | None = UTC) -> str:
    """Where not everything fits, coin goes in first, then debts, sealed games and highlights."""
    title = inert(", ".join(filter(None, (campaign_name, night.name))))
    days = " to ".join(dict.fromkeys(day_of(time, zone) for time in (night.since, night.until) if time))
    undos = f" {night.undos:,} {'entry was' if night.undos == 1 else 'entries were'} undone." if night.undos else ""
    head = f"**Recap: {title}**\n{days + ': ' if days else ''}{games_words(night.games)} played.{undos}"
    foot = f"{_TO_CHECK}\n**{QUESTIONS['dice']}** {night.dice.text}\n\nReceipt: `{night.receipt}`"
    sections = [
        ("Coin", [change.text for change in (*night.changes, *night.funds)], 0),
        ("Debts", [debt.text for debt in night.debts], night.debts_left_out),
        ("Still sealed", [_sealed_line(game) for game in night.sealed_games], 0),
        ("Highlights", [_clipped(highlight.text) for highlight in night.highlights], 0),
    ]
    room = MAX_MESSAGE - length(head + foot) - _ROOM_FOR_A_SECTION * len(sections)
    parts = [head]
    for heading, texts, left_out in sections:
        lines = []
        for text in texts:
            line = f"- {inert(text)}"
            if length(line) >= room:
                break
            lines.append(line)
            room -= length(line) + 1
        if more := left_out + len(texts) - len(lines):
            lines.append(f"- {more:,} more in the books")
        if lines:
            parts.append("\n".join([f"**{heading}**", *lines]))
    return "\n\n".join([*parts, foot])


def _sealed_line(game: SealedGame) -> str:
    return _clipped(". ".join([game.text, *(request.text for request in game.requests)]))


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_HIGHLIGHT else text[: _MAX_HIGHLIGHT - 1] + "…"
