import re
from pathlib import Path
from urllib.parse import unquote

import pytest
import segno

from tests.harness import Party, refusal

BUNDLE = Path(__file__).parents[2] / "functions" / "sixone_functions" / "web" / "dist"


def assets_of(http):
    return "/" + re.search(r'src="(assets/\w+)/', http.get("/").text)[1]


def test_the_page_needs_no_key_and_allows_nothing_inline_or_foreign(party):
    page = party.http.get("/")
    policy = page.headers["Content-Security-Policy"]
    assert (page.status_code, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert page.headers["Cache-Control"] == "no-cache"
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_every_file_is_served_compressed_if_wanted_and_can_be_kept_for_good(party, encoding):
    named = re.findall(r'"(assets/[^"]+)"', party.http.get("/").text)
    assert len(named) == 3
    for path in named:
        served = party.http.get(f"/{path}", headers={"Accept-Encoding": encoding})
        assert served.text == (BUNDLE / Path(path).name).read_text("utf-8")
        assert served.headers.get("Content-Encoding", "identity") == encoding
        assert "Accept-Encoding" in served.headers["Vary"]
        assert served.headers["Content-Type"].startswith(("text/javascript", "text/css", "image/svg+xml"))
        assert "immutable" in served.headers["Cache-Control"]


def test_a_file_asked_for_by_another_release_is_not_kept(party):
    served = party.http.get("/assets/older/dist/page.js")
    assert (served.status_code, served.headers["Cache-Control"]) == (200, "no-store")


@pytest.mark.parametrize(
    "path",
    [
        "%2e%2e/ledger.py",
        "dist/..%2f..%2fledger.py",
        "dist/..%5c..%5cledger.py",
        "dist/page.js%00",
        "core/main.js",
        "dist/index.html",
    ],
)
def test_no_other_file_can_be_asked_for(party, path):
    assert refusal(party.http.get(f"{assets_of(party.http)}/{path}")) == (404, "not_found")


def test_amounts_are_read_in_the_currency_of_the_campaign(party):
    gold = Party(party.http, cast=(), currency="gold")
    assert party.get("/amounts", text="1,500 cr")["amount"] == 1500
    assert gold.get("/amounts", text="3gp 5sp") == {"seq": 1, "amount": 350, "display": "3 gp 5 sp"}
    assert refusal(gold.fetch("/amounts", text="5 cr")) == (422, "malformed")


def test_a_qr_code_draws_the_link_and_writes_nothing(party):
    link, before = "http://192.168.1.20:6161/#campaign=test&key=six_0123", party.get("")["seq"]
    image = unquote(party.post("/qr-codes", {"link": link}).json()["image"])
    assert re.search(r'd="(M\d[^"]+)"/></svg>', segno.make_qr(link, error="m").svg_inline())[1] in image
    assert party.get("")["seq"] == before


def test_only_a_gm_gets_a_qr_code_and_only_of_a_short_link(party):
    assert refusal(party.post("/qr-codes", {"link": "x"}, party.key_for("player", "ana"))) == (403, "forbidden")
    assert party.post("/qr-codes", {"link": "x" * 500}).status_code == 200
    assert refusal(party.post("/qr-codes", {"link": "x" * 501})) == (422, "malformed")
