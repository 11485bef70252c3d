"""An `Actor` holds the stored values, as its active effects have changed them so far."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from sixone_functions.formats.characters.documents import as_integer, as_number, as_text, at, documents_at
from sixone_functions.formats.characters.findings import modifier_of, proficiency_at
from sixone_functions.formats.uploads import quoted, unreadable

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
GAMING_SETS = ("game", "dice", "card", "chess", "chancecubes", "dejarikset", "kirgatzset", "pazaakdeck", "sabaccdeck")
PROFICIENCY = "attributes.prof"
GLOBAL_MODES = ("rolls.ability.check.mode", "rolls.ability.skill.mode")
GLOBAL_RANKS = ("rolls.ability.check.proficiency", "rolls.ability.skill.proficiency")
TOOL_RANKS = ("rolls.ability.check.proficiency", "rolls.ability.tool.proficiency")
# dnd5e 6 moved the bonuses. Effects may use either path, so each is known here by its older one.
MOVED = {
    **{f"skills.{skill}.bonuses.check": f"skills.{skill}.roll.bonus" for skill in ("slt", "prc")},
    **{f"abilities.{name}.bonuses.check": f"abilities.{name}.check.roll.bonus" for name in ABILITIES},
    **{f"bonuses.abilities.{kind}": f"rolls.ability.{kind}.bonus" for kind in ("check", "skill")},
}


def system_of(document: object) -> object:
    return at(document, "system") or at(document, "data")


@dataclass
class Advantage:
    """These are the effects on one roll mode. Their signs count, and never their number."""

    signs: set[int] = field(default_factory=set)
    suppressed: set[int] = field(default_factory=set)
    override: int | None = None


class Actor:
    def __init__(self, where: str, document: object) -> None:
        self.where, self.document = where, document
        self.npc = at(document, "type") == "npc"
        self.items = documents_at(document, "items")
        self.system, self.version = origin_of(document, "systemId", "system"), origin_of(document, "systemVersion")
        self.major = as_integer(self.version.partition(".")[0]) or 0
        self.numbers: dict[str, Fraction] = {}
        self.terms: dict[str, list[str]] = {}
        self.advantages: defaultdict[str, Advantage] = defaultdict(Advantage)
        self.changed_by: defaultdict[str, list[str]] = defaultdict(list)
        self.class_levels: defaultdict[str, int] = defaultdict(int)
        for item in self.items:
            if at(item, "type") == "class":
                name = as_text(at(system_of(item), "identifier")) or as_text(at(item, "name")).lower()
                self.class_levels[name] += int(self._parse(at(system_of(item), "levels"), "a class's levels", 1))
        self.level = sum(self.class_levels.values())
        # An NPC's fractional challenge rating, which old files write as "1/4", counts as 1.
        challenge = as_number(self.stored("details.cr")) or 0
        self.rank = max(math.floor(challenge), self.level, 1) if self.npc else self.level
        self.numbers[PROFICIENCY] = Fraction(proficiency_at(self.rank))

    def stored(self, path: str) -> object:
        return at(self.document if path.startswith("flags.") else system_of(self.document), path)

    def spelled(self, path: str) -> str:
        """Return the path at which this file keeps a value."""
        return MOVED[path] if path in MOVED and self.stored(MOVED[path]) is not None else path

    def number(self, path: str) -> Fraction:
        if path in self.numbers:
            return self.numbers[path]
        return self._parse(self.stored(path), path, 10 if re.fullmatch(r"abilities\.\w+\.value", path) else 0)

    def texts(self, path: str) -> list[str]:
        """Return the members of a list, or the formulas that add up to a bonus."""
        if path not in self.terms:
            stored = self.stored(self.spelled(path))
            members = stored if isinstance(stored, list) else [stored]
            self.terms[path] = [text for text in map(as_text, members) if text]
        return self.terms[path]

    def score(self, ability: str) -> int:
        return math.floor(self.number(f"abilities.{ability}.value"))

    def modifier(self, ability: str) -> int:
        return modifier_of(self.score(ability))

    @property
    def proficiency(self) -> int:
        return math.floor(self.numbers[PROFICIENCY])

    def reference(self, path: str) -> Fraction | None:
        """Return what `@path` stands for in a formula."""
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return Fraction(self.proficiency)
            case ["abilities", ability, "mod"] if ability in ABILITIES:
                return Fraction(self.modifier(ability))
            case ["details", "level"]:
                return Fraction(self.level)
            case ["classes", name, "levels"] if name in self.class_levels:
                return Fraction(self.class_levels[name])
        return self.numbers.get(path, as_number(self.stored(path)))

    def credit(self, *paths: str) -> str:
        """Return words that name the effects behind these values, if there are any."""
        effects = list(dict.fromkeys(effect for path in paths for effect in self.changed_by[path]))
        return f" (with {', '.join(effects)})" if effects else ""

    def _parse(self, value: object, what: str, default: int) -> Fraction:
        if value is None or value == "":
            return Fraction(default)
        number = as_number(value)
        if number is None:
            found = f", not {quoted(value)}" if isinstance(value, str) else ""
            raise unreadable(self.where, f"{what} must be a number{found}")
        return number


def origin_of(document: object, *keys: str) -> str:
    places = (f"{place}.{key}" for place in ("_stats.exportSource", "_stats", "flags.exportSource") for key in keys)
    return next(filter(None, (as_text(at(document, place)) for place in places)), "")
