"""Statements, searches and previews say what really happened, who sent it, and on which of the reader's days."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from sixone_functions.service.composing import Entropy
from tests.harness import Party, api_over, http_to, refusal

LOS_ANGELES = "America/Los_Angeles"


@pytest.fixture
def evening(sqlite_store):
    """It is the evening of 19 January in Los Angeles, and already the 20th in UTC."""
    clock = SimpleNamespace(time=datetime(2030, 1, 20, 4, tzinfo=UTC))
    party = Party(http_to(api_over(sqlite_store, entropy=Entropy(now=lambda: clock.time))), purse=0)
    party.do("/transfers", {"from": "world", "to": "ana", "amount": 50})
    return party


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"since": "2030-01-19", "until": "2030-01-19", "time_zone": LOS_ANGELES}, 1),
        ({"since": "2030-01-20", "time_zone": LOS_ANGELES}, 0),
        ({"since": "2030-01-20", "until": "2030-01-20"}, 1),
        ({"since": "2030-01-20T00:00:00-08:00"}, 0),
        ({"until": "2030-01-19T20:00:00-08:00"}, 1),
        ({"since": "0001-01-01", "until": "9999-12-31", "time_zone": LOS_ANGELES}, 1),
    ],
)
def test_a_search_goes_by_the_readers_day(evening, query, found):
    assert len(evening.rows("/transactions", **query)) == found


@pytest.mark.parametrize(
    "query",
    [
        *({"time_zone": name} for name in ("Waterdeep", "America", "../UTC", "")),
        {"since": "2030-01-19T20:00:00"},
        {"until": "today"},
    ],
)
def test_a_bad_zone_or_day_is_refused_by_name(evening, query):
    answer = evening.fetch("/transactions", **query)
    assert refusal(answer)[1] == "malformed"
    assert next(iter(query)) in answer.json()["detail"]


def test_a_recap_and_a_case_file_go_by_the_readers_day(evening):
    assert "2030-01-20:" in evening.get("/recap")["text"]
    assert "2030-01-19:" in evening.get("/recap", time_zone=LOS_ANGELES)["text"]
    evening.do("/transfers", {"from": "ana", "to": "bo", "amount": 20})
    evening.leviathan(("ana", "bo"))
    evening.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    text = evening.fetch("/disputes/d1", format="markdown", time_zone=LOS_ANGELES).text
    assert "2030-01-19" in text and "2030-01-20" not in text


def test_a_statement_shows_only_net_worths_that_existed(party):
    party.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 30})
    party.do("/loans", {"lender": "cy", "borrower": "bo", "amount": 20})
    party.do(
        "/settlements",
        {"chains": [chain for each in party.rows("/settlements", "payments") for chain in each["chains"]]},
    )
    party.do("/payments", {"from": ["ana"], "to": ["bo", "cy"], "each": 5})
    for player in "ana", "bo", "cy":
        lines = party.rows(f"/players/{player}/statement", "lines", limit=1)
        assert lines == party.rows(f"/players/{player}/statement", "lines")
        for line, following in zip(lines, [*lines[1:], {"seq": None}], strict=True):
            (then,) = (row for row in party.rows("/balances", at=line["seq"]) if row["player"] == player)
            assert (line["net_worth"], line["debts"]) == (then["net_worth"], then["owed"] - then["owes"])
            assert line["continues"] == (following["seq"] == line["seq"])


def test_a_void_games_lines_are_marked_until_the_void_is_undone(party):
    def marks():
        lines = party.rows("/transactions") + party.rows("/players/ana/statement", "lines")
        return {(line["game"], line["game_void"]) for line in lines}

    void = party.do(f"{party.leviathan()}/void", {"reason": "A mistake"})
    assert marks() == {(None, False), ("g1", True)}
    party.do("/undo", {"seq": void["seq"]})
    assert marks() == {(None, False), ("g1", False)}


def test_a_preview_says_who_sent_what_it_takes_back(party):
    sam = party.do("/keys", {"role": "gm", "label": "Sam"})["key"]
    seq = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1}, sam)["seq"]
    for path in "/undo", f"/entries/{seq}/reverse":
        assert party.get(path)["by"] == {"key": "k2", "label": "Sam"}
        assert party.get(path)["sent"] == "Somebody else sent it: Sam (k2)."
        assert party.get(path, sam)["sent"] == "It was sent with your own key, Sam (k2)."
    roll = party.get(f"{party.leviathan()}/undo")
    assert (roll["by"], roll["sent"]) == (None, "It is a roll, so who sent it stays under its seal.")


def test_a_key_without_a_label_goes_by_its_characters(party):
    ana = party.key_for("player", "ana")
    party.do("/funds", {"name": "Treasury", "keepers": ["ana"], "purse": 10})
    party.do("/transfers", {"from": "treasury", "to": "bo", "amount": 1}, ana)
    assert party.do("/keys/k2/revoke")["narration"] == ["Key k2 (Ana) is revoked"]
    assert party.rows("/accounts/treasury/statement", "lines")[-1]["sent_by"] == "Ana (k2)"
    for name in "csv", "hledger":
        assert "Ana (k2)" in party.fetch("/export", format=name).text
