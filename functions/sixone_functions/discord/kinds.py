"""Each kind of field has one way to suggest values, and one way to read what was typed."""

from collections.abc import Callable
from typing import NamedTuple

from sixone_domain.books.ids import matches
from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.disputes import all_disputes
from sixone_functions.actions.fields import FormField
from sixone_functions.api.routes import games, statements
from sixone_functions.discord import naming
from sixone_functions.discord.replies import MAX_CHOICES
from sixone_functions.discord.slash import Suggest, among, several, starting_so
from sixone_functions.discord.visit import Visit

_SWITCH = {"yes": True, "no": False}


class Kind(NamedTuple):
    read: Callable[[Visit, str], object]
    suggest: Suggest | None = None


def kind_of(field: FormField) -> Kind | None:
    """Return None for a field that cannot be typed in one option."""
    if field.many and field.kind == "other":
        return SIDE
    one = _kind_of_one(field)
    if not (one and field.many):
        return one
    read, suggest = one
    return Kind(lambda visit, text: _each(visit, read, text), suggest and several(suggest))


def _kind_of_one(field: FormField) -> Kind | None:
    match field.kind:
        case "number":
            return Kind(lambda visit, text: whole_number(field.label, text))
        case "switch":
            return _choice(field.label, _SWITCH)
        case "choice":
            return _choice(field.label, {word: word for word in field.choices})
    return KINDS.get(field.kind)


def _each(visit: Visit, read: Callable[[Visit, str], object], text: str) -> list[object]:
    """An option cannot be left blank, so a dash stands for nobody."""
    return [] if text == "-" else [read(visit, part) for part in naming.listed(text)]


def whole_number(label: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refusal("malformed", f"{label} must be a whole number.") from None


def _choice(label: str, values: dict[str, str] | dict[str, bool]) -> Kind:
    words = {word: word.replace("_", " ") for word in values}

    def read(visit: Visit, text: str) -> object:
        if len(found := matches(text, words, or_start=False)) != 1:
            raise Refusal("malformed", f"{label} must be {' or '.join(words.values())}.")
        return values[found[0]]

    return Kind(read, lambda visit, typed: starting_so(typed, words))


def _account(accounts_of: Callable[[Visit], list[str]]) -> Kind:
    return Kind(lambda visit, text: visit.one_of(text, accounts_of(visit)), among(accounts_of))


def numbered(letter: str, latest: Callable[[Visit], dict[str, str]]) -> Kind:
    """Its id is a letter and a number, and the letter can be left out."""

    def read(visit: Visit, text: str) -> str:
        found = [id_ for id_, label in latest(visit).items() if label == text]  # A suggestion can come back so.
        return found[0] if found else letter + text if text.isdecimal() else text.lower()

    return Kind(read, lambda visit, typed: starting_so(typed, latest(visit)))


def _games(visit: Visit) -> dict[str, str]:
    return {game.id: game.text for game in visit.send(games.list_games, {"limit": MAX_CHOICES}).games}


def _entries(visit: Visit) -> dict[str, str]:
    found = visit.send(statements.list_transactions, {"limit": 4 * MAX_CHOICES}).transactions
    return {str(each.seq): f"Entry {each.seq}: {each.text}" for each in found}


def disputes(visit: Visit) -> dict[str, str]:
    """The open ones come first, and then the latest."""
    found, name = reversed(list(all_disputes(visit.call.history))), visit.narrator.name
    return {
        each.id: f"Dispute {each.id} ({each.status}): {name(each.accuser)} against {name(each.accused)}"
        for each in sorted(found, key=lambda each: each.status != "open")
    }


SIDE = Kind(naming.side, several(among(naming.payees)))
KINDS: dict[str, Kind] = {
    "account": _account(naming.accounts),
    "player": _account(naming.characters),
    "fund": _account(naming.funds),
    "game": numbered("g", _games),
    "dispute": numbered("d", disputes),
    "entry": numbered("", _entries),
    "amount": Kind(lambda visit, text: visit.state.coins.parse(text)),
    "text": Kind(lambda visit, text: text),
    "note": Kind(lambda visit, text: text),
}
