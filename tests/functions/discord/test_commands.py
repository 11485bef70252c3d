"""Each slash command, and who may use it."""

from datetime import datetime

import pytest

from sixone_functions.discord.commands import COMMANDS

GM, PLAYERS = {"gm"}, {"gm", "ana", "bo"}
REPORTS = "case", "requests", "calendar", "groups", "flows"
RIGHTS = [
    ("join", {"character": "di"}, PLAYERS | {"stranger"}),
    ("balance", {"character": "ana"}, PLAYERS),
    ("debts", {"character": "ana"}, PLAYERS),
    ("history", {"account": "ana"}, PLAYERS),
    ("pay", {"from": "ana", "to": "cy", "amount": "1"}, GM | {"ana"}),
    ("pay", {"from": "chest", "to": "cy", "amount": "1"}, GM | {"bo"}),
    ("pay", {"from": "world", "to": "cy", "amount": "1"}, GM),
    ("pay", {"from": "ana", "to": "party", "amount": "3"}, GM | {"ana"}),
    ("lend", {"from": "ana", "to": "cy", "amount": "1"}, GM | {"ana"}),
    ("more owe", {"from": "chest", "to": "cy", "amount": "1"}, GM | {"bo"}),
    ("repay", {"from": "ana", "to": "bo", "amount": "1"}, GM | {"ana"}),
    ("more forgive", {"debtor": "ana", "creditor": "bo", "amount": "1"}, GM | {"bo"}),
    ("gamble", {}, PLAYERS),
    ("gamble", {"game": "sw5e", "stake": "1"}, GM),
    ("loot", {"amount": "3"}, GM),
    ("recap", {}, GM),
    *((f"more {report}", {}, PLAYERS) for report in REPORTS),
    ("shop", {}, PLAYERS),
    ("more offer add", {"account": "chest", "name": "Rope", "price": "1"}, GM | {"bo"}),
    ("more offer change", {"offer": "ale", "price": "2"}, GM | {"bo"}),
    ("more ask", {"from": "world", "to": "ana", "amount": "1"}, PLAYERS),
    ("more borrow", {"from": "cy", "to": "ana", "amount": "1"}, PLAYERS),
]


def is_denied(exchange):
    return exchange.told.startswith(("You may not", "You have no character in"))


def test_every_command_has_its_rights_written_down():
    assert {command for command, _, _ in RIGHTS} | {"more dice"} == {name for name in COMMANDS if name[:3] != "gm "}


def test_only_a_gm_gets_anywhere_with_the_gm_commands(server):
    for name in COMMANDS:
        if name.startswith("gm "):
            assert is_denied(server.ana.run(name)) and is_denied(server.stranger.run(name)), name
            assert not is_denied(server.gm.run(name)), name


@pytest.mark.parametrize(("command", "options", "allowed"), RIGHTS)
def test_every_member_gets_their_rights_and_no_more(party, server, command, options, allowed):
    party.do("/players", {"name": "Di"})
    party.do("/funds", {"name": "Chest", "purse": 9, "keepers": ["bo"]})
    party.do("/games", {"kind": "pot", "buy_in": 1})
    party.do("/debts", {"debtor": "ana", "creditor": "bo", "amount": 9})
    party.do("/offers", {"account": "chest", "name": "Ale", "price": 1})
    for who in "stranger", "bo", "ana", "gm":
        before, exchange = party.get("")["seq"], getattr(server, who).run(command, **options)
        assert is_denied(exchange) == (who not in allowed), (who, exchange.told)
        if who not in allowed:
            assert party.get("")["seq"] == before
        elif (who, command) in (("gm", "more ask"), ("gm", "more borrow")):
            assert server.gm.agree(exchange).posted
        elif command not in ("balance", "debts", "history", "shop") and command[5:] not in REPORTS:
            assert "already" in exchange.told if (command, who) == ("more offer add", "gm") else exchange.posted


def test_a_member_plays_a_character_once_a_gm_approves(party, server, discord):
    party.do("/players", {"name": "Di", "purse": 7, "id": "d" * 64})
    assert server.stranger.suggestions("join", character="") == {"d" * 64: "Di"}
    claim, rival = (each.run("join", character="DI").posted for each in (server.stranger, discord.member("rival")))
    buttons = claim.buttons
    assert claim.text.startswith("lurker asks to play Di")
    assert is_denied(server.stranger.press(claim, "Approve")) and is_denied(server.ana.press(claim, "Decline"))
    assert is_denied(server.stranger.run("balance"))
    server.gm.press(claim, "Approve")
    assert (claim.text, claim.buttons) == ("the_gm approves the claim to Di.", {})
    assert server.stranger.run("balance").told == "Di holds 7 cr"
    server.gm.press(claim, "Decline", buttons)
    assert "already approved" in claim.text
    assert "Another member plays Di" in server.gm.press(rival, "Approve").told
    server.gm.press(rival, "Decline")
    assert rival.text == "the_gm declines the claim to Di."
    assert "Another member plays Ana" in server.stranger.run("join", character="ana").told


def test_the_books_are_shown_privately_and_payments_publicly(party, server):
    party.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 30})
    assert server.ana.run("pay", to="CY", amount="12 cr", memo="grog").posted.text == "Ana pays Cy 12 cr: grog"
    assert server.ana.run("pay", to="the world", amount="1").posted.text == "Ana spends 1 cr"
    assert server.gm.run("loot", amount="1,500").posted.text.count("gains 500 cr") == 3
    assert server.gm.run("loot", amount="2", to="bo").posted.text == "Bo gains 2 cr"
    assert server.ana.run("balance").told.startswith("Ana holds 617 cr")
    assert [line.split()[0] for line in server.gm.run("balance").told.splitlines()] == ["Ana", "Bo", "Cy"]
    assert (server.bo.run("debts").told, server.cy.run("debts").told) == ("Ana owes Bo 30 cr", "Nothing is owed.")
    assert server.cy.run("history").told.splitlines()[1].endswith("Ana pays Cy 12 cr: grog")
    assert server.gm.run("recap").posted.body["content"] == party.get("/recap")["text"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"to": "bo", "amount": "500"}, "Ana has 100 cr and needs 500 cr"),
        ({"to": "bo", "amount": "lots"}, "lots"),
        ({"to": "bo", "amount": " "}, "Give 'amount' too"),
        ({"to": "wor", "amount": "5"}, "Nobody here is called 'wor'"),
        ({"to": "Cy", "amount": "5"}, "could mean Cy (cy), Cy (cy-2)"),
        ({"to": "ana", "amount": "5"}, "Nobody would pay anybody else"),
    ],
)
def test_a_payment_that_cannot_be_made_is_refused_privately_with_its_cause(party, server, options, said):
    party.do("/players", {"name": "Cy"})
    assert said in server.ana.run("pay", **options).told
    assert party.purses()["ana"] == 100


def test_a_member_with_two_characters_chooses_unless_one_is_dead(party, server):
    server.link("cy", server.ana)
    assert server.ana.run("balance").told == "Ana holds 100 cr\nCy holds 100 cr"
    asked = server.ana.run("pay", to="bo", amount="5", memo="rent")
    assert party.purses()["bo"] == 100
    buttons = asked.question.buttons
    assert server.ana.press(asked.question, "Cy").posted.text == "Cy pays Bo 5 cr: rent"
    assert server.ana.press(asked.original, "Ana", buttons).told == "That is already done."
    assert "rent" in server.ana.press(server.ana.run("history").question, "Cy").told
    party.do("/players/ana", {"status": "dead"})
    assert server.ana.run("pay", to="bo", amount="1").posted.text == "Cy pays Bo 1 cr"


def test_names_are_suggested_but_not_to_a_stranger(party, server):
    party.do("/imports", {"characters": [{"name": f"Anatole {number} " + "🦑" * 150} for number in range(30)]})
    suggested = list(server.bo.suggestions("pay", to="ana"))
    assert (suggested[:2], len(suggested)) == (["ana", "anatole-0"], 25)
    assert server.bo.suggestions("pay", from_="") == {"bo": "Bo"}
    assert server.gm.suggestions("gamble", game="ris") == {"leviathan": "Leviathan Rising"}
    assert server.stranger.suggestions("pay", to="") == {}


def test_a_mention_or_a_suggestions_label_names_a_character(party, server):
    party.do("/players", {"name": "Cy"})
    label = server.ana.suggestions("pay", to="cy")["cy-2"]
    assert server.ana.run("pay", to=label, amount="1").posted.text == "Ana pays Cy (cy-2) 1 cr"
    assert server.ana.run("pay", to=f"<@{server.bo.id}>", amount="1").posted.text == "Ana pays Bo 1 cr"
    assert server.ana.run("pay", to=f"<@{server.gm.id}>", amount="1").told == "That member plays no character here."
    server.link("cy", server.bo)
    assert "That member could mean Bo (bo), Cy (cy)" in server.ana.run("pay", to=f"<@!{server.bo.id}>", amount="1").told


def test_the_party_is_not_its_chest_and_the_chest_has_a_balance(party, server):
    party.do("/funds", {"name": "Party Chest", "purse": 9})
    for typed in "party", "The Party":
        server.gm.run("loot", amount="30", to=typed)
    server.ana.run("pay", to="party", amount="12")
    assert party.purses() == {"ana": 112, "bo": 124, "cy": 124}
    assert server.ana.run("balance", character="chest").told == "Party Chest holds 9 cr"
    party.do("/funds/party-chest", {"name": "Party"})
    assert "could mean the whole party" in server.gm.run("loot", amount="1", to="party").told
    assert server.gm.run("loot", amount="1", to="party-chest").posted.text == "Party gains 1 cr"


@pytest.mark.parametrize("name", ["Old Chest", "Party"])
def test_choosing_the_fund_whose_id_is_party_pays_no_other_of_that_name(party, server, name):
    party.do("/funds", {"name": "Party"})
    party.do("/funds/party", {"name": name})
    party.do("/funds", {"name": "Party"})
    choice = next(iter(server.ana.suggestions("pay", to="party")))
    server.ana.run("pay", to=choice, amount="3")
    assert {fund["id"]: fund["purse"] for fund in party.rows("/funds")} == {"party": 3, "party-2": 0}
    assert "holds 3 cr" in server.ana.run("balance", character=choice).told


def test_a_fund_called_party_is_paid_when_it_is_chosen_and_not_when_the_word_is_typed(party, server):
    assert party.do("/funds", {"name": "party"})["fund"]["id"] == "party"
    assert "could mean the whole party" in server.ana.run("pay", to="party", amount="3").told
    for choice in server.ana.suggestions("pay", to="party"):
        server.ana.run("pay", to=choice, amount="3")
    assert party.purses() == {"ana": 95, "bo": 101, "cy": 101}
    assert party.rows("/funds")[0]["purse"] == 3


def test_a_player_hears_that_only_the_gms_role_will_do(server):
    for refused in server.ana.run("loot", amount="1"), server.ana.run("gamble", game="pot", stake="1"):
        assert refused.told == "You may not do that. It takes the GM's role."


def test_a_claim_to_the_dead_says_so(party, server):
    party.do("/players", {"name": "Di"})
    party.do("/players/di", {"status": "dead"})
    assert "asks to play Di, who is dead." in server.stranger.run("join", character="di").posted.text


def test_names_and_memos_stay_text(party, server):
    party.do("/players/bo", {"name": "@everyone **Bo**"})
    shown = server.ana.run("pay", to="bo", amount="1", memo="<@1>\n# [a](https://b.example)").posted.body["content"]
    gap = "\N{ZERO WIDTH SPACE}"
    assert shown == rf"Ana pays @{gap}everyone \*\*Bo\*\* 1 cr: \<@{gap}1\> \# \[a\](https\://b\.example)"


def test_history_leaves_the_day_to_each_readers_own_clock(party, server):
    made = datetime.fromisoformat(party.get("/transactions", account="ana")["transactions"][0]["time"])
    assert server.ana.run("history").made[0].body["content"].startswith(f"<t:{int(made.timestamp())}:d> Entry 2: ")


def test_a_debt_is_made_and_repaid_with_the_members_own_character(party, server):
    assert server.bo.run("lend", to="ana", amount="30", memo="bail").posted.text == "Bo lends Ana 30 cr: bail"
    assert server.ana.run("repay", to="bo", amount="5").posted.text == "Ana repays Bo 5 cr"
    assert server.bo.run("more forgive", debtor="ana", amount="5").posted.text == "Bo forgives 5 cr of Ana's debt"
    assert server.ana.run("repay", to="bo").posted.text == "Ana repays Bo 20 cr"
    assert server.ana.run("repay", to="bo").told == "Ana owes Bo nothing."
    assert (party.rows("/debts"), party.purses()) == ([], {"ana": 105, "bo": 95, "cy": 100})
