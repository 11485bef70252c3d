"""Poker night, with the GM and the players on their phones."""

from playwright.sync_api import expect

from tests.harness import Party
from tests.web.windows import PHONE


def seat(window, name):
    return window.page.locator(".seats li", has_text=name)


def add(window, verb, name, amount):
    window.tap(f"{verb}: {name}")
    window.field("Amount to add").fill(amount)
    window.tap(verb)


def test_a_pot_with_raises_a_fold_and_a_side_pot(http, window_of):
    party = Party(http, cast=("Ana", "Bo", "Cy", "Di"))
    party.do("/transfers", {"from": "cy", "to": "world", "amount": 85})
    gm, bo = window_of(party, size=PHONE), window_of(party, party.key_for("player", "bo"), PHONE)
    gm.tap("Open a game")
    expect(gm.field("What you call it")).to_be_hidden()
    gm.front.locator("[name=kind][value=pot]").check()
    gm.field("What you call it").fill("Poker")
    gm.field("Buy-in").last.fill("5")
    gm.tap("Open the game")
    expect(bo.page.locator(".board header")).to_contain_text("Poker")
    expect(bo.page.locator(".deck button")).to_have_text(["Bet…", "Fold…"])

    add(gm, "Bet", "Ana", "10")
    expect(seat(bo, "Bo")).to_contain_text("put in 5 cr, 10 cr to call")
    add(bo, "Raise", "Bo", "30")
    expect(seat(gm, "Ana")).to_contain_text("put in 15 cr, 20 cr to call")
    gm.check()
    gm.tap("All in for 10 cr: Cy", "Fold: Di", "Fold")
    add(gm, "Raise", "Ana", "25")
    bo.tap("Call 5 cr: Bo")
    expect(seat(bo, "Di")).to_contain_text("Folded")
    expect(seat(bo, "Cy")).to_contain_text("all in for 15 cr, so their main pot is 50 cr")
    expect(gm.page.locator(".pool")).to_have_text("Pot100 cr")
    bo.check()

    gm.tap("Unequal shares…", "Share the pot")
    gm.sees("Fill in at least one.")
    expect(gm.field("Di")).to_have_count(0)
    gm.field("Cy").fill("50")
    gm.sees("The shares add up to 50 cr, and the pot holds 100 cr.")
    gm.field("Bo").fill("50")
    gm.sees("Bo wins 50 cr")
    gm.check()
    gm.tap("Share the pot")
    assert party.purses() == {"ana": 60, "bo": 110, "cy": 50, "di": 95}

    gm.tap("Open the next game", "Open the game")
    expect(bo.page.locator(".seats .tag")).to_have_text(["In"] * 4)
    assert party.get("/games/g2")["game"]["name"] == "Poker"
    bo.go("Books", "Games")
    expect(bo.page.get_by_role("link", name="Poker, ")).to_have_count(2)
    bo.go("Audit")
    bo.tap("Check the ledger")
    expect(bo.page.locator(".about-log b, .about-money b")).to_have_text(["Yes", "Yes"])
    gm.forgive("409", "422")


def test_a_call_that_two_people_enter_counts_once_and_a_void_returns_it(crew, window_of):
    crew.do("/games", {"kind": "pot", "buy_in": 5, "players": ["ana", "bo"], "start": True})
    crew.do("/games/g1/bets", {"player": "ana", "amount": 10})
    gm = window_of(crew)
    held = gm.hold("**/bets")
    with gm.page.expect_request("**/bets"):
        gm.button("Call 10 cr: Bo").click()
    crew.do("/games/g1/bets", {"player": "bo", "amount": 10})
    expect(seat(gm, "Bo")).to_contain_text("put in 15 cr")
    held[0].continue_()
    expect(gm.notice).to_contain_text("that bet was not made")
    assert crew.purses()["bo"] == 85

    gm.tap("Void…")
    gm.field("Reason").fill("Five aces")
    gm.tap("Void the game")
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100}
    gm.go("Books")
    expect(gm.page.locator(".day .title", has_text="Bet")).to_have_text(["Void Bet"] * 2)
    gm.forgive("409")
