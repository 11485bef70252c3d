"""A game describes itself in these shapes, so that a front end can run it without knowing it."""

from typing import Literal

from pydantic import Field

from sixone_events.values import Frozen


class DieShape(Frozen):
    name: str
    sides: int
    field: str | None = Field(default=None, description="Its field in `dice`. Dice without one are listed in `faces`.")


class TrickDice(Frozen):
    """A trick can take a face for each of the player's dice: by the dice's fields, or else as a list."""

    field: str = Field(description="The field of `cheat` that takes them.")
    label: str
    physical: bool = Field(description="Whether they apply only to physical dice.")
    partial: bool = Field(default=False, description="Whether some dice may be left out.")
    usual: list[int] = Field(default=[], description="The faces that count when none are given.")


class Trick(Frozen):
    method: str
    label: str
    about: str
    watched: bool = Field(description="Whether a GM may give `perception` and `onlookers`.")
    dice: TrickDice


class GameInfo(Frozen):
    """This is what holds for every game of one kind."""

    kind: str
    title: str
    about: str
    has_pool: bool = Field(description="Whether a buy-in is paid into the table's pool, or is only a rate.")
    stake: str = Field(default="buy-in", description="What this game calls its `buy_in`.")
    join: str = Field(default="Buy in", description="What it calls taking a seat.")
    pool_name: str = Field(default="pool", description="What it calls the coin to be won.")
    currency: str | None = Field(default=None, description="The currency of the setting that it comes from.")
    options: list[str] = Field(default=[], description="The house rules, and other options of `/games`, that it uses.")
    seat_options: list[str] = Field(description="The options of `/buy-ins` that it takes.")
    tricks: list[Trick] = Field(default=[])


class Scene(Frozen):
    heading: str
    notes: list[str] = Field(default=[], description="Short facts to show with the heading.")
    hint: str | None = Field(default=None, description="What the players should know at this point.")
    round_name: str | None = None
    failing_totals: list[int] = Field(default=[])


class Move(Frozen):
    """A move of a game's own names some of the players."""

    route: str = Field(description="The last part of its path, under the game's.")
    label: str
    question: str
    field: str = Field(description="The field of the body that takes the list of players.")
    among: list[str]
    shares: str | None = Field(default=None, description="This field takes an amount for each, in place of the list.")


class Stake(Frozen):
    put_in: int
    to_call: int


class Remark(Frozen):
    text: str
    tone: Literal["plain", "good", "bad", "gold"] = "plain"


class OddsTable(Frozen):
    title: str
    headings: list[str]
    rows: list[list[str]] = Field(description="The first cell of a row names it, and the others are figures.")
