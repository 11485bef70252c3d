"""D&D Beyond's JSON stores base scores and a list of modifiers, not the numbers made from them."""

import re
from collections.abc import Iterator

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.characters.documents import (
    Document,
    as_integer,
    as_text,
    at,
    documents_at,
    integer_at,
    is_false,
    is_true,
    list_at,
)
from sixone_functions.formats.characters.findings import BASE, Findings, Part, modifier_of
from sixone_functions.formats.characters.purse import hold_all
from sixone_functions.formats.tables.amounts import tidy
from sixone_functions.formats.uploads import quoted, unreadable

MAX_MODIFIERS = 5000
# The numbers in these tables are D&D Beyond's own ids.
_ABILITIES = {1: "strength", 2: "dexterity", 3: "constitution", 4: "intelligence", 5: "wisdom", 6: "charisma"}
_SKILLS = {"sleight_of_hand": (4, 2), "perception": (14, 5)}  # Each has its id and its usual ability.
_GAMING_SETS = {121: "Dice Set", 122: "Playing Card Set", 189: "Three-Dragon Ante Set", 190: "Dragonchess Set"}
# These are what a player can customise, in `characterValues`.
_PASSIVE, _SKILL_TOTAL, _SKILL_MISC, _SKILL_MAGIC, _SKILL_LEVEL, _SKILL_ABILITY, _TOOL_LEVEL = 5, 23, 24, 25, 26, 27, 34
_LEVELS = {1: "none", 2: "half-proficiency", 3: "proficiency", 4: "expertise"}
_RANKS = {"proficiency": 1, "expertise": 2, "twice-proficiency": 2}
_USUAL_MAXIMUM = 20


def is_beyond_character(document: object) -> bool:
    return isinstance(at(document, "stats"), list) and isinstance(at(document, "modifiers"), dict)


def read_beyond_character(where: str, document: object) -> Findings:
    findings = Findings(npc=False, fund=False)
    findings.set_name(as_text(at(document, "name")), where)
    findings.set_id("dndbeyond", as_text(at(document, "id")))
    character = _Character(where, document, findings)
    for ability in (4, 5, 6):
        findings.set_score(_ABILITIES[ability][:3], character.scores[ability], "", where)
    findings.set_sum("proficiency_bonus", character.proficiency_parts, where)
    findings.set_gaming_set(character.tools(), where)
    findings.set_sum("sleight_of_hand", character.check("sleight_of_hand"), where)
    perception = findings.set_sum("perception", character.check("perception"), where)
    passive = [BASE, (perception, "Perception"), *character.bonuses("passive-perception")]
    told = character.customised(_PASSIVE, None)
    findings.set_sum("passive_perception", passive if told is None else [(told, "the player's override")], where)
    for kind in ("advantage", "disadvantage"):
        if character.matching(kind, "perception"):
            findings.warn(f"Perception has {kind}, which D&D Beyond does not count in passive Perception.")
    hold_all(findings, at(document, "currencies"), "currencies", where)
    for item in documents_at(document, "inventory"):
        hold_all(findings, item.get("currency"), "currency", where, as_text(at(item, "definition.name")) or "an item")
    return findings


class _Character:
    def __init__(self, where: str, document: object, findings: Findings) -> None:
        self.where, self.document, self.findings = where, document, findings
        modifiers = [*_granted(document), *_from_items(document)]
        if len(modifiers) > MAX_MODIFIERS:
            raise Refusal("too_large", f"{where}: a character may have at most {MAX_MODIFIERS:,} modifiers.")
        self.modifiers: dict[tuple[str, str], list[Document]] = {}
        for each in filter(None, modifiers):
            kind, subject = (tidy(as_text(each.get(key))).rstrip(".") for key in ("type", "subType"))
            self.modifiers.setdefault((kind, subject), []).append(each | {"subType": subject})
        self.scores = {ability: self._score(ability) for ability in _ABILITIES}
        usual = findings.proficiency_for(
            [integer_at(where, each, "level") for each in documents_at(document, "classes")]
        )
        self.proficiency = usual[0]  # A bonus to proficiency may itself refer to it.
        self.proficiency_parts = [usual, *self.bonuses("proficiency-bonus")]
        self.proficiency = sum(value for value, _ in self.proficiency_parts)

    def matching(self, kind: str, *subjects: str) -> list[Document]:
        return [each for subject in subjects for each in self.modifiers.get((kind, subject), [])]

    def customised(self, kind: int, subject: int | None) -> int | None:
        for each in documents_at(self.document, "characterValues"):
            if as_integer(each.get("typeId")) == kind and subject in (None, as_integer(each.get("valueId"))):
                return as_integer(each.get("value"))
        return None

    def bonuses(self, *subjects: str) -> list[Part]:
        parts = []
        for bonus in filter(self._always_applies, self.matching("bonus", *subjects)):
            value, ability = as_integer(bonus.get("value")), as_integer(bonus.get("statId"))
            terms = [] if value is None else [value]
            terms += [modifier_of(self.scores[ability])] if ability in self.scores else []
            terms += [self.proficiency] if 1 in map(as_integer, list_at(bonus, "bonusTypes")) else []
            if not terms:
                self.findings.warn(f"A bonus to {bonus['subType']} is not a fixed number, and is left out.")
            parts.append((sum(terms), f"bonus to {bonus['subType']}"))
        return [part for part in parts if part[0]]

    def check(self, field: str) -> list[Part]:
        skill, usual = _SKILLS[field]
        if (told := self.customised(_SKILL_TOTAL, skill)) is not None:
            return [(told, "the player's override")]
        ability = self.customised(_SKILL_ABILITY, skill) or usual
        ability = ability if ability in _ABILITIES else usual
        subjects = (field.replace("_", "-"), "ability-checks", "skill-checks", f"{_ABILITIES[ability]}-ability-checks")
        worth = {
            "none": 0,
            "half-proficiency": self.proficiency // 2,
            "half-proficiency-round-up": -(-self.proficiency // 2),
        } | {kind: rank * self.proficiency for kind, rank in _RANKS.items()}
        held = [kind for kind in worth if any(map(self._always_applies, self.matching(kind, *subjects)))]
        training = _LEVELS.get(self.customised(_SKILL_LEVEL, skill) or 0) or max(["none", *held], key=worth.__getitem__)
        extras = [(self.customised(kind, skill) or 0, "the player's bonus") for kind in (_SKILL_MISC, _SKILL_MAGIC)]
        parts = [(worth[training], training), *self.bonuses(*subjects), *extras]
        return [(modifier_of(self.scores[ability]), _ABILITIES[ability][:3].upper()), *(p for p in parts if p[0])]

    def tools(self) -> Iterator[tuple[str, int]]:
        for kind, subject in self.modifiers:
            if not subject.startswith("choose"):
                yield subject, _RANKS.get(kind, 0)
            elif "gaming" in subject:
                self.findings.warn("The choice of a gaming set has not been made. Check gaming_set.")
        for tool, name in _GAMING_SETS.items():
            yield name, (self.customised(_TOOL_LEVEL, tool) or 0) - 2
        for each in documents_at(self.document, "customProficiencies"):
            yield as_text(each.get("name")), (as_integer(each.get("proficiencyLevel")) or 0) - 2

    def _always_applies(self, modifier: Document) -> bool:
        if restriction := as_text(modifier.get("restriction")):
            self.findings.warn(f"A modifier of {modifier['subType']} is left out, as it says {quoted(restriction)}.")
        return not restriction

    def _score(self, ability: int) -> int:
        def stat(group: str) -> int | None:
            entries = (each for each in documents_at(self.document, group) if as_integer(each.get("id")) == ability)
            return integer_at(f"{self.where}, {group} {ability}", next(entries, None), "value")

        name, base = _ABILITIES[ability], stat("stats")
        if override := stat("overrideStats"):
            return override
        if base is None:
            raise unreadable(self.where, f"it has no {name} score; finish the character's abilities and save it again")
        increases = self.matching("bonus", f"{name}-score")
        raised = self.matching("bonus", "ability-score-maximum")
        maximum = _USUAL_MAXIMUM + sum(_value(each) for each in raised if as_integer(each.get("statId")) == ability)
        stated = (re.search(r"(?i)maximum \D{0,10}(\d\d)\b", as_text(each.get("restriction"))) for each in increases)
        maximum = max(base, maximum, *(int(found[1]) for found in stated if found))
        score = base + sum(map(_value, increases))
        if score > maximum and name not in ("strength", "constitution"):
            self.findings.warn(f"The increases bring {name} to {score}, and it is held at its maximum of {maximum}.")
        return max(
            [min(score, maximum) + (stat("bonusStats") or 0), *map(_value, self.matching("set", f"{name}-score"))]
        )


def _value(modifier: Document) -> int:
    return as_integer(modifier.get("value")) or 0


def _granted(document: object) -> Iterator[Document]:
    """The file also lists modifiers that do not apply, such as those of features that a class has not reached."""
    replaced = {as_text(each.get("affectedClassFeatureId")) for each in documents_at(document, "optionalClassFeatures")}
    absent, multiclass = replaced - {""}, set()
    for taken in documents_at(document, "classes"):
        for feature in documents_at(taken, "classFeatures"):
            known_as = as_text(at(feature, "definition.id"))
            if (as_integer(at(feature, "definition.requiredLevel")) or 0) > (as_integer(taken.get("level")) or 0):
                absent.add(known_as)
            if is_false(taken.get("isStartingClass")):
                multiclass.add(known_as)
    for each in documents_at(document, "modifiers.class"):
        feature_id = as_text(each.get("componentId"))
        if feature_id not in absent and not (feature_id in multiclass and is_false(each.get("availableToMulticlass"))):
            yield each
    # A 2024 background raises the scores instead of the species.
    feats = documents_at(document, "background.definition.grantedFeats")
    modern = any("Ability Score" in as_text(feat.get("name")) for feat in feats)
    for each in documents_at(document, "modifiers.race"):
        if not (modern and as_text(each.get("subType")).endswith("-score")):
            yield each
    for group in ("background", "feat"):
        yield from documents_at(document, f"modifiers.{group}")


def _from_items(document: object) -> Iterator[Document]:
    """An item counts once, if it is equipped, and attuned where it must be."""
    listed: dict[str, list[Document]] = {}
    for each in documents_at(document, "modifiers.item"):
        listed.setdefault(as_text(each.get("componentId")), []).append(each)
    counted = set()
    for item in sorted(documents_at(document, "inventory"), key=lambda item: not is_true(item.get("isAttuned"))):
        kind = as_text(at(item, "definition.id"))
        only_carried = is_false(at(item, "definition.canEquip")) and not is_true(at(item, "definition.isConsumable"))
        if (kind and kind in counted) or not (is_true(item.get("equipped")) or only_carried):
            continue
        counted.add(kind)
        for each in documents_at(item, "definition.grantedModifiers") or listed.pop(kind, []):
            needed = each.get("requiresAttunement", at(item, "definition.canAttune"))
            if is_true(item.get("isAttuned")) or not is_true(needed):
                yield each
