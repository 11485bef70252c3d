"""Many screens share one laptop."""

import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event, Semaphore

import httpx
import pytest

from sixone_functions.api.route import CAMPAIGN
from sixone_functions.api.routes import all_routes
from sixone_functions.local import holding, server
from sixone_functions.local.cli.failures import log_fault
from sixone_functions.local.lanes import WORKERS, Asked, Lanes
from sixone_functions.local.storage import Storage
from sixone_functions.local.worker import Projector, Setup, Worker
from sixone_functions.service.views import SNAPSHOT
from tests.harness import ADMIN_KEY, Party, api_over, http_to, refusal, serving

GIFT = {"from": "world", "to": "ana", "amount": 1}


@pytest.fixture
def url(sqlite_store):
    with serving(api_over(sqlite_store)) as url:
        yield url


@pytest.fixture
def crew(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
        yield Party(http)


def test_hundreds_stay_connected_and_one_too_many_is_told_when_to_come_back(url, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 360)
    with ExitStack() as connected:
        for _ in range(360):
            screen = connected.enter_context(closing(HTTPConnection(url.removeprefix("http://"))))
            screen.request("GET", "/health")
            assert screen.getresponse().read() == b'{"ok":true}'
        late = httpx.get(f"{url}/health", trust_env=False)
    assert (refusal(late), late.headers["Retry-After"]) == ((503, "unavailable"), "1")


def test_bodies_share_a_limit_and_give_their_room_back(crew, monkeypatch):
    monkeypatch.setattr(server, "MAX_BODIES", 100)
    assert refusal(crew.post("/transfers", GIFT | {"memo": "x" * 100})) == (503, "unavailable")
    for _ in range(5):
        crew.do("/transfers", GIFT)
    assert crew.purses()["ana"] == 105


def test_slow_work_holds_up_no_move_and_no_poll_however_its_path_is_spelled(sqlite_store):
    api, entered, done = api_over(sqlite_store), Semaphore(0), Event()

    def slow(event, context):
        entered.release()
        assert done.wait(20)
        return {"statusCode": 204, "headers": {}, "body": "", "isBase64Encoded": False}

    reads = "/audit", "/%61udit", "/%2561udit", "/export", "/settlements", "/leaderboard", "/games/g1/odds"
    posts = "/imports/preview", "/imports/%70review", "/history/%2570review/", "/settlements"
    requests = [*(("GET", path) for path in reads), *(("POST", path) for path in posts)]
    with (
        serving(api, [api, *[slow] * len(requests)]) as url,
        httpx.Client(base_url=url, trust_env=False) as http,
        ThreadPoolExecutor(len(requests)) as screens,
    ):
        crew = Party(http)
        waiting = [screens.submit(http.request, method, crew.url + path, timeout=30) for method, path in requests]
        assert all(entered.acquire(timeout=10) for _ in requests)
        assert crew.do("/transfers", GIFT)["seq"] == crew.get("")["seq"]
        done.set()
        assert {answer.result().status_code for answer in waiting} == {204}


def test_a_worker_stores_the_views_and_no_move_waits_for_it(sqlite_store, tmp_path):
    storage = Storage(tmp_path / "ledger.db")
    setup = Setup(storage, storage.identity(), ADMIN_KEY, (), log_fault)
    with closing(Worker(setup)) as worker, closing(Projector(worker)) as projector:
        api = setup.api(sqlite_store)
        api.ledger.on_block = projector
        crew = Party(http_to(api))

        def blocks():
            return [block for block, _ in sqlite_store.views(crew.id, SNAPSHOT.name)]

        with worker._turn:  # It is busy with a long report.
            while crew.do("/transfers", {"from": "world", "to": "ana", "amount": 1})["seq"] < 101:
                pass
            assert blocks() == []
        give_up = time.monotonic() + 60
        while blocks() != [2, 1]:
            assert time.monotonic() < give_up
            time.sleep(0.05)


def test_workers_read_past_a_lock_are_replaced_and_open_no_other_file(sqlite_store, tmp_path):
    storage = Storage(tmp_path / "ledger.db")
    setup = Setup(storage, storage.identity(), ADMIN_KEY, (), log_fault)
    with ExitStack() as running:
        workers = [running.enter_context(closing(Worker(setup))) for _ in range(WORKERS)]
        url = running.enter_context(serving(setup.api(sqlite_store), workers))
        crew = Party(running.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60)))
        assert crew.get("/audit")["ok"] and crew.purses()["ana"] == 100

        with ThreadPoolExecutor() as phone, closing(sqlite3.connect(storage.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            paying = phone.submit(crew.do, "/transfers", GIFT)
            assert [crew.purses()["ana"] for _ in range(10)] == [100] * 10
            assert crew.get("/audit")["ok"] and not paying.done()
        assert paying.result()["seq"] == crew.get("")["seq"]

        assert crew.post("/rebuild").status_code == 200
        assert [worker.rebuilds for worker in workers] == [1] * WORKERS
        assert crew.purses()["ana"] == 101

        workers[0].process.kill()
        workers[0].process.wait()
        storage.path.rename(tmp_path / "elsewhere.db")
        assert refusal(crew.fetch("")) == (503, "store_failed") and not storage.path.exists()
        (tmp_path / "elsewhere.db").rename(storage.path)
        assert crew.purses()["ana"] == 101

        workers[0].process.stdin.close()
        assert workers[0].process.wait(10) == 0


def test_a_held_poll_ends_with_news_a_revocation_or_a_304(sqlite_store, monkeypatch):
    api, unchanged = api_over(sqlite_store), Semaphore(0)

    def handler(event, context):
        if (answer := api(event, context))["statusCode"] == 304:
            unchanged.release()
        return answer

    with serving(handler) as url, httpx.Client(base_url=url, trust_env=False) as http, ThreadPoolExecutor() as phone:
        crew = Party(http)
        issued = crew.do("/keys", {"role": "reader"})

        def held():
            tag = crew.fetch("", issued["key"]).headers["ETag"]
            poll = phone.submit(crew.fetch, "", issued["key"], {"If-None-Match": tag, "Prefer": "wait=1"})
            assert unchanged.acquire(timeout=10)
            return poll

        assert (quiet := held().result()).status_code == 304 and "Preference-Applied" in quiet.headers
        monkeypatch.setattr(holding, "LOOK_SECONDS", 60)
        poll = held()
        assert crew.do("/transfers", GIFT)["seq"] == poll.result().json()["seq"]
        poll = held()
        crew.do(f"/keys/{issued['key_id']}/revoke")
        assert refusal(poll.result()) == (401, "unauthorized")


def test_a_read_whose_sender_gave_up_in_the_queue_is_never_computed():
    computed, done = [], Event()

    def handler(event, context):
        computed.append(event["rawPath"])
        assert done.wait(20)
        return {"statusCode": 204, "headers": {}, "body": "", "isBase64Encoded": False}

    async def crowd():
        serve, patient = holding.Holding(Lanes(handler)).answer, asyncio.Event().wait
        first = asyncio.create_task(serve(Asked("GET", "/first?", [], b""), patient))
        await asyncio.sleep(0)
        with pytest.raises(ConnectionError):
            await serve(Asked("GET", "/abandoned?", [], b""), lambda: asyncio.sleep(0.01))
        await asyncio.sleep(0.01)
        done.set()
        await asyncio.gather(first, serve(Asked("GET", "/last?", [], b""), patient))

    asyncio.run(crowd())
    assert computed == ["/first", "/last"]


def test_a_post_that_only_computes_does_not_wait_among_the_moves():
    computing = [route.path for route in all_routes() if route.kind == "compute"]
    moves = [path.removeprefix(CAMPAIGN) for path in computing if Asked("POST", path, [], b"").is_move]
    assert sorted(moves) == ["/discord/interactions", "/rebuild"]
