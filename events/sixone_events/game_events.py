"""Events that change a game's position."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.game import Game
from sixone_events.values import IF_SET, DiceSource, Faces, Frozen, GameKind, HouseRules, Pair, Ruled, RulesVersion


class GameEvent(Frozen):
    type: str
    game: str


class GameOpened(GameEvent):
    type: Literal["game_opened"] = "game_opened"
    number: int
    kind: GameKind
    buy_in: int
    table: str
    church: str
    onlookers: list[str]
    house_rules: HouseRules
    seed_hash: str = Field(description="SHA-256 of the secret seed of this game's ledger dice.")
    carried: int = Field(description="The coin that was already waiting on the table.")
    rules: RulesVersion = 1
    name: Annotated[str, IF_SET] = Field(default="", description="What the table calls it, such as Poker.")


class SatOut(GameEvent):
    type: Literal["sat_out"] = "sat_out"
    player: str


class DealStarted(GameEvent):
    type: Literal["deal_started"] = "deal_started"
    deal: int
    players: list[str]


class InitiativeCalled(GameEvent):
    type: Literal["initiative_called"] = "initiative_called"
    players: list[str]


class InitiativeWon(GameEvent):
    type: Literal["initiative_won"] = "initiative_won"
    player: str


class RoundStarted(Ruled, GameEvent):
    """A game that has no rounds starts with round 0."""

    type: Literal["round_started"] = "round_started"
    round: int
    players: list[str]


class SealedEvent(GameEvent):
    """This is the public side of a roll."""

    number: int = Field(description="Counts the game's rolls from 1. An undo does not rewind it.")
    player: str
    source: DiceSource = Field(description="Where the first throw came from.")
    salt: str
    seal: str


class Rolled(Ruled, SealedEvent):
    type: Literal["roll"] = "roll"
    round: int
    dice: Pair | Faces
    total: int


class CheatCaught(SealedEvent):
    type: Literal["cheat_caught"] = "cheat_caught"
    accuser: str


class KnockedOut(GameEvent):
    type: Literal["knocked_out"] = "knocked_out"
    player: str
    round: int


class PlayerLeft(GameEvent):
    type: Literal["player_left"] = "player_left"
    player: str


class Folded(GameEvent):
    type: Literal["fold"] = "fold"
    player: str


class RolledOver(GameEvent):
    type: Literal["rollover"] = "rollover"
    table: str
    amount: int
    next_deal: int


class GameEnded(GameEvent):
    type: Literal["game_ended"] = "game_ended"
    phase: Literal["finished", "abandoned"]
    winner: str | None = None
    winners: Annotated[list[str], IF_SET] = Field(default=[], description="Several who share the win, in seat order.")

    @property
    def all_winners(self) -> list[str]:
        return [self.winner] if self.winner else self.winners


class GameVoided(GameEvent):
    type: Literal["game_voided"] = "game_voided"
    reason: str


class GameRestored(GameEvent):
    """This is part of an undo: the game as it stood before the cancelled entry."""

    type: Literal["game_restored"] = "game_restored"
    position: Game


class GameWithdrawn(GameEvent):
    """This is part of an undo of the entry that opened the game."""

    type: Literal["game_withdrawn"] = "game_withdrawn"
