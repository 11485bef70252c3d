"""Questions, previews and the GM's commands."""

import pytest

from sixone_functions.api.routes import log
from sixone_functions.discord import replies


def test_paying_a_creditor_asks_whether_it_is_a_repayment(party, server):
    ana = server.ana
    party.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 30})
    asked = ana.run("pay", to="bo", amount="10", memo='"half": a\nthird 🦑')
    assert asked.told == "Ana owes Bo 30 cr. Is this a repayment?" and party.purses()["ana"] == 130
    assert ana.press(asked.question, "Repay 10 cr").posted.text == 'Ana repays Bo 10 cr: "half": a third 🦑'
    gift = ana.press(ana.run("pay", to="bo", amount="1").question, "Pay 1 cr, and still owe 20 cr")
    assert gift.posted.text == "Ana pays Bo 1 cr"
    assert ana.press(ana.run("pay", to="bo", amount="1").question, "Cancel").told == "Nothing was done."
    ana.press(ana.run("pay", to="bo", amount="99").question, "Repay only 20 cr")
    assert (party.rows("/debts"), party.purses()["ana"]) == ([], 99)


def test_an_undo_takes_back_only_what_its_preview_showed_and_only_once(party, server):
    gm = server.gm
    gm.run("loot", amount="3000", to="ana")
    asked = gm.run("gm undo", reason="typo")
    assert "Ana gains 3,000 cr" in asked.told and "You sent it yourself" in asked.told
    server.bo.run("pay", to="cy", amount="1")
    again = gm.agree(asked)
    assert "The books have changed" in again.told and "bo_player" in again.told and party.purses()["bo"] == 99
    buttons = again.question.buttons
    assert "typo" in gm.agree(again).posted.text
    assert gm.press(again.original, "Undo", buttons).told == "That is already done."
    assert party.purses() == {"ana": 3100, "bo": 100, "cy": 100}


def test_a_preview_is_no_licence_for_a_gm_who_has_lost_the_role(party, server):
    server.gm.run("loot", amount="3")
    asked = server.gm.run("gm undo")
    server.gm.about["roles"] = []
    assert server.gm.agree(asked).told.startswith("You may not") and party.purses()["ana"] == 101


def test_a_mistyped_stake_is_voided_and_an_old_payment_reversed(party, server):
    gm = server.gm
    server.ana.run("pay", to="bo", amount="7", memo="oops")
    server.ana.press(gm.run("gamble", game="pot", stake="50").posted, "Buy in")
    assert list(gm.suggestions("gm void", game="")) == ["g1"]
    gm.agree(gm.run("gm void", game="1", reason="the stake"))
    assert gm.run("gamble", game="pot", stake="5").posted
    (entry,) = gm.suggestions("gm reverse", entry="oops")
    gm.agree(gm.run("gm reverse", entry=entry, reason="wrong friend"))
    assert party.purses() == {"ana": 100, "bo": 100, "cy": 100}


def test_lists_numbers_and_choices_are_read_as_people_type_them(party, server):
    gm = server.gm
    assert gm.suggestions("gm fund open", keepers="ana, b") == {"ana, bo": "ana, Bo"}
    assert "Chest" in gm.run("gm fund open", name="Chest", purse="1,000", keepers="Ana , bo,").told
    assert party.rows("/funds")[0]["keepers"] == ["ana", "bo"]
    gm.run("gm fund change", fund="che", keepers="-")
    assert party.rows("/funds")[0]["keepers"] == []
    gm.run("gm character change", player="cy", status="Retired", sheet_wis_mod="-2")
    cy = party.get("/players/cy")["player"]
    assert (cy["status"], cy["sheet"]["wis_mod"]) == ("retired", -2)
    assert "must be a whole number" in gm.run("gm character change", player="cy", sheet_wis_mod="two").told
    assert "must be yes or no" in gm.run("gm character change", player="cy", npc="maybe").told


def test_a_namesake_is_added_only_after_a_question(party, server):
    asked = server.gm.run("gm character add", name="ana")
    assert "already has a character" in asked.told and len(party.purses()) == 3
    server.gm.agree(asked)
    server.gm.run("gm character free", character="bo")
    assert list(server.stranger.suggestions("join", character="")) == ["bo", "ana-2"]


def test_debts_are_settled_after_a_preview(party, server):
    party.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 30})
    server.gm.agree(server.gm.run("gm debt settle"))
    assert (party.rows("/debts"), server.gm.run("gm debt settle").told) == ([], "Nothing is owed.")


def test_the_channel_is_told_what_a_reader_gets_and_never_the_callers_own_answer(server, discord, monkeypatch):
    def hiding_the_memo(call, *more):
        shown = real(call, *more)
        assert call.caller.role == "reader"
        return shown.model_copy(update={"narration": [line.partition(":")[0] for line in shown.narration]})

    real = log._entry
    monkeypatch.setattr(log, "_entry", hiding_the_memo)
    paid = server.ana.run("pay", to="bo", amount="5", memo="hush")
    assert paid.answer["data"]["flags"] == replies.PRIVATE and "hush" in paid.told
    assert discord.heard_by_the_channel() == "Ana pays Bo 5 cr"


@pytest.mark.parametrize("change", [{"status": "dead"}, {"name": "Old Tom"}])
def test_a_name_in_small_letters_does_not_pay_the_older_character_who_has_it_as_an_id(server, party, change):
    party.do("/players/cy", change), party.do("/players", {"name": "Cy", "purse": 0})
    assert "could mean" in server.bo.run("pay", to="cy", amount="1").told
    offered = server.bo.suggestions("pay", to="cy")
    assert offered["id:cy"] == ("Cy (cy) (dead)" if "status" in change else "Old Tom")
    for chosen in "id:cy", offered["id:cy"], "cy-2", offered["cy-2"]:
        server.bo.run("pay", to=chosen, amount="1")
    assert [party.get(f"/players/{each}")["player"]["purse"] for each in ("cy", "cy-2")] == [102, 2]


def test_a_member_with_two_namesakes_can_choose_the_older(server, party):
    party.do("/players", {"name": "Cy", "purse": 5})
    server.link("cy-2", server.cy)
    assert server.cy.agree(server.cy.run("pay", to="Bo", amount="1")).posted.text == "Cy (cy) pays Bo 1 cr"


@pytest.mark.parametrize("command", ["more ask", "more borrow"])
def test_a_gm_who_asks_does_not_take_it_unawares(server, party, command):
    server.link("ana", server.gm)
    asking = server.gm.run(command, from_="Bo", amount="5")
    assert "nobody would be asked" in asking.told and party.purses()["bo"] == 100
    server.gm.agree(asking)
    assert party.purses()["bo"] == 95


def test_a_fund_that_is_opened_twice_asks_first(server, party):
    server.gm.run("gm fund open", name="Chest", purse="50")
    again = server.gm.run("gm fund open", name="chest", purse="50")
    assert "already has a fund called" in again.told and len(party.rows("/funds")) == 1
    server.gm.agree(again)
    assert len(party.rows("/funds")) == 2
