"""Against the `eventsourcing` package, doing the same transfers on SQLite with WAL and synchronous=FULL."""

import secrets
import sqlite3
from itertools import count

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from sixone_domain.core.evolve import apply
from sixone_domain.core.state import Campaign
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.loading import tail_after
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import show, show_ratio, side_by_side
from tests.harness import ADMIN_KEY, api_over, bearer, http_to

BATCH = 500
ENTRIES = 100_000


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

    ledger = Ledger(SqliteStore(folder / "commands.db"), projecting=True)
    campaigns.begin(ledger)
    api = api_over(SqliteStore(folder / "handler.db"))
    campaigns.begin(api.ledger)
    http = http_to(api)

    def through_the_handler(number):
        source, target = campaigns.parties(number)
        headers = bearer(ADMIN_KEY) | {"Idempotency-Key": f"handler {number}"}
        body = {"from": source, "to": target, "amount": 5}
        http.post(f"/v1/campaigns/{campaigns.CAMPAIGN}/transfers", json=body, headers=headers).raise_for_status()

    bare = sqlite3.connect(folder / "bare.db", isolation_level=None)
    bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (line TEXT)")
    row, store = campaigns.transfer(ledger, 0).record.row, SqliteStore(folder / "store.db")
    seconds = side_by_side(
        {
            "ledger, storing its views too": batch(lambda number: campaigns.transfer(ledger, number)),
            "ledger, through the HTTP client and handler": batch(through_the_handler),
            "peer, cache on": peer("peer.db"),
            "peer, cache on, with no catching up and no copy": peer(
                "tuned.db", AGGREGATE_CACHE_FASTFORWARD="n", DEEPCOPY_FROM_AGGREGATE_CACHE="n"
            ),
            "the ledger's insert alone, with its two indexes": batch(
                lambda number: store.append("bench", row._replace(seq=number), secrets.token_hex(16))
            ),
            "bare insert": batch(lambda _: bare.execute("INSERT INTO lines VALUES (?)", (row.line,))),
        },
        rounds=11,
    )
    for name, taken in seconds.items():
        show(name, f"{BATCH / taken:,.0f} a second")
    ours = seconds["ledger, storing its views too"]
    show_ratio("ledger / peer", seconds["peer, cache on"] / ours, at_least=1.5)
    show_ratio("ledger / its fastest", seconds["peer, cache on, with no catching up and no copy"] / ours, at_least=1)
    show("ledger / bare insert", f"{seconds['bare insert'] / ours:.0%}")


def replay(folder):
    """a fold of 100,000 transfers from the first, with no snapshot; the ledger checks every hash"""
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

    seconds = side_by_side({"ledger": fold, "peer": peer_fold}, rounds=5)
    for name, taken in seconds.items():
        show(name, f"{ENTRIES / taken:,.0f} a second")
    show_ratio("ledger / peer", seconds["peer"] / seconds["ledger"], at_least=3)
