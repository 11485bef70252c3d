"""The laptop's server. It admits requests within its limits, and passes them to the same handler as AWS has."""

import asyncio
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, cast

import uvicorn

from sixone_functions.api.cors import cors_headers
from sixone_functions.api.errors import ErrorCode, explain, problem
from sixone_functions.local.gateway import Handler
from sixone_functions.local.holding import Holding
from sixone_functions.local.lanes import Answer, Asked, Lanes
from sixone_functions.local.worker import Worker
from sixone_functions.stores.protocol import StoreFailed

if sys.platform != "win32":
    import resource

MAX_REQUEST = 6_000_000  # what a Lambda takes; each route has a lower limit of its own
MAX_CONNECTIONS = 4_000  # A browser keeps up to six.
MAX_BODIES = 250_000_000  # These are the bytes of all the requests that have no answer yet.
BODY_SECONDS = 60
# Requests a second from one address. Ten seconds' worth may come at once.
NETWORK_RATE = 100
LOOPBACK_RATE = 2_000
_BURST_SECONDS = 10
_CROWDED = "The server has too much to do at once. Wait a second, and send the request again."

Message = dict[str, Any]


class _Crowded(Exception):
    """The server has no room for this request."""


class Allowance:
    """This is a token bucket for each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._full_at: dict[str, float] = {}

    def admits(self, address: str) -> bool:
        now, rate = self._clock(), LOOPBACK_RATE if address in ("127.0.0.1", "::1") else NETWORK_RATE
        if len(self._full_at) > 1000:
            self._full_at = {known: full_at for known, full_at in self._full_at.items() if full_at > now}
        full_at = max(self._full_at.get(address, now), now) + 1 / rate
        if full_at > now + _BURST_SECONDS:
            return False
        self._full_at[address] = full_at
        return True


class Adapter:
    def __init__(self, lanes: Lanes, allowance: Allowance | None = None, origins: Collection[str] = ()) -> None:
        self.holding, self._allowance, self._origins = Holding(lanes), allowance or Allowance(), origins
        self._body_bytes = 0
        self.connections: Collection[object] = ()

    async def __call__(
        self, scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Awaitable[None]]
    ) -> None:
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += (size := len(message.get("body", b"")))
            self._body_bytes += size
            if size and self._body_bytes > MAX_BODIES:
                raise _Crowded
            return message

        try:
            status, headers, body = await self._answer(scope, counted)
        except ConnectionError:
            return  # half a request is never acted on
        finally:
            self._body_bytes -= received
        if status not in (204, 304):
            headers["Content-Length"] = str(len(body))
        raw_headers = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": raw_headers})
        await send({"type": "http.response.body", "body": body})

    async def _answer(self, scope: Message, receive: Callable[[], Awaitable[Message]]) -> Answer:
        headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]]
        cors = cors_headers(self._origins, dict(headers).get("origin"), preflight=False)
        if not self._allowance.admits((scope["client"] or [""])[0]):
            return _refused("too_fast", "This device is sending too many requests. Wait a second.", cors)
        try:
            if len(self.connections) > MAX_CONNECTIONS:
                raise _Crowded
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read(receive)
        except _Crowded:
            return _refused("unavailable", _CROWDED, cors | {"Connection": "close"})
        except TimeoutError:
            return _refused("malformed", f"body: it did not arrive within {BODY_SECONDS} seconds.", cors)
        if body is None:
            return _refused("too_large", f"A request may have at most {MAX_REQUEST:,} bytes.", cors)
        target = f"{scope['raw_path'].decode('latin-1')}?{scope['query_string'].decode('latin-1')}"
        try:
            return await self.holding.answer(Asked(scope["method"], target, headers, body), receive)
        except StoreFailed as error:
            return _refused(*explain(error), cors)


def listen(host: str, port: int) -> socket.socket:
    """Bind before the server starts, so that a taken port is known at once, and port 0 can be asked for."""
    listener = socket.create_server((host, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(handler: Handler, origins: Collection[str] = (), workers: Sequence[Worker] = ()) -> uvicorn.Server:
    """Start it with `run([listen(host, port)])`."""
    _allow_open_files(2 * MAX_CONNECTIONS)  # A connection must be accepted to be refused.
    server = uvicorn.Server(
        uvicorn.Config(
            adapter := Adapter(Lanes(handler, workers), origins=origins),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
    )
    adapter.connections = server.server_state.connections
    adapter.holding.is_stopping = lambda: server.should_exit
    return server


def wake(server: uvicorn.Server, campaign: str) -> None:
    """Answer the campaign's held polls, after a write that came as no request."""
    cast(Adapter, server.config.app).holding.wake(campaign)


def _allow_open_files(wanted: int) -> None:
    """A process starts with room for 256 on macOS, and often for 1,024 on Linux."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


async def _read(receive: Callable[[], Awaitable[Message]]) -> bytes | None:
    """None if it is too large."""
    body = bytearray()
    while len(body) <= MAX_REQUEST:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= MAX_REQUEST:
            return bytes(body)
    return None


def _refused(code: ErrorCode, detail: str, cors: dict[str, str]) -> Answer:
    response = problem(code, detail)
    return (
        response.status_code,
        cors | {name: str(value) for name, value in response.headers.items()},
        str(response.body).encode(),
    )
