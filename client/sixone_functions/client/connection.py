"""The client's side of the wire: one request, tried until it has an answer or a clear error."""

import logging
import random
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from ipaddress import ip_address

import httpx

from sixone_functions.client.plans import Plan
from sixone_functions.client_types import Json

_TIMEOUT = httpx.Timeout(35, connect=5)  # API Gateway gives up after 30 seconds
_LONGEST_WAIT = 60
_OUTAGE_PAUSE = 15  # While the ledger is away, a follower pauses for at most so many seconds.
# A ledger's answer is known by one of these fields. The routes that say nothing of a log have their own.
_MARKS = {"seq", "campaigns", "code"}
_OWN_MARKS = {"qr-codes": "image", "health": "ok", "openapi.json": "openapi"}

_logger = logging.getLogger("sixone_functions.client")


class LedgerError(Exception):
    """Every failure. `code` is the API's, or `unreachable` or `bad_answer`; `detail` says what to do.

    A write that failed without a refusal may have landed: send it again with `idempotency_key`, and it counts once.
    """

    def __init__(self, code: str, detail: str, status: int | None = None, plain: str | None = None) -> None:
        super().__init__(code, detail, status)
        self.code, self.detail, self.status = code, detail, status
        self.plain = plain  # It says the same in everyday words, where `detail` names a field.
        self.idempotency_key: str | None = None

    def __str__(self) -> str:
        return self.detail


class Connection:
    def __init__(self, root: httpx.URL, key: str, attempts: int, build: Callable[..., httpx.Request]) -> None:
        self.root, self._attempts, self._build, key = root, attempts, build, key.strip()
        if not (key and key.isascii() and key.isprintable()):
            raise LedgerError("unauthorized", "The key is empty, or holds characters that no key has. Copy it again.")
        self._headers = {"Authorization": f"Bearer {key}"}

    def send(
        self, method: str, url: httpx.URL, headers: Mapping[str, str] | None = None, body: Json | None = None
    ) -> Plan[httpx.Response]:
        if not all(value.isprintable() for value in (headers or {}).values()):
            raise LedgerError("malformed", "An idempotency key must be printable text.")
        try:
            request = self._build(
                method, url, headers={**self._headers, **(headers or {})}, json=body, timeout=_TIMEOUT
            )
        except UnicodeError:
            raise LedgerError("malformed", "The request holds text that cannot be sent. Check its encoding.") from None
        except (TypeError, ValueError) as cause:
            advice = "Give text, whole numbers, lists and dicts, such as str(date) or sorted(players)."
            raise LedgerError("malformed", f"The request cannot be sent. {cause}. {advice}") from None
        attempt = 0
        while True:
            attempt += 1
            wait = random.uniform(0.5, 1) * 2 ** min(attempt - 3, 4)
            outcome: httpx.Response | httpx.RequestError = yield request
            if isinstance(outcome, httpx.RequestError):
                why = str(outcome).rstrip(".") or type(outcome).__name__
                error = LedgerError("unreachable", f"No answer from {self.root}: {why}.")
            elif outcome.is_success or outcome.status_code == 304:
                return outcome
            else:
                error, wait = _error_in(outcome), max(wait, _retry_after(outcome))
            if error.code not in ("unreachable", "unavailable", "too_fast"):
                raise error
            if attempt >= self._attempts or wait > _LONGEST_WAIT:
                raise error
            yield wait

    def insist(
        self, url: httpx.URL, headers: Mapping[str, str], *, is_a_ledger: bool = True
    ) -> Plan[tuple[httpx.Response, Json]]:
        """Read until there is an answer, which is empty for a 304. Only a fault of the request itself is raised.

        Once the address is known to be a ledger's, a tunnel's or a wifi portal's page there counts as an outage.
        """
        failures = 0
        while True:
            try:
                response = yield from self.send("GET", url, headers)
                return response, {} if response.status_code == 304 else answer_in(response)
            except LedgerError as error:
                is_outage = error.code in ("unreachable", "too_fast") or (error.status or 0) >= 500
                if not (is_outage or (error.code == "bad_answer" and is_a_ledger)):
                    raise
                if not failures:
                    _logger.warning("%s Waiting until the ledger answers.", error.detail)
            failures += 1
            yield float(min(failures, _OUTAGE_PAUSE))


def root_of(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        root = httpx.URL(url.strip())
        if root.scheme in ("http", "https") and root.host and not root.userinfo and (root.port or 0) < 2**16:
            return root.copy_with(path=root.path.rstrip("/") + "/", query=None, fragment=None)
    raise LedgerError("malformed", "The ledger's address must look like https://HOST or http://HOST:PORT.")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def answer_in(response: httpx.Response) -> Json:
    marks = _MARKS | {_OWN_MARKS.get(response.url.path.rpartition("/")[2])}
    with suppress(ValueError):
        if isinstance(answer := response.json(), dict) and answer.keys() & marks:
            return answer
    raise _not_a_ledger(response)


def _error_in(response: httpx.Response) -> LedgerError:
    status = response.status_code
    with suppress(LedgerError, KeyError):
        problem = answer_in(response)
        return LedgerError(str(problem["code"]), str(problem["detail"]), status, problem.get("plain"))
    if status in (429, 500, 502, 503, 504):  # API Gateway's own answers have another shape
        return LedgerError("too_fast" if status == 429 else "unavailable", f"The gateway answered {status}.", status)
    if status == 413:
        return LedgerError("too_large", "The request is too large for the gateway. Send it in smaller parts.", status)
    return _not_a_ledger(response)


def _not_a_ledger(response: httpx.Response) -> LedgerError:
    detail = f"{response.url.host} answered {response.status_code}, and not as a ledger does. Check the address."
    return LedgerError("bad_answer", detail, response.status_code)


def _retry_after(response: httpx.Response) -> float:
    asked: str = response.headers.get("retry-after", "")
    with suppress(ValueError, OverflowError):
        return int(asked) if asked.isdecimal() else parsedate_to_datetime(asked).timestamp() - time.time()
    return 0
