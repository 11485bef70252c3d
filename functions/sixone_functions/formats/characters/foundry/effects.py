"""The active effects that bear on a sheet are applied in Foundry's order."""

import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.characters.documents import (
    Document,
    as_integer,
    as_number,
    as_text,
    at,
    documents_at,
    is_false,
    is_true,
    list_at,
)
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.foundry.actor import ABILITIES, GAMING_SETS, MOVED, Actor, Advantage, system_of
from sixone_functions.formats.characters.foundry.formula import evaluate
from sixone_functions.formats.uploads import quoted

MAX_CHANGES = 500
# Files give a mode by its position here, or by name. Its default priority is ten times that position.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
_ABILITY = rf"abilities\.({'|'.join(ABILITIES)})"
_SKILL = r"skills\.(slt|prc)"
_TOOL = rf"tools\.({'|'.join(GAMING_SETS)})"
_NUMBER = re.compile(
    rf"({_ABILITY}|{_SKILL}|{_TOOL})\.value|attributes\.prof|rolls\.ability\.(check|skill|tool)\.proficiency"
)
_ADVANTAGE = re.compile(rf"({_ABILITY}\.check\.roll|skills\.prc\.roll|rolls\.ability\.(check|skill))\.mode")
_BONUS = re.compile(rf"({_ABILITY}|{_SKILL})\.bonuses\.(check|passive)|bonuses\.abilities\.(check|skill)")
_WORDS = re.compile(rf"traits\.toolProf\.value|{_SKILL}\.ability")
_FLAG = re.compile(r"flags\.(dnd5e|sw5e)\.(observantFeat|jackOfAllTrades|remarkableAthlete|toolExpertise)")
# Foundry works these out after it applies effects, so only some modules can change them.
_DERIVED = re.compile(rf"({_ABILITY}|{_SKILL}|{_TOOL})\.(mod|bonus|total|passive|prof)|{_TOOL}")
# A module's flag bears on the sheet if it names one of its skills, or all checks, or those of one of its abilities.
_MODULE = re.compile(
    r"flags\.(?!.*\b(?:save|attack|damage)\b)[\w-]+\.(?:[^.]+\.){0,6}"
    r"(?:(?:prc|slt|perception)(?:\.\w+)?|(?:dis)?advantage\.all|(?:skill|check|ability)\.(?:all|dex|wis)"
    r"|(?:skill|check|d20|all)\.(?:(?:dis)?advantage|bonus))"
)
_KINDS = (_NUMBER, _ADVANTAGE, _BONUS, _WORDS, _FLAG, _DERIVED, _MODULE)
_OLDER_PATHS = {new: old for old, new in MOVED.items()}
# From dnd5e 6 a change may be a rule for every check, which comes to the same as adding to these paths.
_RULES = {"dnd5e.bonus": "bonuses.abilities.check", "dnd5e.advantage": "rolls.ability.check.mode"}


class Change(NamedTuple):
    priority: Fraction
    effect: str
    temporary: bool
    conditional: bool
    path: str
    mode: str
    value: str


def apply_effects(actor: Actor, findings: Findings) -> None:
    effects = list(_active_effects(actor))
    _doubt_what_is_not_counted(actor, effects, findings)
    changes = [change for effect in effects for change in _changes(effect)]
    if len(changes) > MAX_CHANGES:
        raise Refusal("too_large", f"{actor.where}: effects may make at most {MAX_CHANGES} changes to a sheet.")
    for change in sorted(changes, key=lambda change: change.priority):
        if change.conditional or not _apply(actor, change):
            findings.warn(
                f"The effect {change.effect} on {actor.spelled(change.path)} ({change.mode} {quoted(change.value)}) "
                "cannot be worked out, and is left out. Check the sheet."
            )
            continue
        actor.changed_by[change.path].append(change.effect)
        if change.temporary:
            findings.warn(f"The effect {change.effect} is counted, but it is temporary.")
        if change.mode == "custom" and not _FLAG.fullmatch(change.path):
            findings.warn(f"The effect {change.effect} has a custom mode, and is taken to add to {change.path}.")


def _doubt_what_is_not_counted(actor: Actor, effects: list[Document], findings: Findings) -> None:
    statuses = {as_text(status) for effect in effects for status in list_at(effect, "statuses")}
    if "poisoned" in statuses or as_number(actor.stored("attributes.exhaustion")):
        findings.warn("The character is poisoned or exhausted. That will pass, so it is not counted.")
    for path in filter(_MODULE.fullmatch, _set_flags(at(actor.document, "flags.midi-qol"), "flags.midi-qol")):
        findings.warn(f"The module's flag {quoted(path)} is left out. Check the sheet.")
    for owner in (actor.document, *filter(_in_use, actor.items)):
        bonuses = at(owner, "flags.babonus.bonuses")
        for bonus in bonuses.values() if isinstance(bonuses, dict) else list_at(owner, "flags.babonus.bonuses"):
            if at(bonus, "type") == "test" and not is_false(at(bonus, "enabled")):
                findings.warn(f"The module's bonus {quoted(as_text(at(bonus, 'name')))} is left out. Check the sheet.")


def _set_flags(flags: object, path: str) -> Iterator[str]:
    if isinstance(flags, dict) and len(path) < 100:
        for key, value in flags.items():
            yield from _set_flags(value, f"{path}.{key}")
    elif is_true(flags):
        yield path


def _active_effects(actor: Actor) -> Iterator[Document]:
    # Before dnd5e 3.0 an item's effect was also copied to the actor, and the copy is the one that counts.
    items = {as_text(at(item, "_id")): item for item in actor.items}
    copies = set()
    for effect in documents_at(actor.document, "effects"):
        origin = re.search(r"Item\.(\w+)", as_text(at(effect, "origin")))
        owner = origin[1] if origin and origin[1] in items else None
        if origin:
            copies.add((owner, _label(effect)))
        if _enabled(effect) and (owner is None or _in_use(items[owner])):
            yield effect
    for item in filter(_in_use, actor.items):
        for effect in documents_at(item, "effects"):
            copied = copies & {(as_text(at(item, "_id")), _label(effect)), (None, _label(effect))}
            if _enabled(effect) and not copied and not is_false(at(effect, "transfer")):
                yield effect


def _label(effect: Document) -> str:
    return as_text(at(effect, "name")) or as_text(at(effect, "label")) or "unnamed"


def _enabled(effect: Document) -> bool:
    remaining = as_number(at(effect, "duration.remaining"))
    expired = is_true(at(effect, "duration.expired")) or (
        _temporary(effect) and remaining is not None and remaining <= 0
    )
    return not (expired or is_true(at(effect, "disabled")) or at(effect, "type") == "enchantment")


def _temporary(effect: Document) -> bool:
    return any(as_number(at(effect, f"duration.{unit}")) for unit in ("seconds", "rounds", "turns", "value"))


def _in_use(item: Document) -> bool:
    system = system_of(item)
    kind = at(system, "type.value") or at(system, "consumableType")
    must_be_equipped = at(item, "type") != "consumable" or kind in ("rod", "trinket", "wand")
    if must_be_equipped and is_false(at(system, "equipped")):
        return False
    # Older files have 1 for "required" and 2 for "attuned"; newer ones keep the two facts apart.
    attunement = at(system, "attunement")
    return as_number(attunement) != 1 and (attunement != "required" or is_true(at(system, "attuned")))


def _changes(effect: Document) -> Iterator[Change]:
    shared = _conditions(effect, "system.conditions")
    for change in documents_at(effect, "changes") or documents_at(effect, "system.changes"):
        path = re.sub(r"^(system|data)\.", "", as_text(at(change, "key")))
        given = as_text(at(change, "type")) or as_text(at(change, "mode")) or "add"
        if path in ("check", "d20") and given in _RULES:
            path, given = _RULES[given], "add"
        path = _OLDER_PATHS.get(path, path)
        if len(path) > 200 or not any(kind.fullmatch(path) for kind in _KINDS):
            continue
        conditions = [each for each in (_conditions(change, "conditions"), shared) if each]
        if any(map(_for_other_skills, conditions)):
            continue
        position = next(
            (index for index, name in enumerate(_MODES) if name == given or index == as_number(given)), None
        )
        mode = _MODES[position] if position is not None else given if given in _ARITHMETIC else "unknown mode"
        priority = as_number(at(change, "priority"))
        if priority is None:
            priority = Fraction(20 if mode == "subtract" else 10 * (position or 0))
        value = at(change, "value")
        text = str(value) if isinstance(value, bool) else as_text(value)
        yield Change(priority, quoted(_label(effect)), _temporary(effect), bool(conditions), path, mode, text)


def _conditions(owner: Document, path: str) -> set[str]:
    """Return the `key:value` terms of a condition, which a file may hold as an object or as its JSON."""
    return set(re.sub(r"[\s\"'\[\]{}]", "", str(at(owner, path) or "")[:200]).split(",")) - {"", "o:exact"}


def _for_other_skills(terms: set[str]) -> bool:
    """Only the plainest condition is understood: that the roll is of one skill, which the sheet does not have."""
    return len(terms) == 2 and "k:roll.skill" in terms and not terms & {"v:prc", "v:slt"}


def _apply(actor: Actor, change: Change) -> bool:
    path, mode, value = change.path, change.mode, change.value
    if _FLAG.fullmatch(path):
        actor.numbers[path] = Fraction(is_true(value))
    elif _ADVANTAGE.fullmatch(path):
        return _count_advantage(actor.advantages[path], mode, as_integer(value))
    elif _NUMBER.fullmatch(path):
        number = evaluate(value, actor.reference)
        if number is None or mode not in _ARITHMETIC:
            return False
        actor.numbers[path] = _ARITHMETIC[mode](actor.number(path), number).limit_denominator(1000)
    elif _DERIVED.fullmatch(path) or _MODULE.fullmatch(path):
        return False
    elif mode == "override":
        actor.terms[path] = [value]
    elif mode in ("add", "custom"):
        actor.texts(path).append(value)
    elif _BONUS.fullmatch(path) and mode in _ARITHMETIC:
        current = evaluate(" + ".join(actor.texts(path)) or "0", actor.reference)
        number = evaluate(value, actor.reference)
        if current is None or number is None:
            return False
        actor.terms[path] = [str(_ARITHMETIC[mode](current, number))]
    else:
        return False
    return True


def _count_advantage(advantage: Advantage, mode: str, sign: int | None) -> bool:
    """An upgrade shuts out disadvantage, and a downgrade shuts out advantage."""
    shut_out = {"upgrade": -1, "downgrade": 1}.get(mode)
    if sign is None or abs(sign) > 1 or mode not in ("add", "override", "upgrade", "downgrade"):
        return False
    if mode == "override":
        advantage.override = sign
    elif sign != shut_out:
        advantage.signs |= {sign} - {0}
        advantage.suppressed |= {shut_out} if shut_out else set()
    return True
