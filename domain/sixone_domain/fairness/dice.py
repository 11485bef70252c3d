"""Ledger dice: a pure function of a game's secret seed and of facts that are public."""

import hmac
import json
from collections.abc import Sequence
from itertools import count
from typing import Protocol

from sixone_domain.core.refusal import Refusal

_compact = json.JSONEncoder(separators=(",", ":")).encode


class Dice(Protocol):
    def draw(self, purpose: str, sides: int, favoured: int | None = None, chance: int = 0) -> int:
        """Draw one face. A loaded die shows `favoured` `chance` percent of the time, and otherwise any other face."""


def derive(seed: str, campaign: str, game: str, roll: int, purpose: str, salt: str, sides: int) -> int:
    fair_below = 2**32 - 2**32 % sides
    attempts = count()
    while True:
        message = _compact([campaign, game, roll, purpose, next(attempts), salt])
        value = int.from_bytes(hmac.digest(bytes.fromhex(seed), message.encode(), "sha256")[:4])
        if value < fair_below:
            return value % sides + 1


def fixed_salt(seed: str, campaign: str, game: str, roll: int, salts: str) -> str:
    """Return a salt that nobody chose. It looks like a device's, so it does not tell who sent the roll."""
    message = _compact([campaign, game, roll, "salt", salts])
    return hmac.digest(bytes.fromhex(seed), message.encode(), "sha256")[:16].hex()


class SeededDice:
    """These are the dice of one roll. `draws` keeps each face for the roll's seal."""

    def __init__(self, seed: str, campaign: str, game: str, roll: int, salt: str) -> None:
        self._roll, self._salt = (seed, campaign, game, roll), salt
        self.draws: dict[str, int] = {}

    def draw(self, purpose: str, sides: int, favoured: int | None = None, chance: int = 0) -> int:
        if favoured is None:
            face = derive(*self._roll, purpose, self._salt, sides)
        elif derive(*self._roll, f"{purpose}:loaded", self._salt, 100) <= chance:
            face = favoured
        else:
            face = derive(*self._roll, f"{purpose}:other", self._salt, sides - 1)
            face += face >= favoured
        self.draws[purpose] = face
        return face


class RecordedDice:
    """These are the faces that a seal says were drawn, to check a roll while its game's seed is still secret."""

    def __init__(self, recorded: dict[str, int]) -> None:
        self._recorded = recorded
        self.draws: dict[str, int] = {}

    def draw(self, purpose: str, sides: int, favoured: int | None = None, chance: int = 0) -> int:
        self.draws[purpose] = min(max(self._recorded.get(purpose, 1), 1), sides)
        return self.draws[purpose]


def require_faces(faces: Sequence[int], sides: Sequence[int], what: str, field: str | None = None) -> None:
    if len(faces) != len(sides) or not all(1 <= face <= most for face, most in zip(faces, sides, strict=True)):
        number = {1: "one face", 2: "two faces"}.get(len(sides), f"{len(sides)} faces")
        ranges = ", then ".join(f"1 to {most}" for most in (sides if len(set(sides)) > 1 else sides[:1]))
        needs = f"needs {number} from {ranges}."
        raise Refusal("illegal_dice", f"{field or what} {needs}", f"{what} {needs}" if field else None)
