"""A correction goes to whoever inherited, and the rules of version 1 still audit."""

import pytest

from tests.domain.table import Table, audit


@pytest.fixture
def table():
    table = Table(ana=100, bo=100, cy=100, di=100)
    yield table
    assert audit(table.backup()) == []


def bequeath(table, player, heir):
    table.do("hand_over_estate", player, heir=heir, died=True)


def reverse(table, seq):
    table.do("reverse", str(seq), reason="A slip")


@pytest.mark.parametrize(("payer", "payee"), [("ana", "bo"), ("bo", "ana")])
@pytest.mark.parametrize("move", [Table.pay, Table.lend])
def test_a_reversal_follows_the_chain_of_heirs(table, move, payer, payee):
    move(table, payer, payee, 30)
    seq = table.state.seq
    bequeath(table, "bo", "cy"), bequeath(table, "cy", "di")
    reverse(table, seq)
    assert (table.purses(), table.debts()) == ({"ana": 100, "bo": 0, "cy": 0, "di": 300}, {})


def test_nothing_moves_when_the_heir_is_the_other_side(table):
    table.lend("ana", "bo", 30), bequeath(table, "bo", "ana"), reverse(table, 6)
    assert (table.purses()["ana"], table.purses()["bo"], table.debts()) == (200, 0, {})


def test_an_estate_counts_only_if_it_stands_and_came_later(table):
    table.pay("ana", "bo", 30), bequeath(table, "bo", "cy"), table.undo(), reverse(table, 6)
    bequeath(table, "bo", "cy"), table.pay("ana", "bo", 5), reverse(table, table.state.seq)
    assert (table.purses(), table.debts()) == ({"ana": 100, "bo": 0, "cy": 200, "di": 100}, {})


@pytest.mark.parametrize("heir", ["cy", "world", "other"])
@pytest.mark.parametrize(("dead", "other"), [("ana", "bo"), ("bo", "ana")])
@pytest.mark.parametrize("kind", ["pot", "sw5e"])
def test_a_void_goes_to_the_heir(table, kind, dead, other, heir):
    table.open(kind, "ana", "bo", start=True, buy_in=50)
    if kind == "pot":
        table.play("name_winners", winners=["ana"])
    else:
        table.roll("ana", 4, 4), table.roll("bo", 1, 1)  # Bo is left in debt.
    bequeath(table, dead, heir := other if heir == "other" else heir)
    table.void()

    worths = {"ana": 100, "bo": 100, "cy": 100, "di": 100, dead: 0} | ({} if heir == "world" else {heir: 200})
    assert (table.purses(), table.debts()) == (worths, {})


def test_a_games_undo_does_not_reach_past_an_estate(table):
    table.sw5e("ana", "bo"), table.roll("ana", 4, 4), table.roll("bo", 1, 1)
    bequeath(table, "bo", "cy")
    with table.refuses("cannot_undo", "gone to an heir. Void game g1 instead"):
        table.do("undo", "g1", seq=table.state.seq - 1)


def test_a_reversal_under_the_first_rules_charged_the_dead(table, monkeypatch):
    monkeypatch.setattr("tests.domain.table.rules_version", lambda: 1)
    table.pay("ana", "bo", 30), bequeath(table, "bo", "cy"), reverse(table, 6)
    assert table.debts() == {("bo", "ana"): 30}
