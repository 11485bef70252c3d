import pytest

from tests.domain.table import Table, audit
from tests.harness import refusal


@pytest.fixture
def table():
    table = Table(ana=100, bo=100, cy=100, di=100)
    table.open("pot", "ana", "bo", "cy", buy_in=11, start=True)
    yield table
    assert audit(table.backup()) == audit(table.public()) == []


def test_one_winner_takes_the_pot(table):
    assert table.told()[-1] == "The game starts, with Ana, Bo and Cy"
    table.play("name_winners", winners=["bo"])
    assert table.told() == ["Bo wins the pot of 33 cr", "Game g1 is over, won by Bo"]
    assert (table.purses(), table.pools()) == ({"ana": 89, "bo": 122, "cy": 89, "di": 100}, {})


def test_winners_share_with_spare_coins_by_seat_and_an_undo_or_a_void_takes_it_back(table):
    table.play("name_winners", winners=["cy", "ana"])
    assert table.told()[1:] == ["Cy wins 16 cr, a share of the pot", "Game g1 is over, won by Ana and Cy"]
    assert table.purses() == {"ana": 106, "bo": 89, "cy": 105, "di": 100}
    table.undo()
    assert (table.game().phase, table.game().winners, table.pools()) == ("rolling", [], {"main": 33})
    table.play("name_winners", winners=["ana", "bo"])
    table.void()
    assert (set(table.purses().values()), table.game().winners) == ({100}, [])


def test_only_those_still_in_a_started_game_can_win_it_and_only_once(table):
    table.do("change_player", "cy", status="dead")
    for code, winner in ("not_in_game", "cy"), ("not_in_game", "di"), ("not_found", "zed"):
        with table.refuses(code):
            table.play("name_winners", winners=["ana", winner])
    with table.refuses("wrong_phase", "waiting for the GM"):
        table.roll("ana", dice={"faces": [1]})
    table.play("leave", player="ana")
    assert table.purses()["bo"] == 122
    with table.refuses("wrong_phase", "has ended"):
        table.play("name_winners", winners=["bo"])
    for kind, words in ("pot", "not started"), ("sw5e", "no such move"):
        table.open(kind, "ana", "bo", start=kind == "sw5e")
        with table.refuses("wrong_phase", words):
            table.play("name_winners", winners=["ana"])


def test_it_counts_in_the_reports_and_can_be_disputed(party):
    party.do("/games", {"kind": "pot", "buy_in": 1, "players": ["ana", "bo", "cy"], "start": True})
    assert refusal(party.post("/games/g1/result", {"winners": ["ana", "ana"]})) == (422, "malformed")
    assert party.do("/games/g1/result", {"winners": ["ana", "bo"]})["game"]["board"]["heading"] == "Ana and Bo win"

    records = [(row["winnings"], row["games_played"], row["games_won"]) for row in party.rows("/leaderboard")]
    assert records == [(1, 1, 1), (0, 1, 1), (-1, 1, 0)]
    assert "Ana comes out 1 cr ahead in game g1 of Pot" in party.get("/recap")["text"]
    party.do("/disputes", {"game": "g1", "accuser": "cy", "accused": "ana", "reason": "five aces"})
    assert "Ana wins 2 cr" in party.fetch("/disputes/d1", format="markdown").text
    party.do("/disputes/d1/ruling", {"outcome": "upheld", "void": True})
    assert set(party.purses().values()) == {100}
