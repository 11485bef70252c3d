"""The campaign remembers what the GM said about a sheet, so that the same sheet with more rows needs no question."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from sixone_domain.books.ids import BY_ID
from sixone_events.history_commands import ImportHistory
from sixone_events.layouts import Remembered
from sixone_functions.formats.money_sheets.choices import MOVEMENTS, ROLES
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.memory import fingerprint
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet

_WORDED = [role for role in ROLES if role not in (*MOVEMENTS, "balance", IGNORE)]


def memories(imports: Sequence[ImportHistory]) -> list[Remembered]:
    """The latest comes first."""
    return [command.remember for command in reversed(imports) if command.remember]


def without(remembered: Remembered, accounts: Container[str]) -> Remembered:
    """Return it with no mention of these accounts."""

    def others(meanings: dict[str, str]) -> dict[str, str]:
        return {key: meant for key, meant in meanings.items() if meant.removeprefix(BY_ID) not in accounts}

    account = None if remembered.account in accounts else remembered.account
    changes = {"names": others(remembered.names), "columns": others(remembered.columns), "account": account}
    return remembered.model_copy(update=changes)


def whole_row(sheet: Worksheet, row: Row) -> str:
    """A table at the side changes on its own, so columns that are not used do not count."""
    return fingerprint(row.cell(at) for at in range(sheet.width) if sheet.roles.get(at) != IGNORE)


def label_of(sheet: Worksheet, row: Row) -> str:
    """This is what a row of totals keeps when its figures change."""
    return fingerprint(re.sub("[0-9]+", "0", row.cell(at)) for at in sheet.having(*_WORDED))


def source_of(file: str, rows: Sequence[Row]) -> str:
    """Two players' sheets can have the same headings, so a sheet's owner goes by its name and its rows.

    A browser adds a number to the name of a file that is downloaded again.
    """
    return fingerprint([re.sub(r" ?\([0-9]+\)", "", file), *("|".join(row.cells[: row.width]) for row in rows)])


def owner_of(file: str, rows: Sequence[Row], remembered: Sequence[Remembered]) -> str | None:
    """The sheet may have grown at either end."""
    for memory in [memory for memory in remembered if memory.account and memory.rows][:20]:
        if memory.source in (source_of(file, rows[: memory.rows]), source_of(file, rows[-memory.rows :])):
            return memory.account
    return None


class Counted:
    """Each remembered row stands for one row of the sheet, so that its twin is not left out with it."""

    def __init__(self, fingerprints: Iterable[str]) -> None:
        self._left = Counter(fingerprints)

    def __bool__(self) -> bool:
        return bool(self._left)

    def __contains__(self, found: str) -> bool:
        return found in self._left

    def take(self, found: str) -> bool:
        if self._left[found] > 0:
            self._left[found] -= 1
            return True
        return False
