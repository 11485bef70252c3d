"""The games share who sees a cheat, and the shapes in which a case file says what the cheat changed."""

from typing import Any, Literal, NamedTuple

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_events.seals import Verdict
from sixone_events.values import Faces, Frozen, Pair


class Resolution(NamedTuple):
    result: Pair | Faces | str  # These are the faces that count, or else the accuser.
    verdict: Verdict | None = None


class Effect(Frozen):
    roll: int
    player: str
    method: Literal["nudge", "loaded_dice", "reroll"]
    cheat_roll: int = Field(description="The roll with the cheat. Loaded dice also affect later rolls, by anyone.")
    dice: Pair | Faces | None = Field(description="With the cheat. Null when it was caught.")
    without: Pair | Faces | None = Field(
        description="Null for loaded dice that were physical, or whose seed is secret."
    )
    text: str


class Payout(Frozen):
    payer: str
    payee: str
    amount: int
    text: str


class Difference(Frozen):
    player: str
    gain: int = Field(description="As the game was settled.")
    gain_without: int
    text: str


class PayoutsWithout(Frozen):
    """This is how the game would have been settled, had the accused kept their first throw."""

    payouts: list[Payout]
    differences: list[Difference]


def on_record(state: Campaign, perception: dict[str, int]) -> dict[str, Any]:
    """A cheat reads their own seal, so it names a hidden watcher without their total."""
    hidden = [watcher for watcher in perception if state.players[watcher].hidden]
    known = {watcher: total for watcher, total in perception.items() if watcher not in hidden}
    return {"perception": known, "hidden": hidden or None}


def accuser_among(perception: dict[str, int], sleight: int) -> str | None:
    """The sharpest watcher accuses, if they beat the check. Watchers come in seat order, then onlookers by id."""
    sharpest = max(perception, key=perception.__getitem__, default=None)
    return sharpest if sharpest is not None and perception[sharpest] > sleight else None
