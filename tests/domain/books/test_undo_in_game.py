"""A game's latest move can be undone whatever has happened elsewhere, or is refused with the reason."""

import pytest

from sixone_domain.books.undo import undoable
from tests.domain.table import Table, audit


@pytest.fixture
def table():
    table = Table(ana=10, bo=10, cy=10, di=10, house_rules={"sacrifice": False})
    table.leviathan("ana", "bo")
    table.survive("ana")
    yield table
    assert audit(table.backup()) == audit(table.public()) == []


def undo_in(table, game="g1"):
    return table.do("undo", game, seq=undoable(table.state, table.log, game).seq)[0].seq


def test_other_tables_and_other_money_stand_and_later_undos_pass_over_it(table):
    table.fail("bo")
    ending = table.state.seq
    table.leviathan("cy", "di", table="corner"), table.pay("world", "bo", 5), table.undo(), table.pay("world", "bo", 7)
    assert undo_in(table) == ending
    assert (table.purses(), table.pools()) == ({"ana": 0, "bo": 7, "cy": 0, "di": 0}, {"main": 20, "corner": 20})
    assert (table.game("g1").phase, table.game("g2").round) == ("rolling", 1)
    assert [table.undo()[0].seq - ending for _ in range(5)] == [6, 3, 2, 1, -1]


def test_it_must_name_the_latest_move_of_that_game(table):
    table.pay("world", "bo", 5)
    with table.refuses("cannot_undo", f"in game g1 is {table.state.seq - 1}"):
        table.do("undo", "g1", seq=table.state.seq)
    for _ in range(4):
        undo_in(table)
    with table.refuses("not_found"):
        undo_in(table)


@pytest.mark.parametrize(
    ("since", "reason"),
    [
        (lambda table: table.pay("ana", "cy", 5), "Ana is 5 cr short"),
        (lambda table: table.open("leviathan", "cy"), "Game g2 has since opened"),
        (lambda table: table.open("pot", "cy"), "Game g2 is now at this table"),
        (lambda table: table.do("change_player", "bo", status="dead"), "Bo is now dead"),
    ],
)
def test_what_rests_on_the_move_is_named(table, since, reason):
    table.fail("bo"), since(table)
    with table.refuses("cannot_undo", reason):
        undo_in(table)


def test_an_abandoned_pool_that_was_given_away_stays_given(table):
    table.undo(), table.fail("ana", "bo"), table.deal_again(), table.do("give_pool")
    with table.refuses("cannot_undo", "given to a church"):
        undo_in(table)


def test_a_death_is_not_undone_from_a_table_once_more_has_happened(table):
    table.do("change_player", "bo", status="dead"), table.pay("world", "cy", 1)
    with table.refuses("cannot_undo", "also changed a character"):
        undo_in(table)


def test_the_campaigns_undo_makes_no_overdraft_and_no_second_game_at_a_table(table):
    table.fail("bo"), table.pay("ana", "cy", 20), table.pay("world", "ana", 20), undo_in(table)
    with table.refuses("cannot_undo", "Ana is 20 cr short"):
        table.undo()
    table.roll("bo", dice={"black": 3, "red": 4}), table.open("pot", "cy"), table.void(), undo_in(table)
    with table.refuses("cannot_undo", "Game g1 is now at this table"):
        table.undo()


def test_every_preview_names_its_game(party):
    party.leviathan(table="corner"), party.do("/transfers", {"from": "world", "to": "ana", "amount": 1})
    assert party.get("/undo")["games"] == []
    for route in "undo", "void":
        assert party.get(f"/games/g1/{route}")["games"][0]["text"] == "Leviathan Rising at table corner (g1)"
