import pytest

from sixone_events.values import Pair
from tests.domain.table import Table, types


@pytest.fixture
def table():
    table = Table(house_rules={"loaded_chance": 100}, ana=100, bo=100, cy=100, abe=0, zed=0)
    table.leviathan("ana", "cy", "bo")
    return table


def faces(events):
    return events[0].dice.black, events[0].dice.red


def nudge(table, player, *dice, sleight, **more):
    return table.roll(player, *dice, method="nudge", sleight=sleight, perception={}, **more)


def load(table, player, *dice, sleight=15, **more):
    return table.roll(player, *dice, method="loaded_dice", sleight=sleight, perception={}, **more)


@pytest.mark.parametrize(
    ("round", "thrown", "sleight", "kept"),
    [
        (1, (3, 4), 19, (3, 4)),
        (1, (3, 4), 20, (1, 4)),
        (1, (1, 6), 20, (2, 6)),
        (1, (2, 2), 30, (2, 2)),  # it survives already
        (4, (3, 4), 29, (3, 4)),  # one die cannot save it
        (4, (3, 4), 30, (1, 1)),
        (5, (1, 3), 30, (1, 1)),  # Red alone comes before both
        (6, (3, 4), 30, (6, 1)),
        (6, (6, 2), 20, (6, 1)),
        (6, (1, 6), 30, (1, 6)),  # six and one is on the undersides
    ],
)
def test_a_nudge_that_names_no_turn_takes_the_first_that_saves(table, round, thrown, sleight, kept):
    for _ in range(round - 1):
        table.survive("ana", "cy", "bo")
    assert faces(nudge(table, "ana", *thrown, sleight=sleight)) == kept
    assert table.seal().verdict.natural == Pair(black=thrown[0], red=thrown[1])


@pytest.mark.parametrize(
    ("sleight", "turn", "kept"),
    [(19, {"black": 6}, (2, 2)), (20, {"red": 6}, (2, 6)), (30, {"black": 3, "red": 4}, (3, 4))],
)
def test_a_named_turn_is_made_if_the_check_allows_even_to_the_cheats_cost(table, sleight, turn, kept):
    assert faces(nudge(table, "ana", 2, 2, sleight=sleight, turn=turn)) == kept


@pytest.mark.parametrize("turn", [{"black": 3}, {"black": 4}, {"red": 3}, {"red": 7}, {"black": 6, "red": 1}])
@pytest.mark.parametrize("sleight", [1, 29])
def test_an_illegal_turn_is_refused_whatever_the_outcome(table, turn, sleight):
    with table.refuses("illegal_turn"):
        table.roll("ana", 3, 4, method="nudge", sleight=sleight, perception={"bo": 40}, turn=turn)


def test_loaded_dice_need_fifteen(table):
    load(table, "ana", 2, 2, sleight=14)
    assert table.state.secrets["g1"].loaded is None
    assert faces(load(table, "cy")) == (6, 1)


def test_loaded_dice_serve_everyone_until_others_replace_them(table):
    load(table, "ana", favours={"black": 5, "red": 6})
    assert faces(table.roll("cy")) == (5, 6)
    assert table.seal().verdict is None
    assert faces(load(table, "bo", sleight=14, favours={"black": 1, "red": 1})) == (5, 6)
    assert faces(load(table, "ana", favours={"black": 1, "red": 2})) == (1, 2)
    assert faces(table.roll("cy")) == (1, 2)


def test_entered_dice_stand_as_entered(table):
    assert faces(load(table, "ana", 2, 3)) == (2, 3)
    assert faces(table.roll("cy", 1, 1)) == (1, 1)


@pytest.mark.parametrize("ending", ["roll", "departure"])
def test_loaded_dice_go_when_the_deal_ends(table, ending):
    load(table, "ana", 3, 4), table.fail("cy")
    table.fail("bo") if ending == "roll" else table.play("leave", player="bo")
    assert (table.game().deal, table.state.secrets["g1"].loaded) == (2, None)


def test_loaded_dice_favour_real_faces(table):
    with table.refuses("illegal_dice", "favours"):
        load(table, "ana", favours={"black": 7, "red": 1})


def test_a_caught_cheat_has_no_roll_no_trick_and_no_way_back(table):
    events = table.roll("ana", 6, 1, method="loaded_dice", sleight=15, perception={"bo": 16})
    assert types(events) == ["cheat_caught", "dispute_opened"]
    assert (events[1].accused, events[1].accuser, events[1].origin) == ("ana", "bo", "catch")
    assert (table.state.secrets["g1"].loaded, table.game().first_out, table.pools()) == (None, None, {"main": 30})
    table.fail("cy", "bo")
    with table.refuses("not_in_game"):
        table.play("buy_in", player="ana")


@pytest.mark.parametrize(
    ("perception", "accuser"),
    [
        ({}, None),
        ({"bo": 10}, None),
        ({"cy": 11, "bo": 12}, "bo"),
        ({"abe": 11, "bo": 11, "cy": 11}, "cy"),
        ({"zed": 11, "abe": 11, "bo": 10}, "abe"),
    ],
)
def test_the_sharpest_watcher_accuses_and_ties_go_by_seat_then_id(table, perception, accuser):
    event = table.roll("ana", 2, 2, method="nudge", sleight=10, perception=perception)[0]
    assert getattr(event, "accuser", None) == accuser


def test_watchers_are_the_seated_who_have_not_left_or_been_caught_and_the_onlookers():
    table = Table(**dict.fromkeys(["sits", "left", "caught", "out", "cheat", "barkeep", "asked", "ghost", "away"], 50))
    table.leviathan("sits", "left", "caught", "out", "cheat", onlookers=["barkeep", "ghost", "left"])
    table.do("change_player", "ghost", status="dead")
    table.fail("sits", "left"), table.caught("caught", by="out"), table.fail("out", "cheat")
    table.play("leave", player="left"), table.deal_again("out", "cheat"), table.initiative(), table.fail("out")
    table.roll("cheat", method="nudge", onlookers=["asked"])
    assert list(table.seal().verdict.perception) == ["sits", "out", "asked", "barkeep"]


def test_checks_that_the_ledger_rolls_add_the_sheets_modifiers(table):
    table.do("change_player", "ana", sheet={"sleight_of_hand": 7})
    table.do("change_player", "bo", sheet={"perception": -3})
    table.roll("ana", method="nudge")
    draws, verdict = table.seal().draws, table.seal().verdict
    assert verdict.sleight == draws["sleight"] + 7
    assert verdict.perception == {"cy": draws["perception:cy"], "bo": draws["perception:bo"] - 3}


@pytest.mark.parametrize(
    ("cheat", "code"),
    [
        ({"method": "reroll"}, "malformed"),
        ({"method": "nudge", "perception": {"ana": 5}}, "malformed"),
        ({"method": "nudge", "perception": {"nobody": 5}}, "not_found"),
        ({"method": "nudge", "onlookers": ["nobody"]}, "not_found"),
    ],
)
def test_a_cheat_that_makes_no_sense_is_refused(table, cheat, code):
    with table.refuses(code):
        table.roll("ana", **cheat)


@pytest.mark.parametrize("cheat", [{"method": "nudge"}, {"method": "loaded_dice"}])
def test_an_unseen_cheats_entry_is_an_honest_rolls_but_for_its_random_hashes(cheat):
    honest, crooked = Table(ana=100, bo=100), Table(ana=100, bo=100)
    for table in honest, crooked:
        table.leviathan("ana", "bo")
    kept = faces(crooked.roll("ana", 3, 4, sleight=25, perception={"bo": 25}, **cheat))
    honest.roll("ana", *kept)
    hashes = {"nonce": True, "events": {0: {"seal"}}}
    ours, theirs = (table.log.records[-1] for table in (honest, crooked))
    assert ours.entry.model_dump(exclude=hashes) == theirs.entry.model_dump(exclude=hashes)
    assert (len(ours.row.line), honest.told(), honest.game()) == (len(theirs.row.line), crooked.told(), crooked.game())
