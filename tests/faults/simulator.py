"""Several writers and the projector on one campaign, over a faulty network. The seed alone decides what happens."""

from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

from greenlet import getcurrent, greenlet

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.waiting import calendar
from sixone_events.commands import CreateCampaign
from sixone_functions.lambdas import projector
from sixone_functions.service import views
from sixone_functions.service.composing import Entropy, Order, request_of
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.views import BLOCK
from sixone_functions.stores import dynamodb
from sixone_functions.stores.protocol import Unavailable
from tests.faults.checks import CAMPAIGN, Send, check, require
from tests.faults.network import Clock, Crash, Network, store_behind
from tests.faults.tables import Tables
from tests.harness import lambda_context
from tests.random_play import MARKET_DAY, random_move

_PATIENCE = 30  # sends of one order through the faults, and then as many with none
MARKET_SEEDS = range(4, 10**9, 5)  # These play no games, and only ask, shop and pass the days.
_NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


class Simulation:
    """Each actor is a greenlet, which gives way at both ends of every call to DynamoDB."""

    def __init__(self, seed, commands):
        self._rng, self._unsent = Random(seed), list(range(commands, 0, -1))
        self._weights = MARKET_DAY if seed in MARKET_SEEDS else None
        self._tables, self._clock, self._scheduler = Tables(), Clock(), getcurrent()
        self._network = Network(self._tables, self._rng, self._clock, self._give_way)
        self._store = store_behind(self._network.serve)
        self._entropy = Entropy(lambda: self._rng.randbytes(32).hex(), lambda: _NOON)
        self._acknowledged = Campaign(CAMPAIGN)  # the latest books that any caller was told of
        self._impatient = []  # orders that their caller sends again before the first answer is in
        self._projected = 0  # the highest entry whose stream record the projector reported as done
        self._sends, self._reads, self._writing = [], [], True
        self.seen = self._network.seen

    def run(self):
        """Raises an AssertionError at a broken guarantee. Gives the hash of the last entry."""
        with self._patched():
            self._interleave([greenlet(self._write) for _ in range(self._rng.randint(2, 5))])
            self._network.fault_rate = 0
            while self._network.in_flight:
                self._network.land_one()
            while self._tables.stream:
                self._deliver()
        books = check(store_behind(self._tables.serve), self._sends, self._reads, self._projected)
        self.seen["entries"] = books.seq
        return books.hash

    @contextmanager
    def _patched(self):
        chunk = self._rng.choice((dynamodb.VIEW_CHUNK, 600))  # so that small views come in parts too
        with (
            patch("botocore.endpoint.time", self._clock),
            patch("sixone_functions.service.ledger.time", self._clock),
            patch.object(dynamodb, "VIEW_CHUNK", chunk),
            patch.object(projector.wiring, "store", lambda: self._store),
            patch.object(projector, "logger"),
            patch.object(views, "CHAPTER", 2),
        ):
            yield

    def _give_way(self):
        if getcurrent() is not self._scheduler:
            self._scheduler.switch()

    def _interleave(self, writers):
        rng, network, stream = self._rng, self._network, greenlet(self._follow_stream)
        usual_rate, haste = rng.choice((0.02, 0.1, 0.2)), rng.choice((0.02, 0.1, 0.5))
        actor = writers[0]
        while writers := [writer for writer in writers if not writer.dead]:
            if rng.random() < 0.03:
                network.fault_rate = 0.85 if rng.random() < 0.1 else usual_rate
            if network.in_flight and rng.random() < 0.08:
                network.land_one()
            if actor.dead or rng.random() < haste:
                actor = rng.choice([*writers, stream])
            actor.switch()
        self._writing = False
        while not stream.dead:
            stream.switch()

    def _cold_ledger(self):
        self.seen["cold_start"] += 1
        return Ledger(self._store, entropy=self._entropy, pause=self._clock.sleep)

    def _write(self):
        """One function instance. A caller with an idempotency key sends again until the answer is clear."""
        ledger = self._cold_ledger()
        while self._unsent or self._impatient:
            order = self._impatient.pop() if self._impatient else self._next_order()
            for sent in range(2 * _PATIENCE):
                # Faults and quicker rivals can hold off a command that reads the past for as long as they last.
                self._network.calm += sent == _PATIENCE
                if self._rng.random() < 0.02:
                    ledger = self._cold_ledger()
                send = Send(order, self._acknowledged.seq)
                self._sends.append(send)
                try:
                    self._send(ledger, send)
                    if self._rng.random() < 0.1:
                        self._read(ledger)
                except Crash:
                    ledger = self._cold_ledger()
                except Unavailable:
                    pass
                self.seen[send.outcome] += 1
                if self._weights:
                    self.seen[f"{order.command.action} {send.refusal or send.outcome}"] += 1
                if send.outcome != "unclear" or order.request is None:
                    self._network.calm -= sent >= _PATIENCE
                    self.seen["answered_only_when_calm"] += sent >= _PATIENCE
                    break
            else:
                raise AssertionError("a command with an idempotency key never gets a clear answer")

    def _next_order(self):
        rng, caller = self._rng, f"caller-{self._unsent.pop()}"
        move = random_move(rng, self._acknowledged, self._weights)
        keyed = rng.random() < 0.7 or isinstance(move.command, CreateCampaign)
        order = Order(*move, caller=caller, request=request_of(caller, "key", "asked") if keyed else None)
        if keyed and rng.random() < 0.15:
            self._impatient.append(order)
        self.seen["commands"] += 1
        return order

    def _send(self, ledger, send):
        order = send.order
        try:
            if isinstance(order.command, CreateCampaign):
                send.booking = ledger.create(order.command, order.request)
            else:
                send.booking = ledger.submit(CAMPAIGN, order)
        except Refusal as refusal:
            send.refusal = refusal.code
        else:
            self._acknowledged = max(self._acknowledged, send.booking.state, key=lambda books: books.seq)

    def _read(self, ledger):
        acknowledged, books = self._acknowledged.seq, ledger.current(CAMPAIGN)
        require(books.seq >= acknowledged, f"a read at entry {books.seq} missed acknowledged entry {acknowledged}")
        self._reads.append(books)

    def _follow_stream(self):
        while self._writing:
            self._deliver()
            self._give_way()

    def _deliver(self):
        """One batch, in any order. Some records are dropped, and some stay to come again."""
        rng, stream, batch = self._rng, self._tables.stream, []
        for _ in range(min(len(stream), rng.randint(1, 30))):
            record = stream.pop(rng.randrange(len(stream)))
            require(record["eventName"] == "INSERT", f"an item was overwritten: {record['dynamodb']['Keys']}")
            fate = rng.choice(("record_dropped", "record_repeated", *["record_delivered"] * 6))
            self.seen[fate] += 1
            batch += [record] * (fate != "record_dropped")
            stream += [record] * (fate == "record_repeated")
        context = lambda_context(lambda: rng.choice((0, 120_000, 120_000, 120_000)))
        failed = True
        with suppress(Crash):
            failed = projector.handler({"Records": batch}, context)["batchItemFailures"]
        if failed:
            stream += batch
            return
        keys = (record["dynamodb"]["Keys"] for record in batch)
        entries = (int(key["sk"]["S"]) for key in keys if key["pk"]["S"] == CAMPAIGN and "#" not in key["sk"]["S"])
        self._projected = max([self._projected, *(seq for seq in entries if seq % BLOCK == 0)])


def simulate(seed, commands):
    """The hash of the last entry, and a count of what happened."""
    simulation = Simulation(seed, commands)
    try:
        with patch.object(calendar, "_PART_BYTES", 1000):  # so that a step of a few days goes in parts
            return simulation.run(), simulation.seen
    except Exception as error:
        error.add_note(f"Replay it: python -m tests.faults.soak --seed {seed} --commands {commands} --each {commands}")
        raise
