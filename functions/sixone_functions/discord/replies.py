"""These are the shapes of an answer. Users' text stays text in them, and they keep within Discord's limits."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any, NamedTuple

from pydantic import Field

from sixone_events.values import DISCORD_ID_PATTERN, Frozen
from sixone_functions.formats.chat import MAX_MESSAGE, length
from sixone_functions.formats.markdown import inert
from sixone_functions.formats.spacing import one_line

PONG, MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, SUGGESTIONS, FORM = 1, 4, 5, 6, 7, 8, 9
PRIVATE = 64
BLUE, GREY, GREEN, RED = 1, 2, 3, 4
MAX_CHOICES = 25
_MAX_LINE = 600
_ROW = 5
_ROOM_FOR_A_COUNT = 40

Json = dict[str, Any]


class InteractionAnswer(Frozen):
    type: int = Field(description="One of Discord's types of callback.")
    data: Json | None = Field(default=None, exclude_if=lambda data: data is None)


class Reply(NamedTuple):
    answer: InteractionAnswer
    aside: Json | None = None  # This message follows the answer.
    shows: tuple[str, int] | None = None  # Its public message shows this game or proposal, as of this entry.


def clipped(text: str, most: int, *, markdown: bool = True) -> str:
    """Return one line of plain text. It is cut in the middle, since a namesake's id and a sum stand at the end."""
    show, keep, shown = inert if markdown else one_line, min(len(text), most) // 2, text
    while length(show(shown)) > most:
        keep = keep * 9 // 10
        shown = f"{text[:keep]}…{text[len(text) - keep :]}"
    return show(shown)


def fitted(lines: Sequence[str]) -> str:
    """Join as many of these plain lines as fit, and count the rest."""
    return _joined([clipped(line, _MAX_LINE) for line in lines[:MAX_MESSAGE]], len(lines))


def dated(lines: Sequence[tuple[str, str]]) -> Reply:
    """Each plain line follows its time, which Discord shows as a day where the reader is."""
    shown = [f"<t:{datetime.fromisoformat(time).timestamp():.0f}:d> {clipped(line, _MAX_LINE)}" for time, line in lines]
    return posted(message(_joined(shown, len(lines)), flags=PRIVATE))


def _joined(shown: list[str], total: int) -> str:
    fit = sum(used <= MAX_MESSAGE - _ROOM_FOR_A_COUNT for used in accumulate(length(line) + 1 for line in shown))
    return "\n".join([*shown[:fit], f"…and {total - fit:,} more in the books"] if fit < total else shown)


def message(markdown: str, buttons: Sequence[Json] = (), **more: Any) -> Json:
    rows = [{"type": 1, "components": buttons[at : at + _ROW]} for at in range(0, len(buttons), _ROW)]
    return {"content": markdown, "components": rows, "allowed_mentions": {"parse": []}, **more}


def private_message(*lines: str) -> Json:
    return message(fitted(lines), flags=PRIVATE)


def mentioning(member: str, lines: Sequence[str]) -> Json:
    """Only this one member is notified. An outside id can be any text, and one that is no member's is left out."""
    if not re.fullmatch(DISCORD_ID_PATTERN, member):
        return message(fitted(lines))
    text = _joined([f"<@{member}>", *(clipped(line, _MAX_LINE) for line in lines[:MAX_MESSAGE])], len(lines) + 1)
    return message(text.replace("\n", " ", 1), allowed_mentions={"parse": [], "users": [member]})


def posted(shown: Json) -> Reply:
    return Reply(InteractionAnswer(type=MESSAGE, data=shown))


def public(*lines: str) -> Reply:
    return posted(message(fitted(lines)))


def private(*lines: str) -> Reply:
    return posted(private_message(*lines))


def updated(shown: Json, aside: Json | None = None) -> Reply:
    return Reply(InteractionAnswer(type=UPDATE, data=shown), aside)


def suggested(names: Mapping[str, str]) -> Reply:
    choices = [{"name": _label(name, 100), "value": id_} for id_, name in list(names.items())[:MAX_CHOICES]]
    return Reply(InteractionAnswer(type=SUGGESTIONS, data={"choices": choices}))


def button(label: str, style: int, *target: str) -> Json:
    return {"type": 2, "style": style, "label": _label(label, 80), "custom_id": " ".join(target)}


def form(target: str, title: str, fields: Sequence[Json]) -> Reply:
    shown = {"custom_id": target, "title": _label(title, 45), "components": fields}
    return Reply(InteractionAnswer(type=FORM, data=shown))


def text_field(name: str, label: str, value: str = "", *, required: bool = False, most: int = 1000) -> Json:
    box = {"type": 4, "custom_id": name, "style": 2 if most > 1000 else 1, "required": required, "max_length": most}
    return _field(label, box | ({"value": value[:most]} if value else {}))


def choice_field(name: str, label: str, names: Mapping[str, str], *, many: bool = False) -> Json:
    """A list that is too long for a menu gives way to typed names."""
    if len(names) > MAX_CHOICES:
        typed = text_field(name, label, required=True, most=4000 if many else 1000)
        return typed | {"description": "Type names or ids, one to a line." if many else "Type a name or an id."}
    options = [{"label": _label(shown, 100), "value": id_} for id_, shown in names.items()]
    return _field(label, {"type": 3, "custom_id": name, "options": options, "max_values": len(names) if many else 1})


def _field(label: str, component: Json) -> Json:
    return {"type": 18, "label": _label(label, 45), "component": component}


def _label(text: str, most: int) -> str:
    """Discord reads no Markdown in a label, and takes none that is empty."""
    return clipped(text, most, markdown=False) or "?"
