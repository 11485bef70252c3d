"""These are the meanings of the headings that people give a money sheet."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sixone_domain.books.coins import Coins
from sixone_functions.formats.tables.amounts import Named, coin_called
from sixone_functions.formats.tables.headings import MAX_HEADING, folded, ranked_spellings, the_coin

Role = Literal["date", "account", "note", "unit", "party", "signed", "in", "out", "total"]
MOVEMENTS: tuple[Role, ...] = ("signed", "in", "out")


class Meaning(NamedTuple):
    role: Role
    rank: int = 0  # Of several dates or accounts, the lowest is read.
    coin: Named | None = None


# A semicolon starts the next rank.
_TEXTS: dict[Role, str] = {
    "date": "in game date, in world date, game date, world date, campaign date; "
    "date, datum, fecha, data, дата, 日付, session date, date played, real date, transaction date; "
    "day, when, timestamp, time; session, session no, session number, sitzung, week",
    "account": "character, character name, char, pc, hero, account, fund, character or fund, character fund, "
    "party member, charakter, personnage, personaje, персонаж; who, member, owner, holder, wer, qui; name; player",
    "note": "note, notes, memo, description, desc, details, reason, comment, comments, what, for, what for, item, "
    "items, event, source, purpose, transaction, action, adventure, adventure name, adventure title, quest, "
    "notiz, beschreibung, grund, описание",
    "unit": "currency, unit, denomination, coin type",
    "party": "from, to, payer, payee",
}
_BY_SPELLING = {
    spelling: Meaning(role, rank) for role, texts in _TEXTS.items() for spelling, rank in ranked_spellings(texts)
}
_GAINS = "+ in income gain gains gained earned earnings received deposit deposits deposited inflow einnahme einnahmen"
_COSTS = (
    "- out expense expenses expenditure spent spend spending cost costs paid loss losses lost withdrawal withdrawals "
    "withdraw withdrawn debit debits outflow outgoing ausgabe ausgaben"
)
_TOTALS = "total balance running cumulative left remaining saldo kontostand"
_AMOUNTS = "± amount change net delta money cash coin coins funds betrag montant сумма"
GAINS, COSTS, TOTALS, AMOUNTS = (frozenset(words.split()) for words in (_GAINS, _COSTS, _TOTALS, _AMOUNTS))
_FILLERS = {"piece", "pieces", "of", "new", "current", "party", "purse", "after", "ending"}


def meanings_of(cells: Sequence[str], coins: Coins) -> list[Meaning | None]:
    """Beside Debit, Credit is money that came in, and not a coin."""
    headings = [_words(cell) for cell in cells]
    if any(word.startswith("debit") for words in headings for word in words):
        headings = [["income" if word in ("credit", "credits") else word for word in words] for words in headings]
    return [_meaning(words, coins) if words else None for words in headings]


def likeness(cells: Sequence[str], coins: Coins) -> int:
    roles = {meaning.role for meaning in meanings_of(cells, coins) if meaning}
    return len(roles) + ("date" in roles) if roles & {*MOVEMENTS} and len(roles) > 1 else 0


def is_money_sheet(cells: Sequence[str], coins: Coins) -> bool:
    """A roster has names and coins too, but no dates, and no columns for in and out."""
    roles = {meaning.role for meaning in meanings_of(cells, coins) if meaning}
    return {"in", "out"} <= roles or ("date" in roles and bool(roles & {*MOVEMENTS}))


def _words(heading: str) -> list[str]:
    if heading.startswith("#") or len(heading) > MAX_HEADING:
        return []
    text = re.sub(r"(?<=\w)-(?=\w)", " ", re.sub("[−–—]", "-", folded(heading)))
    text = re.sub(r"\+ ?/? ?-|- ?/ ?\+|\bin ?/ ?out\b|\bgain ?/ ?loss\b", " ± ", text)
    return re.findall(r"[^\W_]+|[^\w\s()\[\]/:.,?*#]", text)


def _meaning(words: list[str], coins: Coins) -> Meaning | None:
    if symbol := coins.named(" ".join(words)):
        return Meaning("signed", coin=Named(coins, symbol))
    if known := _BY_SPELLING.get("".join(words)):
        return known
    if words[0] == "date":
        return Meaning("date", 1)
    if words[-2:-1] == ["in"] and coin_called(words[-1], coins) and words[:-2]:  # "Amount in gp" is no income.
        words = [*words[:-2], words[-1]]
    rest = [word for word in words if word not in GAINS | COSTS | TOTALS | AMOUNTS | _FILLERS]
    coin, said = the_coin(rest, coins), set(words)
    if rest and not coin:
        return None
    if said & TOTALS and said & (GAINS | COSTS) and said & TOTALS != {"total"}:
        return None
    if bool(said & GAINS) != bool(said & COSTS):
        return Meaning("in" if said & GAINS else "out", coin=coin)
    if said & TOTALS:
        return Meaning("total", coin=coin)
    return Meaning("signed", coin=coin) if coin or said & (AMOUNTS | GAINS) else None
