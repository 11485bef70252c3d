import time
from datetime import UTC, datetime

import pytest

from sixone_functions.service.composing import Entropy
from tests.harness import Party, api_over, http_to


@pytest.fixture
def in_los_angeles():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        yield
    time.tzset()


def test_days_are_the_readers_own(in_los_angeles, sixone, sqlite_store, tmp_path, monkeypatch):
    party = Party(http_to(api_over(sqlite_store, entropy=Entropy(now=lambda: datetime(2030, 1, 20, 4, tzinfo=UTC)))))
    party.leviathan()
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    party.do("/nights")
    monkeypatch.setenv("SIXONE_DB", str(tmp_path / "ledger.db"))
    search = "transactions --since 2030-01-19 --until 2030-01-19"
    for line in search, "statement ana", "log", "nights", "recap --night 1", "case d1":
        shown = sixone(line)
        assert "2030-01-19" in shown and "2030-01-20" not in shown, line
    assert "Nothing was found" in sixone("transactions --since 2030-01-20")
    assert "--until: 'today' is not a day" in sixone.run("transactions --until today").err


def test_a_statement_gives_an_entry_one_net_worth(table):
    table("pay ana bo,cy 7 --each")
    shown = table("statement ana")
    assert (shown.count("93 cr"), shown.count("86 cr")) == (1, 2)


def test_a_void_game_is_marked(table, party):
    party.do(f"{party.leviathan()}/void", {"reason": "A mistake"})
    assert "(void game)" in table("transactions") and "(void game)" in table("statement ana")


def test_an_undo_says_who_sent_the_entry(table, party):
    party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1}, party.key_for("player", "ana"))
    assert "Somebody else sent it: Ana (k2)." in table("undo --dry-run")
