"""The last step of `make deploy`, against a server on loopback."""

import sys
from itertools import count
from types import SimpleNamespace

import pytest

from make import live_check, sign_in
from sixone_functions.api.app import Api
from sixone_functions.lambdas.wiring import ADMIN_KEY_SECONDS
from sixone_functions.stores.protocol import StoreFailed
from tests.harness import ADMIN_KEY, api_over, serving


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each pause takes 20 seconds, at once."""
    pauses, clock = count(20, 20), SimpleNamespace(now=0)
    clock.monotonic, clock.sleep = lambda: clock.now, lambda _: setattr(clock, "now", next(pauses))
    monkeypatch.setattr(live_check, "time", clock)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return clock


def test_a_working_ledger_passes_every_step(party, sqlite_store, capsys):
    with serving(api_over(sqlite_store).resolve) as url:
        live_check.check(url, ADMIN_KEY, key_is_new=False)

    assert capsys.readouterr().out.count(": ok\n") == 3


def test_the_link_is_an_invitation_and_only_a_terminal_gets_one(party, sqlite_store, capsys, monkeypatch):
    with serving(api_over(sqlite_store).resolve) as url:
        sign_in.offer(url, ADMIN_KEY)
        assert "#" not in capsys.readouterr().out
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        sign_in.offer(url, ADMIN_KEY)
    said, _, code = capsys.readouterr().out.strip().partition(f"{url}/#code=")
    assert ADMIN_KEY not in said + code
    assert [party.http.post("/v1/invitations/redeem", json={"code": code}).status_code for _ in "12"] == [201, 401]


def test_a_table_that_cannot_be_read_fails_with_its_cause(sqlite_store, monkeypatch):
    def refuse(*_):
        raise StoreFailed("DynamoDB refused Query")

    monkeypatch.setattr(sqlite_store, "campaigns", refuse)
    with serving(api_over(sqlite_store).resolve) as url, pytest.raises(SystemExit, match="DynamoDB refused Query"):
        live_check.check(url, ADMIN_KEY, key_is_new=False)


def test_a_refused_key_fails_unless_it_is_new_and_the_old_one_is_then_forgotten(sqlite_store, clock):
    api = Api(sqlite_store, lambda: ADMIN_KEY if clock.now > ADMIN_KEY_SECONDS else "the old key")
    with serving(api.resolve) as url:
        with pytest.raises(SystemExit, match="401") as caught:
            live_check.check(url, ADMIN_KEY, key_is_new=False)
        assert ADMIN_KEY not in str(caught.value)
        live_check.check(url, ADMIN_KEY, key_is_new=True)
