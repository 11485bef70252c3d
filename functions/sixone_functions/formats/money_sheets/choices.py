"""These are all the answers that a GM can give about a money sheet."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.layouts import DateOrder, Direction
from sixone_events.values import Frozen, Id, Name
from sixone_functions.formats.tables.layout import IGNORE, Layout

MAX_SHEET_NAMES = 500
EVERY = "*"

# A column's role can also be an account, whose own column it then is.
ROLES = {
    "date": "Date",
    "account": "Whose",
    "from": "Who pays",
    "to": "Who is paid",
    "amount": "Amount",
    "in": "Coin in",
    "out": "Coin out",
    "balance": "Running total",
    "sign": "In or out",
    "unit": "Kind of coin",
    "category": "Category",
    "note": "Note",
    IGNORE: "Not used",
}
MOVEMENTS = ("amount", "in", "out")

Changed = Literal["correct", "add"]
Missing = Literal["remove", "keep"]
Purse = Literal["add", "included", "replace"]
_FEW = Field(max_length=MAX_SHEET_NAMES)


class MoneyLayout(Layout):
    words: Annotated[dict[Name, Direction], _FEW] = Field(
        default={}, description="What a word in the `sign` column means."
    )
    dates: DateOrder | None = Field(default=None, description="Whether 3/1/2025 has its day or its month first.")
    balances: bool | None = Field(
        default=None, description="Whether an account's own column holds its purse, and not its gains and spending."
    )


class SheetChoices(Frozen):
    layout: MoneyLayout = MoneyLayout()
    account: Id | Literal["the party"] | None = Field(default=None, description="Whose the rows are that name nobody.")
    names: Annotated[dict[Name, Id | Literal["the party"]], _FEW] = Field(
        default={}, description="Who a name in the sheet is. `*` stands for every name that is unknown."
    )
    add: Annotated[dict[Name, Literal["character", "fund"]], _FEW] = Field(
        default={}, description="Names in the sheet that are new to the campaign."
    )
    purses: Annotated[dict[Id | Literal["*"], Purse], _FEW] = Field(
        default={},
        description="By account, whether the rows `add` to its purse, are `included` in it already, or `replace` it.",
    )
    changed: Changed | None = Field(
        default=None, description="What to do with rows that look like edits of imported ones."
    )
    missing: Missing | None = Field(default=None, description="What to do with imported rows that the sheet has lost.")
    ignore_totals: bool = Field(default=False, description="Go by the amounts where the running total disagrees.")
    follow_totals: bool = Field(default=False, description="Go by the running total, and book each difference.")
