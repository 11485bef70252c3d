from itertools import product
from math import prod

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.games.leviathan.odds import deal_odds, position_odds
from sixone_events.game import Game, Seat
from sixone_events.values import HouseRules

SURVIVORS = [31, 21, 13, 7, 3, 1]


def game_with(seats, kind="leviathan", **position):
    """Each seat is a status, or "safe" for a player who is in and has rolled."""
    seats = [
        Seat(f"p{n}", status="in" if status == "safe" else status, rolled=status in ("safe", "out"))
        for n, status in enumerate(seats)
    ]
    return Game("g", 1, kind, 10, "table", "church", [], HouseRules(), "hash", seats=seats, **position)


def chances(game):
    odds = position_odds(game)
    return [seat.win for seat in odds.seats], odds.rollover


def wins_by_outlasting(seats, current):
    """A second method: you win if the last round that you would survive is later than everybody else's."""

    def lasts(status, through):
        if status not in ("in", "safe"):
            return 0
        return prod(SURVIVORS[min(r, 6) - 1] / 36 for r in range(current + (status == "safe"), through + 1))

    return [
        sum(
            (lasts(mine, r) - lasts(mine, r + 1)) * prod(1 - lasts(s, r) for n, s in enumerate(seats) if n != me)
            for r in range(current, current + 25)
        )
        for me, mine in enumerate(seats)
    ]


@pytest.mark.parametrize(
    ("players", "rollover"), [(2, 0.273422), (3, 0.347972), (4, 0.389509), (5, 0.418245), (6, 0.439315)]
)
def test_rollover_matches_the_published_figures(players, rollover):
    assert round(deal_odds(players).rollover, 6) == rollover


@pytest.mark.parametrize("players", [2, 7, 32])
def test_a_whole_deal_matches_a_second_method(players):
    wins, odds = wins_by_outlasting(["in"] * players, 1), deal_odds(players)
    assert (odds.players, odds.win, odds.rollover) == pytest.approx((players, wins[0], 1 - sum(wins)), abs=1e-12)


def test_rounds_are_listed_with_their_chances():
    rounds = deal_odds(3).rounds
    assert [(r.number, r.survivors, r.survive) for r in rounds] == [(n, s, s / 36) for n, s in enumerate(SURVIVORS, 1)]
    assert (rounds[1].name, rounds[1].failing_totals) == ("Six n' Eights", [6, 7, 8])


def test_nudges_match_trying_every_turn():
    throws = list(product(range(1, 7), repeat=2))
    for odds in deal_odds(2).rounds:
        good = [(b, r) for b, r in throws if (b, r) == (6, 1) or abs(b + r - 7) >= odds.number]
        reach = [[(b != gb) + (r != gr) for gb, gr in good if b + gb != 7 and r + gr != 7] for b, r in throws]
        assert odds.survive_nudging_one == sum(min(turns, default=3) <= 1 for turns in reach) / 36
        assert odds.survive_nudging_both == sum(bool(turns) for turns in reach) / 36


@pytest.mark.parametrize(("players", "code"), [(-1, "too_few_players"), (1, "too_few_players"), (33, "limit_reached")])
def test_impossible_tables_are_refused(players, code):
    with pytest.raises(Refusal) as refusal:
        deal_odds(players)
    assert refusal.value.code == code


@pytest.mark.parametrize("current", [1, 2, 5, 6, 9])
def test_every_mid_round_position_matches_a_second_method(current):
    for seats in product(["in", "safe", "out"], repeat=4):
        if "in" in seats:
            expected = wins_by_outlasting(seats, current)
            wins, rollover = chances(game_with(seats, phase="rolling", round=current))
            assert [*wins, rollover] == pytest.approx([*expected, 1 - sum(expected)], abs=1e-12)


def test_the_endless_round_is_summed_exactly():
    assert chances(game_with(["in", "in"], phase="rolling", round=6)) == ([1 / 37, 1 / 37], 35 / 37)


def test_the_last_player_must_still_roll():
    seats = ["out", "left", "caught", "sitting_out", "in"]
    assert chances(game_with(seats, phase="rolling", round=3)) == ([0, 0, 0, 0, 13 / 36], 23 / 36)
    assert chances(game_with(["left", "in"], phase="initiative")) == ([0, 31 / 36], 5 / 36)


@pytest.mark.parametrize("phase", ["buying_in", "initiative"])
def test_before_the_rounds_every_seat_is_equal_whoever_has_rolled(phase):
    deal = deal_odds(2)
    assert chances(game_with(["safe", "left", "in"], phase=phase)) == ([deal.win, 0, deal.win], deal.rollover)


def test_a_lone_payer_wins_only_after_a_rollover():
    assert chances(game_with(["out", "in"], deal=2)) == ([0, 1], 0)
    assert chances(game_with(["in"], deal=1)) == ([0], 0)
    assert chances(game_with(["out", "out"], deal=2)) == ([0, 0], 0)


def test_an_ended_game_has_only_its_winner():
    assert chances(game_with(["out", "in"], phase="finished", winner="p1")) == ([0, 1], 0)
    assert chances(game_with(["out", "in"], phase="void", winner="p1")) == ([0, 0], 0)
