"""These models hold a character as a file gave it, ready to preview or to import."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.commands import MAX_OUTSIDE_IDS, AddPlayer, OutsideId
from sixone_events.values import Currency, Frozen, Id, Name, OpeningPurse, Sheet, SheetField, SheetPatch
from sixone_functions.formats.tables.grid import Window
from sixone_functions.formats.tables.layout import Layout

Abilities = Literal["scores", "modifiers"]
Namesakes = Literal["same", "apart"]
Basis = Literal["dex_mod", "wis_mod", "perception", "passive_perception"]


class Told(Frozen):
    """This is what the GM has said about how to read a file."""

    layout: Layout | None = Field(
        default=None, description="With this, even empty, the one file gives its `grid`, and `questions` for refusals."
    )
    window: Window | None = Field(default=None, description="The part of the file that `grid` shows.")
    abilities: Abilities | None = Field(default=None, description="What a roster's unclear ability columns hold.")
    across: bool | None = Field(default=None, description="Whether a roster has a column for each character.")
    kind: Literal["roster"] | None = Field(default=None, description="It is a roster, whatever it looks like.")


class Character(Frozen):
    name: Name
    purse: OpeningPurse
    currency: Currency | None = Field(description="What the file's coins are, if it says.")
    other_coins: dict[Currency, OpeningPurse] = Field(default={}, description="Those that `purse` cannot count.")
    npc: bool | None
    fund: bool | None = Field(
        default=None, description="Whether it is a fund. In `read`, null if the file does not say."
    )
    sheet: Sheet
    sources: dict[str, str] = Field(description="Where the purse, and each sheet field that the file gave, came from.")
    warnings: list[str]
    outside_ids: Annotated[dict[Id, OutsideId], Field(max_length=MAX_OUTSIDE_IDS)]

    def command(self) -> AddPlayer:
        given = SheetPatch(**self.sheet.model_dump(include=set(self.sources)))
        return AddPlayer(name=self.name, purse=self.purse, npc=self.npc, sheet=given, outside_ids={**self.outside_ids})


class Reading(Character):
    """This is what one file says about one character."""

    file: str
    position: int = Field(description="Its place among the characters of its file, from 1.")
    inferred: dict[SheetField, Basis] = Field(description="Fields that the file lacks, and what each was made from.")


class Choices(Frozen):
    namesakes: dict[Name, Namesakes] = Field(
        default={}, description="By name: whether those who have it, or one like it, are one character or several."
    )
    updates: dict[str, Id | None] = Field(
        default={}, description="By `row`: the player or fund that it updates, or null to add it as new."
    )
    funds: dict[Name, bool] = Field(default={}, description="By name: whether it is a fund, and not a character.")
    rates: dict[Currency, OpeningPurse] = Field(
        default={}, description="By currency: what 1 gp or 1 cr of `other_coins` is worth. 0 leaves them out."
    )
    hidden: dict[str, bool] = Field(
        default={}, description="By `row`: whether a new character or fund is hidden. Left out, only an NPC is."
    )
    book: list[str] = Field(default=[], description="Each `row` whose `difference` is to be booked.")
