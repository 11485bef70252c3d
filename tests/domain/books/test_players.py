import re

import pytest

from sixone_events.values import ID_PATTERN
from tests.domain.table import Table, audit


def added(table, name):
    return table.do("add_player", name=name)[0].player.id


def imports(table, *characters):
    return table.do("import_players", characters=list(characters))


@pytest.mark.parametrize(
    ("name", "player_id"),
    [
        ("Büroausgaben", "buroausgaben"),
        ("Borís", "boris"),
        ("T'Zel", "tzel"),
        ("Kira✧Kira", "kira-kira"),
        ("李", "player"),
        ("a\\b <i>", "a-b-i"),
        ("=1+1", "1-1"),
        ("@everyone", "everyone"),
        ("x;  y:z", "x-y-z"),
        ("Æthelred Øster-Łęk", "aethelred-oster-lek"),
        ("World", "world-2"),
    ],
)
def test_any_name_stays_as_typed_and_gives_a_plain_id(name, player_id):
    table = Table()
    assert added(table, name) == player_id
    assert table.state.players[player_id].name == name
    assert table.rows()[-1].line.isascii()
    assert audit(table.backup()) == []


def test_the_longest_name_still_gives_valid_ids(table):
    ids = {added(table, "n" * 200) for _ in range(11)}
    assert len(ids) == 11
    assert all(re.fullmatch(ID_PATTERN, player_id) for player_id in ids)


@pytest.mark.parametrize("player_id", ["ana", "world"])
def test_a_taken_or_reserved_id_is_refused(table, player_id):
    with table.refuses("already_exists"):
        table.add(player_id)


def test_two_guards_have_two_ids_and_a_look_up_by_name_asks_which(table):
    added(table, "Guard"), table.do("change_player", "guard", status="retired")
    assert added(table, "Guard") == "guard-2"
    table.do("change_player", "guard", status="active")
    with table.refuses("ambiguous_name", "guard, guard-2"):
        imports(table, {"name": "Guard"})


def test_passive_perception_follows_perception_until_it_is_set_apart(table):
    def passive_after(**sheet):
        return table.do("change_player", "ana", sheet=sheet)[0].after.sheet.passive_perception

    assert [passive_after(perception=3), passive_after(passive_perception=18), passive_after(perception=4)] == [
        13,
        18,
        18,
    ]


class TestImportingAgain:
    @pytest.fixture(autouse=True)
    def boris(self, table):
        imports(table, {"name": "Borís", "purse": 50, "sheet": {"int_mod": 1, "wis_mod": 1, "perception": 1}})

    def test_the_correction_and_the_purse_both_survive(self, table):
        table.do("change_player", "boris", sheet={"int_mod": 4}), table.pay("boris", "ana", 20)
        imports(table, {"name": "Borís", "purse": 50, "sheet": {"int_mod": 2, "wis_mod": 2}})
        sheet = table.state.players["boris"].sheet
        assert (sheet.int_mod, sheet.wis_mod, table.purses()["boris"]) == (4, 2, 30)

    def test_passive_perception_that_followed_a_correction_survives_with_it(self, table):
        table.do("change_player", "boris", sheet={"perception": 5})
        imports(table, {"name": "Borís", "sheet": {"perception": 1, "passive_perception": 11}})
        sheet = table.state.players["boris"].sheet
        assert (sheet.perception, sheet.passive_perception) == (5, 15)

    def test_a_released_field_follows_the_file_again(self, table):
        table.do("change_player", "boris", sheet={"int_mod": 4})
        table.do("change_player", "boris", release=["int_mod"])
        imports(table, {"name": "Borís", "sheet": {"int_mod": 2}})
        assert table.state.players["boris"].sheet.int_mod == 2

    def test_a_character_is_found_despite_a_rename_and_another_spelling(self, table):
        table.do("change_player", "boris", name="The Bear")
        (event,) = imports(table, {"name": " BORI\u0301S "})
        assert (event.after.id, event.after.name) == ("boris", "The Bear")

    def test_one_id_twice_is_refused_whole(self, table):
        with table.refuses("malformed", "same id"):
            imports(table, {"name": "New"}, {"id": "boris", "name": "A"}, {"id": "boris", "name": "B"})


def test_namesakes_in_one_file_pair_up_in_order(table):
    imports(table, {"name": "Guard"}, {"name": "Guard"})
    imports(table, {"name": "Guard", "sheet": {"int_mod": 1}}, {"name": "Guard", "sheet": {"int_mod": 2}})
    assert [table.state.players[guard].sheet.int_mod for guard in ("guard", "guard-2")] == [1, 2]


def test_the_rules_tell_apostrophes_apart_as_they_did_for_stored_imports(table):
    imports(table, {"name": "K’Var"}), imports(table, {"name": "K'Var"})
    assert {"kvar", "kvar-2"} <= set(table.state.players)


def test_a_name_never_takes_an_id_that_another_row_asks_for(table):
    imports(table, {"name": "Guard"}, {"id": "guard", "name": "Captain"})
    assert [table.state.players[guard].name for guard in ("guard", "guard-2")] == ["Captain", "Guard"]


def test_outside_ids_stay_exact_and_out_of_the_public_line(table):
    discord = "800356270543470622"
    table.do("add_player", name="Ed", outside_ids={"discord": discord})
    imports(table, {"name": "Flo", "outside_ids": {"discord": discord}})
    table.do("link_player", "ed", outside_ids={"foundry": "aBc"})
    assert table.state.outside_ids["ed"] == {"discord": discord, "foundry": "aBc"}
    table.do("link_player", "ed", outside_ids={"foundry": None})
    assert table.state.outside_ids == {"ed": {"discord": discord}, "flo": {"discord": discord}}
    assert not any(discord in row.line or "aBc" in row.line for row in table.rows())


@pytest.mark.parametrize("status", ["retired", "dead"])
def test_a_character_who_goes_leaves_what_games_they_may_and_keeps_their_books(table, status):
    table.lend("bo", "ana", 5)
    table.leviathan("ana", "bo", "cy"), table.open("sw5e", "ana"), table.sw5e("ana", "bo")
    table.do("change_player", "ana", status=status)
    assert [game.seat("ana").status for game in table.state.games.values()] == ["left", "left", "in"]
    assert (table.purses()["ana"], table.debts()) == (95, {("ana", "bo"): 5})
    table.play("roll_waiting")
    assert table.game().phase == "finished"
    with table.refuses("not_in_game", status):
        table.open("sw5e", "ana")
    table.do("change_player", "ana", status="active")
    assert table.open("sw5e", "ana")[1].player == "ana"
