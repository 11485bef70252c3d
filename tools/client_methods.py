"""The client's method for each route is written from the OpenAPI document."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sixone_functions.api.route import CAMPAIGN, JSON
from tools.client_types import Schema, Types
from tools.json_schema import PYTHON_NAME
from tools.openapi import GENERATED

PACKAGE = Path(__file__).parents[1] / "client" / "sixone_functions"

_ARGUMENTS = {"from": "source", "to": "target"}
# Discord alone calls the first, and client/paths.py has the second.
_NOT_WRITTEN = ("answer_interaction", "export")
# The client pages by itself, and `text` reads the formats that are not JSON.
_NOT_TAKEN = ("limit", "cursor", "format")
# These grow with the log, so they are read only as far as the caller goes. The audit's pages are not rows of a list.
_STREAMS = {"log": "entries", "transactions": "transactions", "run_audit": None}
# These can be left out, but say what a call is about, as in `repay(debtor, creditor, amount)` or `log(after)`.
_MAIN_FIELDS = ("amount", "winners", "after", "at")
_READ_ONLY = {"list": "Sequence", "dict": "Mapping"}

_HEAD = f'''"""A method for each route of the API.

{GENERATED}
"""
# fmt: off
# ruff: noqa: E501

from collections.abc import Mapping, Sequence
from typing import Literal

from sixone_functions import client_types as types
from sixone_functions.client.paths import PAGE, Key, Paths, given, part
from sixone_functions.client.plans import Plan, Stream, call, streamed


class Routes(Paths):
'''


def client_files(document: dict[str, Any]) -> dict[Path, str]:
    types = Types(document["components"]["schemas"])
    methods = [
        _method(types, path, operation)
        for path, operations in document["paths"].items()
        for operation in operations.values()
        if operation["operationId"] not in _NOT_WRITTEN
    ]
    return {PACKAGE / "client" / "routes.py": _HEAD + "\n".join(methods), PACKAGE / "client_types.py": types.source()}


def _method(types: Types, path: str, operation: Schema) -> str:
    """The ids in the path and the required or main fields are taken by place, and the other fields by name."""
    name, writes = operation[PYTHON_NAME], "201" in operation["responses"]
    query = {each["name"]: each for each in operation["parameters"] if each.get("in") == "query"}
    if posted := operation.get("requestBody"):
        body = types.resolved(posted["content"][JSON]["schema"])
        fields, required = body["properties"], body.get("required", [])
    else:
        fields = {field: each["schema"] for field, each in query.items() if field not in _NOT_TAKEN}
        required = [field for field in fields if query[field]["required"]]
    optional = [field for field in fields if field not in required]

    def declared(field: str) -> str:
        argument, kind = _ARGUMENTS.get(field, field), types.of(fields[field], "types.")
        # A type checker takes a caller's `list[str]` for a sequence of a union, and not for a list of one.
        kind = re.sub(r"(list|dict)(?=\[[^\]]*\|)", lambda found: _READ_ONLY[found[1]], kind)
        kind = "str | int" if field == "idempotency_key" else kind
        return (
            f"{argument}: {kind}" if field in required else f"{argument}: {kind.removesuffix(' | None')} | None = None"
        )

    rest = path.removeprefix(CAMPAIGN)
    by_place = [f"{id_}: {'int' if id_ == 'seq' else 'str'}" for id_ in re.findall(r"{(\w+)}", rest)]
    by_place += [declared(field) for field in required]
    by_place += [declared(field) for field in optional if field in _MAIN_FIELDS]
    by_name = [declared(field) for field in optional if field not in _MAIN_FIELDS]
    if writes:
        by_name.append("idempotency_key: Key = None")

    address = ("f" if "{" in rest else "") + '"' + re.sub(r"{(\w+)}", r"{part(\1)}", rest) + '"'
    url = f"self._{'root_url' if rest == path else 'url'}({address}"
    answer = operation["responses"]["201" if writes else "200"]["content"][JSON]["schema"]
    if posted:
        # A required field is sent even as None, which then has a meaning of its own.
        sent = [_dict(required)] if required else []
        if optional:
            sent.append(f"given({_dict(optional)})")
        verb, result = "found" if name == "create_campaign" else "post", f"Plan[{types.of(answer, 'types.')}]"
        arguments = [f"{url})", " | ".join(sent) or "{}"]
        if writes:
            arguments.append("idempotency_key")
    else:
        verb, result, field = _reading(types, name, answer, paged="cursor" in query)
        asked = _dict(fields, '"limit": PAGE') if "cursor" in query else _dict(fields)
        arguments = [f"{url})" if asked == "{}" else f"{url}, {asked})"]
        if field:
            arguments.append(f'"{field}"')
    parameters = ["self", *by_place, "*", *by_name] if by_name else ["self", *by_place]
    return (
        f"    @{'streamed' if name in _STREAMS else 'call'}\n"
        + _wrapped(4, f"def {name}(", parameters, f") -> {result}:")
        + f'        """{operation["summary"]}. {operation["description"]}"""\n'.replace("\n", " ").rstrip()
        + "\n"
        + _wrapped(8, f"return self._{verb}(", arguments, ")")
    )


def _reading(types: Types, name: str, answer: Schema, *, paged: bool) -> tuple[str, str, str | None]:
    """Return how a read is made, the type of its result, and the field that it takes rows or its result from."""
    held = types.resolved(answer).get("properties", {})
    content = {field: schema for field, schema in held.items() if field not in ("seq", "next")}
    if name in _STREAMS:
        field = _STREAMS[name]
        item = types.of(content[field]["items"] if field else answer, "types.")
        return "rows" if field else "pages", f"Stream[{item}]", field
    if len(content) == 1 and (paged or name in content):
        ((field, schema),) = content.items()
        return "list" if paged else "get", f"Plan[{types.of(schema, 'types.')}]", field
    lists = [field for field, schema in content.items() if schema.get("type") == "array"]
    return "joined" if paged else "get", f"Plan[{types.of(answer, 'types.')}]", lists[-1] if paged else None


def _dict(fields: Iterable[str], *more: str) -> str:
    return "{" + ", ".join([*(f'"{field}": {_ARGUMENTS.get(field, field)}' for field in fields), *more]) + "}"


def _wrapped(indent: int, opening: str, items: list[str], closing: str) -> str:
    margin = " " * indent
    if len(line := f"{margin}{opening}{', '.join(items)}{closing}") <= 120:
        return line + "\n"
    lines = [f"{margin}    {items[0]},"]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 2 <= 120:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{margin}    {item},")
    return "\n".join([margin + opening, *lines, margin + closing, ""])
