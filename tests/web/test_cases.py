"""Case files, rulings and the house rules for fair dice, on the page."""

from playwright.sync_api import expect

from tests.web.windows import PHONE

LOADED = {"method": "loaded_dice", "sleight": 30, "perception": {}}


def test_a_ruling_is_previewed_and_what_comes_out_later_is_set_apart(crew, window_of):
    game = crew.leviathan()
    crew.roll(game, "ana", 1, 1, cheat=LOADED)
    for player in "bo", "cy", "ana":
        crew.roll(game, player, 6, 1)
    crew.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana", "roll": 7})
    gm = window_of(crew, size=PHONE)
    gm.go("Disputes", "accuses Ana")
    gm.tap("Unseal…", "Unseal")
    gm.sees("The open seals cannot clear Ana")

    gm.tap("Rule…")
    gm.field("Upheld").check()
    gm.field("Fine on Ana").fill("20")
    gm.sees("Ana is fined 20 cr, payable to Bo")
    gm.field("Dismissed").check()
    gm.sees("Dispute d1 is dismissed")
    expect(gm.front).not_to_contain_text("is fined")
    gm.field("Fine on Bo, the accuser").fill("3")
    gm.sees("Bo is fined 3 cr, payable to Ana")
    gm.check()
    gm.tap("Rule", "Unseal…")
    gm.choose("roll", "4")
    gm.tap("Unseal")

    expect(gm.page.locator(".since-ruling")).to_contain_text("loaded dice that the GM, in Ana's name")
    gm.sees("When it was ruled on: The open seals cannot clear Ana")
    gm.check()
    assert crew.purses() == {"ana": 93, "bo": 87, "cy": 90}
    gm.go("Table")
    gm.tap("Secrets")
    expect(gm.page.locator(".log .secret .tag")).to_have_text(["Roll 4", "Roll 7", "Unsealed"])
    gm.sees("Sent by the GM, who typed in the dice, Sleight of Hand and Perception")


def test_since_the_ruling_a_game_ends_after_its_last_roll(crew, window_of):
    crew.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    crew.do("/games/g1/rolls", {"player": "ana"})
    crew.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    crew.do("/disputes/d1/ruling", {"outcome": "dismissed"})
    crew.do("/games/g1/auto-rolls")
    gm = window_of(crew)
    gm.go("Disputes", "accuses Ana")
    expect(gm.page.locator(".since-ruling li")).to_contain_text(["Bo rolls", "Game g1 is over"])


def test_an_old_campaign_is_offered_fair_dice_and_a_ledger_roll_still_stands_out_among_real_ones(crew, window_of):
    crew.do("/house-rules", {"fair_dice": False})
    game = crew.leviathan()
    crew.do("/undo", {"seq": crew.do(f"{game}/rolls", {"player": "ana"})["seq"]})
    crew.do(f"{game}/rolls", {"player": "ana"})
    gm = window_of(crew)
    gm.tap("Cheat…")
    gm.sees("a roll by the ledger will stand out")
    gm.tap("Close", "Turn on fair dice…", "Turn them on")
    gm.sees("House rules: fair dice are on")
    gm.sees("They are on for later games")

    crew.do(f"{game}/void", {"reason": "Again"})
    gm.tap("Open the next game")
    gm.unfold("house rules")
    gm.field("Unseal each game").check()
    gm.tap("Open the game")
    expect(gm.page.get_by_text("Fair dice are off in")).to_have_count(0)
    rules = crew.get("/games/g2")["game"]["house_rules"]
    assert rules["fair_dice"] and rules["unseal_at_end"]
