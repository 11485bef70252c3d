"""A resource's routes are a Powertools router, which puts the ledger's checks before each handler."""

import inspect
import json
from collections.abc import Callable
from typing import Any, TypeVar

from aws_lambda_powertools.event_handler import Request, Response
from aws_lambda_powertools.event_handler.api_gateway import Router
from pydantic import BaseModel

from sixone_domain.actions.table import ACTIONS
from sixone_domain.core.refusal import Code, Refusal
from sixone_events.commands import Command
from sixone_functions.actions.rows import ROWS, Row
from sixone_functions.api import checks, conditions
from sixone_functions.api.call import Call
from sixone_functions.api.route import CAMPAIGN, JSON, Kind, Route, RouteAccess
from sixone_functions.service.composing import Booking

MAX_ANSWER = 5_900_000  # Lambda's response holds 6 MB, with the body escaped as a JSON string.

Answer = TypeVar("Answer", bound=Callable[[Call, Booking], BaseModel])
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Routes(Router):
    """A path lies under its campaign, unless `root` is set. A handler's name, docstring and types describe it."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.declared: list[Route] = []

    def read(self, path: str, access: RouteAccess = "readers", **options: Any) -> Callable[[Handler], Handler]:
        return self._by_hand("read", path, access, **options)

    def write(self, path: str, action: str, *refuses: Code, **options: Any) -> Callable[[Handler], Handler]:
        """This is for a write that needs more than a row can say. The action's own rights still guard it."""
        rights, refuses = ACTIONS[action].rights, (*refuses, "limit_reached")
        access = options.pop("access", rights.access)
        return self._by_hand("write", path, access, grant=rights.grant, refuses=refuses, **options)

    def compute(self, path: str, access: RouteAccess, **options: Any) -> Callable[[Handler], Handler]:
        return self._by_hand("compute", path, access, **options)

    def actions(self, answer: Answer) -> Answer:
        """Serve every row of the resource that `answer` is defined in, and answer each with it."""
        for row in ROWS.values():
            if row.resource == _resource_of(answer):
                self._add(_route_for(row, answer))
        return answer

    def _by_hand(
        self, kind: Kind, path: str, access: RouteAccess, root: bool = False, **options: Any
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            types = handler.__annotations__
            route = Route(
                name=handler.__name__,
                about=inspect.getdoc(handler) or "",
                resource=_resource_of(handler),
                takes=types.get("query" if kind == "read" else "body"),
                answers=types["return"],
                kind=kind,
                path=path if root else CAMPAIGN + path,
                handler=handler,
                access=access,
                **options,
            )
            self._add(route)
            return handler

        return register

    def _add(self, route: Route) -> None:
        def answer(request: Request, **_: str) -> Response[Any]:
            if route.access == "open":
                return _response(route, route.handler(**request.context["path"]))
            return _response(route, route.handler(request.context["call"], *request.context["given"]))

        rule = route.path.replace(".", r"\.").replace("{", "<").replace("}", ">")
        self.route(rule, route.methods, middlewares=checks.before(route))(answer)
        self.declared.append(route)


def _route_for(row: Row, answer: Callable[[Call, Booking], BaseModel]) -> Route:
    action = ACTIONS[row.action]
    conditional = conditions.WITH_CONDITIONS.get(action.command)

    def handler(call: Call, body: Command) -> BaseModel:
        if isinstance(body, conditions.Conditions):
            return answer(call, conditions.submit_under(call, body))
        return answer(call, call.submit(body, call.path[row.subject] if row.subject else None))

    return Route(
        name=row.operation,
        about=row.about,
        resource=row.resource,
        takes=conditional or action.command,
        answers=answer.__annotations__["return"],
        kind="write",
        path=CAMPAIGN + row.path,
        handler=handler,
        access=action.rights.access,
        client_method=row.client_method,
        grant=action.rights.grant,
        refuses=(*row.refuses, *(conditions.REFUSALS if conditional else ()), "limit_reached"),
    )


def _resource_of(function: Callable[..., Any]) -> str:
    return function.__module__.rpartition(".")[2]


def _response(route: Route, answer: BaseModel | Response[Any]) -> Response[Any]:
    if isinstance(answer, BaseModel):
        answer = Response(201 if route.kind == "write" else 200, JSON, answer.model_dump_json())
    text = answer.body if route.kind == "read" and isinstance(answer.body, str) else ""
    if len(text) > MAX_ANSWER // 12 and len(json.dumps(text)) > MAX_ANSWER:
        raise Refusal("too_large", "The answer would be too large. Ask for less, with `limit` or `after`.")
    return answer
