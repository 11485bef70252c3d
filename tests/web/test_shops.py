"""An economy that runs without the GM: requests, shops, groups and the calendar."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.harness import Party
from tests.web.test_economy import books, pay
from tests.web.windows import PHONE


def phones(window_of, party, *players):
    return [window_of(party, party.key_for("player", player), PHONE) for player in players]


def places(window):
    return window.page.locator(".places a")


def badge(window):
    return window.page.locator(".places a[href='#inbox'] .badge")


def test_a_month_in_which_the_gm_only_approves_two_claims_and_moves_the_calendar(http, window_of):
    party = Party(http, purse=10_000, currency="gold")
    party.do("/funds", {"name": "Apothecary"})
    party.do("/offers", {"name": "Potion of healing", "account": "apothecary", "price": 5000, "stock": 1})
    party.do("/offers", {"name": "Rope", "account": "world", "price": 100, "category": "Gear"})
    party.do("/offers", {"name": "Wolf pelt", "account": "world", "price": 300, "pays": True, "category": "Loot"})
    party.do("/groups", {"name": "Modest", "members": ["ana", "bo"]})
    upkeep = {"from": ["group:modest"], "to": ["world"], "each": 700, "on_credit": True, "category": "Upkeep"}
    party.do("/schedules", {"name": "Upkeep", "every": 7, "payment": upkeep})
    gm, (ana, bo, cy) = window_of(party, size=PHONE), phones(window_of, party, "ana", "bo", "cy")
    for part in shopping, race, borrowing, claims, weeks:
        part(party, gm, ana, bo, cy)
    # Ana: 100 - 3 for rope - 50 for the potion + 20 borrowed + 6 for pelts - 28 in upkeep = 45 gp.
    # Bo: 100 + 10 in wages - 28 in upkeep = 82 gp. Cy: 100 - 20 lent = 80 gp.
    # The loan grows by a tenth each week: 20, 22, 24.20, 26.62 and 29.28 gp.
    assert books(party) == ({"ana": 4500, "bo": 8200, "cy": 8000, "apothecary": 5000}, {("ana", "cy"): 2928})
    expect(ana.page.locator(".purse .sum")).to_have_text("45 gp")
    ana.sees("Overdue 20 gp since day 14")
    ana.check()
    gm.go("In and out")
    gm.sees("257 gp is in play")
    gm.check()
    gm.go("Category")
    expect(gm.page.get_by_role("row", name="Upkeep −56 gp").get_by_role("cell")).to_have_text(["0 gp", "56 gp"])
    expect(gm.page.get_by_role("row", name="Wages +10 gp").get_by_role("cell")).to_have_text(["10 gp", "0 gp"])
    gm.check()
    assert party.get("/audit")["ok"]
    bo.forgive("409")


def shopping(party, gm, ana, bo, cy):
    expect(ana.page.locator(".purse .sum")).to_have_text("100 gp")
    ana.sees("Rope")
    ana.check()
    ana.open_row("Rope")
    ana.field("How many").fill("3")
    ana.sees("97 gp")
    ana.check()
    ana.tap("Buy")
    expect(ana.page.locator(".purse .sum")).to_have_text("97 gp")


def race(party, gm, ana, bo, cy):
    for buyer in ana, bo:
        buyer.open_row("Potion of healing")
        buyer.sees("Purses afterwards")
    ana.tap("Buy")
    bo.tap("Buy")
    bo.sees("Potion of healing has run out")
    bo.tap("Close")
    bo.sees("Sold out")


def borrowing(party, gm, ana, bo, cy):
    ana.tap("Pay…", "Loan")
    ana.choose("from", "cy")
    ana.choose("to", "ana")
    ana.field("Amount").fill("20 gp")
    ana.unfold("Due day and interest")
    for label, number in ("Due in", "14"), ("Interest", "10"), ("Every", "7"):
        ana.field(label).fill(number)
    ana.sees("Nothing moves until Cy or the GM accepts.")
    ana.check()
    ana.tap("Ask for this")
    expect(badge(cy)).to_have_text("1 waiting")
    expect(badge(bo)).to_have_count(0)
    cy.sees("at 10% every 7 days, due in 14 days")
    cy.sees("Is owed 20 gp")
    cy.check()
    cy.tap("Accept")
    expect(ana.notice).to_contain_text("Accepted: Ana asked that Cy lends Ana 20 gp")
    ana.tap("Got it")
    ana.sees("Due on day 14")


def claims(party, gm, ana, bo, cy):
    ana.open_row("Wolf pelt")
    ana.field("How many").fill("2")
    ana.tap("Claim")
    bo.tap("Ask for coin…")
    bo.field("Amount").fill("10 gp")
    bo.field("What for").fill("A week on the gate")
    bo.unfold("Category")
    bo.field("Category").fill("Wages")
    bo.tap("Ask for this")
    expect(badge(gm)).to_have_text("2 waiting")
    gm.go("Inbox")
    expect(gm.page.get_by_text("Purses afterwards")).to_have_count(2)
    gm.check()
    for left in 1, 0:
        gm.press(gm.button("Accept").first)
        expect(gm.button("Accept")).to_have_count(left)
    gm.sees("Nothing is waiting for you.")


def weeks(party, gm, ana, bo, cy):
    gm.go("Economy", "Calendar")
    for day in 7, 14, 21, 28:
        gm.tap("A week passes…")
        gm.sees(f"It will be day {day}")
        if day == 7:
            expect(gm.front.locator("summary.line")).to_contain_text(["Upkeep 14 gp", "Interest, 10% 2 gp"])
            gm.check()
        gm.tap("Pass the days")
        gm.sees(f"Day {day}")
    gm.check()


def test_a_campaign_without_an_economy_shows_none_until_somebody_asks_and_an_answer_waits_for_them(crew, window_of):
    gm, (ana,) = window_of(crew), phones(window_of, crew, "ana")
    expect(ana.page.locator(".purse .sum")).to_have_text("100 cr")
    for window in gm, ana:
        expect(places(window)).to_have_text(["Table", "Books", "Disputes", "Cast"])
    for memo in "Half the bill", "A slip":
        pay(ana, "bo", "ana", "5", memo)
        ana.tap("Ask for this")
    expect(ana.button("Withdraw")).to_have_count(2)
    ana.press(ana.button("Withdraw").last)
    address = ana.page.url
    ana.page.goto("about:blank")
    gm.go("Inbox")
    expect(gm.button("Accept")).to_have_count(1)
    gm.tap("Decline and say why…")
    gm.field("Reason").fill("Bo drank water")
    gm.tap("Decline")
    ana.page.goto(address)
    expect(badge(ana)).to_have_text("1 waiting")
    ana.sees("Half the bill. Bo drank water")
    ana.check()
    ana.tap("Got it")
    ana.page.reload()
    ana.go("Inbox")
    ana.sees("Earlier answers")
    expect(badge(ana)).to_have_count(0)
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100}


def test_a_debtor_asks_to_be_let_off_and_a_request_that_cannot_be_met_says_why(crew, window_of):
    crew.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 30})
    ana, bo = phones(window_of, crew, "ana", "bo")
    pay(ana, "bo", "ana", "500", "A ship")
    ana.tap("Ask for this")
    ana.go("Books", "Debts")
    ana.open_row("Ana owes Bo")
    ana.tap("Ask to be let off…", "Ask for this")
    bo.sees("Bo has 70 cr and needs 500 cr")
    expect(bo.button("Accept")).to_have_count(2)
    bo.press(bo.button("Accept").last)
    assert books(crew)[1] == {}
    bo.forgive("409")


def test_offers_are_added_and_changed_without_restocking_and_bought_only_at_the_price_seen(crew, window_of):
    gm, (ana,) = window_of(crew, size=PHONE), phones(window_of, crew, "ana")
    gm.go("Books", "Economy")
    gm.tap("Add an offer…")
    for label, text in ("Name", "Stim"), ("Price", "10"), ("How many there are", "5"), ("Category", "Gear"):
        gm.field(label).first.fill(text)
    gm.check()
    gm.tap("Add the offer")
    gm.open_row("Stim")
    gm.tap("Change…")
    ana.open_row("Stim")
    ana.tap("Buy")
    ana.open_row("4 left")
    gm.field("Price").fill("15")
    gm.field("Category").fill("")
    gm.check()
    gm.tap("Save")
    ana.tap("Buy")
    ana.sees("The price of Stim has changed to 15 cr")
    (offer,) = crew.rows("/offers")
    assert (offer["stock"], offer["category"], crew.purses()["ana"]) == (4, "", 90)
    assert [line["memo"] for line in crew.rows("/transactions", q="gear")] == ["1 × Stim"]
    gm.open_row("Stim")
    gm.tap("Close the offer…", "Close the offer")
    assert crew.rows("/offers") == []
    ana.forgive("409")


def test_a_long_price_list_is_searched_by_the_ledger_and_not_read_again_for_other_news(crew, window_of):
    wares = [{"name": f"Trinket {number}", "price": number} for number in range(1, 200)]
    crew.do("/price-lists", {"account": "world", "offers": [*wares, {"name": "Guard duty", "price": 5, "pays": True}]})
    (ana,) = phones(window_of, crew, "ana")
    shown = ana.page.locator(".day .line")
    expect(shown).to_have_count(25)
    ana.check()
    ana.tap("Show more")
    expect(shown).to_have_count(125)
    ana.tap("Jobs")
    expect(shown).to_contain_text(["Guard duty"])
    ana.tap("All")
    ana.field("Search the offers").fill("trinket 187")
    expect(shown).to_have_count(1)
    asked = []
    ana.page.on("request", lambda request: asked.append(request.url))
    crew.do("/transfers", {"from": "world", "to": "ana", "amount": 1})
    expect(ana.page.locator(".purse .sum")).to_have_text("101 cr")
    assert [url for url in asked if "/offers" in url] == []


def test_a_price_list_is_imported_through_the_grid(crew, window_of):
    crew.do("/funds", {"name": "Forge"})
    gm = window_of(crew, size=PHONE)
    gm.go("Books", "Economy")
    gm.tap("Import prices…")
    gm.choose("account", "forge")
    content = b'Thing,Cost,Left\nAxe,10,3\nPlate,"1,500",1\nRepairs,varies,\n'
    gm.field("The file").set_input_files({"name": "forge.csv", "mimeType": "text/csv", "buffer": content})
    gm.check()
    gm.tap("Read it", "In column A ('Thing'), such as 'Axe'")
    gm.sees("Cannot read the amount 'varies'")
    gm.check()
    gm.tap("Leave it out")
    gm.choose("role-C", "stock")
    gm.sees("New: 1,500 cr, 1 in stock")
    gm.check()
    gm.tap("Import the prices")
    expect(gm.page.locator(".day .line")).to_contain_text(["Axe 10 cr 3 left", "Plate 1,500 cr 1 left"])
    gm.check()
    assert {offer["account"] for offer in crew.rows("/offers")} == {"forge"}


def test_a_group_is_paid_charged_on_a_schedule_and_seated(http, window_of):
    party = Party(http, cast=[f"Hero {number}" for number in range(30)], purse=10)
    gm = window_of(party, size=PHONE)
    gm.go("Books", "Economy", "Groups")
    gm.tap("Make a group…")
    gm.field("Name").fill("Tonight")
    for name in "Hero 27", "Hero 28":
        gm.field(name).check()
    gm.tap("Make the group")
    gm.sees("Hero 27, Hero 28")
    gm.check()
    gm.go("Books")
    pay(gm, "world", "group:tonight", "20", "Loot")
    gm.tap("Pay")
    gm.go("Economy", "Calendar")
    gm.tap("Add a payment…")
    gm.field("Name").fill("Rent")
    gm.field("Amount").fill("15")
    gm.check()
    gm.tap("Add the schedule", "Change Rent")
    gm.field("That payment is skipped").check()
    gm.tap("Save", "A week passes…")
    expect(gm.front.locator("summary.line")).to_contain_text(["Skipped 420 cr 28", "Rent 30 cr 2"])
    gm.check()
    party.do("/clock", {"from": 0, "days": 7})
    gm.tap("Pass the days")
    gm.sees("It is now day 7, and not day 0")
    gm.tap("Close")
    gm.go("Table")
    gm.tap("Open a game", "Tonight")
    gm.field("Buy-in").fill("5")
    gm.check()
    gm.tap("Open the game")
    assert [seat["player"] for seat in party.get("")["games"][0]["seats"]] == ["hero-27", "hero-28"]
    gm.forgive("409")


def test_the_calendar_catches_up_with_real_days(crew, window_of):
    crew.do("/loans", {"lender": "bo", "borrower": "ana", "amount": 50})
    crew.do("/clock/catch-up", {"today": str(datetime.now(UTC).date() - timedelta(days=8))})
    gm = window_of(crew)
    gm.go("Books", "Economy", "Calendar")
    gm.tap("Add interest…")
    gm.choose("debtor", "ana")
    gm.choose("creditor", "bo")
    gm.field("Percent").fill("10")
    gm.tap("Add the schedule", "Catch up with today…")
    gm.sees("Interest, 10%")
    gm.tap("Catch up")
    expect(gm.button("Catch up with today…")).to_have_count(0)
    assert books(crew)[1] == {("ana", "bo"): 55}


def test_a_player_goes_from_a_result_back_to_their_purse(crew, window_of):
    crew.do("/games", {"kind": "pot", "buy_in": 10, "players": ["ana", "bo"], "start": True})
    (ana,) = phones(window_of, crew, "ana")
    ana.page.locator(".board:not(.calm)").wait_for()
    expect(ana.button("Back to my purse")).to_have_count(0)
    crew.do("/games/g1/result", {"winners": ["ana"]})
    ana.tap("Back to my purse")
    expect(ana.page.locator(".purse .sum")).to_have_text("110 cr")
    ana.page.reload()
    expect(ana.page.locator(".purse .sum")).to_have_text("110 cr")


def test_whoever_asks_the_party_to_share_a_bill_sees_each_share(crew, window_of):
    (ana,) = phones(window_of, crew, "ana")
    pay(ana, "the party", "ana", "30", "Supper")
    ana.sees("Purses afterwards")
    ana.sees("120 cr")
    ana.tap("Ask for this")
    assert (len(crew.rows("/proposals")), crew.purses()["ana"]) == (1, 100)
