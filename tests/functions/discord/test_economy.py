"""Requests, shops, groups and the calendar."""

from sixone_functions.discord import following
from tests.functions.discord.gateway import until
from tests.functions.discord.stand_in import bound_server
from tests.harness import Party


def test_what_a_member_may_not_do_becomes_a_request_that_only_the_payer_can_accept(party, server):
    asked = server.ana.run("pay", from_="bo", to="ana", amount="4", memo="dinner")
    assert asked.told.startswith("You may not do that yourself") and not party.rows("/proposals")
    card = server.ana.agree(asked).posted
    buttons = card.buttons
    assert card.text == "Ana asks that Bo pays Ana 4 cr: dinner"
    assert "own request" in server.ana.press(card, "Accept").told
    assert "not for you" in server.cy.press(card, "Decline").told
    assert "no character" in server.stranger.press(card, "Accept").told
    news = server.bo.press(card, "Accept").posted
    assert news.text.startswith(f"<@{server.ana.id}> Accepted") and "Bo pays Ana 4 cr" in news.text
    assert news.body["allowed_mentions"]["users"] == [server.ana.id] and not card.buttons
    assert "already been accepted" in server.gm.press(card, "Accept", buttons).told
    assert party.purses() == {"ana": 104, "bo": 96, "cy": 100}


def test_a_request_is_declined_withdrawn_or_accepted_from_its_preview(party, server):
    ana, gm = server.ana, server.gm
    wage, bonus = (ana.run("more ask", from_="world", amount=amount).posted for amount in ("5", "500"))
    loan = ana.run("more borrow", from_="bo", amount="50", percent="10", every="7").posted
    assert "Declined" in gm.press(bonus, "Decline").posted.text
    assert not ana.press(wage, "Withdraw").made and wage.text.startswith("Withdrawn")
    preview = server.bo.press(loan, "Preview")
    assert "Bo holds 50 cr" in preview.told and party.purses()["bo"] == 100
    assert f"<@{ana.id}>" in server.bo.agree(preview).posted.text
    assert party.purses() == {"ana": 150, "bo": 50, "cy": 100}
    assert [line.split(":")[0] for line in ana.run("more requests").told.splitlines()[1:]] == [
        "Accepted",
        "Withdrawn",
        "Declined",
    ]


def test_a_request_from_the_page_is_in_the_inbox_of_whoever_can_answer_it(party, server):
    wanted = {"action": "transfer", "body": {"from": "bo", "to": "ana", "amount": 3}}
    party.do("/proposals", wanted, party.key_for("player", "ana"))
    assert server.cy.run("more requests").told == "No request is waiting."
    (inbox,) = server.bo.run("more requests").made
    server.bo.press(server.bo.press(inbox, "Post p1").posted, "Accept")
    assert party.purses()["ana"] == 103


def test_a_player_asks_to_see_the_dice(party, server):
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    party.do("/games/g1/auto-rolls")
    card = server.ana.run("more dice", game="g1").posted
    assert card.text == "Ana asks to see the dice of game g1"
    asked = server.gm.press(card, "Accept")
    assert party.get("/games/g1")["game"]["seed"] is None
    server.gm.agree(asked)
    assert party.get("/games/g1")["game"]["seed"]


def test_a_card_is_nothing_to_the_next_campaign_in_its_channel(party, server, discord):
    card = server.ana.run("more ask", from_="world", amount="1").posted
    later = bound_server(other := Party(party.http), discord)
    later.bo.run("more ask", from_="world", amount="999")
    assert "no longer played here" in later.gm.press(card, "Accept").told and other.purses()["bo"] == 100


def test_the_asker_is_told_once_of_an_answer_on_the_page_however_late(laptop, discord, monkeypatch):
    party, server = laptop
    cards = [server.ana.agree(server.ana.run("pay", from_="world", to="ana", amount=sum_)).posted for sum_ in "123"]
    server.gm.press(cards[0], "Accept")
    party.do("/undo", {"seq": party.get("")["undoable"]})
    until(lambda: "Accept" in cards[0].buttons)
    party.do("/proposals/p2/decline", {"reason": "Not today"})
    until(lambda: discord.heard_by_the_channel().count("Not today") == 2)
    monkeypatch.setattr(following, "TOKEN_SECONDS", 0)
    discord.expire_tokens()
    party.do("/proposals/p3/accept")
    until(lambda: "Ana gains 3 cr" in discord.heard_by_the_channel())
    assert discord.heard_by_the_channel().count(f"<@{server.ana.id}>") == 3 and not cards[2].buttons


def test_a_shop_is_browsed_and_sells_at_the_price_that_was_shown(party, server):
    ana, gm = server.ana, server.gm
    assert ana.run("shop").told == "Nothing is on offer yet."
    for name in "Potion", "Potion of flying", "Rope":
        gm.run("more offer add", account="world", name=name, price="10", stock="3")
    assert "Potion of flying" in ana.run("shop", item="pot").told and "Rope" not in ana.run("shop", item="pot").told
    (value, label), _ = ana.suggestions("shop", item="pot").items()
    assert ana.run("shop", item=value).told == ana.run("shop", item=label).told == ana.run("shop", item="potion").told
    asked = ana.run("shop", item="potion", count="2")
    gm.run("more offer change", offer="potion", price="30")
    again = ana.agree(asked)
    assert "books have changed" in again.told and "60 cr" in again.told and party.purses()["ana"] == 100
    assert "2 × Potion" in ana.agree(again).posted.text and party.purses()["ana"] == 40
    assert "Only 1 of Potion" in server.bo.run("shop", item="potion", count="2").told


def test_a_job_waits_for_approval(party, server):
    server.gm.run("more offer add", account="world", name="Rat catching", price="2", pays="yes")
    card = server.ana.press(server.ana.run("shop", item="rat").question, "Ask").posted
    assert party.purses()["ana"] == 100
    server.gm.press(card, "Accept")
    assert party.purses()["ana"] == 102


def test_a_group_is_paid_by_its_name_unless_an_account_has_it_too(party, server):
    gm = server.gm
    gm.run("gm group add", name="Night Watch", members="ana, bo")
    gm.run("loot", amount="10", to="night watch")
    gm.run("gm group change", group="night", members="cy")
    assert server.ana.run("more groups").told == "Night Watch: Cy"
    party.do("/funds", {"name": "Night Watch"})
    assert "could mean a group" in gm.run("loot", amount="1", to="Night Watch").told
    gm.run("loot", amount="1", to=next(iter(gm.suggestions("loot", to="night"))))
    assert party.purses() == {"ana": 105, "bo": 105, "cy": 101}


def test_two_gms_do_not_pass_the_same_week(party, server, discord):
    gm, other = server.gm, discord.member("co_gm", gm=True)
    gm.run("gm schedule add", name="Rent", every="7", payment_from="party", payment_to="world", payment_each="3")
    assert "Day 7: Rent" in server.ana.run("more calendar").told
    first, second = gm.run("gm days", days="7"), other.run("gm days", days="7")
    assert "Ana holds 97 cr" in first.told
    assert "7 days pass" in gm.agree(first).posted.text
    assert "books have changed" in other.agree(second).told and party.get("/clock")["day"] == 7
    gm.run("gm schedule change", schedule="rent", closed="yes")
    assert server.ana.run("more calendar").told == "It is day 7"
