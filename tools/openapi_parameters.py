"""A route's path, query and headers, and the headers that it answers, are put in OpenAPI's terms."""

import re
from typing import Any

from sixone_events.values import ID_PATTERN
from sixone_functions.api.checks import MAX_IDEMPOTENCY_KEY
from sixone_functions.api.route import CAMPAIGN, JSON, Route
from tools.json_schema import ApiSchema

_TEXT = {"type": "string"}
_IN_PATH = {
    "proposal": "The proposal's id, such as `p1`.",
    "offer": "The offer's id.",
    "group": "The group's id.",
    "schedule": "The schedule's id.",
    "campaign": "The campaign's id.",
    "player": "The character's id.",
    "game": "The game's id.",
    "dispute": "The dispute's id.",
    "fund": "The fund's id.",
    "account": "The id of a character or a fund, or `world`.",
    "seq": "The entry's number.",
    "invitation": "The invitation's id, not its code.",
    "device": "The device's id.",
    "key": "The key's id, not the key itself.",
}
PARAMETERS = {
    "Idempotency-Key": {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "Makes it safe to send this request again: it is then answered as before, and not repeated.",
        "schema": _TEXT | {"minLength": 1, "maxLength": MAX_IDEMPOTENCY_KEY, "pattern": "^[ -~]+$"},
    },
    "If-Match": {
        "name": "If-Match",
        "in": "header",
        "description": "The ETag of any read of this campaign. The write is made only if no entry has come since.",
        "schema": _TEXT,
    },
    "If-None-Match": {
        "name": "If-None-Match",
        "in": "header",
        "description": "The ETag of an earlier answer to this request.",
        "schema": _TEXT,
    },
    "Prefer": {
        "name": "Prefer",
        "in": "header",
        "description": "With `wait=N`, a laptop waits up to N seconds (at most 30) to answer 304. AWS does not.",
        "schema": _TEXT,
    },
}
POLL_HEADERS = "ETag", "Preference-Applied"
HEADERS = {
    "ETag": {"description": "It changes with each new entry.", "required": True, "schema": _TEXT},
    "Preference-Applied": {"description": "Present if this server holds reads for `Prefer: wait=N`.", "schema": _TEXT},
    "Idempotent-Replayed": {
        "description": "Present if an earlier request with this Idempotency-Key or `ref` made the entry.",
        "schema": _TEXT | {"enum": ["true"]},
    },
    "Content-Disposition": {"description": "A name for the file.", "required": True, "schema": _TEXT},
    "Link": {"description": 'With `rel="next"`, the address of the next part of the file.', "schema": _TEXT},
}


def parameters_of(route: Route, examples: dict[str, Any]) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "description": _IN_PATH[name],
            "schema": _TEXT | {"pattern": ID_PATTERN},
        }
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    if route.kind == "read" and route.takes:
        query = route.takes.model_json_schema(schema_generator=ApiSchema)
        parameters += [
            _in_query(name, schema, name in query.get("required", ())) for name, schema in query["properties"].items()
        ]
    for parameter in parameters:
        name, place = parameter["name"], "path" if parameter["in"] == "path" else "given"
        if shown := {title: {"value": seen[place][name]} for title, seen in examples.items() if name in seen[place]}:
            parameter["examples"] = shown
    if route.kind == "write":
        parameters.append({"$ref": "#/components/parameters/Idempotency-Key"})
    if route.kind == "write" and route.path.startswith(CAMPAIGN):
        parameters.append({"$ref": "#/components/parameters/If-Match"})
    if route.has_etag:
        parameters += [{"$ref": f"#/components/parameters/{name}"} for name in ("If-None-Match", "Prefer")]
    return parameters


def answer_headers(route: Route) -> dict[str, Any]:
    sent = {"Idempotent-Replayed": route.kind == "write"}
    sent |= dict.fromkeys(POLL_HEADERS, route.has_etag)
    sent |= dict.fromkeys(("Content-Disposition", "Link"), JSON not in route.media)
    return {name: {"$ref": f"#/components/headers/{name}"} for name in HEADERS if sent[name]}


def _in_query(name: str, schema: dict[str, Any], required: bool) -> dict[str, Any]:
    for form in schema.pop("anyOf", ()):  # A query has no null, so the parameter is left out instead.
        if form != {"type": "null"}:
            schema = form | schema
    about = {"description": schema.pop("description")} if "description" in schema else {}
    return {"name": name, "in": "query", "required": required, **about, "schema": schema}
