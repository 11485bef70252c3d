"""The running totals of a long log give what its entries give, however late a correction comes."""

import sqlite3
from contextlib import closing

import pytest

from sixone_domain.reports import net_worth
from sixone_functions.service import views
from sixone_functions.service.loading import load
from sixone_functions.service.projector import project
from tests.faults.network import store_behind
from tests.faults.tables import Tables
from tests.harness import Party, api_over, http_to

READS = "/leaderboard", "/disputes", "/games/g1", "/games/g2", "/disputes/d1", "/transactions", "/players/ana/statement"


@pytest.fixture(autouse=True)
def short_chapters(monkeypatch):
    monkeypatch.setattr(views, "CHAPTER", 2)
    monkeypatch.setattr(net_worth, "MAX_POINTS", 20)


def play(party):
    """Games, disputes and payments of one chapter are undone, voided and ruled on in later ones."""

    def game(winner):
        opened = party.do(
            "/games",
            {
                "kind": "pot",
                "buy_in": 2,
                "players": ["ana", "bo", "cy"],
                "start": True,
                "table": str(party.get("")["seq"]),
            },
        )
        return party.do(f"/games/{opened['game']['id']}/result", {"winners": [winner]})["seq"]

    def until(seq):
        while party.get("")["seq"] < seq - 5:
            game(("ana", "bo", "cy")[party.get("")["seq"] % 3])
        while party.get("")["seq"] < seq:
            party.do("/transfers", {"from": "world", "to": "ana", "amount": 7})

    game("ana")
    second = game("bo")
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    until(99)
    party.do("/disputes", {"game": "g3", "accuser": "bo", "accused": "ana"})
    party.do("/undo", {"seq": 100}), party.do("/undo", {"seq": 99})
    until(210)
    party.do("/games/g2/undo", {"seq": second}), party.do("/disputes/d1/ruling", {"outcome": "upheld", "void": True})
    until(305)
    party.do("/games/g2/result", {"winners": ["cy"]}), party.do("/games/g4/void", {"reason": "late"})


@pytest.fixture
def long(party):
    play(party)
    return party


def answers(party):
    return [party.get(path, **({"limit": 1000} if path[-1] in "st" else {})) for path in READS]


def test_totals_change_no_answer_whether_stored_lost_damaged_or_misplaced(long, sqlite_store, tmp_path, monkeypatch):
    with_totals, chart = answers(long), long.get("/net-worth")
    assert long.get("/audit")["ok"]
    assert [series["values"][-1] for series in chart["series"]] == list(long.purses().values())
    assert 10 <= len(chart["points"]) <= 20
    with monkeypatch.context() as without:
        without.setattr(views, "CHAPTER", 1000)
        assert answers(long) == with_totals
    for harm in (
        "UPDATE views SET data = 'damaged' WHERE block = 4",
        "UPDATE views SET data = (SELECT data FROM views AS first WHERE first.name = views.name AND block = 2)",
        "DELETE FROM views",
    ):
        with closing(sqlite3.connect(tmp_path / "ledger.db", isolation_level=None)) as db:
            db.execute(harm)
        assert (answers(long), long.get("/net-worth")) == (with_totals, chart)


def test_the_audit_finds_a_forged_total_and_a_rebuild_mends_it(long, sqlite_store):
    before = long.get("/leaderboard")
    views.WINNINGS.save(
        sqlite_store, long.id, 6, (load(sqlite_store, long.id, 300).hash, views.Winnings(won={"cy": 99}), None)
    )
    assert long.get("/leaderboard") != before
    assert [problem["seq"] for problem in long.get("/audit")["problems"]] == [300]
    project(sqlite_store, long.id, after=0)
    assert long.get("/leaderboard") == before


def test_a_report_reads_no_more_of_a_longer_log():
    tables, requests = Tables(), []
    party = Party(http_to(api_over(store_behind(lambda *request: requests.append(request) or tables.serve(*request)))))
    party.do("/games", {"kind": "pot", "buy_in": 2, "players": ["ana", "bo"], "start": True})
    (
        party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"}),
        party.do("/games/g1/result", {"winners": ["bo"]}),
    )
    costs = []
    for last in 110, 410:
        while party.do("/transfers", {"from": "world", "to": "ana", "amount": 1})["seq"] < last:
            pass
        requests.clear()
        for path in (
            "/leaderboard",
            "/net-worth",
            "/disputes",
            "/disputes/d1",
            "/games/g1",
            "/transactions",
            "/players/bo/statement",
        ):
            party.get(path)
        costs.append(len(requests))
    assert costs[0] == costs[1]
