"""Which rolls survive which round, and what a nudge can do about it."""

from sixone_domain.core.refusal import Refusal
from sixone_events.values import Faces, Pair

ROUND_NAMES = ("Leviathan Rising", "Six n' Eights", "Five n' Nines", "Four n' Tens", "Three'levens", "Two n' Twelves")
SIX_AND_ONE = Pair(black=6, red=1)
NUDGE_ONE = 20
NUDGE_BOTH = 30
SWITCH_DICE = 15


def as_pair(dice: Pair | Faces) -> Pair:
    if not isinstance(dice, Pair):
        raise Refusal("illegal_dice", 'Leviathan Rising takes dice such as {"black": 6, "red": 1}.')
    return dice


def round_name(round: int) -> str:
    return ROUND_NAMES[min(round, len(ROUND_NAMES)) - 1]


def failing_totals(round: int) -> range:
    spread = min(round, len(ROUND_NAMES)) - 1
    return range(7 - spread, 7 + spread + 1)


def survives(dice: Pair, round: int) -> bool:
    return dice.total not in failing_totals(round) or dice == SIX_AND_ONE


def adjacent(face: int) -> list[int]:
    return [other for other in range(1, 7) if other not in (face, 7 - face)]


def saving_turns(dice: Pair, round: int, both: bool) -> list[Pair]:
    """List the turns of one die that survive, or failing those, of both. Black comes first, lowest faces first."""
    blacks, reds = adjacent(dice.black), adjacent(dice.red)
    of_one = [(black, dice.red) for black in blacks] + [(dice.black, red) for red in reds]
    of_both = [(black, red) for black in blacks for red in reds] if both else []
    for turns in of_one, of_both:
        if saving := [turned for black, red in turns if survives(turned := Pair(black=black, red=red), round)]:
            return saving
    return []
