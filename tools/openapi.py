"""The OpenAPI 3.1 document is generated from the route table."""

import re
from importlib.metadata import version
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from sixone_functions.api.errors import Error
from sixone_functions.api.route import JSON, NoQuery, Route
from sixone_functions.api.routes import all_routes, module_of
from tools.json_schema import PYTHON_NAME, BodySchema
from tools.openapi_errors import error_responses
from tools.openapi_parameters import HEADERS, PARAMETERS, POLL_HEADERS, answer_headers, parameters_of

GENERATED = "`make schemas` writes this file. Do not edit it."

_ABOUT = """A ledger that referees gambling in tabletop role-playing campaigns.

An accepted write appends one entry to its campaign's log, and a refused one appends nothing. A read reflects every \
write that was acknowledged before it. Amounts are whole numbers of the smallest coin: credits, or copper pieces.

Later releases may add routes, fields of answers and types of event. On AWS, API Gateway can also answer 413, 429 or \
5xx by itself, with a body of another shape."""
_WHO = {
    "open": "It needs no key.",
    "signed": "It needs no key, but the headers `X-Signature-Ed25519` and `X-Signature-Timestamp`, as Discord signs.",
    "invited": "It needs no key.",
    "admin": "It needs the admin key, or the key of one of the GM's own devices.",
    "gm": "It needs a GM's key.",
    "actors": "It needs a GM's key, or a player's or bot's key that acts for the character.",
    "readers": "It takes any of the campaign's keys.",
}

Schemas = dict[tuple[Any, JsonSchemaMode], Any]


def documented() -> list[Route]:
    """Return every route but the page and its files."""
    return [
        route for route in all_routes() if route.access != "page" and (route.access != "open" or JSON in route.media)
    ]


def document(examples: dict[str, Any]) -> dict[str, Any]:
    """The examples come by operation and then by name. Each is a request, with what the ledger answered."""
    routes = documented()
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(Error, "serialization")]
    models += [(route.takes or NoQuery, "validation") for route in routes if route.method == "POST"]
    models += [(model, "serialization") for route in routes if (model := _answers(route))]
    schemas, definitions = models_json_schema(
        models, ref_template="#/components/schemas/{model}", schema_generator=BodySchema
    )
    errors: dict[str, Any] = {}
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        operation = _operation(route, schemas, examples.get(route.name, {}))
        operation["responses"] |= error_responses(route, errors)
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    tags = {route.resource: module_of(route.resource).__doc__ for route in routes}
    return {
        "x-generated": GENERATED,
        "openapi": "3.1.0",
        "info": {
            "title": "Six and One",
            "version": version("sixone"),
            "description": _ABOUT,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "security": [{"key": []}],
        "tags": [{"name": name, "description": about} for name, about in tags.items()],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "key": {"type": "http", "scheme": "bearer", "description": "A campaign's key, or the admin key."}
            },
            "parameters": PARAMETERS,
            "headers": HEADERS,
            "responses": errors,
            "schemas": definitions["$defs"],
        },
    }


def _operation(route: Route, schemas: Schemas, examples: dict[str, Any]) -> dict[str, Any]:
    summary, *more = re.split(r"(?<=\.)\s+", route.about, maxsplit=1)
    operation: dict[str, Any] = {
        "operationId": route.name,
        PYTHON_NAME: route.python_name,
        "tags": [route.resource],
        "summary": summary.removesuffix("."),
        "description": " ".join([*more, _who(route)]),
        "parameters": parameters_of(route, examples),
    }
    if route.access in ("open", "signed", "invited"):
        operation["security"] = []
    if route.method == "POST":
        bodies = {name: {"value": example["given"]} for name, example in examples.items()}
        takes = route.takes or NoQuery
        operation["requestBody"] = {
            "description": f"At most {route.max_body:,} bytes.",
            "required": any(field.is_required() for field in takes.model_fields.values()),
            "content": {JSON: {"schema": schemas[takes, "validation"], "examples": bodies}},
        }
    return operation | {"responses": _successes(route, schemas, examples)}


def _who(route: Route) -> str:
    return f"It needs a GM's key, or a bot's with the grant `{route.grant}`." if route.grant else _WHO[route.access]


def _successes(route: Route, schemas: Schemas, examples: dict[str, Any]) -> dict[str, Any]:
    model, headers = _answers(route), answer_headers(route)
    of_json = schemas[model, "serialization"] if model else {"type": "object"}
    content = {
        media: {
            "schema": of_json if media == JSON else {"type": "string"},
            "examples": {name: {"value": seen["answer"]} for name, seen in examples.items() if seen["media"] == media},
        }
        for media in route.media
    }
    if route.kind == "write":
        return {"201": {"description": "The entry is in the log.", "headers": headers, "content": content}}
    responses = {"200": {"description": "The answer.", "headers": headers, "content": content}}
    if route.access == "signed":
        responses["202"] = {"description": "The answer has been posted to Discord."}
    if "ETag" in headers:
        of_polls = {name: headers[name] for name in POLL_HEADERS}
        responses["304"] = {"description": "Nothing has changed.", "headers": of_polls}
    return responses


def _answers(route: Route) -> type[BaseModel] | None:
    """A handler that can also answer a file returns `Model | Response`."""
    forms = get_args(route.answers) or (route.answers,)
    return next((form for form in forms if isinstance(form, type) and issubclass(form, BaseModel)), None)
