from contextlib import closing
from itertools import count

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_functions.integrity import restore as restoring
from sixone_functions.integrity.restore import Unsound
from sixone_functions.integrity.scratch import Scratch
from sixone_functions.service.ledger import CREATED
from sixone_functions.service.views import INDEX, SNAPSHOT
from sixone_functions.stores.protocol import StoreFailed, Unavailable
from tests.exporting import an_evening, exported, lines_of, play_at_random, restore, saved
from tests.harness import ADMIN_KEY, Party, api_over, bearer, http_to, refusal

GIFT = {"from": "ana", "to": "bo", "amount": 1}
LOAN = {"lender": "cy", "borrower": "bo", "amount": 30}


class Failing:
    """A store whose `at`-th write fails, before it lands or after."""

    def __init__(self, store, at, *, landed, error=StoreFailed):
        self._store, self._left, self._landed, self._error = store, at, landed, error

    def __getattr__(self, name):
        method = getattr(self._store, name)

        def write(*arguments):
            self._left -= 1
            result = method(*arguments) if self._left or self._landed else None
            if not self._left:
                raise self._error("The power went.")
            return result

        return write if name in ("append", "claim", "put_view") else method


@pytest.fixture
def target():
    with closing(Scratch()) as store:
        yield store


@pytest.fixture
def backup(sqlite_store, tmp_path):
    names = count()
    return lambda store=sqlite_store: saved(tmp_path, lines_of(store, "backup"), f"{next(names)}.jsonl")


def rows(store):
    return list(store.read("test", 1))


def moved(party, store):
    party.http = http_to(api_over(store))
    return party


def interrupted(path, store, at, landed=False):
    with pytest.raises(StoreFailed, match="The power went"):
        restore(path, Failing(store, at, landed=landed))


def test_a_campaign_moves_to_dynamodb_and_back(party, sqlite_store, dynamo_store, target, backup):
    an_evening(party)
    ana, revoked = party.key_for("player", "ana"), party.key_for("reader")
    party.do("/keys/k3/revoke")
    loan = party.do("/loans", LOAN, idempotency_key="the-loan")
    source = sqlite_store
    for store in dynamo_store, target:
        purses, result = party.purses(), restore(backup(source), store)
        assert rows(store) == rows(source) and result.written == result.entries == len(rows(source))
        assert exported(store, "backup") == exported(source, "backup")
        moved(party, store)
        assert party.purses() == purses and party.get("/audit")["ok"]
        again = party.post("/loans", LOAN, idempotency_key="the-loan")
        assert (again.headers["Idempotent-Replayed"], again.json()["hash"]) == ("true", loan["hash"])
        assert refusal(party.post("/transfers", GIFT, idempotency_key="the-loan")) == (422, "idempotency_mismatch")
        assert party.fetch("/balances", revoked).status_code == 401
        party.do("/transfers", GIFT, ana)
        source = store
    assert party.do("/games/g2/rolls", {"player": "bo"})["game"]["phase"] == "finished"


def test_it_warns_of_open_games_and_of_keys(party, target, backup):
    an_evening(party)
    games, keys = restore(backup(), target).warnings
    assert "Unfinished games: g2." in games and "Review the keys" in keys


@pytest.mark.parametrize("landed", [False, True])
def test_an_interruption_at_any_write_leaves_it_closed_or_whole_and_it_resumes(either_store, tmp_path, landed):
    for step in range(1, 8):  # the claim, the mark that it is restored, and five entries
        with closing(Scratch()) as source:
            party = Party(http_to(api_over(source)), id=f"c{step}")
            party.do("/loans", LOAN, idempotency_key="the-loan")
            (path := tmp_path / "backup").write_bytes(exported(source, "backup", campaign=party.id))
        interrupted(path, either_store, step, landed)
        moved(party, either_store)
        whole = step == 7 and landed
        assert party.fetch("/balances").status_code == (200 if whole else 401)
        if not whole:
            assert party.post("/loans", LOAN, ADMIN_KEY).status_code == 404
        if step > 1 or landed:
            rival = party.http.post("/v1/campaigns", json={"id": party.id, "name": "X"}, headers=bearer(ADMIN_KEY))
            assert refusal(rival) == (409, "already_exists")
        assert restore(path, either_store).written == min(5, 8 - step - landed)
        assert exported(either_store, "backup", campaign=party.id) == path.read_bytes()
        assert party.do("/loans", LOAN, idempotency_key="the-loan")["seq"] == 5


@pytest.mark.parametrize("step", [None, 53, 54])
def test_the_views_are_stored_even_if_that_is_where_it_stopped(sqlite_store, target, backup, step):
    play_at_random(sqlite_store, 3, 50)
    if step:
        interrupted(backup(), target, step)
    restore(backup(), target)
    for view in INDEX, SNAPSHOT:
        assert list(view.stored(target, "test")) == list(view.stored(sqlite_store, "test")) != []


@pytest.mark.parametrize("landed", [False, True])
def test_a_busy_store_is_asked_again(party, sqlite_store, target, backup, monkeypatch, landed):
    monkeypatch.setattr(restoring, "RETRY_PAUSES", (0,))
    restore(backup(), Failing(target, 3, landed=landed, error=Unavailable))
    assert rows(target) == rows(sqlite_store)


def test_a_store_that_stays_busy_says_how_to_go_on(party, target, backup, monkeypatch):
    monkeypatch.setattr(restoring, "RETRY_PAUSES", ())
    with pytest.raises(Unavailable, match="Run the restore again, and it goes on from entry 3"):
        restore(backup(), Failing(target, 4, landed=False, error=Unavailable))


def test_the_same_history_or_a_newer_one_is_left_alone(party, sqlite_store, backup):
    path = backup()
    same = restore(path, sqlite_store)
    assert (same.written, same.warnings) == (0, [])
    party.do("/transfers", GIFT)
    newer = restore(path, sqlite_store, extend=True)
    assert (newer.written, newer.warnings) == (
        0,
        ["The store's copy is newer than this backup: it goes on to entry 5."],
    )


def test_an_older_copy_is_extended_only_when_asked(party, sqlite_store, target, backup):
    restore(backup(), target)
    an_evening(party)
    with pytest.raises(Refusal, match="older copy of campaign test, up to entry 4 of 18"):
        restore(backup(), target)
    assert len(rows(target)) == 4
    assert restore(backup(), target, extend=True).written == 14
    assert rows(target) == rows(sqlite_store)


def test_a_history_that_went_another_way_is_never_touched(party, target, backup):
    restore(backup(), target)
    an_evening(party)
    moved(party, target).do("/transfers", GIFT)
    before = rows(target)
    with pytest.raises(Refusal, match="different history of campaign test from entry 5 on"):
        restore(backup(), target, extend=True)
    assert rows(target) == before


def test_play_during_an_extension_stops_it_with_a_sound_log(party, target, backup):
    restore(backup(), target)
    an_evening(party)
    path = backup()
    moved(party, target)

    def play(stage, done, total):
        if stage == "writing":
            party.do("/transfers", GIFT)

    with pytest.raises(Refusal, match="from entry 6 on"):
        restore(path, target, play, extend=True)
    assert len(rows(target)) == 6 and party.get("/audit")["ok"]


@pytest.mark.parametrize("holder", ["a campaign", "a creation under way", "another restore"])
def test_an_id_that_is_taken_is_refused(party, target, backup, holder):
    if holder == "a campaign":
        Party(http_to(api_over(target)))
    else:
        target.claim("test", CREATED if holder == "a creation under way" else "f" * 64)
    before = rows(target)
    with pytest.raises(Refusal, match="The id test belongs to"):
        restore(backup(), target, extend=True)
    assert rows(target) == before


def test_a_shorter_backup_does_not_open_half_of_a_longer_one(party, sqlite_store, target, backup):
    shorter = backup()
    an_evening(party)
    interrupted(backup(), target, 10)
    with pytest.raises(Refusal, match="longer backup of campaign test stopped here at entry 8"):
        restore(shorter, target)
    restore(backup(), target)
    assert rows(target) == rows(sqlite_store)


def test_two_restores_at_once_store_each_entry_once(party, sqlite_store, target, backup):
    path = backup()
    restore(path, target, lambda stage, done, total: stage == "writing" and restore(path, target))
    assert rows(target) == rows(sqlite_store)


def test_only_a_sound_backup_is_restored(party, sqlite_store, target, tmp_path):
    whole = lines_of(sqlite_store, "backup")
    for lines, error, cause in [
        (lines_of(sqlite_store, "jsonl"), Refusal, "is a public export"),
        (whole[:-1], Unsound, "cut short"),
        ([line.replace('"amount":100', '"amount":900') for line in whole], Unsound, "fails verification.*Entry 2"),
    ]:
        with pytest.raises(error, match=cause):
            restore(saved(tmp_path, lines), target)
    assert list(target.campaigns()) == rows(target) == []


def test_it_stores_what_it_verified_even_if_the_file_then_changes(party, sqlite_store, target, backup):
    path = backup()
    restore(path, target, lambda stage, done, total: stage == "auditing" and path.write_text("gone"))
    assert rows(target) == rows(sqlite_store)
