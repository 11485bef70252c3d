"""This command brings in the rows of the money sheet that a campaign kept before it had a ledger."""

from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sixone_events.commands import Command
from sixone_events.layouts import Remembered
from sixone_events.values import (
    IF_SET,
    MAX_AMOUNT,
    MAX_CATEGORY,
    MAX_FIGURE,
    MAX_NAME,
    MAX_PARTIES,
    WORLD,
    Frozen,
    Id,
    Note,
)

MAX_PART_ROWS = 1000

Change = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Day = Annotated[
    str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"), AfterValidator(lambda day: date.fromisoformat(day).isoformat())
]


class PastRow(Frozen):
    account: Id = Field(description="A character or a fund.")
    amount: Annotated[Change, Field(description="Gained, or if negative spent.")]
    memo: Annotated[Note, IF_SET] = ""
    date: Annotated[str, Field(max_length=MAX_NAME), IF_SET] = ""
    day: Annotated[Day | None, IF_SET] = Field(default=None, description="The real date, if the sheet gives one.")
    category: Annotated[str, Field(max_length=MAX_CATEGORY), IF_SET] = ""
    other: Annotated[Id | None, IF_SET] = Field(default=None, description="The other side, if it is not the world.")
    among: Annotated[list[Id], Field(max_length=MAX_PARTIES), IF_SET] = Field(
        default=[], description="In a row for the party, all who share it, `account` first. The first get spare coins."
    )

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        if WORLD in (self.account, *self.among):
            raise ValueError("account must be a character or a fund, and the world can only be the other side")
        if self.among and (self.among[0] != self.account or len(set(self.among)) < len(self.among)):
            raise ValueError("among must start with account, and name nobody twice")
        if self.other == self.account and not self.among[1:]:
            raise ValueError("other must differ from account")
        return self


class NewRow(PastRow):
    replaces: Annotated[PastRow | None, IF_SET] = Field(default=None, description="An imported row that was wrong.")
    counted: Annotated[dict[Id, Change], Field(max_length=MAX_PARTIES + 1), IF_SET] = Field(
        default={}, description="By account, the coin in its purse that this row explains, and so does not add to."
    )

    @model_validator(mode="after")
    def _moves_coin(self) -> Self:
        if not (self.replaces or self).amount:
            raise ValueError("amount may be 0 only in a row that replaces one that moved coin")
        if WORLD in self.counted:
            raise ValueError("counted takes characters and funds")
        return self


class ImportHistory(Command):
    action = "import_history"
    taken_back_by = "undo"
    follows: Annotated[int, Field(ge=0, le=MAX_FIGURE)] = Field(
        description="The latest standing entry of this kind, or 0. It keeps two devices from adding the same rows."
    )
    rows: Annotated[list[NewRow], Field(min_length=1, max_length=MAX_PART_ROWS)]
    remember: Annotated[Remembered | None, IF_SET] = Field(
        default=None, description="The preview's `remember`, with the last part."
    )
