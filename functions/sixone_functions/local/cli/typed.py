"""From what people type to what the API takes."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Game

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_NUMBER = r"[+-]?[0-9]{1,15}"


def pairs(assignments: Iterable[str], form: str = "NAME=VALUE") -> list[tuple[str, str]]:
    found = []
    for assignment in assignments:
        name, _, value = assignment.rpartition("=")
        if not name.strip():
            raise Refusal("malformed", f"Write {assignment!r} as {form}.")
        found.append((name.strip(), value.strip()))
    return found


def settings(assignments: Iterable[str] | None) -> Any:
    """Read fields such as `wis-mod=+2` and `sacrifice=off`. The API checks their names and ranges."""
    fields = {
        field_name(name): int(value) if re.fullmatch(_NUMBER, value) else _SWITCHES.get(value.lower(), value.lower())
        for name, value in pairs(assignments or [])
    }
    return fields or None


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def field_name(name: str) -> str:
    return re.sub("[- ]", "_", name.lower())


def number(text: str) -> int:
    if not re.fullmatch(_NUMBER, text):
        raise Refusal("malformed", f"{text!r} is not a whole number.")
    return int(text)


def faces(text: str) -> list[int]:
    return [number(face) for face in text.replace(",", " ").split()]


def dice(game: Game, player: str, text: str) -> Any:
    """The faces come in the order that the player's seat lists its dice."""
    if not (thrown := faces(text)):
        return None
    shapes = next((seat["throws"] for seat in game["seats"] if seat["player"] == player), [])
    if not any(die["field"] for die in shapes):
        return {"faces": thrown}
    if len(thrown) != len(shapes):
        raise Refusal("malformed", f"Give one face for each die: {' and then '.join(die['name'] for die in shapes)}.")
    return {field: face for die, face in zip(shapes, thrown, strict=True) if (field := die["field"])}


def some(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def listed_id(text: str) -> str:
    """Return the id of a key or a dispute, as it was typed, for a path."""
    if not re.fullmatch("[a-z0-9]+", id_ := text.strip().lower()):
        raise Refusal("not_found", "That is not an id. Use one from the list, such as k2 or d1.")
    return id_
