"""These are the ledger's requests to Discord. A path can hold a token, so no error quotes one."""

import os
import ssl
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version

import urllib3

from sixone_functions.stores.protocol import Unavailable

DEFAULT_API = "https://discord.com/api/v10"
_SENDS = 2


class DiscordFailed(Unavailable):
    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.status = status


def send(
    method: str, path: str, body: object, *, seconds: float = 2, grace: float = 0, bot_token: str | None = None
) -> None:
    """`seconds` bounds each wait: for an answer, and for a rate limit to pass. Once sent, it waits `grace` longer."""
    timeout = urllib3.Timeout(connect=seconds, read=seconds + grace)
    url = (os.environ.get("SIXONE_DISCORD_API") or DEFAULT_API).rstrip("/") + path
    headers = {"User-Agent": _user_agent()} | ({"Authorization": f"Bot {bot_token}"} if bot_token else {})
    for sent in range(1, _SENDS + 1):
        try:
            # An idle connection can be dropped unnoticed, and a message sent again could show twice. So none is kept.
            with urllib3.PoolManager(ssl_context=_tls()) as pool:
                answer = pool.request(method, url, json=body, headers=headers, timeout=timeout, retries=False)
        except urllib3.exceptions.HTTPError as error:
            raise DiscordFailed(f"Discord could not be reached ({type(error).__name__}).") from None
        if answer.status < 300:
            return
        if answer.status != 429 or sent == _SENDS or not 0 <= (wait := _wait_asked(answer)) <= seconds:
            raise DiscordFailed(f"Discord answered {answer.status}.", answer.status)
        time.sleep(wait)


def _wait_asked(answer: urllib3.BaseHTTPResponse) -> float:
    with suppress(ValueError, LookupError, TypeError):
        return float(answer.json()["retry_after"])
    return -1


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@cache
def _user_agent() -> str:
    return f"DiscordBot (sixone, {version('sixone')})"
