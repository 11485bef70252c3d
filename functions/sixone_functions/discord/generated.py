"""A row becomes a slash command: each field is an option, and what was done is told to the channel."""

from functools import partial

from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_NAME
from sixone_functions.actions.fields import FormField, fields_of
from sixone_functions.actions.rows import Row
from sixone_functions.discord import naming, replies
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.slash import AN_AMOUNT, Option, Slash, Suggest, among, starting_so
from sixone_functions.discord.visit import Visit

_SWITCH = {"yes": True, "no": False}


def slash_for(row: Row) -> Slash:
    options = [_option(row, field) for field in _asked_for(row)]
    options.sort(key=lambda option: not option.required)  # Discord insists on this order.

    def require(visit: Visit) -> None:
        visit.require_known()
        visit.require_access(row.action)

    return Slash(row.summary.removesuffix("."), partial(_answer, row), tuple(options), require)


def _asked_for(row: Row) -> list[FormField]:
    """The member's own side comes last, since they can mostly leave it out."""
    return sorted(
        (field for field in fields_of(row) if field.kind != "condition"), key=lambda each: each.name == row.mine
    )


def _name(row: Row, field: FormField) -> str:
    return {row.theirs: "to", row.mine: "from"}.get(field.name, field.name) if row.theirs else field.name


def _option(row: Row, field: FormField) -> Option:
    if field.name == row.mine:
        return Option(_name(row, field), f"The {field.name}, if not your only character", among(naming.payers))
    about = field.about or (AN_AMOUNT if field.kind == "amount" else f"The {field.label.lower()}")
    return Option(_name(row, field), about.removesuffix("."), _suggest(field), field.required, field.most or MAX_NAME)


def _suggest(field: FormField) -> Suggest | None:
    match field.kind:
        case "account":
            return among(naming.accounts)
        case "player":
            return among(naming.characters)
        case "choice" | "switch":
            return lambda visit, typed: starting_so(typed, {word: word for word in field.choices or _SWITCH})
    return None


def _answer(row: Row, visit: Visit) -> Reply:
    values: dict[str, object] = {}
    for field in _asked_for(row):
        option = _name(row, field)
        if field.name == row.mine:
            if not (own := naming.whose(visit, option)):
                return naming.ask_whose(visit, option, f"Who is the {field.name}?")
            values[field.name] = own
        elif option in visit.given:
            values[field.name] = _read(visit, field, visit.given[option])
    path = {row.subject: str(values.pop(row.subject))} if row.subject else {}
    return replies.public(*visit.do(row.operation, values, **path).narration)


def _read(visit: Visit, field: FormField, text: str) -> object:
    match field.kind:
        case "account":
            return visit.one_of(text, naming.accounts(visit))
        case "player":
            return visit.one_of(text, naming.characters(visit))
        case "amount":
            return visit.state.coins.parse(text)
        case "number" if text.isdecimal():
            return int(text)
        case "switch" if text.lower() in _SWITCH:
            return _SWITCH[text.lower()]
        case "number" | "switch":
            wanted = "a whole number" if field.kind == "number" else "yes or no"
            raise Refusal("malformed", f"{field.label} must be {wanted}.")
    return text
