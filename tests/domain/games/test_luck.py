import random
from math import comb

import icepool
import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.games.luck import MAX_LUCK_ROLLS
from tests.domain.table import leviathan_luck, sw5e_luck

DICE = {"2d4kl1": icepool.d4.lowest(2)} | {f"d{sides}": icepool.d(sides) for sides in (4, 6, 8, 10, 12)}
SURVIVORS = [31, 21, 13, 7, 3, 1, 1, 1]


def assert_matches(luck, dice, observed):
    total = sum(dice[1:], dice[0])
    assert (luck.rolls, luck.observed) == (len(dice), observed)
    assert luck.expected == pytest.approx(float(total.mean()), rel=1e-15)
    assert luck.at_least == float(total.probability(">=", observed))
    assert luck.at_most == float(total.probability("<=", observed))


@pytest.mark.parametrize("count", [1, 2, 9, 60])
def test_leviathan_tails_match_icepool(count):
    rng = random.Random(count)
    rolls = [(rng.randint(1, 8), rng.random() < 0.4) for _ in range(count)]
    dice = [icepool.Die({0: 36 - SURVIVORS[number - 1], 1: SURVIVORS[number - 1]}) for number, _ in rolls]
    assert_matches(leviathan_luck(rolls), dice, sum(survived for _, survived in rolls))


@pytest.mark.parametrize("count", [1, 2, 9, 60])
def test_sw5e_tails_match_icepool(count):
    rng = random.Random(count)
    rolls = [(die, rng.choice(DICE[die].outcomes())) for die in rng.choices(list(DICE), k=count)]
    assert_matches(sw5e_luck(rolls), [DICE[die] for die, _ in rolls], sum(result for _, result in rolls))


def test_the_longest_record_is_still_exact():
    n, survived = MAX_LUCK_ROLLS, MAX_LUCK_ROLLS * 6 // 10
    luck = leviathan_luck([(2, index < survived) for index in range(n)])
    assert luck.at_least == sum(comb(n, k) * 21**k * 15 ** (n - k) for k in range(survived, n + 1)) / 36**n


@pytest.mark.parametrize("report", [leviathan_luck, sw5e_luck])
def test_no_rolls_claim_nothing(report):
    luck = report([])
    assert (luck.rolls, luck.at_least, luck.at_most, luck.text) == (0, 1, 1, "No rolls yet.")


def test_a_short_streak_comes_with_both_cautions():
    assert sw5e_luck([("d12", 12)] * 2).text == (
        "The dice came to 24 in 2 rolls; fair dice average 13.0. They do at least this well about once in 140 tries. "
        "So few rolls say little. Among several players somebody always looks lucky, and this is no proof of cheating."
    )


def test_a_middling_record_is_called_ordinary():
    assert leviathan_luck([(2, index < 20) for index in range(36)]).text == (
        "Survived 20 of 36 rolls; fair dice average 21.0. They do at least this badly about 43% of the time. "
        "That is ordinary luck."
    )


@pytest.mark.parametrize(("roll", "word"), [((6, True), "looks lucky"), ((1, False), "looks unlucky")])
def test_even_an_absurd_record_is_not_called_proof(roll, word):
    text = leviathan_luck([roll] * MAX_LUCK_ROLLS).text
    assert "less than once in a million" in text
    assert f"{word}, and this is no proof of cheating" in text


@pytest.mark.parametrize(
    ("report", "rolls", "code"),
    [
        (leviathan_luck, [(1, True)] * (MAX_LUCK_ROLLS + 1), "limit_reached"),
        (sw5e_luck, [("d4", 1)] * (MAX_LUCK_ROLLS + 1), "limit_reached"),
    ],
)
def test_overlong_records_are_refused(report, rolls, code):
    with pytest.raises(Refusal) as refusal:
        report(rolls)
    assert refusal.value.code == code
