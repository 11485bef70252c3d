"""The route reference is the OpenAPI document, laid out for reading."""

import json
from collections.abc import Iterator
from typing import Any

from sixone_functions.api.errors import status_of
from sixone_functions.api.route import CAMPAIGN, JSON
from tools.json_schema import PYTHON_NAME
from tools.markdown import page, table
from tools.openapi_errors import MEANINGS

Schema = dict[str, Any]

_INTRODUCTION = f"""# Routes

`…` stands for `{CAMPAIGN}`. The fields of a `GET` go in its query, and those of a `POST` in its JSON body.
[The API](../apps/api.md) explains keys, retries and paging. [openapi.json](../../events/schemas/openapi.json) also has
every answer, with examples."""


def route_reference(document: Schema) -> str:
    shapes = _Shapes(document["components"]["schemas"])
    names = [tag["name"] for tag in document["tags"]] + ["parts_of_bodies", "errors"]
    blocks = [_INTRODUCTION, " · ".join(f"[{_title(name)}](#{name.replace('_', '-')})" for name in names)]
    for tag in document["tags"]:
        blocks += [f"## {_title(tag['name'])}", tag["description"]]
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                if tag["name"] in operation["tags"]:
                    blocks.append(f"### `{method.upper()} {path.replace(CAMPAIGN, '…')}`")
                    blocks += _operation(operation, shapes)
    errors = [(str(status_of(code)), f"`{code}`", meaning) for code, meaning in MEANINGS.items()]
    blocks += ["## Parts of bodies", *shapes.parts(), "## Errors", table(("Status", "`code`", "When"), errors)]
    return page(*blocks)


class _Shapes:
    """This words the types of fields, and notes the objects that they mention, so that each gets a table of its own."""

    def __init__(self, schemas: Schema) -> None:
        self._schemas = schemas
        self._mentioned: list[str] = []

    def fields(self, schema: Schema) -> str:
        if "$ref" in schema:
            schema = self._schemas[_name_in(schema)]
        rows = [
            (f"`{name}`", self._holds(field), "yes" if name in schema.get("required", ()) else "", _notes(field))
            for name, field in schema.get("properties", {}).items()
        ]
        return table(("Field", "Holds", "Required", "Notes"), rows)

    def parts(self) -> Iterator[str]:
        for name in self._mentioned:  # One part can mention another, which then joins the end of the list.
            yield f"### {_part_title(name)}"
            yield self._schemas[name].get("description", "")
            yield self.fields(self._schemas[name])

    def _holds(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self._named(_name_in(schema))
        if forms := schema.get("anyOf") or schema.get("oneOf"):
            return " or ".join(dict.fromkeys(self._holds(form) for form in forms if form.get("type") != "null"))
        if "enum" in schema or "const" in schema:
            return ", ".join(f"`{value}`" for value in schema.get("enum") or [schema["const"]])
        if "items" in schema:
            return f"list of {self._holds(schema['items'])}"
        return str(schema.get("type", "any value"))

    def _named(self, name: str) -> str:
        if "properties" not in self._schemas[name]:
            return self._holds(self._schemas[name])
        if name not in self._mentioned:
            self._mentioned.append(name)
        return f"[{_part_title(name)}](#{_part_title(name).lower()})"


def _operation(operation: Schema, shapes: _Shapes) -> list[str]:
    name, responses = operation["operationId"], operation["responses"]
    facts = [f"Operation: `{name}`.", f"Answers {min(responses)}."]
    if name != "answer_interaction":  # Only Discord calls it.
        facts.insert(1, f"Python: `{operation[PYTHON_NAME]}`.")
    if "409" in responses:
        (problem,) = responses["409"]["content"].values()
        codes = problem["schema"]["properties"]["code"]["enum"]
        facts.append(f"[Refusals](#errors): {', '.join(f'`{code}`' for code in codes)}.")
    return [f"{operation['summary']}. {operation['description']}", shapes.fields(_takes(operation)), " ".join(facts)]


def _takes(operation: Schema) -> Schema:
    if "requestBody" in operation:
        return dict(operation["requestBody"]["content"][JSON]["schema"])
    query = [parameter for parameter in operation["parameters"] if parameter.get("in") == "query"]
    return {
        "properties": {each["name"]: {"description": each.get("description", "")} | each["schema"] for each in query},
        "required": [each["name"] for each in query if each.get("required")],
    }


def _notes(field: Schema) -> str:
    about: str = field.get("description") or field.get("anyOf", [{}])[0].get("description", "")
    if field.get("default") in (None, "", [], {}):
        return about
    return f"{about} By default `{json.dumps(field['default'])}`."


def _name_in(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _part_title(name: str) -> str:
    return name.removesuffix("-Input")
