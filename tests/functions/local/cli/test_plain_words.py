import json

import pytest


@pytest.mark.parametrize(
    ("line", "plain", "field"),
    [
        ("edit ana --set sleight_of_hand=99", "Sleight of Hand must be less than", "sheet.sleight_of_hand: it must"),
        ("house-rules loaded_chance=101", "The chance that loaded dice obey must", "loaded_chance: it must"),
        ("add Di --set luck=1", "Luck: there is no such field.", "sheet.luck: there is no such field."),
    ],
)
def test_people_get_plain_words_and_scripts_the_field(table, line, plain, field):
    assert table.run(line).err.startswith(f"sixone: {plain}")
    assert json.loads(table.run(f"{line} --json").err)["detail"].startswith(field)


@pytest.mark.parametrize("line", ["balances", "leaderboard", "players", "pay nobody bo 1"])
def test_namesakes_npcs_and_the_dead_are_told_apart(table, line):
    table("add Guard --npc"), table("add GUARD --npc --no-hidden"), table("edit guard-2 --status dead")
    shown = "".join(table.run(line)[1:])
    assert "Guard (guard, NPC, hidden)" in shown and "GUARD (guard-2, NPC, dead)" in shown


@pytest.mark.parametrize("line", ["recap", "pay guard-2 bo 900", "repay guard-2 guard", "leaderboard --json"])
def test_reports_and_refusals_say_which_namesake(table, line):
    table("add Guard"), table("add Guard"), table("pay world guard-2 5")
    assert "Guard (guard-2)" in "".join(table.run(line)[1:]).replace("\\", "")
