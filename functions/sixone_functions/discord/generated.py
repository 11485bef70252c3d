"""A row becomes a slash command: each field is an option, and what was done is told to the channel."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel

from sixone_domain.actions.table import ACTIONS
from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_NAME
from sixone_functions.actions.fields import FormField, fields_in, fields_of
from sixone_functions.actions.rows import Row
from sixone_functions.api.written import Written
from sixone_functions.discord import naming, replies, requests
from sixone_functions.discord.kinds import SIDE, Kind, kind_of
from sixone_functions.discord.questions import confirm, confirm_action, confirm_namesake, outcome, preview_of
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.slash import AN_AMOUNT, Option, Slash, among
from sixone_functions.discord.telling import told
from sixone_functions.discord.visit import Visit

_FOR_PROGRAMS = {"id", "ref", "corrected", "release", "payment_date", "payment_ref"}
_BEHIND_THE_SCREEN = {"players", "funds", "groups", "schedules"}  # The channel is not told how a GM sets these up.
_PREVIEWED_HERE = {"pay_many", "rule", "unseal", "catch_up"}  # Elsewhere these have a screen or command of their own.
_MAX_LIST = 1000


class Asked(NamedTuple):
    """This is one option, with the place of its value in the request's body."""

    option: str
    place: tuple[str, ...]
    field: FormField
    kind: Kind


def slash_for(row: Row, *, to_ask: bool = False) -> Slash:
    """A command that is there `to_ask` makes its request without a further question."""
    sides = ("to", "from") if to_ask else ("from", "to")
    renamed = {row.mine or "": sides[0], row.theirs: sides[1]} if row.theirs else {"seq": "entry"}
    asked = list(asked_for(ACTIONS[row.action].command, fields_of(row), renamed))
    mine = next((each for each in asked if each.field.name == row.mine), None)
    others = [each for each in asked if each is not mine]
    options = options_for(others)
    if mine:
        options += (Option(mine.option, f"The {row.mine}, if not your only character", among(naming.payers)),)

    def answer(visit: Visit) -> Reply:
        body = body_from(visit, others)
        if mine:
            body[mine.field.name] = naming.whose(visit, mine.option, f"Who is the {row.mine}?")
        return act(visit, row, body, to_ask=to_ask)

    def require(visit: Visit) -> None:
        visit.require_known()
        if (row.slash or "").startswith("gm "):
            visit.require_gm()

    return Slash(row.summary.removesuffix("."), answer, options, require)


def act(visit: Visit, row: Row, body: Mapping[str, Any], *, to_ask: bool = False, previewed: bool = True) -> Reply:
    """Do it, or ask for it if the member may not. `body` also holds the id from the row's path."""
    try:
        if to_ask:  # Whoever meant to ask must not take it unawares, as a GM who also plays would.
            lines = outcome(preview_of(visit, row.operation, body))
            confirm(visit, "Do it now", ["You may do this yourself, so nobody would be asked.", *lines], body)
        written = done(visit, row, body) if previewed and not to_ask else _sent(visit, row, body)
    except Refusal as refusal:
        if requests.can_ask(visit, row, refusal):
            return requests.ask(visit, row, body, meant_to=to_ask)
        raise
    return replies.private(*written.narration) if row.resource in _BEHIND_THE_SCREEN else told(visit, written)


def done(visit: Visit, row: Row, body: Mapping[str, Any]) -> Written:
    if row.asks_first or row.operation in _PREVIEWED_HERE:
        confirm_action(visit, row.label, row.operation, body)
    elif row.operation == "open_fund":
        confirm_namesake(visit, body)
    return _sent(visit, row, body)


def _sent(visit: Visit, row: Row, body: Mapping[str, Any]) -> Written:
    path = {row.subject: str(body[row.subject])} if row.subject else {}
    written: Written = visit.do(row.operation, {name: body[name] for name in body.keys() - path}, **path)
    return written


def asked_for(
    model: type[BaseModel], fields: Sequence[FormField], renamed: Mapping[str, str], within: tuple[str, ...] = ()
) -> Iterator[Asked]:
    """A field that holds others, as a ruling's `fine` does, gives an option for each, such as `fine_amount`."""
    for field in fields:
        place = (*within, field.name)
        if "_".join(place) in _FOR_PROGRAMS:
            continue
        if kind := kind_of(field):
            yield Asked(renamed.get(field.name) or "_".join(place), place, field, kind)
        elif (declared := model.model_fields.get(field.name)) and (inner := _model_in(declared.annotation)):
            yield from asked_for(inner, fields_in(inner), {}, place)


def options_for(asked: Sequence[Asked]) -> tuple[Option, ...]:
    """Discord insists that the required ones come first."""
    return tuple(sorted(map(_option, asked), key=lambda option: not option.required))


def body_from(visit: Visit, asked: Sequence[Asked]) -> dict[str, Any]:
    body: dict[str, Any] = {}
    for each in asked:
        if each.option in visit.given:
            *outer, name = each.place
            holder = body
            for part in outer:
                holder = holder.setdefault(part, {})
            holder[name] = each.kind.read(visit, visit.given[each.option])
    return body


def _option(asked: Asked) -> Option:
    field = asked.field
    about = field.about.partition(". ")[0].removesuffix(".").replace("`", "")
    if asked.kind is SIDE:
        about = "Characters, funds, world or party, with commas between"
    elif field.many:
        about = f"{about or field.label}, with commas between"
    elif not about:
        about = AN_AMOUNT if field.kind == "amount" else "Yes or no" if field.kind == "switch" else field.label
    most = field.most or (_MAX_LIST if field.many else MAX_NAME)
    return Option(asked.option, about, asked.kind.suggest, field.required and len(asked.place) == 1, most)


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
