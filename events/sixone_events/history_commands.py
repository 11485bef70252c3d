"""This command brings in the rows of the money sheet that a campaign kept before it had a ledger."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sixone_events.commands import Command
from sixone_events.values import IF_SET, MAX_AMOUNT, MAX_FIGURE, MAX_NAME, WORLD, Frozen, Id, Note

MAX_PART_ROWS = 1000


class PastRow(Frozen):
    account: Id = Field(description="A character or a fund.")
    amount: Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT, description="Gained, or if negative spent.")]
    memo: Annotated[Note, IF_SET] = ""
    date: Annotated[str, Field(max_length=MAX_NAME), IF_SET] = ""

    @model_validator(mode="after")
    def _is_not_the_world(self) -> Self:
        if self.account == WORLD:
            raise ValueError("account must be a character or a fund, since the world is the other side of every row")
        return self


class NewRow(PastRow):
    replaces: Annotated[PastRow | None, IF_SET] = Field(default=None, description="An imported row that was wrong.")

    @model_validator(mode="after")
    def _moves_coin(self) -> Self:
        if not (self.replaces or self).amount:
            raise ValueError("amount may be 0 only in a row that replaces one that moved coin")
        return self


class ImportHistory(Command):
    action = "import_history"
    taken_back_by = "undo"
    follows: Annotated[int, Field(ge=0, le=MAX_FIGURE)] = Field(
        description="The latest standing entry of this kind, or 0. It keeps two devices from adding the same rows."
    )
    rows: Annotated[list[NewRow], Field(min_length=1, max_length=MAX_PART_ROWS)]
