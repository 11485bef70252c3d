"""One poll brings all that a screen needs."""

import pytest

from sixone_functions.api.routes import log, news

GIFT = {"from": "world", "to": "ana", "amount": 1}


@pytest.fixture
def poll(party):
    headers = {}

    def polled():
        answer = party.fetch("/news", None, headers)
        headers["If-None-Match"] = answer.headers["ETag"]
        return answer.json() if answer.status_code == 200 else answer.status_code

    polled.headers = headers
    return polled


def seqs(answer):
    return [entry["seq"] for entry in answer["log"]["entries"]]


def lists(answer):
    return [part for part in ("players", "disputes") if answer[part]]


def test_it_has_everything_at_first_and_then_only_what_changed(party, poll):
    parts = {"overview": "", "log": "/log", "players": "/players", "disputes": "/disputes"}
    parts["acting_keys"] = "/acting-keys"
    assert poll() == {"seq": 4, "purses": []} | {part: party.get(path) for part, path in parts.items()}
    assert poll() == 304
    party.do("/transfers", GIFT)
    assert (lists(answer := poll()), answer["purses"]) == ([], [{"id": "ana", "purse": 101}])
    game = party.leviathan()
    party.do("/players/bo", {"npc": True})
    assert (lists(answer := poll()), answer["purses"]) == (["players"], [])
    rolled = party.roll(game, "ana", 5, 3)
    assert (seqs(answer := poll()), lists(answer)) == ([rolled["seq"]], [])
    assert answer["overview"] == party.get("")
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    assert lists(poll()) == ["disputes"]
    party.do("/undo", {"seq": party.get("")["undoable"]})
    assert poll()["disputes"]["disputes"] == []


def test_a_screen_that_is_far_behind_or_on_another_log_starts_again(party, poll, monkeypatch):
    monkeypatch.setattr(news, "RECENT_ENTRIES", 2)
    poll()
    for _ in range(3):
        party.do("/transfers", GIFT)
    assert (seqs(answer := poll()), lists(answer)) == ([6, 7], ["players", "disputes"])
    for tag in f'"6-{"0" * 16}-k1-0"', f'"7-{"0" * 16}-k1-0"', f'"8-{"0" * 16}-k1-0"', "*", '"' + "9" * 5000 + '-"':
        poll.headers["If-None-Match"] = tag
        assert (seqs(answer := poll()), lists(answer)) == ([6, 7], ["players", "disputes"])


def test_entries_past_a_full_page_may_have_changed_any_list(party, poll, monkeypatch):
    monkeypatch.setattr(log, "_PAGE_BYTES", 1)
    poll()
    party.do("/house-rules", {"sacrifice": False})
    party.do("/transfers", GIFT)
    assert (seqs(answer := poll()), lists(answer)) == ([1], ["players", "disputes"])
    assert seqs({"log": party.get("/log", cursor=answer["log"]["next"])}) == [2]


def test_a_screen_that_follows_the_news_has_the_log_and_the_purses_of_a_fresh_one(party, poll):
    entries, purses = {}, {}
    for path, body in (
        ("/transfers", {"from": "ana", "to": "bo", "amount": 5}),
        ("/funds", {"name": "Chest"}),
        ("/transfers", {"from": "bo", "to": "chest", "amount": 2}),
        ("/entries/5/reverse", {"reason": "A slip"}),
        ("/undo", {"seq": 8}),
        ("/players/ana", {"name": "Anna"}),
        ("/players", {"name": "Bo", "id": "other-bo"}),
        ("/undo", {"seq": 11}),
        ("/funds/chest", {"name": "Coffer"}),
        ("/keys/k1/label", {"label": "Laptop"}),
    ):
        party.do(path, body)
        answer = poll()
        entries |= {entry["seq"]: entry for entry in answer["log"]["entries"]}
        purses = {} if answer["players"] else purses
        purses |= {row["id"]: row["purse"] for row in answer["purses"] or (answer["players"] or {}).get("players", [])}
        assert (list(entries.values()), purses) == (party.rows("/log", "entries"), party.purses()), path
