"""The projector announces each new entry at least once, and nothing private."""

import json
import random
from contextlib import closing, nullcontext

import boto3
import pytest
from botocore.stub import Stubber

from sixone_functions.integrity.restore import restore_backup
from sixone_functions.lambdas import event_bus, wiring
from sixone_functions.service import publishing
from sixone_functions.service.devices import devices_log, invite_device
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.views import SNAPSHOT
from sixone_functions.stores.sqlite import SqliteStore
from tests.functions.lambdas.test_projector import deliver, record
from tests.harness import ADMIN_KEY, api_over, http_to

GIFT = {"from": "world", "to": "ana", "amount": 1}


class Bus:
    """EventBridge, which refuses the events that `refuses` picks and takes the rest of their call."""

    def __init__(self):
        self.heard, self.refuses = [], lambda facts: False

    def put_events(self, Entries):
        assert len(Entries) <= 10 and sum(len(each["Detail"]) for each in Entries) < 256_000
        results = []
        for facts in (json.loads(each["Detail"]) for each in Entries):
            results.append({"ErrorCode": "InternalFailure"} if self.refuses(facts) else {"EventId": "1"})
            self.heard += [facts] if "EventId" in results[-1] else []
        return {"Entries": results}

    @property
    def seqs(self):
        return [facts["seq"] for facts in self.heard]


@pytest.fixture
def bus(sqlite_store, party, monkeypatch):
    bus = Bus()
    monkeypatch.setenv("SIXONE_EVENT_BUS", "entries")
    monkeypatch.setattr(wiring, "store", lambda: sqlite_store)
    monkeypatch.setattr(event_bus, "client", lambda: bus)
    return bus


def records(first, last):
    return [record("test", seq) for seq in range(first, last + 1)]


def gifts(party, count):
    return [party.do("/transfers", GIFT)["seq"] for _ in range(count)][-1]


def test_it_sends_what_the_public_line_says_and_nothing_private(bus, party, sqlite_store):
    party.do("/players/ana/outside-ids", {"outside_ids": {"discord": "800356270543470622"}})
    game = party.leviathan()
    last = party.roll(game, "ana", 3, 4, cheat={"method": "nudge", "sleight": 30, "perception": {"bo": 1}})["seq"]
    assert deliver(records(1, last)) == []
    for facts, entry in zip(bus.heard, party.rows("/log", "entries", party.key_for("reader")), strict=False):
        line = json.loads(entry["line"])
        assert (facts.pop("hash"), set(facts.pop("types"))) == (entry["hash"], {e["type"] for e in entry["events"]})
        assert facts == {name: line.get(name) for name in facts}
    assert bus.seqs == list(range(1, last + 1))
    private = "".join(row.private for row in sqlite_store.read("test", 1))
    assert all(secret in private and secret not in str(bus.heard) for secret in ("nudge", "800356270543470622"))


def test_the_servers_own_devices_are_not_announced(bus, sqlite_store):
    invite_device(Ledger(sqlite_store), log := devices_log(ADMIN_KEY))
    assert (deliver([record(log, 1), record(log, 2), record("test#requests", "7")]), bus.heard) == ([], [])


def test_after_an_upgrade_it_starts_with_the_new_entries(bus, party):
    deliver(records(5, gifts(party, 2)))
    assert bus.seqs == [5, 6]


def test_what_lambda_gave_up_on_goes_out_with_the_next_entry(bus, party):
    bus.refuses, lost = lambda facts: facts["seq"] == 17, records(5, gifts(party, 25))
    assert deliver(lost) == lost[:1]
    bus.refuses = lambda facts: False
    assert deliver([record("test", gifts(party, 1))]) == []
    assert set(bus.seqs) == set(range(5, 31)) and bus.seqs.count(5) == 1


def test_it_stops_in_time(bus, party):
    batch = records(1, gifts(party, 20))
    assert deliver(batch, lambda: 1_000 if bus.heard else 120_000) == batch[:1]
    assert bus.seqs == list(range(1, 11))


@pytest.mark.parametrize("seed", range(5))
def test_no_entry_is_lost_to_disorder_and_failures_that_are_never_retried(bus, party, seed):
    rng, waiting = random.Random(seed), records(1, gifts(party, 40))
    rng.shuffle(waiting)
    bus.refuses = lambda facts: rng.random() < 0.2
    while waiting:
        deliver([waiting.pop() for _ in range(min(len(waiting), rng.randint(1, 4)))])
    bus.refuses = lambda facts: False
    deliver([record("test", gifts(party, 1))])
    assert set(bus.seqs) == set(range(1, 46))


def test_a_large_entry_goes_without_its_events(bus, party):
    added = party.do("/imports", {"characters": [{"name": f"Guard {n}", "purse": 5} for n in range(100)]})
    deliver([record("test", added["seq"])])
    (facts,) = bus.heard
    assert len(json.dumps(added["events"])) > publishing.MAX_FACTS
    assert ("events" in facts, facts["types"]) == (False, ["player_added", "opening_purse"])


def test_a_restored_history_is_no_news(bus, party, tmp_path, monkeypatch):
    (backup := tmp_path / "backup.jsonl").write_bytes(party.fetch("/export", format="backup").content)
    with closing(SqliteStore(tmp_path / "restored.db")) as store:
        monkeypatch.setattr(wiring, "store", lambda: store)
        restore_backup(backup, nullcontext(store))
        party.http = http_to(api_over(store))
        assert deliver(records(2, 4)) == deliver([record("test", 1), record("test", gifts(party, 1))]) == []
    assert bus.seqs == [5]


def test_a_refused_call_is_reported_and_the_views_are_still_made(bus, party, sqlite_store, monkeypatch):
    client = boto3.Session().client("events")
    monkeypatch.setattr(event_bus, "client", lambda: client)
    batch = records(49, gifts(party, 46))
    with Stubber(event_bus.client()) as stub:
        stub.add_client_error("put_events", "AccessDeniedException")
        assert deliver(batch) == batch[:1]
    assert next(SNAPSHOT.stored(sqlite_store, "test"))[0] == 1
