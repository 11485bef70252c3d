"""A game's position. It is part of the stored format, because an undo records the position that it restores."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Any, Literal

from sixone_events.values import IF_SET, Faces, GameKind, Hand, HouseRules, Pair, RulesVersion

Phase = Literal["buying_in", "initiative", "rolling", "finished", "abandoned", "void"]
SeatStatus = Literal["in", "out", "sitting_out", "left", "caught", "folded"]


@dataclass(slots=True)
class Seat:
    player: str
    status: SeatStatus = "in"
    hand: Hand | None = None
    called: bool = False  # takes part in the current round or initiative roll
    rolled: bool = False
    dice: Pair | Faces | None = None
    total: int = 0
    bets: Annotated[int, IF_SET] = 0  # They have put in this much on top of the buy-in.

    @property
    def to_roll(self) -> bool:
        return self.status == "in" and self.called and not self.rolled


@dataclass(slots=True)
class Game:
    id: str
    number: int
    kind: GameKind
    buy_in: int
    table: str
    church: str
    onlookers: list[str]
    house_rules: HouseRules
    seed_hash: str
    phase: Phase = "buying_in"
    deal: int = 1
    round: int = 0
    rolls: int = 0
    seats: list[Seat] = field(default_factory=list)
    leader: str | None = None
    first_out: str | None = None
    first_out_of_deal: str | None = None
    winner: str | None = None
    winners: Annotated[list[str], IF_SET] = field(default_factory=list)
    rules: RulesVersion = 1
    salts: Annotated[str, IF_SET] = ""  # Under `fair_dice`, this is a running hash of every roll's salt.
    name: Annotated[str, IF_SET] = ""

    @property
    def ended(self) -> bool:
        return self.phase in ("finished", "abandoned", "void")

    def seat(self, player: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.player == player:
                return seat
        return None

    def players(self, *statuses: SeatStatus) -> list[str]:
        return [seat.player for seat in self.seats if seat.status in statuses]

    def copy(self) -> "Game":
        twin = Game(*_game_values(self))
        twin.seats = [Seat(*_seat_values(seat)) for seat in self.seats]
        return twin


def values_getter(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    """Every decision copies the books, and `dataclasses.replace` would look up their fields each time."""
    return attrgetter(*(each.name for each in fields(kind)))


_game_values, _seat_values = values_getter(Game), values_getter(Seat)
