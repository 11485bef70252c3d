"""A poll that has no news can wait for some, so that a roll reaches the other screens at once."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from sixone_functions.local.lanes import Answer, Asked, Lanes

HOLD_SECONDS = 1  # Another program's write wakes nobody, so it shows when a screen next asks.

_WAIT = re.compile(r"(?:^|,)\s*wait\s*=\s*0*[1-9]", re.IGNORECASE)  # This is the preference of RFC 7240.


class Holding:
    """A held request takes no worker. It is asked again when it wakes, so its key is checked again."""

    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def answer(self, asked: Asked, hung_up: Callable[[], Awaitable[object]]) -> Answer:
        if asked.method == "GET":
            return await _while_wanted(self._read(asked), hung_up())
        status, headers, body = await self._lanes.answer(asked)
        wrote = status == 201 or (asked.is_move and status == 200)  # Discord's writes are answered with 200.
        if wrote and (news := self._news.pop(asked.place[0], None)):
            news.set()
        return status, headers, body

    async def _read(self, asked: Asked) -> Answer:
        if not any(name == "prefer" and _WAIT.search(value) for name, value in asked.headers):
            return await self._lanes.answer(asked)
        news = self._news.setdefault(asked.place[0], asyncio.Event())  # It comes first, so that no write slips between.
        status, headers, body = await self._lanes.answer(asked)
        if status == 304:
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), HOLD_SECONDS)
            if news.is_set():
                status, headers, body = await self._lanes.answer(asked)
        return status, headers | {"Preference-Applied": f"wait={HOLD_SECONDS}"}, body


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
