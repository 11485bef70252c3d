"""These are the ledger's requests to Discord. A path can hold a token, so no error quotes one."""

import os
import ssl
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import certifi
import urllib3

from sixone_functions.stores.protocol import Unavailable

DEFAULT_API = "https://discord.com/api/v10"
_SENDS = 2


class DiscordFailed(Unavailable):
    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.status = status


def api_url() -> str:
    return (os.environ.get("SIXONE_DISCORD_API") or DEFAULT_API).rstrip("/")


def send(
    method: str, path: str, body: object = None, *, seconds: float = 2, grace: float = 0, bot_token: str | None = None
) -> Any:
    """`seconds` bounds each wait: for an answer, and for a rate limit to pass. Once sent, it waits `grace` longer."""
    timeout, url = urllib3.Timeout(connect=seconds, read=seconds + grace), api_url() + path
    headers = {"User-Agent": _user_agent()} | ({"Authorization": f"Bot {bot_token}"} if bot_token else {})
    sent = 0
    while True:
        sent += 1
        try:
            # An idle connection can be dropped unnoticed, and a message sent again could show twice. So none is kept.
            with urllib3.PoolManager(ssl_context=tls()) as pool:
                answer = pool.request(method, url, json=body, headers=headers, timeout=timeout, retries=False)
            if answer.status < 300:
                return answer.json() if answer.data else {}
        except (urllib3.exceptions.HTTPError, ValueError) as error:
            raise DiscordFailed(f"Discord could not be reached ({type(error).__name__}).") from None
        if answer.status != 429 or sent == _SENDS or not 0 <= (wait := _wait_asked(answer)) <= seconds:
            raise DiscordFailed(f"Discord answered {answer.status}.", answer.status)
        time.sleep(wait)


def _wait_asked(answer: urllib3.BaseHTTPResponse) -> float:
    with suppress(ValueError, LookupError, TypeError):
        return float(answer.json()["retry_after"])
    return -1


@cache
def tls() -> ssl.SSLContext:
    """It trusts what the client's httpx does, since python.org's build for macOS has no certificates of its own."""
    file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    if folder and not file:
        return ssl.create_default_context(capath=folder)
    return ssl.create_default_context(cafile=file or certifi.where())


@cache
def _user_agent() -> str:
    """Discord asks for the address and version of the library that sends the request."""
    return f"DiscordBot (https://urllib3.readthedocs.io, {version('urllib3')}) sixone/{version('sixone')}"
