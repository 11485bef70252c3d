"""Sleight of Hand, Perception and passive Perception are each worked out as the parts that add up to it."""

import math
from fractions import Fraction

from sixone_functions.formats.characters.documents import as_text, at, is_true
from sixone_functions.formats.characters.findings import BASE, Findings, Part
from sixone_functions.formats.characters.foundry.actor import ABILITIES, GLOBAL_MODES, GLOBAL_RANKS, Actor, system_of
from sixone_functions.formats.characters.foundry.formula import evaluate
from sixone_functions.formats.uploads import quoted

_USUAL_ABILITY = {"slt": "dex", "prc": "wis"}
_HALF = Fraction(1, 2)


def set_checks(actor: Actor, findings: Findings) -> None:
    perception = _check(actor, findings, "prc")
    passive = [BASE, (sum(value for value, _ in perception), "Perception")]
    passive += _bonuses(actor, findings, "skills.prc.bonuses.passive") + _advantage(actor, findings)
    if has_flag(actor, "observantFeat"):
        passive.append((5, "Observant"))
    sleight = _check(actor, findings, "slt")
    for name, parts in {"sleight_of_hand": sleight, "perception": perception, "passive_perception": passive}.items():
        findings.set_sum(name, parts, actor.where)


def has_flag(actor: Actor, name: str) -> bool:
    paths = (f"flags.dnd5e.{name}", f"flags.sw5e.{name}")
    return any(actor.numbers.get(path, is_true(actor.stored(path))) for path in paths)


def _check(actor: Actor, findings: Findings, skill: str) -> list[Part]:
    ability = _ability(actor, findings, skill)
    parts = [(actor.modifier(ability), ability.upper() + actor.credit(f"abilities.{ability}.value"))]
    parts += _training(actor, findings, skill, ability)
    for owner in (f"skills.{skill}", f"abilities.{ability}"):
        parts += _bonuses(actor, findings, f"{owner}.bonuses.check")
    return (
        parts
        + _bonuses(actor, findings, "bonuses.abilities.check")
        + _bonuses(actor, findings, "bonuses.abilities.skill")
    )


def _ability(actor: Actor, findings: Findings, skill: str) -> str:
    usual = _USUAL_ABILITY[skill]
    named = [usual, *actor.texts(f"skills.{skill}.ability")][-1]
    if named in ABILITIES:
        return named
    findings.warn(f"skills.{skill} uses the unknown ability {quoted(named)}, so {usual.upper()} is used instead.")
    return usual


def _training(actor: Actor, findings: Findings, skill: str, ability: str) -> list[Part]:
    path = max(f"skills.{skill}.value", *GLOBAL_RANKS, key=actor.number)
    rank = min(actor.number(path), Fraction(2))
    if rank < 1 and ability in ("str", "dex", "con") and _has_legacy_athlete(actor, findings):
        return [(math.ceil(actor.proficiency * _HALF), "Remarkable Athlete")]
    if rank < 1 and has_flag(actor, "jackOfAllTrades"):
        return [(math.floor(actor.proficiency * _HALF), "Jack of All Trades")]
    label = "expertise" if rank == 2 else "proficiency" if rank >= 1 else "half proficiency"
    return [(math.floor(actor.proficiency * rank), label + actor.credit(path))] if rank > 0 else []


def _bonuses(actor: Actor, findings: Findings, path: str) -> list[Part]:
    total = Fraction(0)
    for formula in filter(None, actor.texts(path)):
        value = evaluate(formula, actor.reference)
        if value is None:
            findings.warn(
                f"The bonus {quoted(formula)} in {actor.spelled(path)} is not a fixed number, and is left out."
            )
        else:
            total += value.limit_denominator(1000)
    return [(math.floor(total), actor.spelled(path) + actor.credit(path))] if total else []


def _advantage(actor: Actor, findings: Findings) -> list[Part]:
    """Any advantage cancels any disadvantage, however many there are of each."""
    ability = _ability(actor, findings, "prc")
    paths = (f"abilities.{ability}.check.roll.mode", "skills.prc.roll.mode", *GLOBAL_MODES)
    modes = [actor.advantages[path] for path in paths]
    signs = {sign for mode in modes for sign in mode.signs} | ({actor.number(path) for path in paths} & {1, -1})
    signs -= {sign for mode in modes for sign in mode.suppressed}
    sign = next((mode.override for mode in reversed(modes) if mode.override is not None), int(sum(signs)))
    if not sign:
        return []
    label = "advantage" if sign > 0 else "disadvantage"
    if actor.major < 5:
        findings.warn(f"Perception has {label}, which is not counted in passive Perception before dnd5e 5.")
        return []
    return [(5 * sign, label + actor.credit(*paths))]


def _has_legacy_athlete(actor: Actor, findings: Findings) -> bool:
    """Only the 2014 feature adds half proficiency. The world's choice of rules is not exported, so the items tell."""
    if not has_flag(actor, "remarkableAthlete"):
        return False
    feature = [item for item in actor.items if "remarkable athlete" in as_text(at(item, "name")).lower()]
    classes = [item for kind in ("subclass", "class") for item in actor.items if at(item, "type") == kind]
    rules = next(filter(None, (as_text(at(system_of(item), "source.rules")) for item in feature + classes)), "")
    if rules or actor.major < 4:
        return rules != "2024"
    findings.warn("Remarkable Athlete is taken for the 2024 feature, which adds nothing here. The 2014 one would.")
    return False
