"""Several writers on one log, lost answers, and idempotency."""

import pytest

from sixone_functions.stores.protocol import Unavailable
from sixone_functions.stores.sqlite import SqliteStore
from tests.harness import ADMIN_KEY, Party, api_over, bearer, http_to, refusal

PAY = {"from": "ana", "to": "bo", "amount": 60}


@pytest.fixture
def rival(party, sqlite_store):
    """The same campaign through a second handler, which is warm."""
    other = Party.__new__(Party)
    vars(other).update(vars(party), http=http_to(api_over(sqlite_store)))
    other.get("/balances")
    return other


def test_a_handler_that_is_behind_decides_again(party, rival):
    party.do("/transfers", PAY)

    assert refusal(rival.post("/transfers", PAY)) == (409, "insufficient_funds")
    assert rival.purses() == {"ana": 40, "bo": 160, "cy": 100}


def test_a_handler_that_is_behind_catches_up_before_it_refuses(party, rival):
    party.do("/transfers", PAY)

    rival.do("/transfers", {"from": "bo", "to": "cy", "amount": 160})

    assert party.purses() == {"ana": 40, "bo": 0, "cy": 260}


@pytest.mark.parametrize("amount", [1, 60], ids=["could be paid again", "could not"])
def test_a_repeated_request_gets_its_first_answer_from_any_handler(party, rival, amount):
    first = party.post("/transfers", PAY | {"amount": amount}, idempotency_key="once")

    for again in rival, party:
        replay = again.post("/transfers", PAY | {"amount": amount}, idempotency_key="once")
        assert (replay.status_code, replay.json()) == (201, first.json())
        assert replay.headers["Idempotent-Replayed"] == "true"
    assert "Idempotent-Replayed" not in first.headers
    assert party.purses()["ana"] == 100 - amount


def test_a_key_serves_one_request_of_one_caller(party):
    party.do("/transfers", PAY | {"amount": 1}, idempotency_key="once")

    assert refusal(party.post("/transfers", PAY, idempotency_key="once")) == (422, "idempotency_mismatch")
    party.do("/transfers", PAY, party.key_for("player", "ana"), idempotency_key="once")
    assert party.purses()["ana"] == 39


def test_a_refusal_does_not_use_up_its_key(party):
    assert party.post("/transfers", PAY | {"amount": 101}, idempotency_key="once").status_code == 409
    assert party.post("/transfers", PAY, idempotency_key="once").status_code == 201


def test_a_replay_shows_no_secret_key(party):
    first = party.do("/keys", {"role": "reader"}, idempotency_key="once")

    assert party.do("/keys", {"role": "reader"}, idempotency_key="once") | {"key": first["key"]} == first
    assert "key" not in party.do("/keys", {"role": "reader"}, idempotency_key="once")


def test_creating_a_campaign_is_idempotent_and_namesakes_get_their_own_ids(party):
    def create(key, **body):
        headers = bearer(ADMIN_KEY) | {"Idempotency-Key": key}
        return party.http.post("/v1/campaigns", json={"name": "Test", **body}, headers=headers)

    first, again, other = create("a").json(), create("a").json(), create("b").json()

    assert [made["campaign"]["id"] for made in (first, again, other)] == ["test-2", "test-2", "test-3"]
    assert "gm_key" in first and "gm_key" not in again
    assert refusal(create("c", id="test")) == refusal(create("c", id="world")) == (409, "already_exists")


def test_a_key_revoked_elsewhere_hears_nothing_but_401(party, rival):
    issued = party.do("/keys", {"role": "gm"})
    rival.do("/transfers", PAY, issued["key"], idempotency_key="once")
    party.do(f"/keys/{issued['key_id']}/revoke")

    for body in {"amount": "malformed"}, PAY:
        assert refusal(rival.post("/transfers", body, issued["key"], "once")) == (401, "unauthorized")


@pytest.mark.parametrize("lands", [True, False])
def test_an_unclear_write_is_sent_again_and_pays_once(party, sqlite_store, monkeypatch, lands):
    def lose_the_answer(*entry):
        monkeypatch.undo()
        if lands:
            sqlite_store.append(*entry)
        raise Unavailable("No answer.")

    monkeypatch.setattr(sqlite_store, "append", lose_the_answer)

    assert party.do("/transfers", PAY | {"amount": 1})["seq"] == 5
    assert party.purses()["ana"] == 99


def test_a_store_that_never_answers_gives_503(sqlite_store, monkeypatch):
    def never(*entry):
        raise Unavailable("No answer.")

    party = Party(http_to(api_over(sqlite_store, pause=lambda seconds: None)))
    monkeypatch.setattr(sqlite_store, "append", never)

    response = party.post("/transfers", PAY)

    assert (*refusal(response), response.headers["Retry-After"]) == (503, "unavailable", "1")
    assert party.purses()["ana"] == 100


def test_a_restart_in_the_middle_of_a_round_loses_nothing(party, tmp_path):
    game = party.leviathan()
    party.roll(game, "ana", 1, 1, cheat={"method": "loaded_dice", "sleight": 20, "perception": {}})
    before = party.get(game)

    party.http = http_to(api_over(SqliteStore(tmp_path / "ledger.db")))

    assert party.get(game) == before
    party.do(f"{game}/rolls", {"player": "bo"})
    assert party.get("/audit")["ok"]
