"""A night's main path is played in Firefox and in WebKit, by a GM at a laptop and a player on a phone."""

from tests.harness import ADMIN_KEY, bearer
from tests.web import firefox, webkit
from tests.web.webdriver import eventually
from tests.web.windows import LAPTOP, PHONE, over_lan


def test_a_night_in_firefox(server, http, program, tmp_path_factory):
    with firefox.running(program("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox")) as browser:
        play_a_night(lambda link, size: firefox.FirefoxWindow(browser, link, size), over_lan(server), http)
        assert browser.errors == []


def test_a_night_in_webkit(server, http, program, tmp_path_factory):
    with webkit.running(program("WebKitWebDriver"), program("Xvfb"), tmp_path_factory.mktemp("webkit")) as opened:
        assert [window.error for window in play_a_night(opened, server, http)] == [None, None]


def play_a_night(opened, url, http):
    code = http.post("/v1/invitations", json={}, headers=bearer(ADMIN_KEY)).json()["code"]
    gm = opened(f"{url}/#code={code}", LAPTOP)
    gm.tap("Sign in on this device")
    gm.fill("Campaign name", "The Bell")
    gm.tap("Begin")
    gm.fill("Characters", "Ana\nBo")
    gm.tap("Add the cast", "Invite players", "Ana")
    link = eventually(lambda: gm.call("() => document.querySelector('dialog textarea')?.value"), "a link")
    gm.call("() => history.back()")
    ana = opened(link, PHONE)
    ana.tap("Sign in on this device")
    ana.sees("The sea is calm")

    gm.tap("Open a game", "Open the game", "Real dice")
    gm.throw((6, 6), (1, 1), (3, 4), (3, 4))
    ana.tap("Buy in: Ana")
    gm.sees("End it: the one who paid wins")
    gm.tap("Buy in: Bo", "Start deal 2")
    gm.throw((6, 6), (1, 1))
    ana.sees("7 fails.")
    ana.tap("Roll")
    gm.sees("Bo to roll")
    gm.tap("Undo…", "Undo")
    gm.throw((6, 1), (3, 4))
    ana.sees("Ana wins the pool of 20 gp")
    ana.call("() => [localStorage, sessionStorage].forEach((storage) => storage.clear())")  # as Safari does
    ana.reload()
    ana.sees("This device lost its receipt")
    ana.tap("Got it")
    ana.sees("Ana wins the pool of 20 gp")

    ana.tap("Books", "Pay…")
    ana.fill("Amount", "2gp 5sp")
    ana.tap("Pay")
    gm.sees("Ana pays Bo 2 gp 5 sp")
    ana.tap("Recap", "Copy the recap")
    ana.sees("Copied.")

    # Each staked 10 of 50. Ana won 20, gave 5 to the church as the first out, and paid Bo 2.5.
    balances = http.get("/v1/campaigns/the-bell/balances", headers=bearer(ADMIN_KEY)).json()["balances"]
    assert [row["purse"] for row in balances] == [5250, 4250]
    return gm, ana
