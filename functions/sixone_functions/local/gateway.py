"""Stands in for API Gateway: an HTTP request becomes a payload 2.0 event, and the handler's result an answer."""

import base64
import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote

import httpx

Handler = Callable[[dict[str, Any], Any], dict[str, Any]]


def invoke(
    handler: Handler,
    method: str,
    target: str,
    headers: Iterable[tuple[str, str]],
    body: bytes,
    arrived: float | None = None,
) -> tuple[int, dict[str, str], bytes]:
    """`target` is the path and query, still percent-encoded. A request that has queued says when it `arrived`."""
    path, _, query = target.partition("?")
    path = unquote(path)  # An HTTP API decodes even `rawPath`, and leaves the query as it came.
    joined: dict[str, str] = {}
    for name, value in headers:
        joined[name.lower()] = f"{joined[name.lower()]},{value}" if name.lower() in joined else value
    cookies = joined.pop("cookie", "").split(";")  # An HTTP API passes them apart from the other headers, both ways.
    event = {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": query,
        "headers": joined,
        "cookies": [cookie.strip() for cookie in cookies if cookie],
        "requestContext": {
            "stage": "$default",
            "http": {"method": method, "path": path},
            "timeEpoch": round((arrived or time.time()) * 1000),
        },
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }
    result = handler(event, None)
    text = result["body"] or ""
    return (
        result["statusCode"],
        result["headers"] | ({"Set-Cookie": result["cookies"][0]} if result.get("cookies") else {}),  # None sets two.
        base64.b64decode(text) if result["isBase64Encoded"] else text.encode(),
    )


class InProcess(httpx.BaseTransport):
    """This lets an HTTP client call the handler with no server in between."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        target = request.url.raw_path.decode()
        status, headers, body = invoke(self._handler, request.method, target, request.headers.items(), request.read())
        return httpx.Response(status, headers=headers, content=body)
