"""A role says what a column of a roster holds. A heading can suggest one."""

import re
from typing import NamedTuple

from sixone_domain.books.coins import PRESETS, Coins
from sixone_functions.formats.tables.amounts import coin_called
from sixone_functions.formats.tables.headings import MAX_HEADING, folded, ranked_spellings, the_coin
from sixone_functions.formats.tables.layout import IGNORE

ABILITIES = ("dex", "int", "wis", "cha")
NUMBERS = {
    "level": "Level",
    "proficiency_bonus": "Proficiency bonus",
    "sleight_of_hand": "Sleight of Hand",
    "perception": "Perception",
    "passive_perception": "Passive Perception",
    **{f"{name}_score": f"{name.upper()} score" for name in ABILITIES},
    **{f"{name}_mod": f"{name.upper()} modifier" for name in ABILITIES},
}
# A semicolon starts the next rank.
_HEADINGS = {
    "name": "character, characters, character name, char, char name, pc name, npc name, hero, adventurer, "
    "party member, player character, charakter, personnage, personaje, personagem, персонаж; "
    "name, names, full name, nom, nombre, nome, имя, 名前; pc, pcs, member, crew, crew member; "
    "player, players, player name, who, person, spieler",
    "npc": "npc, is npc",
    "discord": "discord id, discord user id",
    "purse": "purse, money, cash, coin, coins, wealth, funds, balance, wallet, currency; amount",
    "total": "total, sum, net worth, total value",
    "level": "level, levels, lvl, lv, character level, total level",
    "proficiency_bonus": "proficiency, prof, pb",
    "gaming_set": "gaming set, gaming sets, gaming, game set, gaming set proficiency, gaming set prof, "
    "gaming proficiency",
    "sleight_of_hand": "sleight of hand, slight of hand, sleight, soh, slt, sleight of hand dex",
    "perception": "perception, perc, percep, prc, perception wis",
    "passive_perception": "passive perception, passive perc, passive per, pass perc, perception passive, "
    "passive wisdom, passive wis, passive wisdom perception, pass perception, passive perception wis; passive",
    "dex": "dex, dexterity",
    "int": "int, intelligence",
    "wis": "wis, wisdom",
    "cha": "cha, charisma, chr",
}
# A column of numbers needs no question if its heading has one of these words.
_NOT_NEEDED = re.compile(
    r"\b(str|strength|con|constitution|class|race|species|ac|armou?r|hp|hit|health|speed|init|initiative|e?xp|experience"
    r"|saves?|dc|age|height|weight|id|notes?|acrobatics|animal|arcana|athletics|deception|history|insight|intimidation"
    r"|investigation|medicine|nature|performance|persuasion|religion|stealth|survival|darkvision|inspiration)\b"
)
_FILLERS = {"piece", "pieces", "in", "on", "hand", "of", "current", "carried", "held", "galactic", "starting"}
_TOTALS = {"total", "equiv", "equivalent", "value", "worth", "net", "sum"}
_OF_A_CHARACTER = {"character", "char", "pc", "npc", "party", "member", "crew", "hero", "adventurer"}


class Suggestion(NamedTuple):
    role: str
    """An ability's name alone stands for its score or its modifier."""
    rank: int = 0
    """Of the columns that give one thing, that with the lowest rank is read."""
    is_a_total: bool = False


_BY_SPELLING = {
    spelling: Suggestion(role, rank) for role, texts in _HEADINGS.items() for spelling, rank in ranked_spellings(texts)
}


def coin_roles(campaign: Coins | None) -> list[str]:
    """A column of one coin has that coin's symbol for its role."""
    return list(dict.fromkeys(coin for coins in (campaign, *PRESETS.values()) if coins for coin in coins.worth))


def roles_in(campaign: Coins | None) -> dict[str, str]:
    """Return each role with its label."""
    return {
        IGNORE: "Not used",
        "name": "Name",
        "purse": "Purse",
        **{coin: f"Coins: {coin}" for coin in coin_roles(campaign)},
        "total": "Total of the coins",
        "kind": "PC, NPC or fund",
        "npc": "NPC: yes or no",
        "pc": "PC: yes or no",
        **NUMBERS,
        "gaming_set": "Gaming set",
        "discord": "Discord id",
    }


def suggested_by(heading: str, campaign: Coins | None) -> Suggestion | None:
    if heading.startswith("#"):
        return Suggestion(IGNORE)
    if not heading or len(heading) > MAX_HEADING:
        return None
    if campaign and (symbol := campaign.named(heading)):
        return Suggestion(symbol)
    words = re.findall(r"[^\W_]+", folded(heading))
    words += [sign for sign in re.findall(r"[^\w\s]", heading) if coin_called(sign, campaign)]
    spelling = "".join(words).removeprefix("sheet")
    for suffix in ("", "score", "mod", "modifier", "bonus", "check"):
        if spelling.endswith(suffix) and (found := _BY_SPELLING.get(spelling.removesuffix(suffix))):
            if found.role not in ABILITIES:
                return found
            unit = {"": Suggestion("", 2), "score": Suggestion("_score", 1)}.get(suffix, Suggestion("_mod", 0))
            return Suggestion(found.role + unit.role, unit.rank)
    if "name" in words and _OF_A_CHARACTER & set(words):
        return Suggestion("name", 1)
    return _money(words, campaign) or (Suggestion(IGNORE) if _NOT_NEEDED.search(" ".join(words)) else None)


def _money(words: list[str], campaign: Coins | None) -> Suggestion | None:
    """These are headings such as "Gold pieces", "Purse (gp)", "Starting credits" and "Total (GP equiv.)"."""
    general = [word for word in words if word in _BY_SPELLING and _BY_SPELLING[word].role == "purse"]
    rest = [word for word in words if word not in (*general, *_FILLERS, *_TOTALS)]
    coin = the_coin(rest, campaign)
    if not coin and (rest or not general):
        return None
    return Suggestion(coin.symbol if coin else "purse", int("starting" in words), bool(_TOTALS & set(words)))
