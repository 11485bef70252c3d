"""Screens that ask for the same report at the same head of the log share one computation of it."""

from collections import OrderedDict
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver as Resolver
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware

SHARED_ANSWERS = 64
SHARED_CHARACTERS = 500_000

# These are a head's hash with the audience, a path and a query, with the answer's status, body and headers.
Shared = OrderedDict[tuple[str, str, str], tuple[int, str, dict[str, Any]]]


def share(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    """It follows the checks of key and rights, and keeps only an answer whose handler never asked who is calling."""
    shared: Shared | None = app.context["shared"]
    if shared is None:
        return proceed(app)
    call, event = app.context["call"], app.current_event
    asked = call.state.hash + call.audience, event.path, event.get("rawQueryString") or ""
    if asked in shared:
        shared.move_to_end(asked)
        status, body, headers = shared[asked]
        return Response(status, body=body, headers=dict(headers))
    call.personal = False
    response: Response[Any] = proceed(app)
    if not call.personal and isinstance(response.body, str) and len(response.body) <= SHARED_CHARACTERS:
        shared[asked] = response.status_code, response.body, dict(response.headers)
        if len(shared) > SHARED_ANSWERS:
            shared.popitem(last=False)
    return response
