"""Hikari holds the connection to Discord's gateway: it sends the heartbeats, and resumes after a break."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Thread
from typing import Any

import hikari

from sixone_functions.discord import rest

RETRY_SECONDS = 1
_LONGEST_WAIT = 120  # Discord allows 1,000 new sessions a day.
_CONNECTED = "Discord: connected."
_OFFLINE = "Discord: not connected. The server keeps trying, and the page still works."
_REFUSED = "Discord refuses the bot's token. Reset it under Bot, and run `sixone discord setup` again."


class Connection:
    """It has a thread and an event loop of its own, so that closing it ends every task that hikari began."""

    def __init__(self, token: str, heard: Callable[[Mapping[str, Any]], object], tell: Callable[[str], None]) -> None:
        logging.getLogger("hikari").setLevel(logging.CRITICAL)  # Each retry would print a line, or a traceback.
        self._token, self._heard, self._tell, self._told = token, heard, tell, ""
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop, self._closing = self._runner.get_loop(), asyncio.Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        with self._runner:
            self._runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        staying = asyncio.create_task(self._stay_connected())
        await self._closing.wait()
        staying.cancel()
        await asyncio.wait([staying])

    async def _stay_connected(self) -> None:
        """Hikari gives up if the network is down at the start, and on some errors later, so it is started again."""
        wait = RETRY_SECONDS
        while True:
            try:
                await self._connect()
            except Exception as error:
                if _is_refusal(error):
                    self._say(_REFUSED)
                    return
                self._say(_OFFLINE)
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def _connect(self) -> None:
        bot = hikari.GatewayBot(
            self._token,
            intents=hikari.Intents.NONE,  # Commands come all the same, and nobody's messages do.
            http_settings=hikari.impl.HTTPSettings(ssl=rest.tls()),
            cache_settings=hikari.impl.CacheSettings(components=hikari.api.CacheComponents.NONE),
            rest_url=rest.api_url(),
            banner=None,
            logs=None,
            suppress_optimization_warning=True,
        )
        bot.subscribe(hikari.ShardPayloadEvent, self._on_payload)
        try:
            await bot.start(check_for_updates=False)
            await bot.join()
        finally:
            with suppress(Exception):
                await bot.close()

    async def _on_payload(self, event: hikari.ShardPayloadEvent) -> None:
        if event.name == "INTERACTION_CREATE":
            self._heard(event.payload)
        elif event.name in ("READY", "RESUMED"):
            self._say(_CONNECTED)

    def _say(self, news: str) -> None:
        if news != self._told:
            self._tell(news)
        self._told = news


def _is_refusal(error: Exception) -> bool:
    if isinstance(error, hikari.GatewayServerClosedConnectionError):
        return error.code == hikari.ShardCloseCode.AUTHENTICATION_FAILED
    return isinstance(error, hikari.UnauthorizedError)
