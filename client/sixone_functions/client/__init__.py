"""A client of the ledger's API, for the command line and for companion apps.

>>> with Client("http://127.0.0.1:6161", key, "tides") as ledger:
...     ledger.transfer("ana", "bo", 25, memo="grog")
...     purses = {row["player"]: row["purse"] for row in ledger.balances()}
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Self

import httpx

from sixone_functions.client.connection import Connection, LedgerError, is_loopback, root_of
from sixone_functions.client.plans import Item, Plan, Stream, T, only_item, resume
from sixone_functions.client.routes import Routes

__all__ = ["AsyncClient", "Client", "LedgerError"]


class Client(Routes):
    """Paths lie under `campaign`. Each request is tried up to `attempts` times, and a write is applied only once."""

    def __init__(
        self,
        url: str,
        key: str,
        campaign: str | None = None,
        *,
        attempts: int = 5,
        transport: httpx.BaseTransport | None = None,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.campaign, self._sleep, root = campaign, sleep, root_of(url)
        if transport is None and is_loopback(root.host):
            transport = httpx.HTTPTransport()  # Given a transport, httpx ignores the environment's proxies.
        self._http = httpx.Client(transport=transport)
        self._connection = Connection(root, key, attempts, self._http.build_request)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def download(self, format: str) -> tuple[str, Iterator[bytes]]:
        """An export's parts, after its file name, which has the date and the number of its last entry."""
        name, parts = self._run(self._download(format))
        return name, self._stream(parts)

    def _run(self, plan: Plan[T]) -> T:
        (result,) = self._stream(only_item(plan))
        return result

    def _stream(self, plan: Stream[T]) -> Iterator[T]:
        step = next(plan, None)
        while step is not None:
            outcome: httpx.Response | httpx.RequestError | None = None
            if isinstance(step, Item):
                yield step.value
            elif isinstance(step, httpx.Request):
                try:
                    outcome = self._http.send(step)
                except httpx.RequestError as error:
                    outcome = error
            else:
                self._sleep(step)
            step = resume(plan, outcome)


class AsyncClient(Routes):
    """It has the methods of `Client`. Await each, or use `async for` where `Client` gives an iterator."""

    def __init__(
        self,
        url: str,
        key: str,
        campaign: str | None = None,
        *,
        attempts: int = 5,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
    ) -> None:
        self.campaign, self._sleep, root = campaign, sleep, root_of(url)
        if transport is None and is_loopback(root.host):
            transport = httpx.AsyncHTTPTransport()
        self._http = httpx.AsyncClient(transport=transport)
        self._connection = Connection(root, key, attempts, self._http.build_request)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def download(self, format: str) -> tuple[str, AsyncIterator[bytes]]:
        """An export's parts, after its file name, which has the date and the number of its last entry."""
        name, parts = await self._run(self._download(format))
        return name, self._stream(parts)

    async def _run(self, plan: Plan[T]) -> T:
        (result,) = [item async for item in self._stream(only_item(plan))]
        return result

    async def _stream(self, plan: Stream[T]) -> AsyncIterator[T]:
        step = next(plan, None)
        while step is not None:
            outcome: httpx.Response | httpx.RequestError | None = None
            if isinstance(step, Item):
                yield step.value
            elif isinstance(step, httpx.Request):
                try:
                    outcome = await self._http.send(step)
                except httpx.RequestError as error:
                    outcome = error
            else:
                await self._sleep(step)
            step = resume(plan, outcome)
