"""An import stores how its file was read, so that the next one need not ask again."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.values import IF_SET, MAX_FIGURE, Frozen, Name

MAX_ROSTER_LAYOUTS = 10
MAX_REMEMBERED = 1000

Direction = Literal["in", "out"]
DateOrder = Literal["dmy", "mdy"]
Switch = Literal["fill_down", "balances", "across", "roster", "scores"]
Fingerprint = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]
Fingerprints = Annotated[list[Fingerprint], Field(max_length=MAX_REMEMBERED), IF_SET]


class Remembered(Frozen):
    """This is what the GM said about a money sheet or a roster.

    The log is public, so what may not have been imported goes by a digest.
    """

    shape: Annotated[Fingerprint, Field(description="Of the headings. It tells which sheets this is for.")]
    sheets: Annotated[dict[Fingerprint, bool], Field(max_length=MAX_REMEMBERED), IF_SET] = Field(default={})
    headings: Annotated[int, Field(ge=0, le=MAX_FIGURE)] | None = Field(default=None, exclude_if=lambda at: at is None)
    columns: Annotated[dict[Fingerprint, Name], Field(max_length=MAX_REMEMBERED), IF_SET] = Field(default={})
    words: Annotated[dict[Name, Direction], Field(max_length=MAX_REMEMBERED), IF_SET] = Field(default={})
    switches: Annotated[dict[Switch, bool], IF_SET] = Field(default={})
    encoding: Annotated[Name | None, IF_SET] = None
    dates: Annotated[DateOrder | None, IF_SET] = None
    names: Annotated[dict[Name, Name], Field(max_length=MAX_REMEMBERED), IF_SET] = Field(default={})
    account: Annotated[Name | None, IF_SET] = None
    source: Annotated[Fingerprint | None, IF_SET] = Field(
        default=None, description="Of the file that `account` is for."
    )
    rows: Annotated[int, Field(ge=0, le=MAX_FIGURE), IF_SET] = Field(default=0, description="How many `source` covers.")
    skipped: Fingerprints = Field(default=[])
    sums: Annotated[Fingerprints, Field(description="Of the skipped rows without their amounts.")] = Field(default=[])
    kept: Fingerprints = Field(default=[])
    gone: Annotated[Fingerprints, Field(description="Imported rows that left the sheet, and stay in the books.")] = (
        Field(default=[])
    )
