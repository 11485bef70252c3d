"""A whole night, through the page alone: a GM at a laptop, and two players on phones."""

import re

from playwright.sync_api import expect

from tests.harness import ADMIN_KEY, bearer
from tests.web.windows import PHONE, over_lan

BO, CY = "Bo <img src=x onerror=alert(1)>", "Cy=1+1 @everyone 李 " + "W" * 150
BELL, ADMIN = "/v1/campaigns/the-bell", bearer(ADMIN_KEY)


def test_a_night_from_the_first_visit_to_the_recap(open_link, server, http):
    gm = open_link(f"{over_lan(server)}/#key={ADMIN_KEY}")
    begin(gm, http)
    ana, bo = (open_link(link, PHONE) for link in invitations(gm))
    for part in rollover, loans, cheats, undo_and_payout, sw5e, ruling, accusation, recap:
        part(gm, ana, bo)
        assert [window.page.locator(".alarm").all_inner_texts() for window in (gm, ana, bo)] == [[], [], []]

    # Ana: 110 - 60 staked + 180 won - 30 sacrificed + 6 in SW5E + a fine of 5. The others staked 60 of their 50.
    balances = http.get(f"{BELL}/balances", headers=ADMIN).json()["balances"]
    assert [row["display"]["net_worth"] for row in balances] == ["211 gp", "-21 gp", "-10 gp", "20 gp"]
    for window in gm, ana, bo:
        assert "key" not in window.page.url
        assert not window.page.evaluate("isSecureContext")


def begin(gm, http):
    gm.field("Campaign name").fill("The Bell")
    gm.check()
    gm.button("Begin").click()
    gm.field("One name on each line").fill(f"Ana\n{BO}\n\n{CY}\n")
    gm.tap("Add the cast")
    assert http.get(BELL, headers=ADMIN).json()["campaign"]["house_rules"]["fair_dice"]
    ana, bo, _ = (player["id"] for player in http.get(f"{BELL}/players", headers=ADMIN).json()["players"])
    for path, body in (  # Ana can lend, and no check is left to chance
        ("/transfers", {"from": "world", "to": ana, "amount": 6000}),
        (f"/players/{ana}", {"sheet": {"sleight_of_hand": 50, "perception": 50}}),
        (f"/players/{bo}", {"sheet": {"sleight_of_hand": -50}}),
    ):
        http.post(BELL + path, json=body, headers=ADMIN).raise_for_status()


def invitations(gm):
    gm.tap("Invite players", "Ana")
    gm.front.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    gm.check()
    links = [gm.page.input_value("dialog textarea")]
    gm.tap(f"Next: {BO}")
    links.append(gm.page.input_value("dialog textarea"))
    gm.tap("Close")
    assert all("?" not in link for link in links)
    return links


def rollover(gm, ana, bo):
    bo.sees("The sea is calm")
    gm.tap("Open a game")
    gm.field("A number alone is gp").fill("30")
    gm.check()
    gm.tap("Open the game")
    expect(gm.page.locator("main")).to_be_focused()
    gm.tap("Real dice")
    gm.throw((6, 6), (1, 1), (1, 2))
    ana.sees("Your turn")
    bo.sees("7 fails.")
    expect(bo.button("Roll")).to_have_count(0)
    ana.check()
    gm.check()
    gm.throw((3, 4), (1, 6), (5, 2))
    bo.sees("The pool rolls over")


def loans(gm, ana, bo):
    bo.sees("10 gp short")
    ana.tap("Buy in: Ana", "Lend…")
    ana.field("Amount").fill("10 gp")
    ana.tap("Lend")
    bo.tap(f"Buy in: {BO}")
    expect(gm.page.locator(".pool")).to_contain_text("150 gp")
    gm.tap(f"Borrow: {CY}", "Buy in", "Start deal 2")
    gm.sees(f"Ana lends {CY} 10 gp for the buy-in")
    gm.throw((6, 6), (1, 1), (1, 2))


def cheats(gm, ana, bo):
    ana.tap("Cheat…")
    ana.check()
    ana.tap("Cheat and roll")
    ana.sees("Nobody saw it")
    ana.tap("Put it away")
    bo.sees("Your turn")
    gm.sees(re.compile("Survived round 1|Six and one!"))  # The ledger rolled her dice.
    bo.tap("Secrets")
    for window in gm, ana, bo:
        expect(window.page.locator("body")).not_to_contain_text("nudge")
    gm.tap("Secrets")
    gm.sees("Ana tried to nudge the dice")
    bo.tap("Cheat…", "Cheat and roll", "Put it away")
    ana.sees(f"Ana saw {BO} cheat")


def undo_and_payout(gm, ana, bo):
    gm.sees("Caught!")
    gm.throw((1, 6))
    ana.sees("Ana wins the pool of 180 gp")
    gm.tap("Undo…")
    gm.sees("Black 1, Red 6")
    gm.tap("Undo")
    expect(ana.page.locator(".call")).to_have_text(f"{CY} to roll")
    gm.throw((6, 1), (5, 5), (3, 3))
    expect(bo.page.locator(".board")).to_contain_text("Ana donates 30 gp to Church of Carcassara")
    bo.check()


def sw5e(gm, ana, bo):
    gm.tap("Open the next game")
    gm.field("SW5E gambling").check()
    gm.field("A number alone is gp").fill("2")
    for seat in gm.front.locator("[name=players]").all()[1:]:
        seat.uncheck()
    gm.tap("Open the game")
    bo.unfold("The odds")
    expect(bo.page.get_by_role("row").filter(has_text=BO).get_by_role("cell")).to_have_text(["0 gp", "6 gp"])
    bo.tap(f"Join: {BO}")
    gm.tap("Quick NPC…")
    gm.field("Name").fill("Barkeep")
    gm.tap("Add and seat", "Start the game")
    for faces in (4, 4), (1, 2), (2, 3):
        for die, face in enumerate(faces):
            gm.press(gm.button(f"d4 showing {face}").nth(die))
    expect(ana.page.locator(".pairings li")).to_have_count(1)
    for words in f"{BO} pays Ana 6 gp", "(4 − 1) × 2 gp = 6 gp", "0 gp paid, 6 gp owed":
        expect(ana.page.locator(".pairings")).to_contain_text(words)
    ana.check()


def ruling(gm, ana, bo):
    gm.go("Disputes", "Ana caught")
    gm.tap("Rule…")
    gm.field("A duel").check()
    gm.choose("winner", "ana")
    gm.field("Fine on the loser").fill("5 gp")
    gm.check()
    gm.tap("Rule")
    bo.sees("Dispute d1 ends in a duel, won by Ana")


def accusation(gm, ana, bo):
    bo.go("Books", "Games", "Leviathan Rising")
    bo.sees("Log of game g1")
    bo.tap("Accuse…")
    bo.choose("accused", "ana")
    bo.tap("Accuse")
    bo.sees("Rolls in question")
    expect(bo.page.locator("body")).not_to_contain_text("nudge")
    gm.go("Disputes", "accuses Ana")
    gm.tap("Unseal…")
    gm.choose("roll", "all")
    gm.tap("Unseal")
    bo.sees("Ana tried to nudge the dice")
    bo.check()


def recap(gm, ana, bo):
    ana.sees("Ana tried to nudge the dice")
    ana.go("Books", "Recap")
    expect(ana.page.get_by_role("row").filter(has_text="Ana").get_by_role("cell")).to_have_text(["+130 gp", "180 gp"])
    ana.tap("Copy the recap")
    ana.call("redraw")
    ana.sees("Copied.")
    ana.check()
