"""A route is declared once, and that serves both its requests and the OpenAPI document."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from sixone_domain.actions.caller import Access
from sixone_domain.core.refusal import Code
from sixone_events.values import Frozen, Grant
from sixone_functions.api.shapes import MAX_BODY

CAMPAIGN = "/v1/campaigns/{campaign}"
JSON = "application/json"

Kind = Literal["read", "write", "compute"]
RouteAccess = Literal["open", "signed", "invited", "page", Access]


class NoQuery(Frozen):
    pass


@dataclass(frozen=True)
class Route:
    """A handler takes the `Call`, unless the route is open, and then its body or query."""

    name: str  # This is its `operationId`.
    about: str
    resource: str
    takes: type[BaseModel] | None
    answers: Any  # This is a model, a `Response`, or a union of both.

    kind: Kind  # A write appends an entry. A computation is a POST that appends nothing.
    path: str
    handler: Callable[..., Any]
    access: RouteAccess
    client_method: str | None = None  # By default it is `name`, without `get_` or `list_`.
    grant: Grant | None = None  # It opens a GM's route to a bot that holds it.
    verify: Callable[..., Any] | None = None  # For a route that takes no key, this middleware checks in its place.
    refuses: tuple[Code, ...] = ()  # beyond the errors that any route can give
    media: tuple[str, ...] = (JSON,)
    max_body: int = MAX_BODY
    cached: bool = True  # whether the answer depends only on the log, so that the log's head can be its ETag
    bulky: bool = False  # It needs no key and its answer is large, so on AWS it is throttled apart.
    salvage: bool = False  # whether it still works on a corrupt log

    @property
    def method(self) -> str:
        return "GET" if self.kind == "read" else "POST"

    @property
    def methods(self) -> list[str]:
        return ["GET", "HEAD"] if self.kind == "read" else ["POST"]

    @property
    def python_name(self) -> str:
        return self.client_method or re.sub("^(get|list)_", "", self.name)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile("[^/]+".join(map(re.escape, re.split(r"{\w+}", self.path))))

    @property
    def has_etag(self) -> bool:
        return self.kind == "read" and self.cached and self.access != "open"
