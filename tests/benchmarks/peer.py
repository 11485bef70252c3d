"""Against the `eventsourcing` package, doing the same transfers on SQLite with WAL and synchronous=FULL."""

import secrets
import sqlite3
import time
from contextlib import closing, contextmanager
from itertools import count

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from sixone_domain.core.evolve import apply
from sixone_domain.core.state import Campaign
from sixone_functions.local.cli.failures import log_fault
from sixone_functions.local.storage import Storage
from sixone_functions.local.worker import Projector, Setup, Worker
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.loading import tail_after
from sixone_functions.service.views import BLOCK, SNAPSHOT
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.benchmarks.growth import URL
from tests.benchmarks.measuring import BOTH_CLOCKS, on_clocks, processor_time, show, show_ratio, side_by_side
from tests.harness import ADMIN_KEY, bearer, http_to

BATCH = 100
ENTRIES = 20_000
BESIDE, COUNTED = "ledger, views beside it", "ledger, views counted in"
HANDLER, CLIENT = "through the handler", "through an HTTP client and the handler"
CACHED, FASTEST = "peer, cache on", "peer, cache on, with no catching up and no copy"


class Books(Aggregate):
    def __init__(self):
        self.purses = dict.fromkeys(campaigns.PLAYERS, campaigns.PURSE)

    def transfer(self, source, target, amount):
        if self.purses[source] < amount:
            raise ValueError("insufficient funds")
        self._transferred(source, target, amount)

    @event("Transferred")
    def _transferred(self, source, target, amount):
        self.purses[source] -= amount
        self.purses[target] += amount


def peer_at(path, **settings):
    app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path), **settings})
    with app.factory.datastore.transaction(commit=False) as cursor:
        cursor.execute("PRAGMA synchronous")
        assert cursor.fetchone()[0] == 2, "the peer must sync as fully as the ledger does"
    return app


def commands(folder):
    """durable transfers a second, each with an idempotency key and a hash"""
    numbers = count()

    def batch(one):
        return lambda: [one(next(numbers)) for _ in range(BATCH)]

    def peer(name, **settings):
        app, books = peer_at(folder / name, AGGREGATE_CACHE_MAXSIZE="64", **settings), Books()
        app.save(books)

        def one(number):
            cached = app.repository.get(books.id)
            cached.transfer(*campaigns.parties(number), 5)
            app.save(cached)

        return batch(one)

    def transfer_through(handler):
        def one(number):
            source, target = campaigns.parties(number)
            handler({"from": source, "to": target, "amount": 5}, {"idempotency-key": str(number)})

        return batch(one)

    def by_handler(body, headers):
        assert api(campaigns.event("POST", "/transfers", key, body, headers), None)["statusCode"] == 201

    def by_client(body, headers):
        http.post(f"{URL}/transfers", json=body, headers=bearer(key) | headers).raise_for_status()

    campaigns.begin(alone := Ledger(SqliteStore(folder / "commands.db"), projecting=True))
    bare = sqlite3.connect(folder / "bare.db", isolation_level=None)
    bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (line TEXT)")
    row, store = campaigns.transfer(alone, 0).record.row, SqliteStore(folder / "store.db")
    with beside_a_projector(folder / "served.db") as api:
        key, http = campaigns.begin(api.ledger), http_to(api)
        contenders = {
            BESIDE: batch(lambda number: campaigns.transfer(api.ledger, number)),
            HANDLER: transfer_through(by_handler),
            CLIENT: transfer_through(by_client),
            COUNTED: batch(lambda number: campaigns.transfer(alone, number)),
            CACHED: peer("peer.db"),
            FASTEST: peer("tuned.db", AGGREGATE_CACHE_FASTFORWARD="n", DEEPCOPY_FROM_AGGREGATE_CACHE="n"),
            "the ledger's insert alone, with its two indexes": batch(
                lambda number: store.append("bench", row._replace(seq=number), secrets.token_hex(16))
            ),
            "bare insert": batch(lambda _: bare.execute("INSERT INTO lines VALUES (?)", (row.line,))),
        }
        timings = on_clocks(contenders, 15, BOTH_CLOCKS)
        time.sleep(2)
        newest, _ = next(api.ledger.store.views(campaigns.CAMPAIGN, SNAPSHOT.name))
        assert newest == api.ledger.warm(campaigns.CAMPAIGN).seq // BLOCK, "the projector must keep up"
    for way, seconds in timings.items():
        print(f" {way}")
        _show_commands(seconds)


def _show_commands(seconds):
    for name, taken in seconds.items():
        show(name, f"{taken / BATCH * 1e6:,.0f} µs, or {BATCH / taken:,.0f} a second")
    for ours in BESIDE, COUNTED:
        show_ratio(f"{ours} / peer", seconds[CACHED] / seconds[ours], at_least=1.4)
        show_ratio(f"{ours} / its fastest", seconds[FASTEST] / seconds[ours], at_least=0.8)
    for way in HANDLER, CLIENT:
        show_ratio(f"{way} / ledger", seconds[BESIDE] / seconds[way], at_least=0.65)


@contextmanager
def beside_a_projector(path):
    """The API as `sixone serve` wires it, with a worker process that stores the views."""
    with closing(SqliteStore(path)) as store:
        setup = Setup(storage := Storage(path), storage.identity(), ADMIN_KEY, (), log_fault)
        with closing(Worker(setup)) as worker, closing(Projector(worker)) as projector:
            api = setup.api(store)
            api.ledger.on_block = projector
            yield api


def replay(folder):
    """a fold of 20,000 transfers with no snapshot, in processor time; the ledger checks every hash"""
    store = SqliteStore(campaigns.stored(folder, campaigns.transfer, ENTRIES))
    app, books = peer_at(folder / "peer-replay.db"), Books()
    for number in range(ENTRIES - 1):
        books.transfer(*campaigns.parties(number), 5)
    app.save(books)

    def fold():
        state = Campaign(campaigns.CAMPAIGN)
        for record in tail_after(store, state):
            apply(state, record)
        assert state.seq == ENTRIES

    def peer_fold():
        assert app.repository.get(books.id).version == ENTRIES

    seconds = side_by_side({"ledger": fold, "peer": peer_fold}, rounds=5, clock=processor_time)
    for name, taken in seconds.items():
        show(name, f"{ENTRIES / taken:,.0f} a second")
    show_ratio("ledger / peer", seconds["peer"] / seconds["ledger"], at_least=3.5)
