"""What a column of a roster holds may depend on the other columns."""

import re
from typing import NamedTuple

from sixone_domain.books.coins import Coins
from sixone_functions.formats.characters.roster.headings import (
    MONEY_FIELDS,
    UNUSED,
    Meaning,
    lists_things,
    meanings_of,
    near_miss,
)
from sixone_functions.formats.tables.table import MAX_COLUMNS, Row, Table
from sixone_functions.formats.uploads import quoted, unreadable


class Column(NamedTuple):
    position: int
    heading: str
    meaning: Meaning

    @property
    def coin(self) -> str | None:
        return self.meaning.coin.symbol if self.meaning.coin else None

    @property
    def gives(self) -> tuple[str, str | None]:
        return self.meaning.field, self.coin


def columns_of(table: Table, header: Row, campaign: Coins | None) -> list[Column]:
    """Return every column up to the last heading. Those that a sheet has no place for are UNUSED."""
    width = max(index for index, cell in enumerate(header.cells) if cell) + 1
    if width > MAX_COLUMNS:
        raise unreadable(f"{table.file}, {table.line(header)}", f"a roster has at most {MAX_COLUMNS} columns")
    meanings = meanings_of(header.cells[:width], campaign)
    if lists_things(header.cells, meanings):
        cause = "this has a column of quantities, so it lists things; if they are people, head their names Character"
        raise unreadable(f"{table.file}, {table.line(header)}", cause)
    columns = [Column(at, header.cells[at], meaning or UNUSED) for at, meaning in enumerate(meanings)]
    given = {column.gives for column in columns}
    for column, meaning in zip(columns, meanings, strict=True):
        missed = None if meaning or not column.heading else near_miss(column.heading, campaign)
        if missed and column._replace(meaning=missed[1]).gives not in given and _fits(table, header, column, missed[1]):
            cause = f"is this heading meant to be {missed[0]}? Correct it, or start it with # to skip the column"
            raise unreadable(_where(table, header, column), cause)
    columns = [column._replace(meaning=_abbreviation(table, header, column, columns)) for column in columns]
    columns = [column._replace(meaning=_among(table, header, column, columns)) for column in columns]
    return _with_one_purse(columns)


def _where(table: Table, header: Row, column: Column) -> str:
    return table.where(header, column.position, column.heading)


def _cells(table: Table, header: Row, column: Column) -> list[str]:
    return [row.cell(column.position) for row in table.rows_under(header)]


def _fits(table: Table, header: Row, column: Column, meaning: Meaning) -> bool:
    """The cells tell a slip from another word: God has no numbers under it, and Discord has handles."""
    needed = {"name": ".", "npc": ".", "gaming_set": ".", "discord": "[0-9]{17}"}.get(meaning.field, "[0-9]")
    return any(re.search(needed, cell) for cell in _cells(table, header, column))


def _abbreviation(table: Table, header: Row, column: Column, columns: list[Column]) -> Meaning:
    """PP, CR and single letters name coins, but also other things. An amount with a date is a payment."""
    heading, others = column.heading.lower(), [each for each in columns if each is not column]
    coins = {each.coin for each in others if each.meaning.field == "coins"}
    if heading == "amount" and any(each.heading.lower() == "date" for each in others):
        return UNUSED
    if column.meaning.field != "coins":
        return column.meaning
    cells = _cells(table, header, column)
    if heading in ("p", "s", "c") and column.coin != column.heading and "gp" not in coins:
        return UNUSED
    if heading == "cr":
        fights = any(each.heading.lower() in ("ac", "hp") for each in others)
        if coins or any("/" in cell for cell in cells) or (fights and all(len(cell) < 3 for cell in cells)):
            return UNUSED
        table.warnings.append("The column CR is read as credits, not as a challenge rating.")
    if (
        heading == "pp"
        and not coins & {"sp", "ep", "cp"}
        and all(e.meaning.field != "passive_perception" for e in others)
    ):
        # No passive Perception is below 5 or above 35.
        if any(cell.isdecimal() and not 5 <= int(cell[:6]) <= 35 for cell in cells):
            return column.meaning
        if "gp" in coins:
            cause = "this could be Platinum or Passive Perception; write the heading in full"
            raise unreadable(_where(table, header, column), cause)
        table.warnings.append("The column PP is read as passive Perception, not as platinum.")
        return Meaning("passive_perception")
    return column.meaning


def _among(table: Table, header: Row, column: Column, columns: list[Column]) -> Meaning:
    """Of the columns that give one thing, only the best is read."""
    meaning = column.meaning
    rivals = [each for each in columns if each.gives == column.gives and each is not column]
    if meaning == UNUSED or any(each.meaning.rank < meaning.rank for each in rivals):
        return UNUSED
    if meaning.field == "level" and any(each.meaning.field == "proficiency_bonus" for each in columns):
        return UNUSED
    twin = next((e for e in rivals if e.meaning.rank == meaning.rank and e.position < column.position), None)
    if twin and meaning.field == "name":
        return UNUSED
    if twin:
        cause = f"{quoted(twin.heading)} already gives this; start one heading with # to skip it"
        raise unreadable(_where(table, header, column), cause)
    return meaning


def _with_one_purse(columns: list[Column]) -> list[Column]:
    """Columns of coins add up. Any other money beside them is their total, which is only compared."""
    money = [column for column in columns if column.meaning.field in (*MONEY_FIELDS, "total")]
    coins = [column for column in money if column.meaning.field == "coins"]
    # A bare Total may be of anything, so it is never the purse.
    others = [column for column in money if column.meaning.field != "total" or column.coin or " " in column.heading]
    purse = coins or sorted(others, key=lambda column: (column.meaning.field == "total", column.meaning.rank))[:1]
    fields = {column.position: "total" if coins else "unused" for column in money}
    fields |= {column.position: "purse" if column.meaning.field == "purse" else "money" for column in purse}
    return [
        column._replace(meaning=column.meaning._replace(field=fields.get(column.position, column.meaning.field)))
        for column in columns
    ]
