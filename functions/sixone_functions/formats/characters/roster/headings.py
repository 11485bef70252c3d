"""These are the meanings of the headings that people give a roster."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from sixone_domain.books.coins import Coins
from sixone_functions.formats.tables.amounts import Named, coin_called
from sixone_functions.formats.tables.headings import MAX_HEADING, folded, ranked_spellings, the_coin


class Meaning(NamedTuple):
    field: str
    unit: str | None = None
    """For an ability, this is "scores" or "modifiers" if the heading says."""
    coin: Named | None = None
    rank: int = 0
    """Of the columns that give one field, that with the lowest rank is read."""


ABILITY_FIELDS = ("dex_mod", "int_mod", "wis_mod", "cha_mod")
MONEY_FIELDS = ("purse", "money", "coins")
UNUSED = Meaning("unused")
# A semicolon starts the next rank.
_FIELDS = {
    "name": "character, characters, character name, char, char name, pc name, npc name, hero, adventurer, "
    "party member, player character, charakter, personnage, personaje, personagem, персонаж; "
    "name, names, full name, nom, nombre, nome, имя, 名前; pc, pcs, member, crew, crew member; "
    "player, players, player name, who, person, spieler",
    "npc": "npc, is npc, pc npc, npc pc, pc or npc",
    "discord": "discord id, discord user id",
    "purse": "purse",
    "money": "money, cash, coin, coins, wealth, funds, balance, wallet, currency, starting money; amount",
    "total": "total, sum, net worth, total value",
    "level": "level, levels, lvl, lv, character level, total level",
    "proficiency_bonus": "proficiency, prof, pb",
    "gaming_set": "gaming set, gaming sets, gaming, game set, gaming set proficiency, gaming set prof, "
    "gaming proficiency",
    "sleight_of_hand": "sleight of hand, slight of hand, sleight, soh, slt, sleight of hand dex",
    "perception": "perception, perc, percep, prc, perception wis",
    "passive_perception": "passive perception, passive perc, passive per, passive percep, pass perc, p perception, "
    "p perc, perception passive, passive wisdom, passive wis, passive wisdom perception, pass perception, "
    "passive perception wis, passive wis perception; passive",
    "dex_mod": "dex, dexterity",
    "int_mod": "int, intelligence",
    "wis_mod": "wis, wisdom",
    "cha_mod": "cha, charisma, chr",
    # These help to tell a roster from other tables, and are no misspellings, however alike they look.
    "unused": "str, strength, con, constitution, class, classes, subclass, archetype, race, species, background, "
    "alignment, ac, armor class, hp, max hp, hit points, health, speed, initiative, init, xp, proficiencies, "
    "passive insight, passive ins, passive investigation, passive inv, passive int, deception, stealth, persuasion, "
    "insight, description, wis save, int save, cha save, dex save, gambling, games, channel",
}
_BY_SPELLING = {
    spelling: Meaning(field, rank=rank)
    for field, texts in _FIELDS.items()
    for spelling, rank in ranked_spellings(texts)
}
_SUFFIXES = {"": None, "score": "scores"} | dict.fromkeys(("mod", "modifier", "bonus", "check"), "modifiers")
_CORNERS = ("", "stat", "stats", "attribute")
_OF_A_CHARACTER = {"character", "char", "pc", "npc", "party", "member", "crew", "hero", "adventurer"}
_FILLERS = {"piece", "pieces", "in", "on", "hand", "of", "current", "carried", "held", "galactic", "amount", "starting"}
_TOTALS = {"total", "equiv", "equivalent", "value", "worth", "net", "sum"}
_NEEDED = [
    spelling + suffix
    for spelling, meaning in _BY_SPELLING.items()
    for suffix in (_SUFFIXES if meaning.field in ABILITY_FIELDS else ("",))
    if meaning.field not in ("unused", "total") and meaning.rank < 2 and len(spelling + suffix) > 3
] + ["gold", "silver", "copper", "platinum", "electrum", "credits"]


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(heading))


def meaning_of(heading: str, campaign: Coins | None) -> Meaning | None:
    if heading.startswith("#"):
        return UNUSED
    if len(heading) > MAX_HEADING:
        return None
    if campaign and (symbol := campaign.named(heading)):
        return Meaning("coins", coin=Named(campaign, symbol))
    words = _words(heading) + [sign for sign in re.findall(r"[^\w\s]", heading) if coin_called(sign, campaign)]
    spelling = "".join(words).removeprefix("sheet")
    for suffix, unit in _SUFFIXES.items():
        if spelling.endswith(suffix) and (meaning := _BY_SPELLING.get(spelling.removesuffix(suffix))):
            if meaning.field not in ABILITY_FIELDS:
                return meaning
            return Meaning(meaning.field, unit, rank=("modifiers", "scores", None).index(unit))
    if "name" in words and _OF_A_CHARACTER & set(words):
        return Meaning("name", rank=1)
    return _money(words, campaign)


def _money(words: list[str], campaign: Coins | None) -> Meaning | None:
    """These are headings such as "Gold pieces", "Purse (gp)", "Starting credits" and "Total (GP equiv.)"."""
    general = [word for word in words if _BY_SPELLING.get(word, UNUSED).field in MONEY_FIELDS]
    rest = [word for word in words if word not in (*general, *_FILLERS, *_TOTALS)]
    coin = the_coin(rest, campaign)
    if not coin and (rest or not general):
        return None
    field = "total" if _TOTALS & set(words) else "coins" if coin else "money"
    return Meaning(field, coin=coin, rank=int("starting" in words))


def near_miss(heading: str, campaign: Coins | None) -> tuple[str, Meaning] | None:
    """Return the heading that an unknown one may be a slip for, and its meaning."""
    spelling = "".join(_words(heading[:MAX_HEADING]))
    known = [*_NEEDED, *(symbol.casefold() for symbol in (campaign.worth if campaign else ()) if len(symbol) > 3)]
    swaps = [spelling[:at] + spelling[at + 1] + spelling[at] + spelling[at + 2 :] for at in range(len(spelling) - 1)]
    for close in [swap for swap in swaps if swap in known] or get_close_matches(spelling, known, 1, 0.82):
        if abs(len(close) - len(spelling)) <= 2 and (meaning := meaning_of(close, campaign)):
            return close, meaning
    return None


def meanings_of(cells: Sequence[str], campaign: Coins | None) -> list[Meaning | None]:
    """People often leave the corner over the names blank."""
    meanings = [meaning_of(cell, campaign) if cell else None for cell in cells]
    known = [meaning for meaning in meanings if meaning]
    if len(known) > 1 and cells[0].lower() in _CORNERS and all(meaning.field != "name" for meaning in known):
        meanings[0] = Meaning("name", rank=1)
    return meanings


def lists_things(cells: Sequence[str], meanings: Sequence[Meaning | None]) -> bool:
    """Things have names too, and only they come in quantities. Only people are headed Character or Player."""
    people = any(meaning and meaning.field == "name" and meaning.rank != 1 for meaning in meanings)
    return not people and any(cell.lower().rstrip(".") in ("qty", "quantity") for cell in cells)


def likeness(cells: Sequence[str], campaign: Coins | None) -> int:
    """A roster has names. Columns that a sheet uses count for more than those that only suggest characters."""
    meanings = meanings_of(cells, campaign)
    known = [meaning for meaning, cell in zip(meanings, cells, strict=True) if meaning and not cell.startswith("#")]
    ranks = {meaning.rank for meaning in known if meaning.field == "name"}
    if not ranks or lists_things(cells, meanings):
        return int(bool(ranks))
    used = {(meaning.field, meaning.coin and meaning.coin.symbol) for meaning in known if meaning != UNUSED}
    return 3 * len(used) + known.count(UNUSED) + 2 * (ranks != {1})
