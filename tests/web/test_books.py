"""Books shows what really happened, on the reader's own day, and the Pay form shows what it will do."""

from datetime import UTC, datetime
from itertools import pairwise

from playwright.sync_api import expect

from sixone_functions.service.composing import Entropy
from tests.harness import Party, api_over, http_to
from tests.web.windows import PHONE, over_lan


def books_of(window_of, party):
    window = window_of(party, size=PHONE)
    window.go("Books")
    return window


def test_the_pay_form_keeps_its_choices_and_shows_its_preview(crew, window_of):
    gm = books_of(window_of, crew)
    gm.tap("Pay…")
    gm.choose("from", "the party")
    gm.choose("to", "world")
    gm.field("Each in full").check()
    gm.unfold("Date and credit")
    gm.field("On credit").check()
    gm.field("Amount").fill("120")
    gm.tap("Payment")
    expect(gm.field("Each in full")).to_be_checked()
    expect(gm.field("On credit")).to_be_checked()
    gm.tap("Loan", "Payment")
    gm.choose("from", "the party")
    gm.field("Amount").fill("150")
    last = gm.front.get_by_text("Cy spends 150 cr")
    expect(last).to_be_in_viewport(ratio=1)
    boxes = [part.bounding_box() for part in (gm.field("Amount"), gm.front.locator(".preview"), gm.button("Pay"))]
    assert all(upper["y"] + upper["height"] <= lower["y"] for upper, lower in pairwise(boxes))
    gm.check()
    gm.tap("Pay")
    assert [debt["amount"] for debt in crew.rows("/debts")] == [50, 50, 50]


def test_the_pay_form_keeps_many_accounts_through_its_other_tabs(crew, window_of):
    gm = books_of(window_of, crew)
    gm.tap("Pay…")
    gm.choose("to", "the party")
    gm.tap("Loan", "Debt", "Payment")
    expect(gm.front.locator("select[name=to]")).to_have_value("the party")
    gm.choose("to", "several accounts")
    for name in "Ana", "Cy":
        gm.front.get_by_role("checkbox", name=name).check()
    gm.field("Amount").fill("10")
    gm.tap("Loan")
    expect(gm.front.locator("select[name=to]")).to_have_value("")
    gm.tap("Payment", "Pay")
    assert crew.purses() == {"ana": 105, "bo": 100, "cy": 105}


def test_the_world_lends(crew, window_of):
    gm = books_of(window_of, crew)
    gm.tap("Pay…", "Loan")
    gm.choose("from", "world")
    gm.choose("to", "ana")
    gm.field("Amount").fill("30")
    gm.tap("Lend")
    assert [(debt["debtor"], debt["creditor"], debt["amount"]) for debt in crew.rows("/debts")] == [
        ("ana", "world", 30)
    ]
    assert crew.purses()["ana"] == 130


def test_activity_keeps_a_sacrifice_apart_and_marks_a_void_game(crew, window_of):
    game = crew.leviathan(buy_in=5)
    crew.roll(game, "ana", 6, 1), crew.roll(game, "bo", 3, 4), crew.roll(game, "cy", 3, 4)
    gm = books_of(window_of, crew)
    expect(gm.page.locator(".day .line")).to_contain_text(["Sacrifice 5 cr", "Payout 15 cr"])
    crew.do(f"{game}/void", {"reason": "A mistake"})
    expect(gm.page.locator(".day .line", has=gm.page.locator("s"))).to_contain_text(
        ["Void Sacrifice", "Void Payout", "Void Buy-in"]
    )
    gm.check()


def test_a_statement_names_the_keeper_and_gives_an_entry_one_net_worth(crew, window_of):
    crew.do("/funds", {"name": "Treasury", "keepers": ["ana"], "purse": 10})
    crew.do(
        "/payments",
        {"from": ["treasury"], "to": ["bo", "cy"], "each": 20, "on_credit": True},
        crew.key_for("player", "ana"),
    )
    gm = books_of(window_of, crew)
    gm.go("Treasury")
    expect(gm.page.locator(".day .line", has_text="Sent by Ana (k2)")).to_have_count(2)
    expect(gm.page.locator(".day .line", has_text="Net worth")).to_contain_text(["Net worth -30 cr"])
    expect(gm.page.locator(".day .line", has_text="Net worth")).to_have_count(1)


def test_an_undo_says_who_sent_the_entry(crew, window_of):
    sam = crew.do("/keys", {"role": "gm", "label": "Sam"})["key"]
    crew.do("/transfers", {"from": "ana", "to": "bo", "amount": 1}, sam)
    gm = window_of(crew, size=PHONE)
    gm.press(gm.page.get_by_role("button", name="Undo").first)
    gm.sees("Somebody else sent it: Sam (k2).")


def test_a_payment_is_found_on_the_day_that_it_is_listed_under(sqlite_store, server, open_link):
    party = Party(http_to(api_over(sqlite_store, entropy=Entropy(now=lambda: datetime(2030, 1, 20, 4, tzinfo=UTC)))))
    party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1, "memo": "Grog"})
    gm = open_link(f"{over_lan(server)}/#campaign={party.id}&key={party.key}", PHONE, "America/Los_Angeles")
    gm.go("Books")
    gm.sees("19 Jan 2030")
    gm.unfold("Dates")
    gm.field("First day").fill("2030-01-20")
    gm.sees("Nothing matches.")
    gm.field("First day").fill("2030-01-19")
    gm.field("Last day").fill("2030-01-19")
    gm.sees("Grog")
    gm.go("Recap")
    assert "2030-01-19:" in gm.front.locator("textarea").input_value()
