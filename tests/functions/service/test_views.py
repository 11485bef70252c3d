"""Views are disposable: the log alone gives every answer."""

import sqlite3
from contextlib import closing
from copy import copy

import pytest

from sixone_functions.api.routes import upkeep
from sixone_functions.service.loading import load
from sixone_functions.service.views import SNAPSHOT
from sixone_functions.stores.sqlite import SqliteStore
from tests.harness import Party, api_over, http_to, refusal

READS = [
    *("/balances", "/debts", "/pools", "/rollovers", "/donations", "/disputes", "/games", "/games/g1", "/log"),
    *("/players/ana/statement", "/settlements", "/undo", "/games/g1/void"),
]


def play_long(party):
    """Three blocks and a tail, in which every list has rows."""
    party.do("/transfers", {"from": "world", "to": "ana", "amount": 500})
    for _ in range(11):
        party.do("/loans", {"lender": "ana", "borrower": "bo", "amount": 3})
        game = party.leviathan(["ana", "bo"], buy_in=1)
        party.roll(game, "ana", 3, 4)
        party.roll(game, "bo", 3, 4)
        party.do(f"{game}/buy-ins", {"player": "ana"})
        party.do(f"{game}/start")
        game = party.leviathan(["ana", "cy"], buy_in=1)
        party.roll(game, "ana", 3, 4, cheat={"method": "nudge", "sleight": 1, "perception": {"cy": 9}})
        party.do("/undo", {"seq": party.roll(game, "cy", 1, 1)["seq"]})
        party.roll(game, "cy", 1, 1)
    party.leviathan()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "ledger.db"
    with closing(SqliteStore(path)) as store:
        play_long(party := Party(http_to(api_over(store))))
        return path, party, answers(party)


@pytest.fixture
def long(played, sqlite_store, tmp_path):
    """A copy of that campaign, in `sqlite_store`."""
    path, party, _ = played
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(tmp_path / "ledger.db")) as target:
        source.backup(target)
    party = copy(party)
    party.http = http_to(api_over(sqlite_store))
    return party


@pytest.fixture
def sql(tmp_path, long, sqlite_store):
    """Changes the file behind the ledger's back, and then starts the handler cold."""

    def run(statement):
        with closing(sqlite3.connect(tmp_path / "ledger.db", isolation_level=None)) as db:
            found = db.execute(statement).fetchall()
        long.http = http_to(api_over(sqlite_store))
        return found

    return run


def answers(party):
    return [party.get(path) for path in READS] + [party.get(path, at=77) for path in READS[:5]]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM views",
        "DELETE FROM views WHERE block = 2",
        "UPDATE views SET data = substr(data, 1, 40)",
        "UPDATE views SET name = replace(name, '.', '.9')",
        "UPDATE views SET data = (SELECT data FROM views AS first WHERE first.name = views.name AND block = 1)",
    ],
)
def test_lost_damaged_outdated_or_misplaced_views_change_no_answer(played, long, sql, harm):
    *_, before = played
    assert all(answer[path[1:]] for answer, path in zip(before[:7], READS, strict=False))

    sql(harm)

    assert answers(long) == before


def test_the_past_is_what_was_answered_at_the_time(party):
    seen = {}
    for amount in range(1, 110):
        seq = party.do("/transfers", {"from": "world", "to": "ana", "amount": amount})["seq"]
        seen[seq] = party.get("/balances")

    for seq in 5, 49, 50, 51, 100, 113:
        assert party.get("/balances", at=seq) == seen[seq]
    assert refusal(party.fetch("/balances", at=114)) == (422, "malformed")


def test_the_audit_finds_a_forged_snapshot_and_a_rebuild_mends_it(long, sqlite_store, sql):
    before, forged = long.purses(), load(sqlite_store, long.id, 150)
    forged.accounts["bo"] += 1
    SNAPSHOT.save(sqlite_store, long.id, 3, forged)
    sql("UPDATE views SET data = 'damaged' WHERE block = 1 AND name LIKE 'snapshot%'")

    assert [problem["seq"] for problem in long.get("/audit")["problems"]] == [50, 150]
    assert long.post("/rebuild").json()["next"] is None
    assert long.get("/audit")["ok"]
    assert long.purses() == before


def test_a_rebuild_goes_on_where_it_stopped(long, sql, monkeypatch):
    monkeypatch.setattr(upkeep, "REBUILD_BLOCKS", 1)
    whole = sql("SELECT * FROM views ORDER BY name, block")
    sql("UPDATE views SET data = ''")

    stops = [0]
    while stops[-1] is not None:
        stops.append(long.post("/rebuild", {"after": stops[-1]}).json()["next"])

    assert stops == [0, 50, 100, 150, None]
    assert sql("SELECT * FROM views ORDER BY name, block") == whole


def audit_pages(party):
    pages = [party.get("/audit")]
    while pages[-1]["next"]:
        pages.append(party.get("/audit", cursor=pages[-1]["next"]))
    return pages


def test_a_long_audit_is_ok_only_at_its_end(long, sql, monkeypatch):
    monkeypatch.setattr(upkeep, "PAGE_ENTRIES", 50)
    assert [page["ok"] for page in audit_pages(long)] == [False, False, False, True]

    sql("UPDATE entries SET line = replace(line, '\"amount\":500', '\"amount\":900') WHERE seq = 5")

    pages = audit_pages(long)
    assert pages[0]["problems"][0]["seq"] == 6
    assert not any(page["ok"] for page in pages)


@pytest.mark.parametrize(
    "harm", ["DELETE FROM entries WHERE seq = 153", "UPDATE entries SET line = 'garbage' WHERE seq = 153"]
)
def test_a_corrupt_log_stops_play_and_still_answers_the_audit(long, sql, harm):
    sql(harm)

    refused = long.post("/transfers", {"from": "ana", "to": "bo", "amount": 1})

    assert refusal(refused) == (500, "corrupt_log")
    assert "entry 153" in refused.json()["detail"]
    assert refusal(long.fetch("/balances", key="wrong")) == (401, "unauthorized")
    assert long.get("/audit")["problems"][0]["seq"] in (153, 154)
