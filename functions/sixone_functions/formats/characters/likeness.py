"""Two names that differ may still be one character's. That is never decided here, only noticed."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

from sixone_domain.books.ids import name_key

_SHORTEST_WITH_A_SLIP = 6  # Shorter names differ by one letter on purpose, as Fili and Kili do.
_A_FUND = re.compile(
    r"(the )?(.*\b(funds?|treasury|coffers)|bank|bag of holding|(party|group|shared|common|communal|guild|crew)"
    r"('s)?( (purse|pot|pool|kitty|chest|bank|stash|loot|gold|credits|money|inventory))?)( ?\(.*\))?\W*"
)


class _Name(NamedTuple):
    words: frozenset[str]
    letters: str
    aside: str
    """What stands in brackets, such as a class."""
    numbers: tuple[str, ...]
    slips: frozenset[str]


def sounds_like_a_fund(name: str) -> bool:
    return _A_FUND.fullmatch(name_key(name)) is not None


def differ_by_an_aside(one: str, other: str) -> bool:
    """Riswynn may be Riswynn (Dwarf Rogue), but Guard (north) is not Guard (south)."""
    first, second = _parts(one), _parts(other)
    return (
        first.letters == second.letters and first.numbers == second.numbers and bool(first.aside) != bool(second.aside)
    )


def are_alike(one: str, other: str) -> bool:
    """One name is part of the other, or they differ in accents, punctuation, an aside or a slip of one letter."""
    first, second = _parts(one), _parts(other)
    if first.numbers != second.numbers or not (first.letters and second.letters):
        return False
    if first.letters == second.letters or not first.slips.isdisjoint(second.slips):
        return True
    return first.words < second.words or second.words < first.words


@lru_cache(maxsize=4096)
def _parts(name: str) -> _Name:
    plain = "".join(letter for letter in normalize("NFKD", name_key(name)) if not combining(letter)).replace("'", "")
    main, *aside = re.split(r"[(\[]", plain, maxsplit=1)
    words = re.findall(r"[^\W\d_]+", main)
    letters = "".join(words)
    may_slip = _SHORTEST_WITH_A_SLIP <= len(letters) <= 40
    slips = {letters, *(letters[:at] + letters[at + 1 :] for at in range(len(letters)))} if may_slip else set()
    return _Name(frozenset(words), letters, "".join(aside), tuple(re.findall(r"\d+", main)), frozenset(slips))
