"""Each kind of field has one way to suggest values, and one way to read what was typed."""

from collections.abc import Callable
from typing import NamedTuple

from sixone_domain.books.ids import BY_ID, matches, name_key
from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.disputes import all_disputes
from sixone_events.economy_commands import GROUP
from sixone_functions.actions.fields import FormField
from sixone_functions.api.routes import games, offers, schedules, statements
from sixone_functions.api.routes.offers import OfferView
from sixone_functions.discord import naming
from sixone_functions.discord.replies import MAX_CHOICES
from sixone_functions.discord.slash import Suggest, among, several, starting_so
from sixone_functions.discord.visit import Visit

_STORED = "offer", "group", "schedule"
_AT = " · "
_PAGE = 1000
SWITCH = {"yes": True, "no": False}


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
            return choice(field.label, SWITCH)
        case "choice":
            return choice(field.label, {word: word for word in field.choices})
        case "text" if field.name in _STORED:
            return KINDS[field.name]
    return KINDS.get(field.kind)


def _each(visit: Visit, read: Callable[[Visit, str], object], text: str) -> list[object]:
    """An option cannot be left blank, so a dash stands for nobody."""
    return [] if text == "-" else [read(visit, part) for part in naming.listed(text)]


def whole_number(label: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refusal("malformed", f"{label} must be a whole number.") from None


def choice(label: str, values: dict[str, str] | dict[str, bool]) -> Kind:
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


def offers_called(visit: Visit, text: str, account: str | None = None) -> list[OfferView]:
    """An id or a whole name comes before the names that only hold these words."""
    chosen = visit.state.offers.get(text.removeprefix(BY_ID))
    query = {"q": chosen.name if chosen else text.rpartition(_AT)[0] or text, "account": account, "limit": _PAGE}
    found = visit.send(offers.list_offers, query).offers
    labelled = [each for each in found if text in (BY_ID + each.id, _label(each))]
    named = [each for each in found if name_key(each.name) == name_key(text)]
    return labelled or named or [each for each in found if each.id == text] or found


def _label(offer: OfferView) -> str:
    return f"{offer.name}{_AT}{offer.display.account} {'pays' if offer.pays else 'asks'} {offer.display.price}"


def _suggest_offers(visit: Visit, typed: str) -> dict[str, str]:
    found = visit.send(offers.list_offers, {"q": typed, "limit": MAX_CHOICES}).offers
    return {BY_ID + each.id: _label(each) for each in found}


def _read_offer(visit: Visit, text: str) -> str:
    return _one("offer", text, [each.id for each in offers_called(visit, text)])


def _named(what: str, names_of: Callable[[Visit], dict[str, str]]) -> Kind:
    return Kind(
        lambda visit, text: _one(what, text, matches(text, names_of(visit))),
        lambda visit, typed: starting_so(typed, names_of(visit)),
    )


def _one(what: str, text: str, found: list[str]) -> str:
    if len(found) != 1:
        problem = f"Several {what}s fit" if found else f"No {what} is called"
        raise Refusal("ambiguous_name" if found else "not_found", f"{problem} {text!r}. Choose from the list.")
    return found[0]


def _schedules(visit: Visit) -> dict[str, str]:
    return {each.id: each.name for each in visit.send(schedules.list_schedules, {"limit": _PAGE}).schedules}


def _suggest_side(visit: Visit, typed: str) -> dict[str, str]:
    found = starting_so(typed, naming.groups(visit))
    return {GROUP + id_: name + naming.A_GROUP for id_, name in found.items()} | among(naming.payees)(visit, typed)


SIDE = Kind(naming.side, several(_suggest_side))
KINDS: dict[str, Kind] = {
    "account": _account(naming.accounts),
    "player": _account(naming.characters),
    "fund": _account(naming.funds),
    "game": numbered("g", _games),
    "dispute": numbered("d", disputes),
    "entry": numbered("", _entries),
    "offer": Kind(_read_offer, _suggest_offers),
    "group": _named("group", naming.groups),
    "schedule": _named("schedule", _schedules),
    "amount": Kind(lambda visit, text: visit.state.coins.parse(text)),
    "text": Kind(lambda visit, text: text),
    "note": Kind(lambda visit, text: text),
}
