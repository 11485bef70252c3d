import json
import re

import pytest

from sixone_functions.service.ledger import Ledger
from tests.harness import ADMIN_KEY, Party, api_over, serving


def test_a_command_makes_no_ledger_by_mistake(sixone, tmp_path):
    ran = sixone.run("balances --db typo.db")
    assert (ran.code, ran.out) == (2, "")
    assert "There is no ledger at typo.db" in ran.err
    assert sixone.run("restore nothing.jsonl --db new.db").code == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("pay ana zed 5", 2, "not_found"),
        ("pay ana '' 5", 2, "not_found"),
        ("pay ana bo 5 gp", 2, "malformed"),
        ("pay ana bo -5", 2, "malformed"),
        ("pay ana bo 5 --memo \udcff", 2, "malformed"),
        ("add Di --set wis_mod", 2, "malformed"),
        ("edit ana", 2, "malformed"),
        ("roll ana", 2, "not_found"),
        ("status --game \udcff", 2, "not_found"),
        ("revoke ../..", 2, "not_found"),
        ("import nothing.csv", 2, "bad_file"),
        ("undo", 2, "malformed"),
        ("play", 2, "malformed"),
        ("pay ana bo 1,500 cr", 3, "insufficient_funds"),
        ("repay ana bo", 3, "overpayment"),
        ("pay ana bo 5 --key wrong --campaign test", 4, "unauthorized"),
        ("balances --url http://127.0.0.1", 4, "unauthorized"),
        ("balances --db .", 5, "store_failed"),
    ],
)
def test_a_failure_has_its_exit_code_and_writes_nothing(table, party, line, exit_code, code):
    ran = table.run(f"{line} --json")
    assert (ran.code, ran.out, json.loads(ran.err)["code"]) == (exit_code, "", code)
    assert party.get("")["seq"] == 4


def test_players_are_found_by_name_or_by_its_start(table, party):
    party.do("/players", {"name": "Borís the Bold"})
    party.do("/players", {"name": "李"})
    for payee in "BO", "boris", "bold", "'borís  THE bold'", "李":
        table(f"pay World {payee} 1")
    assert list(table.purses().values()) == [100, 101, 100, 3, 1]


def test_namesakes_are_never_guessed_between(table):
    table("add Guard")
    assert "guard-2" in table("add Guard")
    ran = table.run("pay ana Guard 5")
    assert ran.code == 2
    assert "guard (Guard, active, 0 cr), guard-2 (Guard, active, 0 cr)" in ran.err
    table("pay ana Guard 7", typed=["3", "2"])
    assert "as an id" in table.run("pay ana guard 1").err
    assert table.purses() == {"ana": 92, "bo": 100, "cy": 100, "guard": 1, "guard-2": 7}
    assert "Guard (guard-2)" in table("balances")


def test_the_campaign_and_game_are_asked_for_once_there_are_several(table, party, monkeypatch):
    table("open sw5e 5 ana bo --start")
    table("open leviathan 5 --table back --rule sacrifice=off --onlooker cy")
    assert "g1 (sw5e at main), g2 (leviathan at back)" in table.run("status").err
    game = table.json("status --game 2")["game"]
    assert (game["house_rules"]["sacrifice"], game["onlookers"]) == (False, ["cy"])

    Party(party.http, ["Zed"], name="Other Seas")
    assert "other-seas (Other Seas), test (Test)" in table.run("balances").err
    assert table.run("balances --campaign other").code == 2
    monkeypatch.setenv("SIXONE_CAMPAIGN", "other seas")
    assert table.purses() == {"zed": 100}


def test_debts_are_made_moved_and_settled(table, party):
    table("lend ana bo 30")
    table("lend bo cy 20")
    table("repay cy bo 5")
    table("pass-debt cy bo ana 5")
    assert "Bo now owes Ana the 5 cr" in table("pass-debt cy ana bo --as-debtor")
    table("pass-debt bo ana cy 5 --as-debtor")
    assert "Nothing was paid" in table("settle")
    assert len(party.rows("/debts")) == 3
    table("pay cy world 110")
    assert "Left out, since the purse cannot cover it: Cy pays Ana 15 cr" in table("settle --apply")
    assert table.run("settle cy --apply").code == 3
    table("pay world cy 20")
    table("repay cy ana")
    table("settle cy ana --apply")
    assert party.rows("/debts") == []
    assert table.purses() == {"ana": 105, "bo": 95, "cy": 10}


def test_sheets_rules_and_outside_ids_are_changed(table, party):
    table("edit ana --name Anna --npc --status retired --set Wis-Mod=+2 --set gaming_set=Expertise")
    table("link anna discord 800356270543470622")
    table("house-rules loaded_chance=75 players-enter-dice=on")
    ana = party.get("/players/ana")["player"]
    assert (ana["sheet"]["wis_mod"], ana["outside_ids"]) == (2, {"discord": "800356270543470622"})
    assert table("players").splitlines()[2].split()[:3] == ["Anna", "(NPC,", "retired)"]
    assert "d6+4" in table("players")
    assert table.json("house-rules")["house_rules"]["loaded_chance"] == 75
    table("link anna discord ''")
    table("edit anna --release wis-mod")
    ana = party.get("/players/ana")["player"]
    assert (ana["outside_ids"], ana["corrected"]) == ({}, ["gaming_set"])


def test_the_list_of_rolls_marks_those_that_were_undone(table, party):
    game = party.leviathan(["ana", "bo"])
    party.do("/undo", {"seq": party.roll(game, "ana", 3, 4)["seq"]})

    assert ["(undone)" in line for line in table("rolls").splitlines()[2:]] == [False, False, True]


def test_unseal_asks_before_it_publishes_from_a_game_that_was_not_named(table, party):
    party.leviathan(["ana", "bo"])

    declined = table.run("unseal --roll 1", typed=[""])

    assert declined.code == 130 and "roll 1 of game g1" in declined.err
    assert "unseals roll 1" in table("unseal --roll 1", typed=["y"])
    assert "unseals roll 2" in table("unseal --roll 2 --game g1", typed=[])


@pytest.mark.parametrize("line", ["unseal", "unseal --game g1", "unseal --game g1 --roll 1", "accept p1"])
def test_unsealing_warns_of_a_hidden_sheet_first(table, party, line):
    table("add Vex --npc"), table("open sw5e 1 vex bo --start"), table("auto-roll")
    party.do("/proposals", {"action": "unseal", "body": {"game": "g1"}}, party.key_for("player", "bo"))
    before = table.seq()

    declined = table.run(line, typed=[""])

    assert (declined.code, table.seq()) == (130, before) and "a cheat by Vex" in declined.err
    assert (table.run(line).code, table.seq()) == (0, before + 1)


def test_a_script_must_name_the_game_to_unseal_once_there_are_two(table, party):
    for _ in range(2):
        table("open sw5e 1 ana bo --start"), table("auto-roll")
    before = table.seq()
    for line, typed in ("unseal", None), ("unseal --roll 1", None), ("unseal --json", ["y"]):
        refused = table.run(line, typed)
        assert refused.code == 2 and "--game" in refused.err
    assert table.seq() == before
    assert "Game g1 is unsealed" in table("unseal --game g1")


def test_a_roll_that_a_death_unseals_is_told_with_its_game(table, party):
    game = party.leviathan(["ana", "bo"], house_rules={"unseal_at_end": True})
    party.roll(game, "ana", 6, 6)
    party.do("/players/bo", {"status": "dead"})
    assert "Unsealed, roll 3 of game g1: " in table("log")


def test_undo_and_void_show_their_effect_and_wait_for_a_yes(table, party):
    party.leviathan()
    assert "Ana holds 100 cr" in table("void --reason oops --dry-run")
    assert table.json("undo --dry-run")["undoes"] == 8
    assert table.run("void --reason oops").code == 2
    assert table.run("undo", typed=[""]).code == 130
    assert table.seq() == 8
    table("void --reason oops", typed=["y"])
    assert table.purses()["ana"] == 100
    assert table.json("undo --yes")["seq"] == 10
    assert table.purses()["ana"] == 90


def test_a_sealed_cheat_is_shown_again_only_on_request(table, party):
    party.leviathan()
    assert table.run("roll ana --sleight 20").code == 2
    rolled = table.json("roll ana 2 2 --cheat loaded_dice --sleight 18 --perception Bo=3 --favours 5,5")
    assert rolled["seals"][0]["contents"]["verdict"]["loaded"] == {"black": 5, "red": 5}
    table("accuse bo ana")
    for line, option in ("log", "--seals"), ("log --json", "--seals"), ("case d1", "--private"):
        assert "loaded" not in table(line).replace("loaded_chance", "")
        assert "loaded dice" in table(f"{line} {option}")


def test_every_view_reads_as_a_table_and_as_json(table, party):
    game = party.leviathan()
    for player in "ana", "bo", "cy":
        party.roll(game, player, 3, 4)
    table("start --yes")
    assert "waits for a game" in table("pools")
    table("donate --church 'Tide Chapel'")
    table("open sw5e 200 ana bo --start")
    table("roll ana 1 1 --cheat reroll --sleight 30 --second 4,4")
    table("roll bo 1 2")
    table("accuse bo ana")
    table("rule d1 duel --winner ana --fine 5 --payer ana --payee world")
    views = {
        "balances --at 4": ("balances", "100 cr"),
        "debts": ("debts", "Bo owes Ana 510 cr"),
        "rollovers": ("rollovers", "30 cr"),
        "donations": ("donations", "Tide Chapel has had 30 cr"),
        "statement bo": ("lines", "-90 cr"),
        "leaderboard": ("leaderboard", "+590 cr"),
        "luck ana": ("sw5e", "in 1 roll"),
        "games": ("games", "abandoned"),
        "rolls": ("rolls", "Ana rolls 4 and 4"),
        "status": ("game", "finished (rate 200 cr)"),
        "disputes": ("disputes", "duel"),
        "case d1": ("receipt", "ends in a duel"),
        "odds game --game g2": ("sw5e", "At a rate of 200 cr"),
        "recap": ("changes", "Bo: -100 cr"),
        "campaigns": ("campaigns", "Test"),
        "odds sw5e ana bo --rate 10": ("seats", "30 cr"),
    }
    for line, (field, words) in views.items():
        assert words in table(line), line
        assert table.json(line)[field], line


def test_leviathan_odds_need_no_campaign(sixone):
    assert sixone.json("odds leviathan --players 3")["rollover"] == pytest.approx(0.347972, abs=1e-6)
    assert "34.8%" in sixone("odds leviathan --players 3")
    assert "at least 2" in sixone.run("odds leviathan --players 1").err


def test_a_sign_in_link_is_all_that_a_command_needs(sixone, sqlite_store, party, monkeypatch):
    with serving(api_over(sqlite_store)) as url:
        monkeypatch.setenv("SIXONE_URL", url)
        monkeypatch.setenv("SIXONE_KEY", ADMIN_KEY)
        invited = sixone.json("invite ana --label phone")
        link = invited["link"]
        assert link == f"{url}/#campaign=test&key={invited['key']}"
        assert sixone(f"pay ana bo 5 --url '{link}'") == "Ana pays Bo 5 cr\n"
        assert sixone.run(f"pay bo ana 5 --url '{link}'").code == 4
        assert "--campaign" in sixone.run(f"balances --key {invited['key']}").err
        sixone("label k2 tablet")
        assert re.search(r"k2 +player +\d{4}-\d\d-\d\d \d\d:\d\d +Ana +tablet", sixone("keys"))
        sixone("revoke k2")
        assert sixone.run(f"balances --url '{link}'").code == 4
        assert "six_" in sixone("new Second")
    assert sixone.json("balances --db ledger.db --campaign test")["balances"][1]["purse"] == 105
    assert sixone.run(f"balances --db ledger.db --url {url}").code == 2


def test_status_tells_the_dead_from_those_who_left(table):
    table("add Di --purse 5"), table("open leviathan 1 ana bo cy di --start")
    table("leave bo"), table("edit cy --status dead")
    rows = [line.split() for line in table("status").splitlines()]
    assert ["Bo", "left"] in rows and ["Cy", "(dead)", "dead"] in rows


def test_a_system_is_linked_in_any_letter_case(table):
    assert table.json("link ana Discord 12")["player"]["outside_ids"] == {"discord": "12"}


def test_a_failed_write_is_not_said_to_be_safe_to_repeat(table, monkeypatch):
    monkeypatch.setattr(Ledger, "submit", lambda *_, **__: 1 / 0)
    assert table.run("pay ana bo 1").err.endswith(
        "sixone: The ledger failed. Look at `sixone log` before you repeat this, in case it was recorded.\n"
    )


def test_a_later_deal_asks_before_it_shuts_out_somebody_who_could_pay(table, party):
    game = party.leviathan()
    for player in "ana", "bo", "cy":
        party.roll(game, player, 3, 4)
    table("buy-in ana"), table("buy-in bo")
    for in_a_script in table.run("start"), table.run("start --json", typed=["y"]):
        assert in_a_script.code == 2 and "Not yet paid: Cy. Buy them in, or add --yes" in in_a_script.err
    declined = table.run("start", typed=[""])
    assert (declined.code, party.get(game)["game"]["phase"]) == (130, "buying_in")
    assert "Not yet paid: Cy." in declined.err
    assert "Next to roll: Ana, Bo" in table("start", typed=["y"])
