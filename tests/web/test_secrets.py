"""A GM runs a villain who gambles with the party and bribes Ana. Her rival Bo sees nothing until the reveal."""

import re

from playwright.sync_api import expect

from tests.web.hosts import alarms
from tests.web.windows import PHONE

SECRET = re.compile(r"betray|7,[23]\d\d|Cult|\b(null|undefined|NaN)\b|unseen_|(?<![\d,])0 cr")
SCREENS = "table", "table/g1", "books", "books/debts", "books/standings", "books/recap", "books/account/vex"
SCREENS += "books/account/ana", "cast", "cast/vex"


def text_of(window, screen):
    window.page.evaluate("(screen) => (location.hash = screen)", screen)
    window.call("catchUp")
    expect(window.page.get_by_text("Reading the books…")).to_have_count(0)
    return window.page.locator("main").inner_text()


def test_a_rival_sees_nothing_of_a_villain_until_the_reveal(crew, window_of):
    gm, ana = window_of(crew), window_of(crew, crew.key_for("player", "ana"), PHONE)
    bo = window_of(crew, crew.key_for("player", "bo"), PHONE)
    gm.go("Cast"), gm.tap("Add a character")
    gm.field("Name").fill("Vex"), gm.field("Purse").first.fill("7301"), gm.field("Played by the GM").check()
    expect(gm.field("Hidden")).to_be_checked()
    gm.tap("Add"), gm.go("Books"), gm.tap("Open a fund…")
    gm.field("Name").fill("Cult"), gm.field("Starts with").fill("500"), gm.field("Only you and").check()
    gm.front.locator("form button:not([type])").click(), gm.sees("Cult (hidden)")
    crew.do("/loans", {"lender": "cult", "borrower": "bo", "amount": 41})

    gm.tap("Pay…"), gm.sees("Everyone can see this")
    gm.choose("from", "vex"), gm.choose("to", "ana"), gm.sees("Only the two sides and the GM can read")
    gm.field("Amount").fill("51"), gm.field("What for").fill("betray the party")
    gm.check(), gm.tap("Pay")
    crew.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo", "vex"], "start": True})
    bo.tap("Roll"), crew.do("/games/g1/auto-rolls")

    ana.sees("Vex pays Ana 51 cr: betray the party")
    assert {screen: found for screen in SCREENS if (found := SECRET.search(text_of(bo, screen)))} == {}
    bo.sees("keeps this purse and sheet hidden"), bo.check()
    assert not SECRET.search(text_of(gm, "table"))  # The whole table may be looking at it.
    gm.tap("Secrets"), gm.sees("Vex pays Ana 51 cr: betray the party")
    assert alarms(gm) == alarms(ana) == alarms(bo) == []
    gm.tap("Unseal…"), gm.sees("everyone will also see their Sleight of Hand"), gm.tap("Close")

    bo.go("Books", "Debts"), bo.open_row("owes Someone unknown"), bo.tap("Repay…", "Repay")
    assert "cult" not in [debt["creditor"] for debt in crew.rows("/debts")]

    gm.go("Cast", "Vex"), gm.tap("Reveal…"), gm.sees("What Vex did in secret is revealed"), gm.tap("Reveal")
    bo.go("Table"), bo.sees("Vex pays Ana 51 cr: betray the party")
    assert f"{crew.purses()['vex']:,} cr" in text_of(bo, "cast/vex").replace("\xa0", " ")
    assert "Cult" not in text_of(bo, "books") and alarms(gm) == alarms(bo) == []


def test_a_player_pays_in_secret_and_a_gm_reveals_it_and_hides_a_character(crew, window_of):
    gm, ana = window_of(crew, size=PHONE), window_of(crew, crew.key_for("player", "ana"), PHONE)
    bo = crew.key_for("player", "bo")
    ana.go("Books"), ana.tap("Pay…"), ana.choose("to", "cy")
    ana.field("Amount").fill("5"), ana.field("What for").fill("hush"), ana.field("Keep what it is for secret").check()
    ana.sees("Everyone sees who paid whom"), ana.tap("Pay")
    assert not crew.rows("/transactions", key=bo, q="hush")

    gm.go("Books"), gm.open_row("hush"), gm.tap("Reveal…"), gm.sees("is revealed"), gm.tap("Reveal")
    assert crew.rows("/transactions", key=bo, q="hush")

    gm.go("Cast", "Cy"), gm.tap("Hide…"), gm.sees("What is public already stays public"), gm.sees("from now on")
    gm.check(), gm.tap("Hide")
    crew.do("/games", {"kind": "sw5e", "buy_in": 90, "players": ["bo", "cy"]})
    gm.go("Table"), gm.sees("can the hidden purses pay?")
    assert "run short" not in gm.page.locator("main").inner_text()
    gm.unfold("can the hidden purses pay?"), gm.sees("Cy could lose")
    gm.tap("Secrets"), gm.sees("a hidden purse could run short")
    assert "run short" not in text_of(ana, "table") and alarms(gm) == alarms(ana) == []
    ana.unfold("The odds"), ana.sees("Worst loss")  # She could join, but cannot read Cy's sheet.
