"""A sheet and a purse are derived from an actor. Foundry stores scores and ranks, not the numbers made from them."""

import re
from fractions import Fraction

from sixone_functions.formats.characters.documents import as_number, as_text, at, is_true
from sixone_functions.formats.characters.findings import GAMING_WORDS, Findings, proficiency_working
from sixone_functions.formats.characters.foundry.actor import (
    ABILITIES,
    GAMING_SETS,
    PROFICIENCY,
    TOOL_RANKS,
    Actor,
    system_of,
)
from sixone_functions.formats.characters.foundry.checks import has_flag, set_checks
from sixone_functions.formats.characters.foundry.effects import apply_effects
from sixone_functions.formats.characters.purse import METAL_COINS, hold
from sixone_functions.formats.uploads import quoted, unreadable

NEWEST_VERSION = 6
# Credits come first: an SW5E actor may also carry dnd5e's coins, but never the other way round.
_COIN_KEYS = {"gc": "cr"} | {coin: coin for coin in METAL_COINS}


def is_actor(document: object) -> bool:
    stamped = at(document, "_stats") or at(document, "items") is not None
    return isinstance(system_of(document), dict) and bool(stamped or at(system_of(document), "abilities"))


def read_actor(where: str, document: object) -> Findings:
    kind = as_text(at(document, "type"))
    if kind not in ("character", "npc", ""):
        raise unreadable(where, f"its type is {quoted(kind)}, and only a character or an npc can be imported")
    if all(at(system_of(document), f"abilities.{ability}.value") is None for ability in ABILITIES):
        raise unreadable(where, "this is not a dnd5e or SW5E actor, as it has no scores in system.abilities")
    actor = Actor(where, document)
    findings = Findings(npc=actor.npc if kind else None)
    findings.set_name(as_text(at(document, "name")), where)
    _set_id(actor, findings)
    _doubt_origin(actor, findings)
    apply_effects(actor, findings)
    _set_abilities(actor, findings)
    _set_proficiency(actor, findings)
    _set_gaming_set(actor, findings)
    set_checks(actor, findings)
    _hold_coins(actor, findings)
    return findings


def _doubt_origin(actor: Actor, findings: Findings) -> None:
    if actor.system not in ("dnd5e", "sw5e", ""):
        findings.warn(f"The actor is of the system {quoted(actor.system)}, and is read as dnd5e. Check the sheet.")
    elif actor.major > NEWEST_VERSION:
        findings.warn(
            f"The file is from version {quoted(actor.version)}, and the newest that is known is {NEWEST_VERSION}.x. "
            "Bonuses may be missed, so check the sheet."
        )


def _set_id(actor: Actor, findings: Findings) -> None:
    # Foundry's own export drops `_id`, but newer versions record where the file came from.
    for path in ("_id", "_stats.exportSource.uuid", "flags.exportSource.uuid"):
        if found := re.fullmatch(r"(?:Actor\.)?([A-Za-z0-9]{1,64})", as_text(at(actor.document, path))):
            findings.outside_ids["foundry"] = found[1]
            return


def _set_abilities(actor: Actor, findings: Findings) -> None:
    for ability in ("int", "wis", "cha", "dex"):
        path = f"abilities.{ability}.value"
        if actor.stored(path) in (None, "") and path not in actor.numbers:
            findings.warn(f"The file has no {ability.upper()} score, so 10 is assumed.")
        elif ability != "dex":
            findings.set_score(ability, actor.score(ability), actor.credit(path), actor.where)


def _set_proficiency(actor: Actor, findings: Findings) -> None:
    if not actor.rank:
        findings.warn("The character has no class levels. Check the proficiency bonus.")
    for item in actor.items:
        if at(item, "type") != "class" and as_number(at(system_of(item), "levels")):
            findings.warn(
                f"{quoted(as_text(at(item, 'name')))} has levels, but is not a class, so they are not counted."
            )
    basis = "challenge rating or level" if actor.npc else "level"
    source = f"{basis} {actor.rank}: {proficiency_working(actor.rank)}{actor.credit(PROFICIENCY)}"
    findings.set_number("proficiency_bonus", actor.proficiency, source, actor.where)


def _set_gaming_set(actor: Actor, findings: Findings) -> None:
    ranks = {path: actor.number(path) for path in (*(f"tools.{key}.value" for key in GAMING_SETS), *TOOL_RANKS)}
    listed = actor.texts("traits.toolProf.value")
    ranks["traits.toolProf.value"] = Fraction(any(key in listed and f"-{key}" not in listed for key in GAMING_SETS))
    path = max(ranks, key=ranks.__getitem__)
    if ranks[path] < 1:
        findings.set_number("gaming_set", "none", "no gaming set among the tool proficiencies", actor.where)
        _doubt_no_gaming_set(actor, findings, ranks[path])
    elif ranks[path] < 2 and has_flag(actor, "toolExpertise"):
        findings.set_number("gaming_set", "expertise", f"{path}{actor.credit(path)}, and Tool Expertise", actor.where)
    else:
        training = "expertise" if ranks[path] >= 2 else "proficient"
        findings.set_number("gaming_set", training, path + actor.credit(path), actor.where)


def _doubt_no_gaming_set(actor: Actor, findings: Findings, rank: Fraction) -> None:
    if rank > 0:
        findings.warn("Half proficiency with a gaming set counts as none.")
    hints = [as_text(actor.stored("traits.toolProf.custom"))] + [
        as_text(at(item, "name"))
        for item in actor.items
        if at(item, "type") == "tool" and is_true(at(system_of(item), "proficient"))
    ]
    for hint in filter(GAMING_WORDS.search, hints):
        findings.warn(
            f"{quoted(hint)} suggests a gaming set, but none is among the tool proficiencies. Check gaming_set."
        )


def _hold_coins(actor: Actor, findings: Findings) -> None:
    held = actor.stored("currency")
    if not isinstance(held, dict):
        return
    for key, value in held.items():
        if key not in _COIN_KEYS and as_number(value):
            findings.warn(f"The unknown coin {quoted(as_text(key))} is left out.")
    for key, coin in _COIN_KEYS.items():
        if key in held:
            if held[key] in (None, ""):
                findings.warn(f"currency.{key} is blank, and counts as 0.")
            hold(findings, coin, held[key], f"currency.{key}", actor.where)
