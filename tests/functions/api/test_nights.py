"""Every entry belongs to exactly one night, so the nights add up to the campaign."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from sixone_functions.service import views
from sixone_functions.service.composing import Entropy
from tests.harness import Party, api_over, http_to


@pytest.fixture
def slow(sqlite_store):
    """Ten hours pass between its entries."""
    times = (datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=10 * step) for step in count())
    return Party(http_to(api_over(sqlite_store, entropy=Entropy(now=lambda: next(times)))), purse=1000)


def column(recap, name):
    return {row["player"]: row[name] for row in recap["changes"]}


def test_the_first_night_starts_with_the_campaign(slow):
    slow.do("/payments", {"from": ["world"], "to": ["the party"], "split": 300})
    slow.do("/transfers", {"from": "ana", "to": "world", "amount": 1})

    for recap in slow.get("/recap"), slow.do("/nights")["recap"], slow.get("/recap", night=1):
        assert column(recap, "change") == {"ana": 99, "bo": 100, "cy": 100}


def test_a_result_that_changes_after_a_close_is_taken_off_in_the_next_night(slow):
    game = "/games/g1"
    slow.do("/games", {"kind": "pot", "buy_in": 10, "players": ["ana", "bo"], "start": True})
    slow.do(f"{game}/result", {"winners": ["ana"]})
    slow.do("/nights")
    slow.do(f"{game}/undo", {"seq": slow.get(f"{game}/undo")["undoes"]})
    slow.do(f"{game}/result", {"winners": ["bo"]})

    assert column(slow.get("/recap", night=1), "winnings") == {"ana": 10, "bo": -10}
    assert column(slow.get("/recap"), "winnings") == {"ana": -20, "bo": 20}


@pytest.mark.parametrize("seed", range(4))
def test_coin_and_winnings_add_up_over_the_nights(slow, seed, monkeypatch):
    monkeypatch.setattr(views, "CHAPTER", 1)
    rng, games, cast = Random(seed), [], ["ana", "bo", "cy"]
    for step in range(70):
        game, two = rng.choice(games[-3:] or ["/games/g1"]), rng.sample(cast, 2)
        match rng.choice(("win", "win", "pay", "close", "close", "undo", "undo in game", "undo in game", "void")):
            case "win":
                body = {"kind": "pot", "buy_in": rng.randint(1, 9), "players": two, "start": True, "table": f"t{step}"}
                games.append(f"/games/{slow.do('/games', body)['game']['id']}")
                slow.do(f"{games[-1]}/result", {"winners": two[:1]})
            case "pay":
                slow.do("/transfers", {"from": two[0], "to": two[1], "amount": rng.randint(1, 9)})
            case "close":
                slow.post("/nights")
            case "void":
                slow.post(f"{game}/void", {"reason": "Misdeal"})
            case undo:
                path = "/undo" if undo == "undo" else f"{game}/undo"
                if (seq := slow.fetch(path).json().get("undoes", 0)) > 4:  # The cast stays.
                    slow.do(path, {"seq": seq})
                    if rng.random() < 0.5:
                        slow.post(f"{game}/result", {"winners": two[:1]})

    closed = slow.rows("/nights")[::-1]
    recaps = [*(slow.get("/recap", night=night["number"]) for night in closed), slow.get("/recap")]
    coin, winnings = Counter(dict.fromkeys(cast, 1000)), Counter(dict.fromkeys(cast, 0))
    for recap in recaps:
        coin.update(column(recap, "change")), winnings.update(column(recap, "winnings"))
    assert len(closed) > 2
    assert [recap["after"] for recap in recaps] == [0, *(night["seq"] for night in closed)]
    assert dict(coin) == slow.purses()
    assert dict(winnings) == {row["player"]: row["winnings"] for row in slow.rows("/leaderboard")}
