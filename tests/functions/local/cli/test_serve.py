import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import ifaddr
import pytest

from sixone_functions.api.app import Api, RequestLog
from sixone_functions.client import Client
from sixone_functions.local import server
from sixone_functions.local.addresses import lan_addresses
from sixone_functions.local.cli import serve
from sixone_functions.local.cli.failures import log_fault
from sixone_functions.local.gateway import InProcess
from sixone_functions.local.storage import Storage
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.views import BLOCK, SNAPSHOT
from sixone_functions.stores.protocol import StoreFailed
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.harness import http_to


@pytest.fixture
def served(monkeypatch):
    """Lets `serve` return at once, on loopback whatever it asks for, and keeps its handler and host."""
    found, listen = SimpleNamespace(), server.listen

    def listening(host, port):
        found.host = host
        return listen("127.0.0.1", port)

    def server_for(handler, origins, workers):
        found.origins = origins
        found.http = httpx.Client(transport=InProcess(handler), base_url="http://ledger.test")
        return SimpleNamespace(run=lambda listeners: None)

    monkeypatch.setattr(serve, "listen", listening)
    monkeypatch.setattr(serve, "server_for", server_for)
    return found


def with_interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_key_file_opens_the_server_and_the_ledger_is_shared_with_commands(spawn, sixone, tmp_path):
    process = spawn("serve --port 0")
    url = next(line.split()[-1] for line in process.stdout if line.startswith("Serving at"))
    key = (tmp_path / "data" / "sixone" / "ledger.db.key").read_text().strip()
    with Client(url, key) as client:
        client.create_campaign("Tides")
        sixone("add Ana --purse 5")
        assert client.balances()[0]["purse"] == 5
    process.terminate()
    assert (process.communicate()[1], process.returncode) == ("", 0)
    kept = {path.name: path.stat().st_mode & 0o777 for path in (tmp_path / "data" / "sixone").iterdir()}
    assert kept == {"ledger.db": 0o600, "ledger.db-stamp": 0o600, "ledger.db.key": 0o600, "ledger.db.copies": 0o700}
    assert Storage.chosen(None).admin_key() == key


@pytest.mark.parametrize("configured", ["", "open&sesame+1"])
def test_only_a_terminal_gets_a_link_and_it_is_an_invitation(sixone, served, monkeypatch, configured):
    monkeypatch.setenv("SIXONE_ADMIN_KEY", configured)
    monkeypatch.setenv("SIXONE_DB", "a.db")
    logged, refused = sixone("serve --port 0"), sixone.run("sign-in")
    assert "#" not in logged and "sixone sign-in" in logged and (refused.code, refused.out) == (2, "")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = [sixone("serve --port 0"), sixone("sign-in")]
    assert (served.host, Path("a.db.key").exists()) == ("127.0.0.1", not configured)
    admin_key = Storage.chosen(None).admin_key()
    assert admin_key not in logged + "".join(shown)
    with Storage.chosen(None).opened() as store:
        http = http_to(Api(store, lambda: admin_key))
        for code in (re.search(r"/#code=(\w+)", text)[1] for text in shown):
            assert [http.post("/v1/invitations/redeem", json={"code": code}).status_code for _ in "12"] == [201, 401]
    assert "device-1 is signed out" in sixone("revoke device-1")
    assert [device["id"] for device in sixone.json("devices")["devices"]] == ["device-2"]
    assert sixone.json("campaigns")["campaigns"] == []


def test_lan_gives_the_address_for_phones_and_says_what_is_exposed(sixone, served, monkeypatch):
    with_interfaces(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", eth1="169.254.1.2", wlan0="192.168.1.20")
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]
    printed = sixone("serve --port 0 --lan")
    assert re.search(r"Serving at http://192\.168\.1\.20:\d+", printed)
    assert (served.host, "plain HTTP" in printed) == ("0.0.0.0", True)
    with_interfaces(monkeypatch, lo="127.0.0.1")
    assert "phones cannot join" in sixone("serve --port 0 --lan")


def test_origins_come_from_options_and_the_environment(sixone, served, monkeypatch):
    monkeypatch.setenv("SIXONE_CORS_ORIGINS", "https://a.test, https://b.test")
    sixone("serve --port 0 --cors http://Localhost:30000/")
    for origin, allowed in ("http://localhost:30000", True), ("https://b.test", True), ("https://c.test", False):
        assert (
            "access-control-allow-origin" in served.http.get("/health", headers={"Origin": origin}).headers
        ) is allowed
    assert served.origins == ["http://localhost:30000", "https://a.test", "https://b.test"]
    assert "not an origin" in sixone.run("serve --port 0 --cors localhost:30000").err


def test_a_taken_port_or_a_bad_database_gets_one_line(sixone, served):
    Path("notes.txt").write_text("not a database, though long enough to be taken for one\n" * 20)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for line, code, words in (f"--port {port}", 2, "is in use"), ("--port 0 --db notes.txt", 5, "not a database"):
            ran = sixone.run(f"serve {line}")
            assert (ran.code, ran.out, ran.err.count("\n"), words in ran.err) == (code, "", 1, True)
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]


def test_missing_views_are_made_before_the_first_request_and_a_corrupt_log_stops_nothing(sixone, served):
    with closing(SqliteStore("a.db")) as store:
        ledger = Ledger(store)
        for campaign in "broken", "whole":
            campaigns.begin(ledger, campaign)
            for number in range(3 * BLOCK):
                campaigns.transfer(ledger, number, campaign)
        store._run("UPDATE entries SET line = '' WHERE campaign = 'broken' AND seq = 3")
        assert "views of whole up to date" in sixone("serve --port 0 --db a.db")
        assert [block for block, _ in SNAPSHOT.stored(store, "whole")] == [3, 2, 1]
    assert "views" not in sixone("serve --port 0 --db a.db")


def test_only_faults_are_logged(capsys):
    log_fault(RequestLog("POST", "/rolls", status=409, code="not_your_turn"))
    log_fault(RequestLog("POST", "/rolls", status=503, code="store_failed", fault="The disk is full."))
    assert capsys.readouterr() == ("", "503 POST /rolls: The disk is full.\n")


def test_racing_starts_agree_on_one_key_and_no_two_ledgers_share_one(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = list(pool.map(lambda number: Storage(tmp_path / f"{number // 8}.db").admin_key(), range(32)))
    assert [len(set(keys[first : first + 8])) for first in range(0, 32, 8)] == [1] * 4
    assert len(set(keys)) == 4


def test_a_key_file_is_made_private_again_and_an_empty_one_opens_nothing(tmp_path, monkeypatch):
    storage = Storage(tmp_path / "a.db")
    storage.key_file.write_bytes(b"\xef\xbb\xbfmine\r\n")
    storage.key_file.chmod(0o644)
    assert (storage.admin_key(), storage.key_file.stat().st_mode & 0o777) == ("mine", 0o600)
    storage.key_file.write_text("\n")
    monkeypatch.setattr("sixone_functions.local.storage._KEY_WAIT_SECONDS", 0)
    with pytest.raises(StoreFailed, match="does not hold a key"):
        storage.admin_key()


def test_dynamodb_is_chosen_by_its_tables_unless_a_file_is_named(sixone, served, dynamo_store, monkeypatch):
    monkeypatch.setenv("SIXONE_LOG_TABLE", "log")
    assert "Set both" in sixone.run("new Tides").err
    monkeypatch.setenv("SIXONE_VIEWS_TABLE", "views")
    sixone("new Tides")
    sixone("new Reef --db a.db")
    assert list(dynamo_store.campaigns()) == ["tides"]
    assert "DynamoDB table log" in sixone("serve --port 0")
    monkeypatch.setenv("SIXONE_LOG_TABLE", "missing")
    assert sixone.run("serve --port 0").code == 5
