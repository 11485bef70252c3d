"""The rows under a roster's headings become characters."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sixone_domain.books.coins import PRESETS, Coins
from sixone_events.values import SHEET_FIELDS
from sixone_functions.formats.characters.findings import Findings, Money, proficiency_at, proficiency_working
from sixone_functions.formats.characters.model import Abilities
from sixone_functions.formats.characters.purse import settle
from sixone_functions.formats.characters.roster import cells
from sixone_functions.formats.characters.roster.columns import Column, columns_of
from sixone_functions.formats.characters.roster.headings import ABILITY_FIELDS, MONEY_FIELDS, likeness, meaning_of
from sixone_functions.formats.characters.roster.remarks import character_rows
from sixone_functions.formats.characters.sources import ACCEPTED
from sixone_functions.formats.money_sheets.headings import is_money_sheet
from sixone_functions.formats.tables.amounts import AmountCells, coin_in, tidy
from sixone_functions.formats.tables.read import read_table
from sixone_functions.formats.tables.table import MAX_COLUMNS, Kind, Row, Table
from sixone_functions.formats.uploads import Limit, Upload, quoted, unreadable

MAX_ROWS = 1000
HEADINGS = Limit(2000, "headings")
# A bare number up to this could be a modifier; one above it is surely a score.
LIKELY_MODIFIER = 5
HIGHEST_MODIFIER = 10


def read_roster(upload: Upload, campaign: Coins | None, abilities: Abilities | None) -> Iterator[Findings]:
    kind = Kind("a roster", MAX_ROWS, partial(likeness, campaign=campaign))
    table = read_table(upload, kind)
    headings = table.header(kind).cells[:MAX_COLUMNS]
    if is_money_sheet(headings, campaign or PRESETS["gold"]) and not any(
        (meaning := meaning_of(cell, campaign)) and meaning.field in SHEET_FIELDS for cell in headings
    ):
        cause = "this is a money sheet, and not a roster; drop it on the page alone, or use `sixone import-history`"
        raise unreadable(table.file, cause)
    # A game master's screen often has a column for each character.
    if kind.score((turned := table.turned()).rows[:2]) > kind.score(table.rows) + 3:
        table = turned
    header = table.header(kind)
    upload.spend(HEADINGS, min(len(header.cells), MAX_COLUMNS))
    if not kind.score([header]):
        unknown = next((at for at, cell in enumerate(header.cells) if cell and not meaning_of(cell, campaign)), 0)
        where = table.where(header, unknown, header.cells[unknown])
        raise unreadable(where, f"no column is headed Name or Character; add that heading, or {ACCEPTED}")
    roster = _Roster(table, header, campaign, abilities)
    return map(roster.read, roster.rows)


class _Roster:
    def __init__(self, table: Table, header: Row, campaign: Coins | None, abilities: Abilities | None) -> None:
        self.table, self.header, self.campaign = table, header, campaign
        self.columns = columns_of(table, header, campaign)
        self.rows = character_rows(table, header, self.columns, campaign)
        self.unit = abilities or self._ability_unit()
        money = [column.position for column in self.columns if column.meaning.field in (*MONEY_FIELDS, "total")]
        self.amounts = AmountCells(table, money)
        unused = [
            quoted(column.heading) if column.heading else f"column {column.position + 1}"
            for column in self.columns
            if column.meaning.field == "unused"
            and not column.heading.startswith("#")
            and any(row.cell(column.position) for row in self.rows)
        ]
        if unused:
            table.warnings.insert(0, f"Columns that are not used: {', '.join(unused)}.")

    def _ability_unit(self) -> Abilities:
        """Settle what bare headings such as WIS hold, all in the same way."""
        bare = [each for each in self.columns if each.meaning.field in ABILITY_FIELDS and each.meaning.unit is None]
        texts = [(tidy(row.cell(column.position)), row, column) for row in self.rows for column in bare]
        numbers = [found for found in texts if cells.is_integer(found[0])]
        unsigned = [cells.integer(text) for text, _, _ in numbers if text[0] not in "+-"]
        if len(unsigned) < len(numbers) or 0 in unsigned:
            if all(value <= LIKELY_MODIFIER for value in unsigned):
                return "modifiers"
        elif all(value > LIKELY_MODIFIER for value in unsigned):
            return "scores"
        text, row, column = min(numbers, key=lambda found: cells.integer(found[0]))
        raise unreadable(
            self.table.where(row, column.position, column.heading),
            f"is {text} a score or a modifier? Add 'score' or 'mod' to the heading, or set the option abilities "
            "to scores or modifiers (--abilities on the command line)",
        )

    def read(self, row: Row) -> Findings:
        table, findings = self.table, Findings()
        for position, cell in enumerate(row.cells[len(self.columns) :], len(self.columns)):
            if cell and table.separator and not table.lines and position >= len(self.header.cells):
                raise table.overflow(row, position)
            if cell:
                findings.warn(f"{quoted(cell)} has no heading, and is not used.")
        for column in self.columns:
            place = table.place(row, column.position, column.heading)
            try:
                self._read_cell(findings, row.cell(column.position), column, place)
            except ValueError as cause:
                raise unreadable(f"{table.file}, {place}", str(cause)) from None
        where = f"{table.file}, {table.line(row)}"
        settle(findings, self.campaign, where)
        dex_mod = findings.numbers.pop("dex_mod", None)
        findings.infer(dex_mod if isinstance(dex_mod, int) else None, where)
        self._doubt(row, findings)
        return findings

    def _read_cell(self, findings: Findings, cell: str, column: Column, place: str) -> None:
        field, text, where = column.meaning.field, tidy(cell), f"{self.table.file}, {place}"
        source = f"{text} at {place}"
        if field == "name":
            findings.set_name(cell if cell.startswith("*") else cell.rstrip("*†‡"), where)
        elif not text or field in ("unused", "total"):
            return
        elif field in MONEY_FIELDS:
            findings.money.append(self._money(text, column, place, findings))
        elif field == "npc":
            findings.npc = cells.npc(text)
        elif field == "discord":
            if known_as := cells.discord_id(text):
                findings.outside_ids["discord"] = known_as
            else:
                findings.warn(f"{quoted(cell)} is not a whole Discord id, and is left out. Format its column as text.")
        elif field == "gaming_set":
            findings.set_number(field, cells.gaming_set(text), source, where)
        elif field == "level":
            level = cells.level(text)
            findings.set_number(
                "proficiency_bonus", proficiency_at(level), f"{source}: {proficiency_working(level)}", where
            )
        elif field in ABILITY_FIELDS:
            modifier, arithmetic = cells.ability(text, column.meaning.unit or self.unit)
            if field == "dex_mod":
                findings.numbers[field] = modifier
            else:
                findings.set_number(field, modifier, source + arithmetic, where)
            if modifier > HIGHEST_MODIFIER:
                findings.warn(f"{field} is {modifier}, which looks like a score rather than a modifier.")
        elif field == "perception" and (both := re.fullmatch(r"([+-][0-9]{1,2}) ?[(/] ?([0-9]{1,2})\)?", text)):
            findings.set_number(field, int(both[1]), source, where)
            findings.set_number("passive_perception", int(both[2]), source, where)
        else:
            findings.set_number(field, cells.integer(text), source, where)

    def _money(self, text: str, column: Column, place: str, findings: Findings) -> Money:
        """The coin is the one that the cell names, or else the heading, or else the campaign."""
        written, campaign = coin_in(text, self.campaign), self.campaign
        if coin := written or column.meaning.coin:
            amount = self.amounts.read(text, coin.coins, coin.symbol, findings.warn)
            return Money(coin.coins, amount, f"{text}{'' if written else ' ' + coin.symbol} at {place}")
        coins = campaign or PRESETS["credits"]
        implied = coins.smallest if column.meaning.field == "purse" else coins.usual
        amount = self.amounts.read(text, coins, implied, findings.warn)
        if amount and len(coins.worth) > 1:
            findings.warn(f"The purse names no coin, so it is read as {text} {implied}. Name the coin in the heading.")
        if amount and campaign is None and column.meaning.field == "money":
            findings.warn(f"The purse names no coin. In a gold campaign it will be read as {text} gp.")
        return Money(campaign, amount, f"{text}{f' {implied}' if campaign and implied else ''} at {place}")

    def _doubt(self, row: Row, findings: Findings) -> None:
        line, perception = self.table.line(row).capitalize(), findings.numbers.get("perception")
        unsigned = "perception" not in findings.inferred and not findings.sources.get("perception", "").startswith("+")
        if "passive_perception" in findings.inferred and unsigned and int(perception or 0) >= HIGHEST_MODIFIER:
            findings.warn(f"Perception {perception} is read as a modifier. If it is passive, head the column Passive.")
        if len(self.columns) > 1 and sum(map(bool, row.cells)) == 1:
            findings.warn(f"{line} has only a name. Check that it is a character.")
        elif not findings.money and any(column.meaning.field in MONEY_FIELDS for column in self.columns):
            findings.warn(f"{line} gives no money, so the purse is empty.")
        for column in self.columns:
            text = tidy(row.cell(column.position)) if column.meaning.field == "total" else ""
            if text and not self._is_the_total(text, column, findings):
                findings.warn(f"{quoted(column.heading)} has {quoted(text)}, but the purse is the sum of the coins.")
        for warning in self.table.warnings:
            findings.warn(warning)

    def _is_the_total(self, text: str, column: Column, findings: Findings) -> bool:
        named = column.meaning.coin or coin_in(text, self.campaign)
        coins = (
            named.coins if named else next((each.coins for each in findings.money if each.coins), PRESETS["credits"])
        )
        with suppress(ValueError):
            total = self.amounts.read(text, coins, named.symbol if named else None, lambda _: None)
            return total == sum(each.amount for each in findings.money)
        return False
