"""An app follows the log: by type of event, with held polls, and through outages."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import Semaphore

import httpx
import pytest

from sixone_functions.client import Client, LedgerError
from sixone_functions.local import holding
from sixone_functions.stores.sqlite import SqliteStore
from tests.functions.client.test_client import Line
from tests.harness import api_over, http_to, refusal, serving

GIFT = {"from": "world", "to": "ana", "amount": 1}
LOAN = {"lender": "ana", "borrower": "bo", "amount": 1}


def seqs(entries):
    return [entry["seq"] for entry in entries]


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_types_keeps_whole_entries_that_have_such_an_event(party, monkeypatch, limit):
    monkeypatch.setattr("sixone_functions.api.routes.log.MAX_SEARCHED", 3)
    gift, _, loan = (
        party.do(*sent)["seq"] for sent in [("/transfers", GIFT), ("/keys", {"role": "bot"}), ("/loans", LOAN)]
    )
    party.leviathan()
    assert seqs(party.rows("/log", "entries", types="loan, transfer", limit=limit)) == [gift, loan]
    (opening,) = party.rows("/log", "entries", types="buy_in", game="g1", limit=limit)
    assert opening["events"][0]["type"] == "game_opened"
    first = party.get("/log", types="loan")
    assert (first["entries"], bool(first["next"])) == ([], True)


@pytest.mark.parametrize("types", ["", "transfers", "loan,"])
def test_an_unknown_type_is_refused(party, types):
    assert refusal(party.fetch("/log", types=types)) == (422, "malformed")


def test_a_follower_by_type_never_reads_an_entry_twice(sqlite_store, party, monkeypatch):
    monkeypatch.setattr("sixone_functions.api.routes.log.MAX_SEARCHED", 2)
    line, script = Line(sqlite_store), iter([("/transfers", GIFT), ("/transfers", GIFT), ("/loans", LOAN)])
    client = Client("http://ledger.test", party.key, "test", transport=line, sleep=lambda _: party.do(*next(script)))
    assert next(client.follow(types=["loan"]))["seq"] == 7
    assert [request.url.params["after"] for request in line.requests] == ["0", "0", "4", "5", "6"]


def test_a_follower_outlasts_any_outage_and_says_so_once(sqlite_store, party, caplog):
    line = Line(sqlite_store)
    entries = Client("http://ledger.test", party.key, "test", transport=line, sleep=line.pauses.append).follow(3)
    assert next(entries)["seq"] == 4
    party.do("/transfers", GIFT)
    line.faults = [httpx.ConnectError("refused")] * 200 + [
        httpx.Response(404, text="The tunnel is offline"),
        httpx.Response(200, text="<html>Sign in to the wifi"),
        httpx.Response(503, json={"code": "store_failed", "detail": "The disk is full."}),
        httpx.Response(429, headers={"Retry-After": "3600"}),
    ]
    assert next(entries)["seq"] == 5
    assert (line.faults, max(line.pauses), len(caplog.records)) == ([], 15, 1)


def test_a_follower_stops_at_a_revoked_key_or_a_wrong_address(sqlite_store, party):
    line, issued = Line(sqlite_store), party.do("/keys", {"role": "reader"})
    client = Client("http://ledger.test", issued["key"], "test", transport=line, sleep=line.pauses.append)
    line.faults = [httpx.Response(404, text="<html>")]
    with pytest.raises(LedgerError, match="Check the address"):
        next(client.follow())
    next(entries := client.follow(4))
    party.do(f"/keys/{issued['key_id']}/revoke")
    with pytest.raises(LedgerError) as raised:
        next(entries)
    assert raised.value.code == "unauthorized"


def test_a_follower_pauses_if_a_proxy_loses_the_tags():
    def pause(seconds):
        raise TimeoutError

    answers = iter([httpx.Response(200, json={"seq": 4, "next": None, "entries": []})] * 2)
    proxy = httpx.MockTransport(
        lambda _: httpx.Response(200, content=next(answers).content, headers={"Preference-Applied": "wait=25"})
    )
    with pytest.raises(TimeoutError):
        next(Client("http://ledger.test", "key", "test", transport=proxy, sleep=pause).follow())


@pytest.fixture
def laptop(sqlite_store, monkeypatch):
    """A handler, and a way to wait until it has found nothing new so many times."""
    monkeypatch.setattr(holding, "LOOK_SECONDS", 0.01)
    api, unchanged = api_over(sqlite_store), Semaphore(0)

    def handler(event, context):
        if (answer := api(event, context))["statusCode"] == 304:
            unchanged.release()
        return answer

    def idled(times):
        assert all(unchanged.acquire(timeout=20) for _ in range(times))

    return handler, idled


class Counted(httpx.HTTPTransport):
    def __init__(self):
        super().__init__()
        self.statuses = []

    def handle_request(self, request):
        self.statuses.append((response := super().handle_request(request)).status_code)
        return response


def test_one_held_poll_brings_what_another_program_wrote(laptop, party, tmp_path):
    (handler, idled), pauses, line = laptop, [], Counted()
    party.http = http_to(api_over(other := SqliteStore(tmp_path / "ledger.db", joining=True)))
    with serving(handler) as url, Client(url, party.key, "test", transport=line, sleep=pauses.append) as client:
        with ThreadPoolExecutor() as bot:
            followed = bot.submit(lambda: seqs(islice(client.follow(4), 1)))
            idled(5)
            party.do("/transfers", GIFT)
        assert (followed.result(), line.statuses, pauses) == ([5], [200, 200], [])
    other.close()


def test_a_poll_is_held_at_most_30_seconds_and_is_answered_when_the_server_stops(laptop, party):
    handler, idled = laptop
    headers = {"Authorization": f"Bearer {party.key}", "If-None-Match": party.fetch("").headers["ETag"]}
    with ThreadPoolExecutor() as bot, serving(handler) as url:
        poll = bot.submit(
            httpx.get, url + party.url, headers=headers | {"Prefer": "wait=600"}, trust_env=False, timeout=60
        )
        idled(2)
    assert (poll.result().status_code, poll.result().headers["Preference-Applied"]) == (304, "wait=30")


def test_the_events_that_the_guide_names_take_money_back(party):
    old = party.do("/transfers", GIFT)["seq"]
    game = party.leviathan()
    taken_back = [
        party.do(f"{game}/void", {"reason": "A slip"}),
        party.do(f"/entries/{old}/reverse", {"reason": "A slip"}),
        party.do("/undo", {"seq": party.do("/transfers", GIFT)["seq"]}),
    ]
    assert [{event["type"] for event in entry["events"]} for entry in taken_back] == [
        {"game_voided", "refund"},
        {"entry_reversed", "reversal"},
        {"undone", "reversal"},
    ]
    assert taken_back[0]["events"][1]["source"] == "pool:main"
