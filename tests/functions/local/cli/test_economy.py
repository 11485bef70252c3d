import re

import pytest


def debts(table):
    return {(row["debtor"], row["creditor"]): row["amount"] for row in table.json("debts")["debts"]}


@pytest.mark.parametrize(
    ("line", "purses", "treasury"),
    [
        ("world party 140", [147, 147, 146], 10),
        ("world 'The Party' 140 --spare trea", [146, 146, 146], 12),
        ("party treasury 5 --each", [95, 95, 95], 25),
        ("'ana, bo' world 10", [95, 95, 100], 10),
        ("treasury party,world 2 --each", [102, 102, 102], 2),
        ("treasury ana 15 --on-credit", [110, 100, 100], 0),
    ],
)
def test_one_command_pays_splits_and_charges(table, line, purses, treasury):
    table("fund Treasury --purse 10")
    shown = table.json(f"pay {line} --dry-run")
    assert table.seq() == 5
    assert table.json(f"pay {line}")["narration"] == shown["narration"]
    assert (list(table.purses().values()), table.json("funds")["funds"][0]["purse"]) == (purses, treasury)


def test_a_script_can_pay_the_fund_whose_id_is_party_beside_a_namesake(table):
    table("fund Party"), table("fund Party --id party-2")
    for typed in "party", "Party":
        assert '"id:" before' in table.run(f"pay ana {typed} 3").err
    table("pay ana id:party 3")
    assert {fund["id"]: fund["purse"] for fund in table.json("funds")["funds"]} == {"party": 3, "party-2": 0}


def test_a_marked_id_never_pays_a_name_that_is_spelled_like_it(table):
    table("add id:ana"), table("add Id:Bob")
    before = table.purses()
    assert "ana (Ana" in (asked := table.run("pay world id:ana 1").err) and "id-ana (id:ana" in asked
    assert "No player is called 'id:b'" in table.run("pay world id:b 1").err
    table("pay id:bo id:world 1")
    assert table.purses() == before | {"bo": before["bo"] - 1}


def test_a_name_is_taken_before_a_list_or_the_party(table):
    table("add 'Ana, Bo'"), table("add 'Party Pig' --npc"), table("fund 'Bo, Cy and Sons'")
    table("pay world 'ana, bo' 1"), table("pay world party-pig 2"), table("pay world 'the party' 3 --each")
    table("pay world 'bo, cy' 9")
    assert table.purses() == {"ana": 103, "bo": 103, "cy": 103, "ana-bo": 4, "party-pig": 2}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pay ana bo 1 --dat x", "No such option: --dat"),
        ("pay --dat=x ana bo 1", "No such option: --dat"),
        ("pay ana bo 1 --memo -5 --dat x", "No such option: --dat"),
        ("repay ana bo -m x", "No such option: -m"),
        ("forgive ana bo --all", "No such option: --all"),
        ("pay ana bo -5", "cannot be negative"),
        ("owe ana bo --json -.5cr", "cannot be negative"),
        ("open pot -5", "cannot be negative"),
        ("pay party ana,bo 5", "Many cannot pay many"),
        ("pay ana , 5", "No player is called ','"),
        ("pay ana party 5 --each --spare bo", "--spare goes with a split"),
        ("edit ana --keepers bo", "only a fund has keepers"),
        ("edit world --name Earth", "The world"),
        ("transactions --since '3 Ches'", "YYYY-MM-DD"),
        ("new X --coins crown", "NAME=VALUE"),
        ("new X --coins d=1 --currency gold", "not both"),
    ],
)
def test_a_slip_is_named(table, line, words):
    ran = table.run(line)
    assert (ran.code, table.seq()) == (2, 4)
    assert words in ran.err


def test_funds_and_the_world_lend_owe_and_settle(table, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    table("fund Guild --purse 50 --keepers ana,bo"), table("edit guild --name 'Salt Guild' --keepers cy")
    assert table.run("fund 'salt guild'").code == 3
    assert re.search(r"Salt Guild +50 cr +50 cr +Cy", table("funds")) and "Salt Guild" in table("balances")
    assert "Guild" not in table("balances --at 4")
    table("lend guild ana 20 --memo bail"), table("repay ana guild 5 --date '3 Ches'"), table("owe world bo 500")
    table("owe guild world 9"), table("forgive guild world 2"), table("pass-debt ana guild cy")
    assert debts(table) == {("ana", "cy"): 15, ("world", "bo"): 500, ("guild", "world"): 7}
    assert re.search(
        r"Ana repays Salt Guild 5 cr.*3 Ches.* admin +\+5 cr +35 cr +\+15 cr +50 cr", table("statement guild")
    )
    table("settle --apply")
    assert (debts(table), table.json("statement world")["lines"][-1]["purse"]) == ({}, -843)
    table("edit guild --keepers ''")
    assert table.json("funds")["funds"][0]["keepers"] == []


def test_a_wrong_payment_is_found_with_its_sender_and_reversed(table, party):
    key = party.do("/keys", {"role": "gm", "label": "Sam"})["key"]
    table(f"pay ana bo 60 --memo 'the ferryman' --key {key} --campaign test"), table("pay bo world 150")
    assert re.search(r"\n +6 .*the ferryman +Sam \(k2\)\n$", table("transactions FERRYMAN --account ana"))
    assert "the newest 2." in table("transactions --limit 2")
    assert table.run("reverse 6 --reason x", typed=["n"]).code == 130
    assert "Bo owes Ana 50 cr" in table("reverse 6 --reason 'wrong boat'", typed=["y"])
    assert "by Sam (k2) (reversed by entry 8)" in table("log")
    assert table.run("reverse 6 --reason again --yes").code == 3


def test_nights_and_an_estate(table):
    table("pay party world 5 --each"), table("close-night One"), table("repeat 5"), table("repeat 5 --dry-run")
    assert table.run("estate ana bo --yes").code == 3
    assert "Bo holds 180 cr" in table("estate ana bo --died --yes")
    assert "Ana: -95 cr" in table("recap") and "Ana: -5 cr" in table("recap --night 1")
    assert re.search(r"1 +One ", table("nights"))


def test_an_archived_campaign_is_out_of_the_way_and_can_come_back(table):
    table("campaign --name 'Old Tides' --archive")
    assert "Old Tides (archived)" in table("campaign") and table.run("add Di").code == 3
    table("new Albion --coins 'crown=240, s=12,d=1'")
    assert table.json("add Di --purse '2 crown 3s 4d'")["player"]["purse"] == 520
    assert "Old Tides" not in table("campaigns") and "Old Tides (archived)" in table("campaigns --archived")
    table("campaign --campaign 'old tides' --unarchive"), table("add Di --campaign test")


def test_a_namesake_of_the_party_is_never_paid_by_a_guess(table):
    table("fund Party"), table("add 'Party Pig' --npc")
    assert table.run("pay world party 30").code == table.run("pay ana,party world 30").code == 2
    table("pay world party 3", typed=["1"]), table("pay world 'the party' 6"), table("pay world Party 7")
    assert (table.purses()["ana"], table.json("funds")["funds"][0]["purse"]) == (103, 7)


def test_a_character_whose_id_is_party_is_paid_with_a_warning(table):
    table("add Party")
    assert 'type "the party"' in table.run("pay world party 5").err
    assert table.purses() == {"ana": 100, "bo": 100, "cy": 100, "party": 5}


def test_settle_suggests_only_what_it_would_pay(table):
    table("owe ana world 5"), table("owe bo world 6")
    assert [payment["amount"] for payment in table.json("settle bo")["payments"]] == [6]


def test_odds_need_no_rate_in_a_campaigns_own_coins(sixone):
    sixone("new Albion --coins s=12,d=1"), sixone("add Ana"), sixone("add Bo")
    assert sixone.json("odds sw5e ana bo")["rate"] == 100


def test_a_second_repeat_for_one_date_asks_first(table):
    table("pay party world 5 --each"), table("repeat 5 --date '13 Ches'")
    assert table.run("repeat 5 --date '13 Ches'").code == 3
    assert "needs --again" in table("repeat 5 --date '13 Ches' --dry-run")
    assert table.run("repeat 5 --date '13 Ches'", typed=["n"]).code == 130
    assert table.purses()["ana"] == 90
    table("repeat 5 --date '13 Ches'", typed=["y"]), table("repeat 5 --date '13 Ches' --again")
    assert table.purses()["ana"] == 80


def test_closing_a_night_offers_to_unseal_its_games(table, party):
    def night(line, typed=None):
        game = party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})["game"]["id"]
        party.do(f"/games/{game}/auto-rolls")
        return table.run(line, typed), bool(party.get(f"/games/{game}")["game"]["seed"])

    ran, unsealed = night("close-night")
    assert not unsealed and "Still sealed" in ran.out and "sixone unseal --game g1" in ran.err
    ran, unsealed = night("close-night", typed=[""])
    assert not unsealed and "Game g2" in ran.err and "Game g1" not in ran.err
    for ran, unsealed in night("close-night", typed=["y"]), night("close-night --unseal"):
        assert unsealed and "You can check 2 rolls" in ran.out
