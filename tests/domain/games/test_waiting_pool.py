"""A pool that a game left behind waits for the next game of that kind at its table."""

import pytest

from sixone_domain.games.registry import GAMES
from sixone_domain.reports import balances
from tests.domain.table import Table, audit


@pytest.fixture(params=[1, 2], ids=["left by an old log", "left today"])
def table(request):
    table = Table(ana=100, bo=100, cy=100, di=100, house_rules={"sacrifice": False})
    table.version = request.param
    table.abandon("ana", "bo", buy_in=20)
    table.version = None
    yield table
    assert audit(table.backup()) == []


def wrestle(table):
    return table.open("pot", "cy", "di", buy_in=1, start=True)[0]


def cy_wins(table):
    table.play("name_winners", winners=["cy"])


def ana_wins_leviathan(table):
    table.leviathan("ana", "bo"), table.survive("ana"), table.fail("bo")


def test_a_pot_leaves_it_for_the_next_leviathan_game(table):
    assert wrestle(table).carried == 0
    assert [pool.text for pool in balances.pools(table.state)] == [
        "2 cr is at stake in game g2",
        "40 cr waits at main for the next game of Leviathan Rising",
    ]
    cy_wins(table)
    assert (table.purses()["cy"], table.pools()) == (101, {"main": 40})
    ana_wins_leviathan(table)
    assert (table.purses()["ana"], table.pools()) == (130, {})


def test_the_last_one_left_in_a_pot_takes_only_its_stakes(table):
    table.open("pot", "ana", "cy", buy_in=1), table.play("buy_in", player="bo"), table.undo()
    table.play("buy_in", player="di"), table.play("leave", player="ana"), table.play("start")
    table.play("leave", player="di")
    assert (table.purses()["cy"], table.pools()) == (102, {"main": 40})


def test_a_church_is_given_it_without_the_stakes_of_a_pot(table):
    wrestle(table), table.do("give_pool")
    with table.refuses("table_busy"):
        table.do("give_pool")
    cy_wins(table)
    assert (table.donated(), table.purses()["cy"], table.pools()) == (40, 101, {})


@pytest.mark.parametrize("finished", [False, True])
def test_a_pot_does_not_stop_the_void_of_the_game_that_left_it(table, finished):
    wrestle(table)
    if finished:
        cy_wins(table)
    table.void("g1")
    assert (table.purses()["ana"], table.pools()) == (100, {} if finished else {"main": 2})


def test_one_that_a_void_brings_back_stays_out_of_a_pot_in_play(table):
    ana_wins_leviathan(table), wrestle(table), table.void("g2"), cy_wins(table)
    assert (table.purses()["cy"], table.pools()) == (101, {"main": 40})


def test_its_game_can_be_reopened_once_the_pot_is_over(table):
    ended = table.state.seq
    wrestle(table)
    with table.refuses("cannot_undo", "g2"):
        table.do("undo", "g1", seq=ended)
    cy_wins(table), table.do("undo", "g1", seq=ended)
    assert [(pool.game, pool.amount) for pool in balances.pools(table.state)] == [("g1", 40)]


def test_no_undo_takes_the_stakes_of_a_pot_for_it(table):
    ana_wins_leviathan(table), table.leviathan("ana", "bo"), table.void("g2")
    voided = table.state.seq
    table.survive("ana"), table.fail("bo"), table.open("pot", "cy", "di", buy_in=50)
    with table.refuses("cannot_undo", "no longer waiting"):
        table.do("undo", "g2", seq=voided)


def test_a_pot_from_an_old_log_keeps_it_until_that_pot_is_voided(table):
    table.version = 1
    assert wrestle(table).carried == 40
    table.version = None
    cy_wins(table)
    assert table.purses()["cy"] == 141
    table.void(), wrestle(table), cy_wins(table)
    assert (table.purses()["cy"], table.pools()) == (101, {"main": 40})


def test_one_kind_of_game_leaves_pools():
    """A table's account does not say whose waiting coin it holds. A second such kind needs an account of its own."""
    assert {book.info.kind for book in GAMES if book.rules.rolls_over} == {"leviathan"}
