import asyncio
import socket
import subprocess
import sys
from datetime import date
from email.utils import formatdate
from itertools import islice
from time import time

import httpx
import pytest

from sixone_functions import client_types
from sixone_functions.client import AsyncClient, Client, LedgerError
from sixone_functions.local.gateway import InProcess
from tests.functions.client.test_client_routes import fits
from tests.harness import ADMIN_KEY, api_over, serving


class Line(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """To the real handler. Each of `faults` takes the place of one answer, after the handler has run."""

    def __init__(self, store):
        self._handler = InProcess(api_over(store))
        self.faults, self.requests, self.statuses, self.pauses = [], [], [], []

    def handle_request(self, request):
        self.requests.append(request)
        response = self._handler.handle_request(request)
        self.statuses.append(response.status_code)
        if not self.faults:
            return response
        if isinstance(fault := self.faults.pop(0), Exception):
            raise fault
        return fault

    async def handle_async_request(self, request):
        return self.handle_request(request)


@pytest.fixture
def line(sqlite_store, party):
    return Line(sqlite_store)


@pytest.fixture
def client(line):
    with Client("http://ledger.test", ADMIN_KEY, "test", transport=line, sleep=line.pauses.append) as client:
        yield client


def failure(action):
    with pytest.raises(LedgerError) as raised:
        action()
    return raised.value


def test_answers_have_the_fields_that_their_types_name(client, party):
    party.do("/loans", {"lender": "ana", "borrower": "bo", "amount": 5})
    game = client.open_game("sw5e", 1, players=["ana"])["game"]["id"]
    client.buy_in(game, "bo", ability="wis")
    client.start(game)
    answers = {
        "GameWritten": client.roll(game, "ana", dice={"faces": [3, 4]}),
        "Written": client.transfer("ana", "bo", 1),
        "Game": client.game(game),
        "Seat": client.game(game)["seats"][0],
        "Overview": client.overview(),
        "Campaign": client.overview()["campaign"],
        "Player": client.players(name="BO")[0],
        "Balance": client.balances(at=2)[0],
        "Debt": client.debts()[0],
        "Entry": next(client.log()),
        "CampaignName": client.campaigns()[0],
        "NewCampaign": client.create_campaign("Reef", currency="gold"),
    }
    for name, answer in answers.items():
        assert fits(answer, getattr(client_types, name)), name
    assert (answers["Seat"]["total"], answers["Player"]["id"], client.campaign) == (3, "bo", "reef")


def test_a_write_whose_answers_are_lost_pays_once(client, line, party):
    line.faults = [httpx.ReadTimeout(""), httpx.Response(502, text="<html>"), httpx.Response(429, json={"message": ""})]
    assert client.transfer("ana", "bo", 10)["seq"] == 5
    assert len(line.pauses) == 3
    assert client.transfer("ana", "bo", 10)["seq"] == 6
    assert party.purses()["ana"] == 80


def test_after_giving_up_the_same_write_can_be_sent_again(client, line, party):
    body, line.faults = {"from": "ana", "to": "bo", "amount": 10}, [httpx.ConnectError("refused")] * 5
    error = failure(lambda: client.post("/transfers", body))
    assert (error.code, error.status, len(line.requests)) == ("unreachable", None, 5)
    assert client.post("/transfers", body, idempotency_key=error.idempotency_key)["seq"] == 5
    assert party.purses()["ana"] == 90


def test_retry_after_is_honoured_up_to_a_minute(client, line):
    def busy(wait):
        return httpx.Response(503, json={"code": "unavailable", "detail": "Busy."}, headers={"Retry-After": wait})

    line.faults = [busy("7"), busy(formatdate(time() + 50, usegmt=True)), busy("soon"), busy("61")]
    assert failure(client.overview).code == "unavailable"
    seconds, dated, unreadable = line.pauses
    assert (seconds, 10 < dated <= 50, unreadable <= 1) == (7, True, True)


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (httpx.Response(409, json={"code": "insufficient_funds", "detail": "Too poor."}), "insufficient_funds"),
        (httpx.Response(503, json={"code": "store_failed", "detail": "The disk is full."}), "store_failed"),
        (httpx.Response(413, json={"message": "Request Entity Too Large"}), "too_large"),
        (httpx.Response(404, json={"message": "Not Found"}), "bad_answer"),
        (httpx.Response(200, text="<html>Sign in to the wifi"), "bad_answer"),
        (httpx.Response(200, json={"status": "fine"}), "bad_answer"),
        (httpx.Response(302, headers={"Location": "http://other.test/"}), "bad_answer"),
    ],
)
def test_what_another_try_cannot_mend_fails_at_once(client, line, answer, code):
    line.faults = [answer]
    assert (failure(client.overview).code, len(line.requests)) == (code, 1)


def test_pages_are_joined_as_of_the_first(client, line, party):
    rows = client.rows("/balances", limit=1)
    first = next(rows)
    party.do("/transfers", {"from": "ana", "to": "cy", "amount": 5})
    assert [row["purse"] for row in (first, *rows)] == [100, 100, 100]
    assert len(line.requests) == 3


def test_following_misses_nothing_and_idles_on_304(line, party, monkeypatch):
    def wait(seconds):
        if line.statuses[-2:] == [304, 304]:
            for _ in range(3):
                party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1})

    monkeypatch.setattr("sixone_functions.client.paths.PAGE", 2)
    client = Client("http://ledger.test", party.key, "test", transport=line, sleep=wait)
    assert [entry["seq"] for entry in islice(client.follow(after=1), 6)] == [2, 3, 4, 5, 6, 7]
    assert line.statuses == [200, 200, 200, 304, 304, 200, 200]


def test_an_export_follows_its_links(client, line, party, monkeypatch):
    whole = party.fetch("/export", format="backup").content
    monkeypatch.setattr("sixone_functions.api.routes.exports.PART_SECONDS", -1)
    assert b"".join(client.export("backup")) == whole
    assert len(line.requests) > 1


def test_an_export_stays_under_the_base_path(line, party, monkeypatch):
    def proxy(request):
        assert request.url.path.startswith("/games/ledger/v1/")
        inner = request.url.copy_with(path=request.url.path.removeprefix("/games/ledger"))
        return line.handle_request(httpx.Request("GET", inner, headers=request.headers))

    whole = party.fetch("/export", format="csv").content
    monkeypatch.setattr("sixone_functions.api.routes.exports.PART_SECONDS", -1)
    client = Client("http://ledger.test/games/ledger", party.key, "test", transport=httpx.MockTransport(proxy))
    assert b"".join(client.export("csv")) == whole
    assert len(line.requests) > 1


def test_the_async_client_retries_pages_follows_and_downloads(line, party, monkeypatch):
    async def wait(seconds):
        line.pauses.append(seconds)

    async def play():
        async with AsyncClient("http://ledger.test", party.key, "test", transport=line, sleep=wait) as client:
            line.faults = [httpx.ReadTimeout("")]
            twice = [client.transfer("ana", "bo", 10, idempotency_key="m1") for _ in range(2)]
            assert [paid["seq"] for paid in await asyncio.gather(*twice)] == [5, 5]
            assert len(line.pauses) == 1
            assert [row["purse"] async for row in client.rows("/balances", limit=1)] == [90, 110, 100]
            assert (await anext(client.follow(after=4)))["seq"] == 5
            with pytest.raises(LedgerError) as raised:
                await client.lend("ana", "bo", 1000, idempotency_key="m2")
            assert (raised.value.code, raised.value.idempotency_key) == ("insufficient_funds", "m2")
            whole = party.fetch("/export", format="csv").content
            monkeypatch.setattr("sixone_functions.api.routes.exports.PART_SECONDS", -1)
            name, parts = await client.download("csv")
            parts = [part async for part in parts]
            assert name.endswith("-5.csv") and len(parts) > 1 and b"".join(parts) == whole

    asyncio.run(play())


def test_a_method_joins_the_pages_of_its_list(client, line, monkeypatch):
    for _ in range(2):
        client.lend("ana", "bo", 5)
    reads = [client.balances, client.net_worth, lambda: client.statement("ana"), lambda: list(client.transactions())]
    whole = [read() for read in reads]
    monkeypatch.setattr("sixone_functions.client.routes.PAGE", 1)
    line.requests.clear()
    assert [read() for read in reads] == whole
    assert len(line.requests) >= 3 * len(reads)


def test_rows_are_found_whatever_their_list_is_called(client):
    client.lend("ana", "bo", 5)
    assert list(client.rows("/settlements")) == client.plan_settlements() != []
    assert len(list(client.rows("/log"))) == 5
    assert "points, series" in failure(lambda: list(client.rows("/net-worth"))).detail


def test_an_answer_without_a_seq_is_a_ledgers_only_on_its_own_route(client, line):
    assert client.post("/qr-codes", {"link": "x"})["image"].startswith("data:image/svg")
    line.faults = [httpx.Response(200, json={"ok": True, "image": ""})]
    assert failure(client.overview).code == "bad_answer"


@pytest.mark.parametrize("key", [0, " m1 "])
def test_an_odd_idempotency_key_still_pays_once(client, key):
    assert len({client.transfer("ana", "bo", 1, idempotency_key=key)["seq"] for _ in range(2)}) == 1
    assert client.find_request(key)["entry"] == 5


@pytest.mark.parametrize("key", ["", "  "])
def test_an_empty_idempotency_key_is_refused_unsent(client, line, key):
    assert failure(lambda: client.transfer("ana", "bo", 1, idempotency_key=key)).code == "malformed"
    assert line.requests == []


def test_an_idempotency_key_that_no_header_can_hold_is_named(client, line):
    assert (failure(lambda: client.lend("ana", "bo", 1, idempotency_key="a\nb")).code, line.requests) == (
        "malformed",
        [],
    )


@pytest.mark.parametrize(
    "link", ["http://other.test/x", "//other.test/x", "https://ledger.test/x", "http://ledger.test:81/"]
)
def test_the_key_never_follows_a_link_to_another_origin(client, line, link):
    line.faults = [httpx.Response(200, text="part", headers={"Link": f'<{link}>; rel="next"'})]
    assert (failure(lambda: list(client.export("csv"))).code, len(line.requests)) == ("bad_answer", 1)


@pytest.mark.parametrize(
    "url", ["", "ledger.test", "ftp://ledger.test", "http://", "http://a:b@c.test", "http://a.test:99999"]
)
def test_a_bad_address_is_named(url, line):
    assert failure(lambda: Client(url, "key", transport=line)).code == "malformed"


def test_a_pasted_key_is_trimmed_and_a_mangled_one_is_not_quoted(line):
    assert Client("http://ledger.test/", f" {ADMIN_KEY}\n", transport=line).campaigns()[0]["id"] == "test"
    assert "secret" not in failure(lambda: Client("http://ledger.test", "secret\nkey…", transport=line)).detail


def test_loopback_never_goes_through_a_proxy(sqlite_store, party, monkeypatch):
    with socket.socket() as deaf, serving(api_over(sqlite_store)) as url:
        deaf.bind(("127.0.0.1", 0))
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with Client(url, party.key, "test", attempts=1) as client:
            assert client.overview()["seq"] == 4


def test_importing_the_client_loads_no_server():
    script = "import sys, sixone_functions.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"boto3", "pydantic", "uvicorn", "aws_lambda_powertools", "sixone_functions.api"} & set(loaded)


@pytest.mark.parametrize("value", [date(2030, 1, 1), {"ana"}, float("nan")])
def test_a_value_that_json_cannot_hold_is_refused_unsent(client, line, value):
    error = failure(lambda: client.transfer("ana", "bo", 1, date=value))
    assert (error.code, line.requests) == ("malformed", [])


@pytest.mark.parametrize("game", ["", "g1/odds"])
def test_an_id_cannot_lead_to_another_route(client, line, game):
    assert (failure(lambda: client.game(game)).code, line.requests) == ("not_found", [])
