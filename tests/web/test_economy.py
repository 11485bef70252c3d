"""A campaign's economy, kept from the page alone."""

from playwright.sync_api import expect

from tests.harness import ADMIN_KEY, Party
from tests.web.windows import PHONE, over_lan


def pay(window, source, target, amount, memo):
    """It fills in the form, and leaves it open."""
    window.tap("Pay…")
    window.choose("from", source)
    window.choose("to", target)
    window.field("Amount").fill(amount)
    window.field("What for").fill(memo)


def books(party):
    """It gives every purse and every debt."""
    purses = party.purses() | {fund["id"]: fund["purse"] for fund in party.rows("/funds")}
    return purses, {(debt["debtor"], debt["creditor"]): debt["amount"] for debt in party.rows("/debts")}


def test_a_month_of_hoards_upkeep_a_late_reversal_and_a_death(http, window_of):
    party = Party(http, purse=0, currency="gold")
    party.do("/keys/k1/label", {"label": "First GM"})
    gm, ana = window_of(party), window_of(party, party.key_for("player", "ana"), PHONE)
    for part in hoard, wrong_payment, upkeep, reversal, death, closing:
        part(party, gm, ana)
    assert party.get("/audit")["ok"]
    gm.forgive("409")


def hoard(party, gm, ana):
    gm.go("Books")
    gm.tap("Open a fund…")
    gm.field("Name").fill("Treasury")
    gm.field("Ana").check()
    gm.tap("Open the fund")
    pay(gm, "world", "the party", "100 gp", "The wreck's hoard")
    gm.choose("spare", "treasury")
    gm.sees("Treasury gains 1 cp")
    gm.check()
    gm.tap("Pay")
    assert books(party) == ({"ana": 3333, "bo": 3333, "cy": 3333, "treasury": 1}, {})
    ana.go("Books")
    expect(ana.page.locator(".purse")).to_contain_text("33 gp 3 sp 3 cp")
    expect(ana.page.locator(".day .line")).to_contain_text(["+33 gp 3 sp 3 cp the world → 4 accounts of 100 gp"])
    ana.sees("A fund that you keep")
    ana.check()


def wrong_payment(party, gm, ana):
    pay(ana, "ana", "bo", "10", "The ferryman")
    ana.tap("Pay")
    party.do("/transfers", {"from": "bo", "to": "world", "amount": 3000, "memo": "A parrot"})


def upkeep(party, gm, ana):
    pay(gm, "the party", "world", "5 gp", "Upkeep")
    gm.field("Each in full").check()
    gm.tap("Pay")
    gm.open_row("Upkeep")
    gm.tap("Repeat…")
    gm.field("Date in the world").fill("11 Ches")
    gm.tap("Pay again")
    gm.open_row("11 Ches")
    gm.tap("Repeat…")
    gm.sees("Bo has 3 gp 3 sp 3 cp and needs 5 gp")
    gm.field("On credit").check()
    gm.field("Date in the world").fill("21 Ches")
    gm.sees("Owes 1 gp 6 sp 7 cp")
    gm.tap("Pay")
    gm.open_row("21 Ches")
    gm.tap("Repeat…", "Pay again")
    assert books(party) == ({"ana": 333, "bo": 0, "cy": 1333, "treasury": 1}, {("bo", "world"): 667})


def reversal(party, gm, ana):
    gm.field("Search").fill("FERRY")
    expect(gm.page.locator(".day .line")).to_have_count(1)
    gm.open_row("The ferryman")
    gm.sees("Ana (k2)")
    gm.tap("Reverse…")
    gm.sees("Owes 16 gp 6 sp 7 cp")
    gm.field("Reason").fill("Not that ferryman")
    gm.tap("Reverse")
    assert books(party)[1] == {("bo", "world"): 667, ("bo", "ana"): 1000}
    expect(gm.page.locator(".day .line")).to_contain_text(["Not that ferryman", "Reversed The ferryman"])
    gm.open_row("Reversed")
    expect(gm.button("Reverse…")).to_have_count(0)
    gm.tap(f"Entry {party.get('')['seq']}")
    gm.sees("First GM (k1)")
    gm.check()
    gm.tap("Close")
    ana.sees("Is owed 10 gp")


def death(party, gm, ana):
    gm.go("Cast")
    gm.page.get_by_role("link", name="Bo", exact=True).click()
    gm.tap("Edit…")
    gm.choose("status", "dead")
    gm.tap("Save")
    expect(gm.field("Heir")).to_have_value("")
    gm.tap("Close")
    expect(gm.button("Estate…")).to_be_visible()
    gm.go("Books", "Debts")
    gm.open_row("Bo (dead) owes Ana")
    gm.tap("Pass on…")
    expect(gm.field("Ana keeps the claim")).to_be_checked()
    gm.tap("Close")
    gm.open_row("Bo (dead) owes Ana")
    gm.tap("Hand over Bo's estate…")
    gm.choose("heir", "treasury")
    gm.sees("Treasury now owes Ana the 10 gp")
    gm.tap("Hand it over")
    assert books(party)[1] == {("treasury", "world"): 667, ("treasury", "ana"): 1000}


def closing(party, gm, ana):
    gm.go("Recap")
    gm.tap("Close the night…")
    gm.field("A name for it").fill("Ches")
    gm.tap("Close the night")
    expect(gm.page.get_by_role("heading", name="Night 1: Ches")).to_be_visible()
    expect(gm.page.get_by_role("row", name="Cy").get_by_role("cell").first).to_have_text("+13 gp 3 sp 3 cp")
    gm.go("The night so far")
    gm.sees("Nothing has happened yet")
    ana.go("Treasury")
    ana.sees("Owes 16 gp 6 sp 7 cp on balance")
    ana.check()
    ana.go("Table")
    ana.sees("Sent by First GM")


def test_a_tab_a_charge_on_several_and_an_estate_after_a_duel(crew, window_of):
    crew.do("/games", {"kind": "pot", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    crew.do("/disputes", {"game": "g1", "accuser": "ana", "accused": "bo"})
    gm = window_of(crew, size=PHONE)
    gm.go("Books")
    pay(gm, "bo", "cy", "7", "A tab")
    gm.tap("Debt", "Record the debt")
    pay(gm, "several accounts", "world", "10", "Toll")
    for name in "Bo", "Cy":
        gm.front.get_by_role("checkbox", name=name, exact=True).check()
    gm.tap("Pay")
    assert books(crew) == ({"ana": 99, "bo": 94, "cy": 95}, {("bo", "cy"): 7})
    gm.go("Disputes", "accuses Bo")
    gm.tap("Rule…")
    gm.field("A duel").check()
    gm.choose("winner", "ana")
    gm.field("The loser died").check()
    gm.tap("Rule")
    gm.sees("The estate of Bo")
    gm.choose("heir", "cy")
    gm.sees("Bo pays Cy 94 cr")
    gm.tap("Hand it over")
    assert (crew.purses()["cy"], books(crew)[1]) == (189, {})


def test_a_page_of_transactions_never_cuts_a_payment_in_two(http, window_of):
    party = Party(http, cast=())
    party.do("/imports", {"characters": [{"name": f"Hand {number}"} for number in range(30)]})
    for week in range(16):
        party.do("/payments", {"from": ["world"], "to": ["the party"], "each": 1, "memo": f"Week {week}"})
    gm = window_of(party)
    gm.go("Books")
    figures = gm.page.locator(".day .figure")
    expect(figures).to_have_text(["30 cr"] * 15)
    gm.tap("Show older")
    expect(figures).to_have_text(["30 cr"] * 16)
    gm.unfold("Dates")
    gm.field("Last day").fill("2020-01-01")
    gm.sees("Nothing matches")


def test_a_campaign_in_its_own_coins_is_begun_renamed_archived_and_brought_back(server, open_link):
    gm = open_link(f"{over_lan(server)}/#key={ADMIN_KEY}", PHONE)
    gm.field("Campaign name").fill("Albion")
    gm.field("Your own").check()
    for at, (symbol, worth) in enumerate([("crown", "240"), ("d", "1")]):
        gm.page.locator("[name=symbol]").nth(at).fill(symbol)
        gm.page.locator("[name=worth]").nth(at).fill(worth)
    gm.check()
    gm.tap("Begin")
    gm.sees("Such as 3 crown 5 d.")
    gm.field("Characters").first.fill("Ana\nBo")
    gm.tap("Add the cast")
    gm.go("Books")
    pay(gm, "ana", "bo", "250 d", "Eels")
    gm.tap("Pay")
    gm.sees("48 crown 230 d")

    gm.go("Cast", "Campaign")
    gm.tap("Rename…")
    gm.field("Name").fill("Old Albion")
    gm.tap("Rename", "Archive…", "Archive")
    gm.check()
    gm.go("Books")
    gm.sees("100 crown")
    expect(gm.button("Pay…")).to_have_count(0)
    gm.tap("Signed in as GM", "Switch campaign")
    gm.unfold("Archived campaigns (1)")
    gm.tap("Old Albion", "Bring it back")
    gm.go("Books")
    expect(gm.button("Pay…")).to_be_visible()


def test_an_archived_campaign_offers_no_change_but_its_return_and_shutting_out_a_key(crew, window_of):
    crew.leviathan()
    crew.do("/disputes", {"game": "g1", "accuser": "ana", "accused": "bo"})
    crew.do("", {"archived": True})
    gm = window_of(crew)
    for links, shown, offered in [
        (["Table"], "Ana to roll", {"Secrets"}),
        (["Disputes", "accuses Bo"], "Rolls in question", {"Secrets", "Download"}),
        (["Cast"], "90 cr", set()),
        (["Rules"], "House rules", set()),
        (["Keys"], "Admin key", {"Revoke…"}),
    ]:
        gm.go(*links)
        gm.sees(shown)
        buttons = set(gm.page.get_by_role("button").all_inner_texts())
        assert {name for name in buttons if not name.startswith("Signed in")} == offered | {"Bring it back"}


def test_a_repeat_leaves_out_the_dead_and_asks_before_paying_a_date_twice(crew, window_of):
    seq = crew.do("/payments", {"from": ["ana", "bo"], "to": ["world"], "each": 5, "memo": "Upkeep"})["seq"]
    crew.do("/players/bo", {"status": "dead"})
    gm = window_of(crew, size=PHONE)
    gm.go("Books")
    gm.open_row("Upkeep")
    gm.tap("Repeat…")
    gm.sees("Left out, as dead or retired: Bo")
    gm.field("Date in the world").fill("11 Ches")
    other = crew.do(f"/entries/{seq}/repeat", {"date": "11 Ches"})["seq"]
    gm.tap("Pay again")
    gm.sees(f"Entry {other} already made this payment for 11 Ches")
    assert crew.purses() == {"ana": 90, "bo": 95, "cy": 100}
    gm.tap("Pay it once more")
    assert crew.purses() == {"ana": 85, "bo": 95, "cy": 100}
    gm.forgive("409")
