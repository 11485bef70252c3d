from collections import Counter
from itertools import product
from math import prod

import icepool
import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.games.sw5e.odds import MAX_ODDS_SEATS, SeatOdds, table_odds
from sixone_domain.games.sw5e.reckoning import dues
from sixone_events.values import Hand

DICE = {"2d4kl1": icepool.d4.lowest(2)} | {f"d{sides}": icepool.d(sides) for sides in (4, 6, 8, 10, 12)}


def table(*seats):
    return {
        f"p{n}": Hand(ability="int", die=die, bonus=bonus, sleight_of_hand=0, passive_perception=10)
        for n, (die, bonus) in enumerate(seats)
    }


def by_settling_every_roll(hands, rate, game_number):
    dice = [DICE[hand.die] + hand.bonus for hand in hands.values()]
    rolls = prod(die.denominator() for die in dice)
    gains = {player: Counter() for player in hands}
    for roll in product(*(die.items() for die in dice)):
        net = Counter()
        for due in dues(dict(zip(hands, (total for total, _ in roll), strict=True)), [], rate, game_number):
            net[due.payer] -= due.amount
            net[due.payee] += due.amount
        for player in hands:
            gains[player][net[player]] += prod(ways for _, ways in roll)
    return [
        SeatOdds(
            player=player,
            expected=sum(gain * ways for gain, ways in seen.items()) / rolls,
            gain=sum(ways for gain, ways in seen.items() if gain > 0) / rolls,
            lose=sum(ways for gain, ways in seen.items() if gain < 0) / rolls,
            worst_loss=max(0, -min(seen)),
            best_gain=max(0, max(seen)),
        )
        for player, seen in gains.items()
    ]


@pytest.mark.parametrize(
    ("seats", "rate", "game_number"),
    [
        ([("d12", 0), ("2d4kl1", 4)], 100, 1),
        ([("d6", 0), ("d6", 0), ("d6", 0)], 1, 2),
        ([("d10", 2), ("d8", 0), ("2d4kl1", 3), ("d6", 4)], 7, 3),
        ([("d4", 0), ("d4", 40), ("d6", 20), ("d4", 21), ("d4", 2)], 10**12, 5),
        ([("d4", 0), ("d4", 0), ("2d4kl1", 1), ("d4", 2), ("d4", 3), ("d4", 4)], 5, 6),
    ],
)
def test_odds_match_settling_every_possible_roll(seats, rate, game_number):
    hands = table(*seats)
    assert table_odds(hands, rate, game_number).seats == by_settling_every_roll(hands, rate, game_number)


def test_two_seats_match_icepool():
    gain = (icepool.d8 + 2 - icepool.d4.lowest(2) - 4) * 100
    seat = table_odds(table(("d8", 2), ("2d4kl1", 4)), 100).seats[0]
    assert (seat.expected, seat.gain) == (float(gain.mean()), float(gain.probability(">", 0)))
    assert (seat.worst_loss, seat.best_gain) == (500, 500)


def test_a_full_table_neither_makes_nor_loses_coin():
    seats = table_odds(table(*[("d4", n % 3) for n in range(MAX_ODDS_SEATS)]), 100).seats
    assert sum(seat.expected for seat in seats) == pytest.approx(0, abs=1e-9)
    assert seats[0].expected < 0 < seats[2].expected
    assert (seats[0].worst_loss, seats[2].best_gain) == (500, 500)


def test_nobody_gains_without_an_opponent():
    assert table_odds({}, 100).seats == []
    assert table_odds(table(("d6", 2)), 100).seats == by_settling_every_roll(table(("d6", 2)), 100, 1)


@pytest.mark.parametrize(
    ("seats", "rate", "code"), [(MAX_ODDS_SEATS + 1, 1, "limit_reached"), (2, 0, "malformed"), (2, 10**13, "malformed")]
)
def test_a_table_past_the_limits_is_refused(seats, rate, code):
    with pytest.raises(Refusal) as refusal:
        table_odds(table(*[("d4", 0)] * seats), rate)
    assert refusal.value.code == code
