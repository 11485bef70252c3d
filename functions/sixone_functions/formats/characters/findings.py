"""Every reader checks, sources and doubts a character's numbers in one way."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import category, normalize

from pydantic import ValidationError

from sixone_domain.books.coins import Coins
from sixone_domain.core.labels import label_of
from sixone_events.values import MAX_NAME, Currency, Sheet, SheetPatch
from sixone_functions.formats.characters.model import Reading
from sixone_functions.formats.uploads import quoted, unreadable

MAX_WARNINGS = 30
GAMING_WORDS = re.compile(
    r"\b(gaming|dice|cards?|(dragon|holo)?chess|three.dragon"
    r"|chance ?cubes?|chatta.ragul|dejarik|kirgatz|pazaak|sabacc)\b",
    re.IGNORECASE,
)
Part = tuple[int, str]
BASE: Part = (10, "base")


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def modifier_working(score: int) -> str:
    return f"({score} - 10) / 2, rounded down"


def proficiency_at(level: int) -> int:
    return (level + 7) // 4


def proficiency_working(level: int) -> str:
    return f"({level} + 7) / 4, rounded down"


class Money(NamedTuple):
    """The coins are None where a file gives a bare number and there is no campaign."""

    coins: Coins | None
    amount: int
    source: str


@dataclass
class Findings:
    name: str = ""
    npc: bool | None = None
    fund: bool | None = None
    money: list[Money] = field(default_factory=list)
    purse: int = 0
    other_coins: dict[Currency, int] = field(default_factory=dict)
    currency: Currency | None = None
    numbers: dict[str, int | str] = field(default_factory=dict)
    inferred: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    outside_ids: dict[str, str] = field(default_factory=dict)

    def warn(self, doubt: str) -> None:
        if doubt not in self.warnings and len(self.warnings) <= MAX_WARNINGS:
            self.warnings.append(doubt if len(self.warnings) < MAX_WARNINGS else "Further warnings are left out.")

    def set_name(self, text: str, where: str) -> None:
        self.name = normalize("NFC", " ".join(re.sub("[\t\xa0]", " ", text).splitlines())).strip("\u200b").strip()
        if not 1 <= len(self.name) <= MAX_NAME:
            raise unreadable(where, f"a character needs a name, of at most {MAX_NAME} characters")
        if any(category(letter) in ("Cc", "Cs") for letter in self.name):
            raise unreadable(where, f"the name {quoted(self.name)} is not valid text")

    def set_id(self, system: str, known_as: str) -> None:
        known_as = known_as.removesuffix(".0")
        if re.fullmatch(r"[\w-]{1,64}", known_as, re.ASCII) and known_as != "0":
            self.outside_ids[system] = known_as

    def set_number(self, name: str, value: int | str, source: str, where: str) -> None:
        try:
            SheetPatch.model_validate({name: value})
        except ValidationError as error:
            limit = error.errors()[0]["msg"].replace("Input", "it")
            raise unreadable(where, f"{label_of(name)} cannot be {value}; {limit}") from None
        self.numbers[name], self.sources[name] = value, source

    def set_score(self, ability: str, score: int, remark: str, where: str) -> None:
        source = f"{ability.upper()} {score}{remark}: {modifier_working(score)}"
        self.set_number(f"{ability}_mod", modifier_of(score), source, where)

    def set_sum(self, name: str, parts: list[Part], where: str) -> int:
        total = sum(value for value, _ in parts)
        source = ", ".join("10" if part == BASE else f"{part[1]} {part[0]:+}" for part in parts)
        self.set_number(name, total, source, where)
        return total

    def proficiency_for(self, classes: list[int | None]) -> Part:
        """Return the proficiency bonus that these classes' levels give."""
        level = max(sum(filter(None, classes)), 1)
        if not classes or not all(classes):
            self.warn("The character lacks class levels. Check the proficiency bonus.")
        return proficiency_at(level), f"level {level} gives"

    def set_gaming_set(self, proficiencies: Iterable[tuple[str, int]], where: str) -> None:
        """Take the best of the named proficiencies that is a gaming set. A rank of 2 is expertise."""
        sets = [(rank, name) for name, rank in proficiencies if rank > 0 and GAMING_WORDS.search(name)]
        for _, name in sets:
            if " or " in name:
                self.warn(f"{quoted(name)} is a choice that may not be a gaming set. Check gaming_set.")
        rank, name = max((each for each in sets if " or " not in each[1]), default=(0, ""))
        source = quoted(name) if rank else "no gaming set among the tool proficiencies"
        self.set_number("gaming_set", ("none", "proficient", "expertise")[min(rank, 2)], source, where)

    def infer(self, dex_mod: int | None, where: str) -> None:
        """Fill in the checks that the file does not give from the numbers that it does, as if untrained."""
        steps = (
            ("sleight_of_hand", "dex_mod", 0, "DEX {:+}"),
            ("perception", "passive_perception", -10, "passive Perception {} - 10"),
            ("perception", "wis_mod", 0, "WIS {:+}"),
            ("passive_perception", "perception", 10, "10, Perception {:+}"),
        )
        for name, basis, offset, source in steps:
            value = dex_mod if basis == "dex_mod" else self.numbers.get(basis)
            if name not in self.numbers and isinstance(value, int):
                self.set_number(name, value + offset, source.format(value), where)
                self.inferred[name] = basis

    def reading(self, file: str, position: int) -> Reading:
        return Reading.model_validate(
            {name: getattr(self, name) for name in Reading.model_fields if hasattr(self, name)}
            | {"sheet": Sheet.model_validate(self.numbers), "file": file, "position": position}
        )
