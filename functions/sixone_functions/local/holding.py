"""A poll that has no news can wait for some, so that a roll reaches the other screens at once."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from sixone_functions.discord.places import campaigns_in
from sixone_functions.local.lanes import Answer, Asked, Lanes

MAX_HOLD_SECONDS = 30
LOOK_SECONDS = 1  # Another program's write wakes nobody, so a held request is asked again this often.

_WAIT = re.compile(r"(?:^|,)\s*wait\s*=\s*0*([1-9][0-9]{0,8})", re.IGNORECASE)  # This is the preference of RFC 7240.


class Holding:
    """A held request takes no worker. It is asked again when it wakes, so its key is checked again."""

    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self.is_stopping: Callable[[], bool] = lambda: False
        self._loop: asyncio.AbstractEventLoop | None = None

    async def answer(self, asked: Asked, hung_up: Callable[[], Awaitable[object]]) -> Answer:
        self._loop = asyncio.get_running_loop()
        if asked.method == "GET":
            return await _while_wanted(self._read(asked), hung_up())
        status, headers, body = await self._lanes.answer(asked)
        if status == 201 or (asked.is_move and status in (200, 202)):  # Discord's writes get one of the latter.
            for campaign in campaigns_in(asked.place[0], asked.target.partition("?")[2]):
                self._wake(campaign)
        return status, headers, body

    def wake(self, campaign: str) -> None:
        """Tell of a write that came as no request. Any thread may call this."""
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake, campaign)

    def _wake(self, campaign: str) -> None:
        if news := self._news.pop(campaign, None):
            news.set()

    async def _read(self, asked: Asked) -> Answer:
        wait = _WAIT.search(",".join(value for name, value in asked.headers if name == "prefer"))
        if not wait:
            return await self._lanes.answer(asked)
        seconds = min(int(wait[1]), MAX_HOLD_SECONDS)
        status, headers, body = await self._hold(asked, until=time.monotonic() + seconds)
        return status, headers | {"Preference-Applied": f"wait={seconds}"}, body

    async def _hold(self, asked: Asked, until: float) -> Answer:
        while True:
            news = self._news.setdefault(asked.place[0], asyncio.Event())  # It comes first, so no write slips between.
            answer = await self._lanes.answer(asked)
            if answer[0] != 304 or time.monotonic() >= until:
                return answer
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), LOOK_SECONDS)
            if self.is_stopping() or (not news.is_set() and time.monotonic() >= until):
                return answer


async def _while_wanted(reading: Awaitable[Answer], hung_up: Awaitable[object]) -> Answer:
    """A read leaves its queue when its sender gives up, or else a crowd's retries would keep everybody waiting."""
    answer, gone = asyncio.ensure_future(reading), asyncio.ensure_future(hung_up)
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ConnectionError
        return answer.result()
    finally:
        answer.cancel()
        gone.cancel()
