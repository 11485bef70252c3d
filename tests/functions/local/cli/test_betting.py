import re

import pytest

from sixone_functions.local.cli import play
from tests.functions.local.cli.test_play import meanwhile


def test_a_pot_with_raises_a_fold_and_a_side_pot(table):
    table("add Di --purse 25")
    table("open pot 5 ana bo cy di --name Poker --start")
    table("bet ana 10")
    raised = table("bet bo 40")
    assert "Ana: put in 15 cr, 30 cr to call" in raised and "Bo: put in" not in raised
    table("fold cy")
    assert "Di: all in for 25 cr, so their main pot is 70 cr" in table("call di")
    status = table("status")
    assert "g1: Poker" in status and "pool 90 cr" in status
    assert re.search(r"Ana +in +put in 15 cr, 30 cr to call", status) and re.search(r"Cy +folded +put in 5 cr", status)
    assert "main pot is 80 cr" in table("call ana")
    assert "nothing to call" in table.run("call ana").err
    assert "add up to 110 cr, and the pot holds 120 cr" in table.run("result di=80 bo=30").err
    table("result di=80 bo=40cr")
    assert table.purses() == {"ana": 55, "bo": 95, "cy": 95, "di": 80}


def test_the_same_at_the_prompt(table):
    table("add 'Guard 2' --purse 25")
    table("open pot 5 ana bo cy guard --start")
    typed = ["bet ana 10", "bet Guard 2", "bet Guard 2 20 cr", "fold", "fold cy", "bet bo 40", "call ana"]
    ran = table.run("play", typed=[*typed, "Guard 2=80, Bo=40", ""])
    assert "put in 15 cr, 30 cr to call" in ran.out
    assert "who bets and how much" in ran.err and "Say who," in ran.err
    assert table.purses() == {"ana": 55, "bo": 95, "cy": 95, "guard-2": 80}


def test_a_call_at_the_prompt_is_not_paid_twice(table, party, monkeypatch):
    table("open pot 5 ana bo --start")
    table("bet ana 10")
    meanwhile(monkeypatch, play, lambda: party.do("/games/g1/bets", {"player": "bo", "amount": 10}))
    assert "that bet was not made" in table.run("play", typed=["call bo", "quit"]).err
    assert party.purses()["bo"] == 85


@pytest.fixture
def gold_pot(sixone):
    sixone("new Marsh --currency gold")
    for name in "Ana", "'Bo the Bold'":
        sixone(f"add {name} --purse 1000gp")
    sixone("open pot 1000gp ana bo --start")
    return sixone


@pytest.mark.parametrize(
    "shares",
    [
        "ana=1500gp5sp bo=499gp5sp",
        "ana=1,500 gp 5 sp Bo the Bold=499gp 5sp",
        "'Ana = 1,500gp 5sp,' bo=499.5",
        "ana=1000,bo=499.5,ana=500.5",
    ],
)
def test_shares_as_people_type_them(gold_pot, shares):
    gold_pot(f"result {shares}")
    assert gold_pot.purses() == {"ana": 150_050, "bo-the-bold": 49_950}


@pytest.mark.parametrize("shares", ["ana=2000 bo", "ana bo=2000", "ana= bo=2000", "ana=-5 bo=2005", "=2000"])
def test_shares_that_are_unclear_write_nothing(gold_pot, shares):
    before = gold_pot.seq()
    assert gold_pot.run(f"result {shares}").code == 2
    assert gold_pot.seq() == before
