"""A death leaves every game in one entry. What that entry does to one game says nothing about another."""

import pytest

from sixone_domain.reports.case_file import case_file
from sixone_events.commands import Roll
from sixone_events.seals import Attempt
from sixone_events.values import Pair
from tests.domain.table import Table, audit, types


def public_case(table):
    return case_file(table.state, table.log, "d1", lambda player: False)


@pytest.fixture
def table():
    """Ana cheats unseen in g1, which goes on. Cy's death then ends and unseals g2."""
    table = Table(house_rules={"unseal_at_end": True}, ana=100, bo=100, cy=100, di=100)
    table.leviathan("ana", "bo", "cy")
    table.roll("ana", 3, 4, method="nudge", sleight=25, perception={"bo": 1})
    table.do("accuse", game="g1", accuser="bo", accused="ana")
    table.leviathan("di", "cy", table="corner"), table.survive("di")
    assert "game_unsealed" in types(table.do("change_player", "cy", status="dead"))
    return table


def test_another_games_unsealing_opens_no_seal(table):
    case = public_case(table)
    assert (case.seed, case.still_sealed, case.effects) == (None, [4], [])
    assert not any(roll.opened or roll.unsealed for roll in case.rolls)
    assert [step.text for step in case.steps if "g2" in step.text] == []


def test_another_games_unsealing_does_not_stop_an_undo(table):
    table.send(Roll(player="bo"), "g1", Attempt(dice=Pair(black=6, red=1)))
    assert "game_restored" in types(table.undo())
    with table.refuses("cannot_undo", "seed of game g2"):
        table.undo()
    assert audit(table.backup()) == []


def test_a_ruling_is_told_with_what_it_did_at_other_tables():
    table = Table(ana=100, bo=100, cy=100)
    table.leviathan("ana", "bo"), table.caught("ana", by="bo")
    table.leviathan("cy", "ana", table="corner"), table.survive("cy")
    table.do("rule", "d1", outcome="duel", winner="bo", loser_died=True)
    assert "Game g2 is over, won by Cy" in public_case(table).ruling


def test_loaded_dice_outlast_a_rollover_at_another_table():
    table = Table(ana=100, bo=100, cy=100, di=100)
    table.leviathan("ana", "bo", "cy")
    table.roll("ana", 6, 1, method="loaded_dice", sleight=25, perception={"bo": 1})
    table.leviathan("di", "cy", table="corner"), table.fail("di")
    assert "rollover" in types(table.do("change_player", "cy", status="dead"))
    table.do("roll", "g1", player="bo")
    table.do("accuse", game="g1", accuser="ana", accused="bo", roll=5)
    assert public_case(table).still_sealed == [4, 5]
    table.do("unseal", "g1", roll=4)
    assert public_case(table).rolls[-1].lasting == "Thrown with the loaded dice of roll 4"


def test_a_game_is_unsealed_apart_from_one_that_the_same_death_ended(table):
    assert types(table.do("unseal", "g1", roll=4)) == ["roll_unsealed"]
    table.do("change_house_rules", unseal_at_end=False)
    table.leviathan("ana", "bo", table="back"), table.survive("ana")
    table.do("change_player", "bo", status="dead")
    assert types(table.do("unseal", "g3")) == ["game_unsealed"]
    assert audit(table.backup()) == []
