"""Every kind of table spells its headings, and names a coin in them, in the same ways."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from sixone_domain.books.coins import Coins
from sixone_functions.formats.tables.amounts import Named, coin_called

MAX_HEADING = 60


def folded(heading: str) -> str:
    """Return it in lower case, with a space where camel case starts a word."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFKC", heading)).casefold()


def ranked_spellings(headings: str) -> Iterator[tuple[str, int]]:
    """Yield each heading without its spaces, and its rank. Commas separate them, and a semicolon starts a rank."""
    for rank, texts in enumerate(headings.split("; ")):
        for text in texts.split(", "):
            yield text.replace(" ", ""), rank


def the_coin(words: list[str], campaign: Coins | None) -> Named | None:
    """Return the coin that these words name together, or that each of them names, as in "Gold (gp)"."""
    if whole := coin_called(" ".join(words), campaign):
        return whole
    coins = [coin_called(word, campaign) for word in words]
    return coins[0] if coins and coins.count(coins[0]) == len(coins) else None
