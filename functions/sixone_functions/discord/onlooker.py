"""Whatever a channel can read comes from the API's answers to a caller with no rights."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from sixone_domain.actions.caller import Caller
from sixone_domain.core.state import DISCORD, Campaign
from sixone_functions.api.call import Call
from sixone_functions.api.route import Route
from sixone_functions.api.shapes import body_as
from sixone_functions.service.ledger import Ledger

_NOBODY = Caller(key=DISCORD, role="reader", players=[])

Answer = TypeVar("Answer")


class Onlooker:
    """It sees the books as they stand when it is made."""

    def __init__(self, ledger: Ledger, campaign: str) -> None:
        self.call = Call(ledger, self, _NOBODY, ledger.current(campaign), True, {"campaign": campaign})
        self.state = self.call.state

    def identify(self, state: Campaign) -> Caller:
        return _NOBODY

    def read(self, handler: Callable[..., Answer], query: Mapping[str, Any] | None = None, **path: str) -> Answer:
        answer: Answer = through(route_for(handler), self.call, query, path)
        return answer


def route_for(handler: Callable[..., object]) -> Route:
    declared: list[Route] = sys.modules[handler.__module__].routes.declared
    return next(route for route in declared if route.handler is handler)


def through(route: Route, call: Call, fields: Mapping[str, Any] | None, path: Mapping[str, str]) -> Any:
    """Check the request's shape as the API does, and call its handler."""
    given = {name: value for name, value in (fields or {}).items() if value is not None}
    call = replace(call, path={**call.path, **path})
    return route.handler(call, body_as(route.takes, given)) if route.takes else route.handler(call)
