"""From what people type to what the API takes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Game

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_DAYS_IN = {"day": 1, "week": 7, "tenday": 10}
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


def percent(text: str) -> int:
    return number(text.removesuffix("%").strip())


def days(text: str) -> int:
    """Read `7`, `7 days`, `a week` or `2 tendays`. Each world has months of its own length."""
    found = re.fullmatch(rf"(?:([0-9]{{1,9}})|a|one)? ?(?:({'|'.join(_DAYS_IN)})s?)?", " ".join(text.lower().split()))
    if not (found and any(found.groups())):
        raise Refusal("malformed", f"{text!r} is not a number of days. Write it as 30, 30 days, a week or 2 tendays.")
    return int(found[1] or 1) * _DAYS_IN[found[2] or "day"]


def named(text: str, names: Mapping[str, str]) -> list[str]:
    """Return the ids that the text could mean. `rope` fits everything called Rope, whatever its id."""
    return [id_ for id_, name in names.items() if name_key(name) == name_key(text)] or matches(text, names)


def request_id(text: str) -> str:
    if not (found := re.fullmatch("p?([0-9]+)", text.strip().lower())):
        raise Refusal("not_found", f"{text!r} is not a request's id. `sixone inbox` lists them, such as p2.")
    return f"p{found[1]}"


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
