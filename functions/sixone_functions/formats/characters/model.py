"""These models hold a character as a file gave it, ready to preview or to import."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.commands import MAX_OUTSIDE_IDS, AddPlayer, OutsideId
from sixone_events.values import Currency, Frozen, Id, Name, OpeningPurse, Sheet, SheetField, SheetPatch

Abilities = Literal["scores", "modifiers"]
Basis = Literal["dex_mod", "wis_mod", "perception", "passive_perception"]


class Character(Frozen):
    name: Name
    purse: OpeningPurse
    currency: Currency | None = Field(description="What the file's coins are, if it says.")
    npc: bool | None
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
