"""These middlewares check a request in order: its key, its shape and its rights. The route's own checks follow."""

import base64
import json
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any
from urllib.parse import unquote

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver as Resolver
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from aws_lambda_powertools.utilities.data_classes.common import BaseProxyEvent

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.entry import Corruption
from sixone_events.values import ID_PATTERN
from sixone_functions.api.call import Call
from sixone_functions.api.credentials import Bearer
from sixone_functions.api.route import NoQuery, Route
from sixone_functions.api.shapes import body_as, query_as, read_json
from sixone_functions.api.sharing import share
from sixone_functions.service.composing import request_of
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.loading import salvage

MAX_IDEMPOTENCY_KEY = 255
# A header in UTF-8 arrives as Latin-1, in which the bytes of many letters would count as control characters.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_HEAD_IN_TAG = re.compile(r'"([0-9]{1,16})-([0-9a-f]{16})-')


def before(route: Route) -> list[Callable[..., Response[Any]]]:
    def note_route(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
        path = {name: unquote(part)[:100] for name, part in app.request.path_parameters.items()}
        app.context.update(route=route, path=path)
        # The gateway takes an address that is spelled another way, or a HEAD, past the route's own low rate.
        if route.bulky and app.context["throttled_apart"] and app.current_event.get("routeKey") != f"GET {route.path}":
            raise Refusal("not_found", "There is no such route. Ask for this file with GET, at its plain address.")
        return proceed(app)

    checks = (
        [] if route.access == "open" else [route.verify] if route.verify else [check_key, check_shape, check_rights]
    )
    return [note_route, *checks, *([unless_unchanged, share] if route.has_etag else [])]


def check_key(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    bearer = Bearer(app.current_event.headers.get("authorization", ""), app.context["admin_key"], app.context["ledger"])
    call = app.context["call"] = _identify(app.context["ledger"], bearer, app.context["route"], app.context["path"])
    call.sender = bearer.sender
    try:
        response = proceed(app)
    except Refusal:
        call.catch_up()  # A key that was revoked meanwhile must hear only that.
        raise
    if call.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def check_shape(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    route, call, event = app.context["route"], app.context["call"], app.current_event
    query, model = event.get("rawQueryString") or "", route.takes or NoQuery
    if route.kind == "read":
        given = query_as(model, query)
    else:
        query_as(NoQuery, query)
        given = body_as(model, value := read_json(raw_body(event), route.max_body))
        if route.kind == "write" and (key := event.headers.get("idempotency-key")) is not None:
            if not 0 < len(key) <= MAX_IDEMPOTENCY_KEY or _UNPRINTABLE.search(key):
                raise Refusal(
                    "malformed", f"Idempotency-Key: it needs 1 to {MAX_IDEMPOTENCY_KEY} printable characters."
                )
            call.request = request_of(call.caller.key, key, json.dumps([route.path, call.path, value], sort_keys=True))
        if route.kind == "write" and (tags := event.headers.get("if-match")) is not None:
            if "campaign" not in call.path:
                raise Refusal("malformed", "If-Match: only a write to a campaign takes it.")
            call.if_match = None if tags == "*" else [(int(seq), hash_) for seq, hash_ in _HEAD_IN_TAG.findall(tags)]
    app.context["given"] = [given] if route.takes else []
    return proceed(app)


def check_rights(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    call = app.context["call"]
    call.caller.require_access(app.context["route"].access, app.context["route"].grant)
    if call.books.id and not call.books.seq:
        raise Refusal("not_found", "There is no such campaign. Use an id from the list of campaigns.")
    return proceed(app)


def unless_unchanged(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    call = app.context["call"]
    # A tag stands for one question, or else one from `/log?after=9` would hide the entries of `/log?after=6`.
    asked = ascii([app.context["route"].path, call.path, app.context["given"]])
    tag = f'"{call.books.seq}-{call.books.hash[:16]}-{call.caller.key}-{sha256(asked.encode()).hexdigest()[:16]}"'
    held = app.current_event.headers.get("if-none-match", "")
    if found := _HEAD_IN_TAG.search(held):
        call.seen = int(found[1]), found[2]
    response = Response(304, body="") if tag in re.findall(r'"[^"]*"', held) else proceed(app)
    response.headers["ETag"] = tag
    return response


def raw_body(event: BaseProxyEvent) -> bytes:
    """Powertools' `decoded_body` raises on bytes that are not UTF-8, which deserve a refusal of their own."""
    body = event.body or ""
    return base64.b64decode(body) if event.is_base64_encoded else body.encode(errors="surrogatepass")


def _identify(ledger: Ledger, bearer: Bearer, route: Route, path: dict[str, str]) -> Call:
    campaign = path.get("campaign", "")
    if not re.fullmatch(ID_PATTERN, campaign):
        return Call(ledger, bearer, bearer.identify(Campaign(campaign)), Campaign(campaign), True, path)
    if route.kind == "write" and (state := ledger.warm(campaign)):
        with suppress(Refusal):  # The key may be newer than the warm books.
            return Call(ledger, bearer, bearer.identify(state), state, False, path)
    try:
        state = ledger.current(campaign)
    except Corruption:
        state = salvage(ledger.store, campaign)
        if not route.salvage:
            bearer.identify(state)
            raise
    return Call(ledger, bearer, bearer.identify(state), state, True, path)
