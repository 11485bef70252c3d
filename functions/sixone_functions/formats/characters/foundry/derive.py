"""A sheet and a purse are derived from an actor. Foundry stores scores and ranks, not the numbers made from them."""

import re
from fractions import Fraction

from sixone_functions.formats.characters.documents import as_number, as_text, at, documents_at, is_true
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
from sixone_functions.formats.characters.purse import hold_all
from sixone_functions.formats.uploads import quoted, unreadable

NEWEST_VERSION = 6


def is_actor(document: object) -> bool:
    stamped = at(document, "_stats") or at(document, "items") is not None
    return isinstance(system_of(document), dict) and bool(stamped or at(system_of(document), "abilities"))


def findings_of(where: str, document: object, funds: tuple[str, ...]) -> Findings:
    """Start with what an actor of any game system has. One whose type is among `funds` holds a party's coin."""
    kind = as_text(at(document, "type"))
    if kind not in ("character", "npc", "", *funds):
        cause = f"its type is {quoted(kind)}, and only a character, an npc or a {funds[0]} can be imported"
        raise unreadable(where, cause)
    findings = Findings(npc={"character": False, "npc": True}.get(kind), fund=kind in funds)
    findings.set_name(as_text(at(document, "name")), where)
    # Foundry's own export drops `_id`, but newer versions record where the file came from.
    for path in ("_id", "_stats.exportSource.uuid", "flags.exportSource.uuid"):
        if found := re.fullmatch(r"(?:Actor\.)?([A-Za-z0-9]{1,64})", as_text(at(document, path))):
            findings.outside_ids.setdefault("foundry", found[1])
    return findings


def read_actor(where: str, document: object) -> Findings:
    findings = findings_of(where, document, funds=("group",))
    hold_all(findings, at(system_of(document), "currency"), "currency", where)
    for item in documents_at(document, "items"):
        hold_all(findings, at(system_of(item), "currency"), "currency", where, as_text(item.get("name")) or "an item")
    if findings.fund:
        return findings
    if all(at(system_of(document), f"abilities.{ability}.value") is None for ability in ABILITIES):
        raise unreadable(where, "this is not a dnd5e or SW5E actor, as it has no scores in system.abilities")
    actor = Actor(where, document)
    _doubt_origin(actor, findings)
    apply_effects(actor, findings)
    _set_abilities(actor, findings)
    _set_proficiency(actor, findings)
    _set_gaming_set(actor, findings)
    set_checks(actor, findings)
    return findings


def _doubt_origin(actor: Actor, findings: Findings) -> None:
    if actor.system not in ("dnd5e", "sw5e", ""):
        findings.warn(f"The actor is of the system {quoted(actor.system)}, and is read as dnd5e. Check the sheet.")
    elif actor.major > NEWEST_VERSION:
        findings.warn(
            f"The file is from version {quoted(actor.version)}, and the newest that is known is {NEWEST_VERSION}.x. "
            "Bonuses may be missed, so check the sheet."
        )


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
