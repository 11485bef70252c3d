"""A layout says how to read a file. It holds what the GM has said, and the ledger proposes the rest."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.values import Frozen, Name
from sixone_functions.formats.tables.table import MAX_COLUMNS, TABLES

IGNORE = "ignore"
MAX_LINE_CHOICES = 11_000

Lines = Annotated[str, Field(max_length=250, pattern=r"^(.+!)?[0-9]{1,7}(-[0-9]{1,7})?$")]


class Layout(Frozen):
    sheets: Annotated[dict[Name, bool], Field(max_length=TABLES.most)] = Field(
        default={}, description="Whether to read each tab, or each Markdown table. Once one is true, only those are."
    )
    headings: Annotated[int, Field(ge=0, le=10**7)] | None = Field(
        default=None, description="The line that has the headings, or 0 if there are none."
    )
    lines: Annotated[dict[Lines, Literal["skip", "keep"]], Field(max_length=MAX_LINE_CHOICES)] = Field(
        default={}, description="Lines to leave out, or to read whatever they look like: `4`, `7-9` or `Spring!4`."
    )
    columns: Annotated[dict[Name, Name], Field(max_length=2 * MAX_COLUMNS)] = Field(
        default={}, description="The role of each column, by its heading or its letter."
    )
    encoding: Annotated[str, Field(pattern=r"^[A-Za-z0-9_ -]{1,40}$")] | None = Field(
        default=None, description="That of a text file, such as `utf-8` or `cp1252`."
    )
    fill_down: bool | None = Field(default=None, description="Whether a blank account or date means 'as above'.")
