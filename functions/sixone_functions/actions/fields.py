"""A command's model says what each field holds, so a front end needs only one way to ask for each kind."""

from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from sixone_domain.actions.table import ACTIONS
from sixone_domain.core.labels import label_of
from sixone_events.values import KIND, Holds
from sixone_functions.actions.rows import Row

# `entry`, `fund`, `key` and `dispute` come only in paths. No generated form can ask for `other`.
FieldKind = Literal[Holds, "entry", "fund", "key", "dispute", "text", "number", "switch", "choice", "other"]

_OF_JSON: dict[str, FieldKind] = {"string": "text", "integer": "number", "boolean": "switch"}
_OF_SUBJECT: dict[str, FieldKind] = {
    "game": "game",
    "player": "player",
    "fund": "fund",
    "account": "account",
    "seq": "entry",
    "key": "key",
    "dispute": "dispute",
    **dict.fromkeys(("proposal", "offer", "group", "schedule"), "text"),
}


class FormField(NamedTuple):
    name: str
    kind: FieldKind
    label: str
    about: str = ""
    required: bool = False
    many: bool = False  # It takes a list.
    choices: tuple[str, ...] = ()
    most: int | None = None  # A text has at most so many characters.


@cache
def fields_of(row: Row) -> tuple[FormField, ...]:
    """Give the path's id, then the required fields, then an amount, and then the rest."""
    fields = fields_in(ACTIONS[row.action].command)
    if row.subject:
        return FormField(row.subject, _OF_SUBJECT[row.subject], _label(row.subject), required=True), *fields
    return fields


def fields_in(model: type[BaseModel]) -> tuple[FormField, ...]:
    schema = model.model_json_schema()
    fields = [_field(name, each, name in schema.get("required", ())) for name, each in schema["properties"].items()]
    return tuple(sorted(fields, key=lambda field: (not field.required, not field.required and field.kind != "amount")))


def _field(name: str, schema: dict[str, Any], required: bool) -> FormField:
    forms = [form for form in schema.get("anyOf", [schema]) if form.get("type") != "null"]
    many = forms[0].get("type") == "array"
    held = forms[0]["items"] if many else forms[0]
    choices = tuple(held.get("enum", ()))
    plain_kind = "choice" if choices else _OF_JSON.get(held.get("type", ""), "other")
    kind = schema.get(KIND) or held.get(KIND) or plain_kind
    about = schema.get("description") or forms[0].get("description", "")
    return FormField(name, kind, _label(name), about, required, many, choices, held.get("maxLength"))


def _label(name: str) -> str:
    label = label_of(name)
    return label[0].upper() + label[1:]
