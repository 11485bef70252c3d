"""The one map from errors to statuses."""

import json
from http import HTTPStatus
from typing import Annotated, Literal

from aws_lambda_powertools.event_handler import Response
from pydantic import Field

from sixone_domain.core.refusal import Code, Refusal
from sixone_events.entry import Corruption
from sixone_events.values import IF_SET, Frozen
from sixone_functions.stores.protocol import StoreFailed, Unavailable

PROBLEM = "application/problem+json"
ErrorCode = Literal[Code, "method_not_allowed", "too_fast", "corrupt_log", "internal", "unavailable", "store_failed"]

_STATUSES: dict[ErrorCode, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "precondition_failed": 412,
    "too_large": 413,
    "malformed": 422,
    "idempotency_mismatch": 422,
    "too_fast": 429,
    "corrupt_log": 500,
    "internal": 500,
    "unavailable": 503,
    "store_failed": 503,
}
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}  # Python has these names only from 3.13
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


class Error(Frozen):
    """These are problem details, as in RFC 9457."""

    type: Literal["about:blank"]
    title: str
    status: int
    code: ErrorCode = Field(description="Stable, for programs.")
    detail: str = Field(description="What went wrong and what to do, for people.")
    plain: Annotated[str, IF_SET] = Field(default="", description="It says `detail` without a program's field names.")


def status_of(code: ErrorCode) -> int:
    """Whatever is not listed is against the rules."""
    return _STATUSES.get(code, 409)


def explain(error: Exception) -> tuple[ErrorCode, str]:
    match error:
        case Refusal():
            return error.code, error.detail
        case Unavailable():
            return "unavailable", f"{error} Send the request again, with the same Idempotency-Key if it is a write."
        case StoreFailed():
            return "store_failed", str(error)
        case Corruption():
            return "corrupt_log", f"{error} Run the audit, which lists every problem."
    return "internal", "The ledger failed. Send the request again, with the same Idempotency-Key if it is a write."


def problem(code: ErrorCode, detail: str, plain: str | None = None) -> Response[str]:
    status = status_of(code)
    title = _TITLES.get(status, HTTPStatus(status).phrase)
    body = {"type": "about:blank", "title": title, "status": status, "code": code, "detail": detail}
    return Response(status, PROBLEM, json.dumps(body | ({"plain": plain} if plain else {})), _HEADERS.get(status))
