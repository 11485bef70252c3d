"""A cell becomes an amount. A table can show what its commas and points mean, which one typed amount cannot."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple
from unicodedata import normalize

from sixone_domain.books.coins import MAX_TEXT, PRESETS, Coins
from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.table import Table
from sixone_functions.formats.uploads import quoted

_TWO_WAYS = re.compile(r"(?<![0-9.,'’])(?<![0-9] )([1-9][0-9]{0,2})([.,])([0-9]{3})(?![0-9]|[.,][0-9])")
_ONE_NUMBER = re.compile(r"\W{0,2}([0-9][0-9.,]*[0-9]) ?\D{0,20}")
_OTHER = {".": ",", ",": "."}


class Named(NamedTuple):
    coins: Coins
    symbol: str


def tidy(cell: str) -> str:
    """Return a cell that is not a name, without typography. Marks that mean "nothing here" become blank."""
    text = " ".join(re.sub("[−–—]", "-", normalize("NFKC", cell)).lower().split()).removeprefix("'")
    text = text.rstrip("*†‡")  # These mark a footnote.
    return "" if text in ("-", "--", "n/a", "na", "null", "?", "tbd") else text


def coin_called(word: str, campaign: Coins | None) -> Named | None:
    """The campaign's own coins come first. Those of the presets are known too, so that they are never taken for its."""
    systems = filter(None, (campaign, *PRESETS.values()))
    return next((Named(coins, symbol) for coins in systems if (symbol := coins.named(word))), None)


def coin_in(text: str, campaign: Coins | None) -> Named | None:
    """Return the first coin that a tidy cell names."""
    phrases = [phrase.strip(" .,+-()") for phrase in re.split(r"[0-9]+k?\b|[0-9]+", text[:MAX_TEXT])]
    words = (
        each for phrase in phrases for each in (phrase, *phrase.replace(",", " ").split(), phrase.removeprefix("k"))
    )
    return next(filter(None, (coin_called(word, campaign) for word in words)), None)


def signed_amount(text: str, coins: Coins, bare: str | None = None) -> int:
    """Return a tidy cell's amount, or raise ValueError. A minus covers all up to the next sign, and brackets all."""
    terms = [text] if "(" in text else re.split(r"(?<=[^\W\d]),? (?=[+-])", text)
    # "5 gp - 10 gp" is a range, and no sum.
    if terms[1:] and len({named.symbol for term in terms if (named := coin_in(term, coins))}) == len(terms):
        return sum(signed_amount(term, coins) for term in terms)
    negative = re.fullmatch(r"- ?(.*)|\((.*)\)", text)
    try:
        amount = coins.parse((negative[1] or negative[2] or "") if negative else text, bare=bare)
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None
    return -amount if negative else amount


class AmountCells:
    """This reads the amounts of one table. Those in `positions` have the first say on its decimal mark."""

    def __init__(self, table: Table, positions: Iterable[int]) -> None:
        self._semicolons = table.separator == ";"
        money = [row.cell(position) for position in positions for row in table.rows]
        self._marks = _decimal_marks(money) or _decimal_marks(cell for row in table.rows for cell in row.cells)

    def read(self, text: str, coins: Coins, bare: str | None, warn: Callable[[str], None]) -> int:
        """Return a tidy cell's amount in the smallest coin, with its sign, or raise ValueError with the cause."""

        def settled(number: re.Match[str]) -> str:
            whole, mark, rest = number.groups()
            if len(self._marks) > 1:
                raise ValueError(
                    f"{number[0]} can be read two ways, as the file has both decimal commas and decimal points; "
                    f"if it is a whole number, write {whole}{rest}"
                )
            if self._marks == {mark}:
                if mark == ",":
                    warn(f"The comma in {quoted(text)} is taken for a decimal mark, as it is elsewhere in the file.")
                return f"{whole}.{rest}".rstrip("0").rstrip(".") if rest.endswith("0") else f"{whole}.{rest}0"
            if not self._marks and mark == "," and self._semicolons:
                warn(f"The comma in {quoted(text)} is taken to separate thousands.")
            return whole + rest if self._marks else number[0]

        return signed_amount(_TWO_WAYS.sub(settled, text[: MAX_TEXT + 2]), coins, bare)


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    marks = set()
    for cell in cells:
        if "." not in cell and "," not in cell:
            continue
        if number := _ONE_NUMBER.fullmatch(cell[:MAX_TEXT]):
            if decimals := re.fullmatch(
                r"(?:[0-9]+|[0-9]{1,3}([.,])(?:[0-9]{3}\1)*[0-9]{3})(?!\1)([.,])[0-9]+", number[1]
            ):
                marks |= set() if _TWO_WAYS.fullmatch(number[1]) else {decimals[2]}
            elif grouped := re.fullmatch(r"[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})+", number[1]):
                marks.add(_OTHER[grouped[1]])
    return marks
