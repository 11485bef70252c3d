"""A slash command has options, which suggest what can be typed in them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sixone_domain.books.ids import matches
from sixone_events.values import MAX_NAME
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit

AN_AMOUNT = "Such as 150, 1,500 cr or 3gp 5sp"
_MAX_VALUE = 100

Suggest = Callable[[Visit, str], dict[str, str]]


class Option(NamedTuple):
    name: str
    about: str
    suggest: Suggest | None = None
    required: bool = False
    most: int = MAX_NAME


class Slash(NamedTuple):
    about: str
    answer: Callable[[Visit], Reply]
    options: tuple[Option, ...] = ()
    require: Callable[[Visit], None] = Visit.require_known


def among(accounts_of: Callable[[Visit], Iterable[str]]) -> Suggest:
    def suggest(visit: Visit, typed: str) -> dict[str, str]:
        return visit.choices(starting_so(typed, visit.names(accounts_of(visit))))

    return suggest


def starting_so(typed: str, names: dict[str, str]) -> dict[str, str]:
    """Whoever types `Ana` may be on the way to `Anatole`, so a whole name does not hide the longer ones."""
    found = [*matches(typed, names), *(id_ for id_, name in names.items() if matches(typed, {id_: name}))]
    return {id_: names[id_] for id_ in found} if typed else names


def several(suggest: Suggest) -> Suggest:
    """Complete the last name of a list."""

    def suggest_last(visit: Visit, typed: str) -> dict[str, str]:
        before, comma, last = typed.rpartition(",")
        if not comma:
            return suggest(visit, typed)
        found = {f"{before}, {id_}": f"{before}, {name}" for id_, name in suggest(visit, last.strip()).items()}
        return suggest(visit, typed) | {value: label for value, label in found.items() if len(value) <= _MAX_VALUE}

    return suggest_last
