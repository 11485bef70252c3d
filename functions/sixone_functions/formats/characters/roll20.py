"""Roll20's exports of the D&D 5E (2014) and SW5E sheets store finished numbers."""

import re
from collections.abc import Iterator

from sixone_functions.formats.characters.documents import as_integer, as_text, at, documents_at, integer_at
from sixone_functions.formats.characters.findings import (
    Findings,
    modifier_of,
    modifier_working,
    proficiency_at,
    proficiency_working,
)
from sixone_functions.formats.characters.purse import METAL_COINS, hold
from sixone_functions.formats.uploads import quoted, unreadable

_ABILITIES = ("intelligence", "wisdom", "charisma", "dexterity")
# Each number is in the first of its attributes that is not blank. Those of an NPC count only on an NPC's sheet.
_CHECKS = {
    "sleight_of_hand": ("npc_sleight_of_hand", "sleight_of_hand_bonus"),
    "perception": ("npc_perception", "perception_bonus"),
    "passive_perception": ("npc_senses", "passive_wisdom"),
}


def is_roll20_character(document: object) -> bool:
    return isinstance(at(document, "attribs"), list)


def read_roll20_character(where: str, document: object) -> Findings:
    values = {
        as_text(each.get("name")).lower(): as_text(each.get("current")) for each in documents_at(document, "attribs")
    }
    findings = Findings(npc=values.get("npc") == "1", fund=False)
    findings.set_name(as_text(at(document, "name")), where)
    findings.set_id("roll20", as_text(at(document, "oldId")))
    modifiers = {ability: _modifier(where, values, ability) for ability in _ABILITIES}
    if all(found is None for found in modifiers.values()):
        cause = "only Roll20's D&D 5E (2014) and SW5E sheets can be read, and this has none of their abilities"
        raise unreadable(where, f"{cause}, such as wisdom_mod; put its numbers in a roster instead")
    for ability in _ABILITIES[:3]:
        if found := modifiers[ability]:
            findings.set_number(f"{ability[:3]}_mod", *found, where)
        else:
            findings.warn(f"The file has no {ability} score.")
    _set_proficiency(where, values, findings)
    passive = re.search(r"(?i)passive perception:? ?([0-9]{1,2})", values.get("npc_senses", ""))
    values["npc_senses"] = passive[1] if passive else ""
    for field, names in _CHECKS.items():
        for name in names if findings.npc else names[1:]:
            if (value := integer_at(where, values, name)) is not None:
                findings.set_number(field, value, name, where)
                break
    findings.infer(modifiers["dexterity"][0] if modifiers["dexterity"] else None, where)
    findings.set_gaming_set(_proficiencies(values), where)
    # An NPC's `cr` may be its challenge rating.
    if findings.npc and values.get("cr") not in (None, "", "0"):
        findings.warn(f"The NPC's cr of {quoted(values.pop('cr'))} may be a challenge rating, so it is not counted.")
    for coin in ("cr", *METAL_COINS):
        if values.get(coin):
            hold(findings, coin, values[coin], coin, where)
    return findings


def _modifier(where: str, values: dict[str, str], ability: str) -> tuple[int, str] | None:
    if (modifier := integer_at(where, values, f"{ability}_mod")) is not None:
        return modifier, f"{ability}_mod"
    score = integer_at(where, values, ability)
    return None if score is None else (modifier_of(score), f"{ability} {score}: {modifier_working(score)}")


def _set_proficiency(where: str, values: dict[str, str], findings: Findings) -> None:
    bonus, level = as_integer(values.get("pb")), as_integer(values.get("npc_challenge" if findings.npc else "level"))
    # An NPC's sheet leaves `pb` at 0, and with the optional proficiency die it is no number.
    if bonus:
        findings.set_number("proficiency_bonus", bonus, "pb", where)
    elif level:
        findings.set_number("proficiency_bonus", proficiency_at(level), proficiency_working(level), where)
    else:
        findings.warn("The file has no proficiency bonus or level. Check the proficiency bonus.")


def _proficiencies(values: dict[str, str]) -> Iterator[tuple[str, int]]:
    for name, value in values.items():
        if name.startswith("repeating_tool_") and name.endswith("_toolname"):
            formula = values.get(name.removesuffix("name") + "bonus_base", "").replace(" ", "")
            yield value, 2 if "*2" in formula else 0 if "/2" in formula or formula == "0" else 1
        elif name.startswith("repeating_proficiencies_") and name.endswith("_name"):
            yield value, 1
