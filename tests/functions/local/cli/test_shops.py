"""Requests, shops, groups and the calendar, as people type them."""

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.waiting import calendar
from sixone_functions.local.cli import typed


def phone_of(party, player):
    return f"--key {party.key_for('player', player)} --campaign {party.url.rpartition('/')[2]}"


@pytest.fixture
def ana(party):
    return phone_of(party, "ana")


def test_a_player_is_told_to_ask_and_the_gm_accepts_once(table, ana):
    refused = table.run(f"pay world ana 30 {ana}")
    assert refused.code == 4 and "add --ask" in refused.err
    assert "request p1" in table(f"pay world ana 30 --memo wage --category Wages --ask {ana}")
    assert "withdraw" in table(f"inbox {ana}") and "accept, decline" in table("inbox")
    assert table.run(f"accept p1 {ana}").code == 4
    assert "Nothing was written" in table("accept p1 --dry-run")

    table("accept 1")

    assert table.run("accept p1").code == 3 and table.purses()["ana"] == 130
    assert "Accepted" in table(f"inbox --answered {ana}") and table("inbox") == "Nothing is waiting.\n"
    assert table.json("flows --by category")["flows"][1]["key"] == "Wages"


@pytest.mark.parametrize(
    "line", ["lend bo ana 5", "repay bo cy", "owe bo ana 5", "forgive bo cy", "pass-debt bo cy ana", "unseal --game g1"]
)
def test_each_action_that_can_be_asked_for_takes_ask(table, party, ana, line):
    table("owe bo cy 10")
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["bo", "cy"], "start": True})
    table("auto-roll")
    table(f"{line} --ask {ana}")
    assert "Ana asks" in table("inbox")
    assert "Accepted" in table("accept p1")


def test_a_request_is_declined_or_withdrawn_and_a_dry_run_asks_nothing(table, party, ana):
    assert table.run(f"lend bo ana 5 --ask --dry-run {ana}").code == 2
    table(f"lend bo ana 5 --ask {ana}"), table(f"lend bo ana 6 --ask {ana}")
    cy = phone_of(party, "cy")
    assert "p1" not in table(f"inbox {cy}") and "p1" in table(f"inbox --all {cy}")
    assert "Too poor" in table("decline p1 --reason 'Too poor'")
    assert "Withdrawn" in table(f"withdraw p2 {ana}")


def test_offers_go_by_name_and_two_shops_with_one_name_are_never_guessed(table, ana):
    table("offer 'Potion of Healing' 20 world --stock 2"), table("offer Rope 1 world"), table("offer Rope 90 bo")
    table("offer Rope 3 world --pays --no-approval")
    table(f"buy ana healing --count 2 {ana}")
    assert "run out" in table.run(f"buy ana potion {ana}").err
    unsure = table.run(f"buy ana rope {ana}")
    assert unsure.code == 2 and "Bo sells Rope for 90 cr" in unsure.err
    assert table.run(f"buy ana rope --shop world --price 2 {ana}").code == 3
    assert table.run(f"buy ana id:rope {ana}", typed=["n"]).code == 130
    table(f"buy ana rope --shop world {ana}", typed=["y"]), table(f"claim ana rope {ana}")
    assert table.purses()["ana"] == 100 - 40 - 1 + 3
    table("edit-offer potion --stock 5 --price '1,500 cr'")
    assert table("shop heal").splitlines()[-1].split()[-3:] == ["1,500", "cr", "5"]


def test_a_group_is_a_side_of_a_payment_and_a_namesake_is_asked_about(table):
    table("group 'Night Watch' ana,bo"), table("edit-group night --add cy --remove ana")
    table("pay world 'night watch' 10 --each"), table("pay world watch,ana 3")
    assert table.purses() == {"ana": 101, "bo": 111, "cy": 111}
    assert "Many cannot pay many" in table.run("pay watch party 1").err
    table("fund 'Night Watch'"), table("group Party ana")
    unsure = table.run("pay world night-watch 2")
    assert unsure.code == 2 and "group:night-watch" in unsure.err and "id:night-watch" in unsure.err
    assert table.run("pay world party 3").code == 2
    table("pay world group:night-watch 2"), table("pay world id:night-watch 2"), table("pay world 'the party' 3")
    assert table.purses() == {"ana": 102, "bo": 113, "cy": 113}


def test_days_pass_after_a_preview_that_adds_up_a_long_step(table, monkeypatch):
    monkeypatch.setattr(calendar, "_PART_BYTES", 5000)
    table("pay bo ana 80"), table("schedule Upkeep party world 4 --each --every day --on-credit")
    seq = table.seq()
    preview = table.run("pass a week")
    assert preview.code == 2 and table.seq() == seq
    assert "7 days pass, and it is now day 7" in preview.out
    assert [line.split() for line in preview.out.splitlines() if line.startswith("Bo")] == [
        ["Bo", "20", "cr", "8", "cr"]
    ]
    assert table("pass 7 --details --dry-run").count("Upkeep") == 21

    assert "It is day 7 (10 Ches)." in table("pass 7 days --date '10 Ches'", typed=["y"])

    assert table.run("pass 7 --from 0 --yes").code == 3
    assert table.purses() == {"ana": 152, "bo": 0, "cy": 72}
    table("edit-schedule upkeep --amount 6 --skip")
    assert "6 cr each. A short purse skips it" in table("calendar")
    table("undo --yes")
    undoing = table("undo --yes")
    assert "hold its 21 payments" in undoing and "goes back to day 0" in undoing and "Ana holds 180 cr" in undoing
    assert table.json("calendar")["day"] == 0


def test_catching_up_can_be_repeated(table):
    table("schedule Wage world ana 5 --every week")
    table("catch-up --today 2020-03-01")
    assert "Wage (day 14)" in table("catch-up --today 2020-03-16")
    seq = table.seq()
    assert "already up to" in table("catch-up --today 2020-03-16")
    assert table.json("catch-up --today 2020-03-15")["day"] == 15
    assert (table.seq(), table.purses()["ana"]) == (seq, 110)


def test_a_loan_bears_interest_and_becomes_overdue(table):
    table("lend ana bo 100 --percent 10% --every week --due-in '2 weeks'"), table("owe cy ana 50")
    table("interest cy ana 2 --every tenday"), table("pass 15 --yes")
    debts = table.json("debts")["debts"]
    assert [(debt["amount"], debt.get("overdue")) for debt in debts] == [(121, 100), (51, None)]
    assert table.run("edit-schedule inter --closed").code == 2


def test_flows_draw_what_each_category_added(table):
    table("pay world ana 600 --category Loot"), table("pay ana world 150 --category Gear")
    bars = {line.split()[0]: line.split()[-1] for line in table("flows --by category").splitlines()[2:-1]}
    assert bars == {"Loot": "+" * 20, "Opening": "+" * 10, "Gear": "-" * 5}
    assert table("flows").endswith("█\n750 cr is in play.\n")


@pytest.mark.parametrize(("text", "days"), [("7", 7), ("1 Day", 1), ("a week", 7), ("2 tendays", 20), ("3weeks", 21)])
def test_days_as_people_type_them(text, days):
    assert typed.days(text) == days


@pytest.mark.parametrize("text", ["", "a", "a month", "-1", "1.5 weeks"])
def test_what_is_no_number_of_days(text):
    with pytest.raises(Refusal, match="not a number of days"):
        typed.days(text)


def test_a_hidden_fund_can_be_scheduled_and_its_undone_step_leaves_no_trace(table, party, ana, monkeypatch):
    monkeypatch.setattr(calendar, "_PART_BYTES", 3000)
    party.do("/funds", {"name": "Guild", "purse": 500, "hidden": True})
    table("schedule Bribe guild bo 5 --every day"), table("pass 20 --yes")
    assert "Guild" not in table(f"calendar {ana}") + table(f"flows {ana}") + table(f"log {ana}")
    assert "Guild holds 500 cr" in table("undo --yes")
    assert (table.json(f"calendar {ana}")["day"], table.purses()["bo"]) == (0, 100)
