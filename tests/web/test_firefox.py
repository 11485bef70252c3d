"""A night's main path is played in Firefox, by a GM at a laptop and a player on a phone."""

import pytest

from tests.harness import ADMIN_KEY, bearer
from tests.web.firefox import FirefoxWindow, eventually, running
from tests.web.windows import LAPTOP, PHONE, over_lan


@pytest.fixture
def firefox(program, tmp_path_factory):
    with running(program("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


def test_a_night_in_firefox(server, firefox, http):
    gm = FirefoxWindow(firefox, f"{over_lan(server)}/#key={ADMIN_KEY}", LAPTOP)
    gm.fill("Campaign name", "The Bell")
    gm.tap("Begin")
    gm.fill("Characters", "Ana\nBo")
    gm.tap("Add the cast", "Invite players", "Ana")
    link = eventually(lambda: gm.call("() => document.querySelector('dialog textarea')?.value"), "a link")
    gm.call("() => history.back()")
    ana = FirefoxWindow(firefox, link, PHONE)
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
    ana.send("browsingContext.reload", wait="complete")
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
    assert firefox.errors == []
