"""The secret side of a roll, and the hash that commits to it."""

from hashlib import sha256
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sixone_events.values import (
    MAX_ONLOOKERS,
    MAX_SEATS,
    CheckTotal,
    Face,
    Faces,
    Frozen,
    Id,
    Onlookers,
    Pair,
    Role,
)


class Turn(Frozen):
    black: Face | None = None
    red: Face | None = None

    @model_validator(mode="after")
    def _names_a_die(self) -> Self:
        if self.black is None and self.red is None:
            raise ValueError("name black, red or both")
        return self


class WatchedCheat(Frozen):
    sleight: CheckTotal | None = None
    perception: Annotated[dict[Id, CheckTotal], Field(max_length=MAX_SEATS + MAX_ONLOOKERS)] | None = None
    onlookers: Onlookers | None = None

    @model_validator(mode="after")
    def _one_way_to_name_watchers(self) -> Self:
        if self.perception is not None and self.onlookers:
            raise ValueError("give perception or onlookers, not both; an onlooker's total can go in perception")
        return self


class Nudge(WatchedCheat):
    method: Literal["nudge"]
    turn: Turn | None = None


class LoadedDice(WatchedCheat):
    method: Literal["loaded_dice"]
    favours: Pair | None = None


class Reroll(Frozen):
    method: Literal["reroll"]
    sleight: CheckTotal | None = None
    faces: Annotated[list[Face], Field(max_length=16)] | None = None


Cheat = Annotated[Nudge | LoadedDice | Reroll, Field(discriminator="method")]


class Attempt(Frozen):
    """This is what a request said about a roll. The ledger draws whatever it leaves out."""

    dice: Pair | Faces | None = None
    cheat: Cheat | None = None

    @model_validator(mode="after")
    def _a_turn_knows_its_dice(self) -> Self:
        cheat = self.cheat
        if isinstance(cheat, Nudge) and cheat.turn and (self.dice is None or cheat.sleight is None):
            raise ValueError("cheat.turn needs dice and cheat.sleight in the same request")
        return self


class Verdict(Frozen):
    """This is how a cheat was judged."""

    natural: Pair | Faces | None = Field(default=None, description="The first throw. A caught cheat's does not count.")
    sleight: int
    perception: dict[str, int]
    worked: bool
    accuser: str | None = None
    loaded: Pair | None = Field(default=None, description="The faces favoured by dice that this roll switched in.")
    hidden: list[str] | None = Field(default=None, description="These also watched, and their totals are not recorded.")


class Seal(Frozen):
    pad: str = Field(description="32 random bytes, so that nobody can guess the rest from the hash.")
    sender: str = Field(description="The id of the key that sent the roll.")
    attempt: Attempt
    draws: dict[str, int] = Field(description="Every die that the ledger drew, by purpose.")
    verdict: Verdict | None = None
    role: Role | None = Field(default=None, description="The sender's. An older seal lacks it.")
    sender_label: str | None = Field(default=None, description="The name of a sender who holds no key.")
    own_salt: Literal[True] | None = Field(default=None, description="Under `fair_dice`, a player chose the salt.")

    def text(self) -> str:
        return self.model_dump_json(exclude_none=True, ensure_ascii=True)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def seed_hash(seed: str) -> str:
    """Return the commitment to a seed: the SHA-256 of its 64 hex digits, as text."""
    return digest(seed)
