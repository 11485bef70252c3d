"""Double taps, lost answers, lost connections, rewritten logs and links that cannot work."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from sixone_domain.books.coins import coins_of
from sixone_events.values import Coin
from sixone_functions.stores.sqlite import SqliteStore
from tests.harness import ADMIN_KEY, Party, api_over, http_to, serving
from tests.web.windows import PHONE


def test_a_double_tap_rolls_once_even_if_the_answer_comes_between(crew, window_of):
    crew.do("/players", {"name": "Di"})
    game = crew.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo", "cy", "di"], "start": True})["game"]
    crew.do(f"/games/{game['id']}/rolls", {"player": "di"})
    gm = window_of(crew)
    gm.button("Roll for Ana").hover()
    device, box = gm.context.new_cdp_session(gm.page), gm.button("Roll for Ana").bounding_box()
    now = gm.page.evaluate("Date.now() / 1000")
    for seconds in 0, 0.2:  # the taps carry their own times, however slow the machine is
        for kind in "mousePressed", "mouseReleased":
            tap = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "timestamp": now + seconds}
            device.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **tap})
        expect(gm.button("Roll for Bo")).to_be_focused()
        gm.rest()
    assert crew.get(f"/games/{game['id']}")["game"]["rolls"] == 2

    gm.page.keyboard.press("Shift")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("[aria-live]")).to_contain_text("Bo rolls")


def test_a_payment_whose_answer_is_lost_is_made_once(crew, window_of):
    ana, keys = window_of(crew, crew.key_for("player", "ana"), PHONE), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        crew.do("/payments", route.request.post_data_json, route.request.headers["authorization"][7:], keys[0])
        return route.abort()

    ana.go("Books")
    ana.tap("Pay…")
    ana.page.route("**/payments", lose_the_first_answer)
    ana.field("Amount").fill("7")
    ana.tap("Pay")
    assert keys == [keys[0], keys[0]]
    assert crew.purses() == {"ana": 93, "bo": 107, "cy": 100}
    ana.forgive("ERR_FAILED")


def test_a_phone_catches_up_after_losing_its_connection_and_is_shut_out_once_revoked(crew, window_of):
    issued = crew.do("/keys", {"role": "player", "player": "ana"})
    ana = window_of(crew, issued["key"], PHONE)
    ana.sees("The sea is calm")
    ana.page.route("**/v1/**", lambda route: route.abort())
    ana.sees("No connection to the ledger")
    crew.leviathan()
    ana.page.unroute("**/v1/**")
    ana.sees("Your turn")
    expect(ana.page.locator(".banner")).to_have_count(0)
    with ana.page.expect_response(lambda response: response.status == 304):
        pass
    crew.do(f"/keys/{issued['key_id']}/revoke")
    ana.sees("This link does not work")
    ana.forgive("ERR_FAILED", "401")


def test_a_rewritten_log_raises_an_alarm_that_outlasts_a_reload(open_link, sqlite_store, party, tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.db")) as live, closing(sqlite3.connect(tmp_path / "b.db")) as copy:
        live.backup(copy)
    seen = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 9})
    with closing(SqliteStore(tmp_path / "b.db")) as forked:
        ledgers = [api_over(sqlite_store)]
        forgery = api_over(forked)
        party.http = http_to(forgery)
        for _ in range(2):
            party.do("/transfers", {"from": "bo", "to": "ana", "amount": 1})
        with serving(lambda event, context: ledgers[-1](event, context)) as url:
            window = open_link(f"{url}/#campaign={party.id}&key={party.key}")
            window.sees("Ana pays Bo 9 cr")
            expect(window.page.locator(".alarm")).to_have_count(0)
            ledgers.append(forgery)
            window.sees(f"This device saw entry {seen['seq']}")
            window.page.reload()
            window.sees("The log has been changed")
            window.check()
            window.tap("Accept the changed log…")
            window.sees(f"{seen['seq']}:{seen['hash']}")
            window.tap("Forget the receipt")
            expect(window.page.locator(".alarm")).to_have_count(0)
            window.page.goto("about:blank")


def test_the_admin_tells_namesake_campaigns_apart_and_on_loopback_is_told_how_phones_join(
    open_link, server, http, crew
):
    Party(http, cast=())
    gm = open_link(server)
    gm.sees("Come aboard")
    gm.page.goto(f"{server}/#key={ADMIN_KEY}")
    gm.button(f"Test ({crew.id})").click()
    gm.tap("Invite players")
    gm.sees("sixone serve --lan")
    assert len(crew.rows("/keys")) == 1


def test_a_first_visit_asks_for_few_files(open_link, server):
    window = open_link(server)
    window.sees("An honest ledger for dishonest dice")
    window.page.wait_for_function("() => document.querySelector('.art-leviathan').naturalWidth > 0")
    files = window.page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {name.rpartition("/")[2] for name in files} - {"mark.svg"} == {"page.js", "page.css", "spare"}


def test_the_page_shows_amounts_as_the_ledger_does_and_polls_less_when_idle(http, window_of):
    party = Party(http, currency="gold")
    window = window_of(party)
    window.sees("The sea is calm")
    amounts = [0, 1, 10, 100, 430, -1203, 150_000, 4 * 10**15 - 1]
    coins = [{"symbol": "£", "worth": 240}, {"symbol": "half crown", "worth": 30}, {"symbol": "d", "worth": 1}]
    for other in party, Party(http, ()), Party(http, (), coins=coins), Party(http, (), coins=coins[2:]):
        campaign = other.get("")["campaign"]
        display = coins_of(campaign["currency"], [Coin(**coin) for coin in campaign["coins"]]).display
        assert [window.call("coin", amount, campaign) for amount in amounts] == list(map(display, amounts))
    active, idle, forgotten, hidden = (
        window.call("pollDelay", *state)
        for state in [(False, 0), (False, 10 * 60_000), (False, 60 * 60_000), (True, 0)]
    )
    assert active <= 1000 < idle < forgotten <= hidden


def test_a_failed_store_is_reported_at_the_first_try(crew, window_of):
    gm, tries = window_of(crew), []

    def fail(route):
        tries.append(route.request)
        problem = {"code": "store_failed", "detail": "The database was moved."}
        route.fulfill(status=503, content_type="application/problem+json", json=problem)

    gm.page.route("**/games", fail)
    gm.tap("Open a game", "Open the game")
    gm.sees("The database was moved.")
    assert len(tries) == 1
    gm.forgive("503")
