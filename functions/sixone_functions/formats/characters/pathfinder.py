"""Pathfinder 2e counts its skills in its own way, so only the name and the purse are taken from its files."""

from sixone_functions.formats.characters.documents import as_text, at, documents_at, integer_at
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.foundry.actor import origin_of, system_of
from sixone_functions.formats.characters.foundry.derive import findings_of
from sixone_functions.formats.characters.purse import METAL_COINS, hold, hold_all
from sixone_functions.formats.uploads import quoted

_ONLY_THE_PURSE = "Only the name and the purse are read from a Pathfinder file. Set the numbers for dice games by hand."


def is_pathfinder_actor(document: object) -> bool:
    """An actor from a compendium does not name its system, but no dnd5e actor has items of these types."""
    if system := origin_of(document, "systemId", "system"):
        return system == "pf2e"
    return any(item.get("type") in ("ancestry", "treasure") for item in documents_at(document, "items"))


def read_pathfinder_actor(where: str, document: object) -> Findings:
    findings = findings_of(where, document, funds=("party", "loot"))
    if not findings.fund:
        findings.warn(_ONLY_THE_PURSE)
    # Coins are items here, wherever they are carried. Gems and works of art are treasure too, but not money.
    for item in documents_at(document, "items"):
        values, name = system_of(item), quoted(as_text(item.get("name")))
        is_coin = at(values, "stackGroup") == "coins" or at(values, "category") == "coin"
        if item.get("type") == "treasure" and is_coin:
            quantity = integer_at(f"{where}, {name}", values, "quantity") or 0
            for coin in METAL_COINS:
                if price := integer_at(f"{where}, {name}", values, f"price.value.{coin}"):
                    hold(findings, coin, quantity * price, name, where)
    if not findings.money:  # A stack that is spent is deleted.
        hold(findings, "gp", 0, "no coins among the items", where)
    return findings


def is_pathbuilder_character(document: object) -> bool:
    return isinstance(at(document, "money"), dict) and isinstance(at(document, "abilities"), dict)


def read_pathbuilder_character(where: str, document: object) -> Findings:
    findings = Findings(npc=False, fund=False)
    findings.set_name(as_text(at(document, "name")), where)
    findings.warn(_ONLY_THE_PURSE)
    hold_all(findings, at(document, "money"), "money", where)
    return findings
