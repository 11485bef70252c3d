"""The running totals of a long log give what its entries give, however late a correction comes."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.reports import leaderboard, luck, net_worth
from sixone_events import commands
from sixone_functions.api.routes import reports
from sixone_functions.service import totals, views
from sixone_functions.service.composing import Entropy
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.loading import load
from sixone_functions.service.projector import project
from tests.benchmarks import campaigns
from tests.benchmarks.growth import URL, client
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


def play_with_corrections(ledger, entries, seed):
    rng = Random(seed)
    campaigns.begin(ledger)
    while (state := ledger.warm(campaigns.CAMPAIGN)).seq < entries:
        game, chance = f"g{rng.randint(1, state.games_opened or 1)}", rng.random()
        with suppress(Refusal):
            if chance < 0.02 or state.seq % 100 == 0:
                for _ in range(rng.randint(1, 4)):
                    campaigns.send(ledger, commands.Undo(seq=ledger.warm(state.id).undoable or 1))
            elif chance < 0.03:
                campaigns.send(ledger, commands.Void(reason="late"), game)
            elif chance < 0.04:
                campaigns.send(ledger, commands.Unseal(), game)
            elif chance < 0.05 or state.seq % 100 == 99:
                campaigns.send(ledger, commands.AddPlayer(name=f"guest {state.seq}", purse=9))
            else:
                campaigns.play(ledger, 0)
        if ledger.warm(state.id) is state:
            campaigns.transfer(ledger, 0)


@pytest.mark.parametrize("kept", [1, 50])
def test_luck_and_a_recap_from_totals_are_those_from_every_index(sqlite_store, monkeypatch, kept):
    monkeypatch.setattr(leaderboard, "_WINS_KEPT", kept)
    monkeypatch.setattr(luck, "MAX_LUCK_ROLLS", 20)
    monkeypatch.setattr(luck, "_ROLLS_KEPT", 19 + kept)
    rng = Random(1)
    play_with_corrections(
        Ledger(sqlite_store, projecting=True, entropy=Entropy(lambda: rng.randbytes(32).hex())), 630, 1
    )
    http = client(sqlite_store)

    def read():
        paths = "/recap", "/players/ana/luck", "/players/flo/luck", "/sealed-games", "/rollovers", "/donations"
        return [http.get(URL + path).raise_for_status().json() for path in paths]

    recap, lucky, *_ = from_totals = read()
    assert recap["games"] > 3 and recap["undos"] > 6 and recap["dice"]["unsealed"] and lucky["latest_only"]
    assert http.get(f"{URL}/audit").json()["ok"]
    monkeypatch.setattr(views, "CHAPTER", 1000)
    monkeypatch.setattr(reports, "since_the_start", lambda *_: None)
    monkeypatch.setattr(luck.Rolls, "of", lambda *_: None)
    assert read() == from_totals


def test_the_audit_finds_a_forged_total_and_a_rebuild_mends_it(long, sqlite_store):
    before = long.get("/leaderboard")
    totals.WINNINGS.save(
        sqlite_store, long.id, 6, (load(sqlite_store, long.id, 300).hash, leaderboard.Winnings(won={"cy": 99}), None)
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
    party.do("/debts", {"debtor": "bo", "creditor": "cy", "amount": 5})
    wage = party.do("/transfers", {"from": "world", "to": "cy", "amount": 3, "date": "1 Hammer"})["seq"]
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
            *("/rollovers", "/donations", "/nights", "/recap", "/flows", "/sealed-games", "/players/ana/luck"),
        ):
            party.get(path)
        assert party.get(f"/entries/{wage}/repeat", date="1 hammer")["already_paid"] == wage
        assert [origin["change"] for origin in party.get("/debts")["debts"][0]["origin"]] == [5]
        costs.append(len(requests))
    assert costs[0] == costs[1]
