"""The macro runs in Chromium, on a page of another origin that stands in for Foundry."""

from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest

from sixone_functions.stores.sqlite import SqliteStore
from tests.apps.servers import live_ledger, site
from tests.browser import launched
from tests.harness import ROOT, Party

MACRO = (ROOT / "examples" / "foundry_balance.js").read_text()
HOSTILE = ["<img src=x onerror=window.ran=1>", "a\\b </p><i>&amp; ${KEY} &limit=0#"]
# As Foundry does, it runs the macro as the body of an async function. Unlike Foundry, it does not clean the HTML.
RUN = """async ([macro, actor]) => {
  const prompt = async ({ content }) => { document.body.innerHTML = content; };
  window.foundry = { applications: { api: { DialogV2: { prompt } } } };
  await new (async () => {}).constructor("actor", `{${macro}\n}`)(actor);
}"""


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Foundry</title>")

    def log_message(self, *line):
        pass


@pytest.fixture(scope="module")
def browser(program):
    with launched(program) as browser:
        yield browser


@pytest.fixture(scope="module")
def foundry(browser, tmp_path_factory):
    store, page = SqliteStore(tmp_path_factory.mktemp("foundry") / "ledger.db"), browser.new_page()
    with site(BlankPage) as port, live_ledger(store, origins=[f"http://localhost:{port}"]) as (url, http):
        party = Party(http, currency="gold", purse=1250)
        reader = party.key_for("reader")
        page.goto(f"http://localhost:{port}")

        def run(name, actor_id="unlinked", *, key=reader, on=page, macro=MACRO):
            for placeholder, value in (
                ("http://127.0.0.1:6161", url),
                ("your-campaign", party.id),
                ("your-reader-key", key),
            ):
                macro = macro.replace(placeholder, value)
            on.evaluate(RUN, [macro, name and {"id": actor_id, "name": name}])
            return on.locator("body > p").all_text_contents()

        yield SimpleNamespace(party=party, run=run, page=page, port=port)
    store.close()


def lend(party, lender, borrower, amount):
    party.do("/loans", {"lender": lender, "borrower": borrower, "amount": amount})


def test_it_shows_the_linked_characters_balance_and_only_their_debts(foundry):
    party = foundry.party
    party.do("/players/ana/outside-ids", {"outside_ids": {"foundry": "Xa81kQ0pLm3Zt7Yb"}})
    lend(party, "bo", "cy", 7)
    lend(party, "bo", "ana", 305)
    lend(party, "ana", "cy", 20)
    lines = foundry.run("Renamed in Foundry", "Xa81kQ0pLm3Zt7Yb")
    assert lines[0] == "Ana holds 15 gp 3 sp 5 cp + 2 sp owed to them - 3 gp 5 cp that they owe = 12 gp 5 sp"
    assert sorted(lines[1:]) == ["Ana owes Bo 3 gp 5 cp", "Cy owes Ana 2 sp"]
    assert foundry.run("ana", macro=MACRO.replace("limit: 1000", "limit: 1")) == lines


def test_hostile_names_stay_text(foundry):
    lender, borrower = (foundry.party.do("/players", {"name": name, "purse": 9})["player"]["id"] for name in HOSTILE)
    lend(foundry.party, lender, borrower, 4)
    for name in HOSTILE:
        balance, debt = foundry.run(name)
        assert balance.startswith(name)
        assert debt == f"{HOSTILE[1]} owes {HOSTILE[0]} 4 cp"
        assert foundry.page.locator("body p *").count() == 0
    assert "no characters called <b>Nobody</b>." in foundry.run("<b>Nobody</b>")[0]
    assert foundry.page.evaluate("window.ran") is None


def test_it_says_what_is_wrong(foundry):
    for _ in range(2):
        foundry.party.do("/players", {"name": "Guard"})
    assert "2 characters called Guard" in foundry.run("Guard")[0]
    assert foundry.run(None) == ["Select a token first."]
    assert "not valid for this campaign" in foundry.run("Ana", key="wrong")[0]


def test_the_browser_keeps_the_ledger_from_an_origin_that_is_not_configured(foundry, browser):
    elsewhere = browser.new_page()
    elsewhere.goto(origin := f"http://127.0.0.1:{foundry.port}")
    (line,) = foundry.run("Ana", on=elsewhere)
    assert line.endswith(f"that it allows {origin}.")


def test_it_names_the_local_network_permission_when_that_is_denied(foundry, browser):
    blocked = browser.new_page()
    blocked.goto(f"http://localhost:{foundry.port}")
    # The browser asks no permission of a page on loopback, so the test plays its part.
    blocked.route("**/v1/**", lambda route: route.abort())
    blocked.evaluate("() => { navigator.permissions.query = async () => ({ state: 'denied' }); }")
    (line,) = foundry.run("Ana", on=blocked)
    assert line.startswith("The browser keeps this site from local addresses.") and "local network access" in line
