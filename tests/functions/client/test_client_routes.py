"""Each route's examples, as the real API answered them, are replayed through both clients' methods."""

import asyncio
import inspect
import json
from collections.abc import AsyncIterator, Iterator
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict
from urllib.parse import parse_qsl

import httpx
import pytest

from sixone_functions import client_types
from sixone_functions.api.route import JSON
from sixone_functions.client import AsyncClient, Client
from tests.harness import ROOT
from tools.openapi import documented

DOCUMENT = json.loads((ROOT / "events" / "schemas" / "openapi.json").read_text())
ROUTES = [route for route in documented() if route.access != "signed"]


def fits(value, kind):
    """Say whether a value has the type that the client promises, all the way down."""
    origin, forms = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        named = type(value) is dict and kind.__required_keys__ <= value.keys() <= hints.keys()
        return named and all(fits(part, hints[name]) for name, part in value.items())
    if origin in (Union, UnionType):
        return any(fits(value, form) for form in forms)
    if origin is Literal:
        return value in forms
    if origin is list:
        return type(value) is list and all(fits(each, *forms) for each in value)
    if origin is dict:
        return type(value) is dict and all(fits(each, forms[1]) for each in value.values())
    return kind is Any or type(value) is kind or (kind, type(value)) == (float, int)


def examples_of(route):
    operation = DOCUMENT["paths"][route.path][route.method.lower()]
    content = operation["responses"]["201" if route.kind == "write" else "200"]["content"]
    for title, answer in content[JSON]["examples"].items():
        given = {"path": {}, "query": {}}
        for parameter in operation["parameters"]:
            if title in parameter.get("examples", {}):
                given[parameter["in"]][parameter["name"]] = parameter["examples"][title]["value"]
        if "requestBody" in operation:
            given["query"] = operation["requestBody"]["content"][JSON]["examples"][title]["value"] or {}
        fields = {name: value for name, value in given["query"].items() if name not in ("limit", "cursor", "format")}
        yield given["path"], fields, answer["value"] | ({"next": None} if "next" in answer["value"] else {})


async def awaited(result):
    return [item async for item in result] if isinstance(result, AsyncIterator) else await result


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_every_route_has_a_method_and_every_write_takes_an_idempotency_key(kind):
    for route in ROUTES:
        parameters = inspect.signature(getattr(kind, route.python_name)).parameters
        assert ("idempotency_key" in parameters) >= (route.kind == "write"), route.path


@pytest.mark.parametrize("route", [route for route in ROUTES if JSON in route.media], ids=lambda route: route.name)
def test_a_method_sends_its_routes_request_and_answers_its_type(route):
    name, examples = route.python_name, list(examples_of(route))
    promised = get_args(get_type_hints(getattr(Client, name))["return"])
    assert examples or name == "openapi"
    for ids, fields, answer in examples or [({}, {}, DOCUMENT)]:
        sent = []
        line = httpx.MockTransport(lambda asked, to=sent, it=answer: to.append(asked) or httpx.Response(200, json=it))
        named = {{"from": "source", "to": "target"}.get(field, field): value for field, value in fields.items()}
        named |= {"idempotency_key": 1041} if route.kind == "write" else {}
        places = [id_ for place, id_ in ids.items() if place != "campaign"]
        methods = [
            getattr(kind("http://ledger.test/base", "key", ids.get("campaign"), transport=line), name)
            for kind in (Client, AsyncClient)
        ]
        result = methods[0](*places, **named)
        if isinstance(result, Iterator):
            result, kind = list(result), list[get_args(get_args(promised[0])[-1])]
        else:
            kind = promised[-1]
        assert fits(result, kind)
        assert asyncio.run(awaited(methods[1](*places, **named))) == result
        assert len(sent) == 2
        for request in sent:
            assert (request.method, request.url.path) == (route.method, "/base" + route.path.format(**ids))
            if route.method == "POST":
                assert json.loads(request.content) == fields
                assert (request.headers["Idempotency-Key"] == "1041") == (route.kind == "write")
            else:
                query = dict(parse_qsl(request.url.query.decode()))
                assert {**query, "limit": ""} == {**httpx.QueryParams(fields), "limit": ""}


def test_no_two_models_share_a_types_name():
    source = inspect.getsource(client_types)
    assert source.count("TypedDict)") + source.count("TypedDict(") == sum(
        map(is_typeddict, vars(client_types).values())
    )
