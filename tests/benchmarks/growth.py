"""What a long log costs, on a campaign of real games."""

import gc
import multiprocessing
import shutil
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from sixone_events.commands import Undo
from sixone_functions.service.ledger import Ledger
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import show, show_ratio, side_by_side
from tests.harness import ADMIN_KEY, api_over, bearer, http_to

URL = f"/v1/campaigns/{campaigns.CAMPAIGN}"
TIMES = 50  # one block, so that each round stores its views once and leaves the same tail


def client(store):
    http = http_to(api_over(store))
    http.headers.update(bearer(ADMIN_KEY))
    return http


def speed(folder):
    """at 100,000 entries against 1,000"""
    work = {"command": {}, "balance read": {}, "cold load": {}}
    for entries in 1_000, 100_000:
        store = SqliteStore(shutil.copy(campaigns.stored(folder, campaigns.play, entries), folder / f"{entries}.db"))
        api = api_over(store)
        for number in range(TIMES // 2):  # an average tail after the snapshot
            campaigns.transfer(api.ledger, number)
        work["command"][entries] = partial(_repeat, partial(campaigns.transfer, api.ledger, 0))
        work["balance read"][entries] = partial(_repeat, partial(_get, client(store), f"{URL}/balances"))
        work["cold load"][entries] = partial(_repeat, lambda store=store: Ledger(store).current(campaigns.CAMPAIGN))
    for name, contenders in work.items():
        short, long = side_by_side(contenders, rounds=21).values()
        show_ratio(
            f"{name}: {short / TIMES * 1000:.2f} ms, then {long / TIMES * 1000:.2f} ms", long / short, at_most=1.2
        )


def undos(folder):
    """500 undos of payments in a row, in processor time; each figure is the median of one block's worth"""
    campaigns.begin(ledger := Ledger(SqliteStore(folder / "undos.db"), projecting=True))
    for number in range(600):
        campaigns.transfer(ledger, number)

    def undo():
        campaigns.send(ledger, Undo(seq=ledger.warm(campaigns.CAMPAIGN).undoable))

    first, *_, last = (side_by_side({"": undo}, rounds=TIMES, clock=time.process_time)[""] for _ in range(10))
    show_ratio(f"the first: {first * 1000:.2f} ms, and the last: {last * 1000:.2f} ms", last / first, at_most=2)


def memory(folder):
    """the peak of Python's heap at 100,000 entries against 10,000, through the routes"""
    paths = [campaigns.stored(folder, campaigns.play, entries) for entries in (10_000, 100_000)]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for work in audit, export, rebuild:
            short, long = pool.map(_peak, [work, work], paths)
            show_ratio(f"{work.__name__}: {short / 1e6:.1f} MB, then {long / 1e6:.1f} MB", long / short, at_most=1.5)
    http = client(SqliteStore(paths[1]))
    seconds = side_by_side({work.__name__: partial(work, http) for work in (audit, export, rebuild)}, rounds=1)
    show("seconds at 100,000", ", ".join(f"{name} {taken:.1f}" for name, taken in seconds.items()))


def audit(http):
    page = _get(http, f"{URL}/audit").json()
    while page["next"]:
        page = _get(http, f"{URL}/audit?cursor={page['next']}").json()
    assert page["ok"]


def export(http):
    links = {"next": {"url": f"{URL}/export?format=backup"}}
    while "next" in links:
        links = _get(http, links["next"]["url"]).links


def rebuild(http):
    after = 0
    while after is not None:
        after = http.post(f"{URL}/rebuild", json={"after": after}).json()["next"]


def _peak(work, path):
    http = client(SqliteStore(path))
    _get(http, f"{URL}/balances")
    http.event_hooks["request"] = [lambda request: gc.collect()]  # the client's answers linger in cycles
    tracemalloc.start()
    work(http)
    return tracemalloc.get_traced_memory()[1]


def _get(http, url):
    return http.get(url).raise_for_status()


def _repeat(function):
    for _ in range(TIMES):
        function()
