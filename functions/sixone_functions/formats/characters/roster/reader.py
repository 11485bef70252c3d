"""A row is read exactly as its columns' roles say. Nothing is guessed here."""

import re
from contextlib import suppress

from sixone_domain.books.coins import PRESETS, Coins
from sixone_functions.formats.characters.findings import Findings, Money, proficiency_at, proficiency_working
from sixone_functions.formats.characters.purse import settle
from sixone_functions.formats.characters.roster import cells
from sixone_functions.formats.characters.roster.roles import coin_roles, suggested_by
from sixone_functions.formats.tables.amounts import AmountCells, coin_called, coin_in, tidy
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted, unreadable


class RowReader:
    def __init__(self, sheet: Worksheet, campaign: Coins | None) -> None:
        self.sheet, self.table, self.campaign = sheet, sheet.table, campaign
        self.money = sheet.having("purse", *coin_roles(campaign))
        self.amounts = AmountCells(self.table, [*self.money, *sheet.having("total")])

    def name_in(self, row: Row) -> str:
        return " ".join(filter(None, map(row.cell, self.sheet.having("name"))))

    def coin_in(self, row: Row) -> int:
        """Return what a row holds, even one that is no character. A cell that cannot be read counts as nothing."""
        total = 0
        for at in self.money:
            with suppress(ValueError):
                total += self._money(tidy(row.cell(at)), self.sheet.roles[at], "", Findings()).amount
        return total

    def read(self, row: Row) -> Findings:
        findings, name, where = Findings(), self.name_in(row), f"{self.table.file}, {self.table.line(row)}"
        findings.set_name(name if name.startswith("*") else name.rstrip("*†‡"), where)
        for at, role in sorted(self.sheet.roles.items()):
            if role not in ("name", "total", IGNORE) and tidy(row.cell(at)):
                place = self.table.place(row, at, self.sheet.heading(at))
                try:
                    self._read_cell(findings, row.cell(at), role, place, at in self.money)
                except ValueError as cause:
                    raise unreadable(f"{self.table.file}, {place}", str(cause)) from None
        settle(findings, self.campaign, where)
        dex_mod = findings.numbers.pop("dex_mod", None)
        findings.infer(dex_mod if isinstance(dex_mod, int) else None, where)
        if self.money and not findings.money:
            findings.warn(f"{self.table.line(row).capitalize()} gives no money.")
        for at in self.sheet.having("total"):
            if (text := tidy(row.cell(at))) and not self._is_the_total(text, at, findings):
                findings.warn(
                    f"{quoted(self.sheet.heading(at))} has {quoted(text)}, but the purse is the sum of the coins."
                )
        return findings

    def _read_cell(self, findings: Findings, cell: str, role: str, place: str, is_money: bool) -> None:
        text, where = tidy(cell), f"{self.table.file}, {place}"
        source, (ability, _, unit) = f"{text} at {place}", role.partition("_")
        if is_money:
            findings.money.append(self._money(text, role, place, findings))
        elif role in ("kind", "npc", "pc"):
            if kind := cells.kind(text, role):
                findings.npc = kind == "npc"
                # A fund's row must say yes or no too, and neither makes it a character.
                findings.fund = kind == "fund" if role == "kind" or kind == "fund" else None
        elif role == "discord":
            if known_as := cells.discord_id(text):
                findings.outside_ids["discord"] = known_as
            else:
                findings.warn(f"{quoted(cell)} is not a whole Discord id, and is left out. Format its column as text.")
        elif role == "gaming_set":
            findings.set_number(role, cells.gaming_set(text), source, where)
        elif role == "level":
            level = cells.level(text)
            working = f"{source}: {proficiency_working(level)}"
            findings.set_number("proficiency_bonus", proficiency_at(level), working, where)
        elif unit in ("score", "mod"):
            modifier, arithmetic = cells.ability(text, is_a_score=unit == "score")
            if ability == "dex":
                findings.numbers["dex_mod"] = modifier
            else:
                findings.set_number(f"{ability}_mod", modifier, source + arithmetic, where)
            if modifier > cells.HIGHEST_MODIFIER:
                findings.warn(f"The {ability.upper()} modifier is {modifier}, which looks more like a score.")
        elif role == "perception" and (both := re.fullmatch(r"([+-][0-9]{1,2}) ?[(/] ?([0-9]{1,2})\)?", text)):
            findings.set_number(role, int(both[1]), source, where)
            findings.set_number("passive_perception", int(both[2]), source, where)
        else:
            findings.set_number(role, cells.integer(text), source, where)

    def _money(self, text: str, role: str, place: str, findings: Findings) -> Money:
        """The coin is the one that the cell names, or else the column's, or else the campaign's main one."""
        written, campaign = coin_in(text, self.campaign), self.campaign
        if coin := written or coin_called(role, campaign):
            amount = self.amounts.read(text, coin.coins, coin.symbol, findings.warn)
            return Money(coin.coins, amount, f"{text}{'' if written else ' ' + coin.symbol} at {place}")
        amount = self.amounts.read(text, campaign or PRESETS["credits"], None, findings.warn)
        if amount and campaign is None:
            findings.warn(f"The purse names no coin. In a gold campaign it will be read as {text} gp.")
        return Money(
            campaign, amount, f"{text}{f' {campaign.usual}' if campaign and campaign.usual else ''} at {place}"
        )

    def _is_the_total(self, text: str, at: int, findings: Findings) -> bool:
        suggested = suggested_by(self.sheet.heading(at), self.campaign)
        named = coin_called(suggested.role if suggested else "", self.campaign) or coin_in(text, self.campaign)
        held = next((each.coins for each in findings.money if each.coins), PRESETS["credits"])
        with suppress(ValueError):
            total = self.amounts.read(text, named.coins if named else held, named and named.symbol, lambda _: None)
            return total == sum(each.amount for each in findings.money)
        return False
