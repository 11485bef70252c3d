"""One intention is written once, whatever becomes of its answer."""

import pytest
from playwright.sync_api import expect

from tests.web.windows import PHONE, deliver

SAFE = "safe to try again"


@pytest.fixture
def ana(crew, window_of):
    window = window_of(crew, crew.key_for("player", "ana"), PHONE).hurry()
    yield window
    window.forgive("ERR_FAILED", "409", "422")


def pay(window, amount):
    window.tap("Pay…")
    window.field("Amount").fill(amount)
    window.tap("Pay")


def test_a_second_payment_of_the_same_sum_from_a_new_form_is_made(crew, ana):
    ana.go("Books")
    ana.cut_off("**/requests?*")
    with ana.losing_answers("**/payments"):
        pay(ana, "7")
    ana.sees(SAFE)
    ana.tap("Close")
    pay(ana, "7")
    assert crew.purses()["ana"] == 86


def test_a_form_that_is_retyped_after_a_lost_answer_pays_once(crew, ana):
    ana.go("Books")
    ana.cut_off("**/requests?*")
    with ana.losing_answers("**/payments"):
        pay(ana, "7")
    ana.field("Amount").fill("8")
    ana.tap("Pay")
    ana.sees("Your first try went through")
    assert crew.purses()["ana"] == 93


def test_a_form_closes_once_the_page_sees_that_it_landed(crew, ana):
    ana.go("Books")
    with ana.losing_answers("**/payments"):
        pay(ana, "7")
    expect(ana.notice).to_contain_text("That went through: Ana pays Bo 7 cr")
    expect(ana.page.locator("dialog")).to_have_count(0)
    assert crew.purses()["ana"] == 93


def test_the_advice_to_try_again_is_withdrawn_and_a_later_tap_counts(crew, ana):
    crew.do("/games", {"kind": "leviathan", "buy_in": 10})
    ana.cut_off("**/requests?*")
    with ana.losing_answers("**/buy-ins"):
        ana.tap("Buy in: Ana")
    expect(ana.notice).to_contain_text(SAFE)
    ana.page.unroute("**/requests?*")
    expect(ana.notice).to_contain_text("That went through: Ana buys in")

    crew.do("/undo", {"seq": crew.get("")["undoable"]})
    ana.tap("Buy in: Ana")
    assert crew.purses()["ana"] == 90


def test_a_tap_while_the_last_hangs_is_refused_aloud(crew, ana):
    crew.leviathan()
    held = ana.hold("**/rolls")
    ana.button("Roll").click()
    ana.page.keyboard.press("Shift")
    ana.button("Cheat…").click()
    expect(ana.notice).to_contain_text("That tap did not count")
    held.pop().continue_()
    ana.rest()


def test_a_cheat_whose_answer_hangs_shows_its_outcome_once_the_log_has_it(crew, ana):
    game = crew.leviathan()
    ana.page.route("**/rolls", lambda route: deliver(route), times=1)
    ana.tap("Cheat…")
    with ana.page.expect_request("**/requests?*"):
        ana.tap("Cheat and roll")
    expect(ana.button("Put it away")).to_be_visible()
    assert crew.get(game)["game"]["rolls"] == 4


def start_paying(window):
    """Returns the request, which has not reached the ledger."""
    window.go("Books")
    held = window.hold("**/payments")
    window.tap("Pay…")
    window.field("Amount").fill("7")
    window.page.keyboard.press("Enter")
    while not held:
        window.page.wait_for_timeout(10)
    return held[0].request.post_data_json, held[0].request.headers["idempotency-key"]


def arrive(crew, window, request):
    body, idempotency_key = request
    key = window.page.evaluate("JSON.parse(sessionStorage['sixone.sign-in']).key")
    return crew.do("/payments", body, key, idempotency_key)


def test_a_payment_that_landed_before_a_reload_is_made_again_only_after_a_question(crew, ana):
    ana.cut_off("**/requests?*")
    arrive(crew, ana, start_paying(ana))
    ana.page.reload()
    ana.page.unroute("**/requests?*")
    expect(ana.notice).to_contain_text("before the page was reloaded went through: Ana pays Bo 7 cr")
    ana.page.reload()
    pay(ana, "7")
    ana.sees("Do you mean to do this as well?")
    assert crew.purses()["ana"] == 93
    ana.tap("Pay")
    assert crew.purses()["ana"] == 86
    ana.page.reload()
    pay(ana, "7")
    assert crew.purses()["ana"] == 79


def test_a_payment_that_arrives_after_a_reload_and_its_second_try_counts_once(crew, ana):
    request = start_paying(ana)
    ana.page.reload()
    expect(ana.notice).to_contain_text("is not in the books")
    pay(ana, "7")
    arrive(crew, ana, request)
    assert crew.purses()["ana"] == 93


def test_a_buttons_write_is_found_from_a_new_tab(crew, ana):
    crew.do("/games", {"kind": "leviathan", "buy_in": 10})
    ana.cut_off("**/requests?*")
    with ana.losing_answers("**/buy-ins"):
        ana.tap("Buy in: Ana")
    address, tab = ana.page.url, ana.context.new_page()
    ana.page.close()
    tab.goto(address)
    expect(tab.locator("#notice")).to_contain_text("went through: Ana buys in")


def test_a_key_learns_of_its_own_writes_only(party):
    assert party.get("/requests", idempotency_key="k")["entry"] is None
    paid = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1}, idempotency_key="k")
    found = party.get("/requests", idempotency_key="k")
    assert (found["entry"], found["narration"]) == (paid["seq"], paid["narration"])
    assert party.get("/requests", party.key_for("gm"), idempotency_key="k")["entry"] is None
