import hmac
from collections import Counter
from itertools import product

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.fairness import dice
from sixone_domain.fairness.dice import SeededDice, derive
from sixone_events.seals import seed_hash

SEED = "5e" * 32
THROWS = 4000
# Chi-squared that fair dice pass 999 times in 1,000, by the number of outcomes.
CRITICAL = {4: 16.27, 5: 18.47, 6: 20.52, 8: 24.32, 10: 27.88, 12: 31.26, 20: 43.82, 36: 66.62}


def fits(throw, chances):
    seen = Counter(throw(SeededDice(SEED, "test", "g1", number, "")) for number in range(1, THROWS + 1))
    misfit = sum((seen[face] - THROWS * chance) ** 2 / (THROWS * chance) for face, chance in chances.items())
    return set(seen) == set(chances) and misfit < CRITICAL[len(chances)]


def even(outcomes):
    outcomes = list(outcomes)
    return dict.fromkeys(outcomes, 1 / len(outcomes))


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_fair_dice_are_even(sides):
    assert fits(lambda dice: dice.draw("die", sides), even(range(1, sides + 1)))


def test_black_and_red_are_independent():
    assert fits(lambda dice: (dice.draw("black", 6), dice.draw("red", 6)), even(product(range(1, 7), repeat=2)))


@pytest.mark.parametrize(("favoured", "chance"), [(6, 50), (1, 50), (3, 80), (4, 1), (2, 0)])
def test_a_loaded_die_shows_its_face_that_often_and_the_others_evenly(favoured, chance):
    chances = {face: (100 - chance) / 500 for face in range(1, 7) if face != favoured}
    chances |= {favoured: chance / 100} if chance else {}
    assert fits(lambda dice: dice.draw("black", 6, favoured, chance), chances)


def test_a_slightly_loaded_die_does_not_pass_for_fair():
    assert not fits(lambda dice: dice.draw("black", 6, 6, 21), even(range(1, 7)))


def test_wrong_faces_are_refused_in_words_that_fit_any_dice():
    with pytest.raises(Refusal, match="needs 3 faces from 1 to 20, then 1 to 12, then 1 to 100"):
        dice.require_faces((20, 13, 1), (20, 12, 100), "A roll")


def test_a_face_is_the_hmac_of_the_public_facts():
    mac = hmac.digest(bytes.fromhex(SEED), b'["test","g1",3,"black",0,"luck"]', "sha256")
    assert derive(SEED, "test", "g1", 3, "black", "luck", 2**32) == int.from_bytes(mac[:4]) + 1


def test_a_value_that_would_favour_low_faces_is_drawn_again(monkeypatch):
    values = {b'["test","g1",1,"red",0,""]': 2**32 - 4, b'["test","g1",1,"red",1,""]': 2**32 - 5}
    monkeypatch.setattr(dice.hmac, "digest", lambda key, message, name: values[message].to_bytes(4))
    assert derive(SEED, "test", "g1", 1, "red", "", 6) == 6


def test_a_roll_comes_from_the_committed_seed_its_number_and_its_salt(table):
    table.leviathan("ana", "bo", house_rules={"fair_dice": False})
    seed, roll = table.state.secrets["g1"].seed, table.roll("ana", salt="luck")[0]
    assert (table.game().seed_hash, roll.number, roll.salt) == (seed_hash(seed), 3, "luck")
    assert dict(roll.dice) == {die: derive(seed, "test", "g1", 3, die, "luck", 6) for die in ("black", "red")}
    assert not any(seed in row.line for row in table.rows())
