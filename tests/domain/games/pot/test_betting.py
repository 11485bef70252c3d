import pytest

from tests.domain.table import Table, audit
from tests.harness import refusal


@pytest.fixture
def table():
    """Cy can match only part of a raise."""
    table = Table(ana=100, bo=100, cy=15, di=100)
    table.open("pot", "ana", "bo", "cy", "di", buy_in=5, start=True, name="Poker")
    for player, amount in ("ana", 10), ("bo", 30), ("cy", 10), ("ana", 20):
        table.play("bet", player=player, amount=amount)
    table.play("fold", player="di")
    yield table
    assert audit(table.backup()) == audit(table.public()) == []


def test_a_side_pot_is_paid_as_shares(table):
    assert table.pools() == {"main": 90}
    table.play("name_winners", shares={"bo": 40, "cy": 50, "ana": 0})
    assert table.told() == [
        "Bo wins 40 cr, a share of the pot",
        "Cy wins 50 cr, a share of the pot",
        "Game g1 is over, won by Bo and Cy",
    ]
    assert (table.purses(), table.pools()) == ({"ana": 65, "bo": 105, "cy": 50, "di": 95}, {})


def test_the_last_player_in_takes_the_pot(table):
    table.play("fold", player="ana")
    table.play("fold", player="cy")
    assert table.told() == ["Cy folds", "Bo wins the pot of 90 cr", "Game g1 is over, won by Bo"]


@pytest.mark.parametrize(
    ("action", "body", "code"),
    [
        ("name_winners", {"shares": {"bo": 40, "cy": 49}}, "wrong_total"),
        ("name_winners", {"winners": ["cy"]}, "wrong_total"),
        ("name_winners", {"winners": ["bo", "cy"]}, "wrong_total"),
        ("name_winners", {"shares": {"bo": 40, "di": 50}}, "not_in_game"),
        ("bet", {"player": "di", "amount": 1}, "not_in_game"),
        ("fold", {"player": "di"}, "not_in_game"),
        ("bet", {"player": "cy", "amount": 1}, "insufficient_funds"),
        ("bet", {"player": "ana", "amount": 20, "put_in": 15}, "moved_on"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(table, action, body, code):
    with table.refuses(code):
        table.play(action, **body)
    assert table.pools() == {"main": 90}


def test_an_undo_deals_a_fold_back_in_and_returns_a_bet(table):
    table.undo()
    assert table.game().players("in") == ["ana", "bo", "cy", "di"]
    table.undo()
    assert (table.purses()["ana"], table.game().seat("ana").bets, table.pools()) == (85, 10, {"main": 70})


@pytest.mark.parametrize("ended", [False, True])
def test_a_void_returns_every_bet(table, ended):
    if ended:
        table.play("name_winners", winners=["bo"])
    table.void()
    assert (table.purses(), table.pools()) == ({"ana": 100, "bo": 100, "cy": 15, "di": 100}, {})


def test_the_board_shows_each_stake_and_the_books_count_bets_as_play(party):
    party.do("/transfers", {"from": "cy", "to": "world", "amount": 85})
    opening = {"kind": "pot", "name": "Sabacc", "buy_in": 5, "players": ["ana", "bo", "cy"], "start": True}
    assert "Game g1 of Sabacc opens" in party.do("/games", opening)["narration"][0]
    key = party.key_for("player", "cy")
    assert refusal(party.post("/games/g1/bets", {"player": "bo", "amount": 30}, key)) == (403, "forbidden")
    party.do("/games/g1/bets", {"player": "bo", "amount": 30})
    game = party.do("/games/g1/bets", {"player": "cy", "amount": 10}, key)["game"]
    assert (game["board"]["title"], game["pool"], game["actions"]["bet"]) == ("Sabacc", 55, ["cy"])
    assert [(seat["put_in"], seat["to_call"], seat["note"]) for seat in game["seats"]] == [
        (5, 30, "put in 5 cr, 30 cr to call"),
        (35, 0, "put in 35 cr"),
        (15, 20, "all in for 15 cr, so their main pot is 35 cr"),
    ]
    party.do("/games/g1/result", {"shares": {"cy": 35, "bo": 20}})
    assert {row["player"]: row["winnings"] for row in party.rows("/leaderboard")} == {"ana": -5, "bo": -15, "cy": 20}


def test_only_a_started_pot_takes_bets(party):
    party.do("/games", {"kind": "pot", "buy_in": 5, "players": ["ana", "bo"], "table": "corner"})
    for game in "/games/g1", party.leviathan():
        assert refusal(party.post(f"{game}/bets", {"player": "ana", "amount": 1})) == (409, "wrong_phase")
