"""A currency is data. Inside the ledger each amount is a whole number of its smallest coin."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_AMOUNT, Coin, Currency

MAX_TEXT = 100

_NUMBER = r"\.?[0-9](?:[0-9.,'’ ]*[0-9])?"
_GROUPED = r"[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*"


@dataclass(frozen=True)
class Coins:
    name: str
    worth: dict[str, int]  # The largest coin comes first.
    usual: str | None  # A number alone counts this coin.
    unshown: tuple[str, ...] = ()  # These can be typed, but amounts are not shown in them.
    other_names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def own(cls, coins: Sequence[Coin]) -> Self:
        worth = {coin.symbol: coin.worth for coin in sorted(coins, key=lambda coin: -coin.worth)}
        plurals = {f"{symbol.casefold()}s": symbol for symbol in worth if len(symbol) > 2}
        return cls(", ".join(worth), worth, None if len(worth) > 1 else coins[0].symbol, other_names=plurals)

    @property
    def smallest(self) -> str:
        return next(reversed(self.worth))

    @cached_property
    def shown(self) -> list[str]:
        return [symbol for symbol in self.worth if symbol not in self.unshown]

    @property
    def example(self) -> str:
        return " ".join(
            f"{count} {symbol}" for count, symbol in zip((4, 3) if self.shown[1:] else (150,), self.shown, strict=False)
        )

    def display(self, amount: int) -> str:
        if amount < 0:
            return "-" + self.display(-amount)
        # No amount is shown with decimals, so a comma always parts thousands, as it does in the games' own price lists.
        parts = []
        for symbol in self.shown:
            count, amount = divmod(amount, self.worth[symbol])
            parts += [f"{count:,} {symbol}"] if count else []
        return " ".join(parts) or f"0 {self.usual or self.smallest}"

    def named(self, word: str) -> str | None:
        """Return the coin that a word such as "Gold" or "GP" names."""
        return self._by_name.get(word.casefold())

    def parse(self, text: str, *, bare: str | None = None) -> int:
        """Return the amount in the smallest coin. A number alone counts `bare` coins, or else the usual coin."""
        text = " ".join(text.split())
        if len(text) > MAX_TEXT:
            raise Refusal("malformed", f"An amount has at most {MAX_TEXT} characters.")
        try:
            terms = self._terms(text.removeprefix("+").lstrip())
            total = sum(self._value(number, thousands, word or bare or self.usual) for number, thousands, word in terms)
            if total > MAX_AMOUNT:
                raise ValueError(f"the most is {self.display(MAX_AMOUNT)}")
        except ValueError as cause:
            raise Refusal("malformed", f"Cannot read the amount {text!r}: {cause}.") from None
        return total

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return self.other_names | {symbol.casefold(): symbol for symbol in self.worth}

    def _terms(self, text: str) -> list[tuple[str, str, str]]:
        """Return each number, the k that makes it thousands, and its word."""
        if re.search(r"[-−–] ?[0-9.]", text):
            raise ValueError("it cannot be negative")
        if not self.named("e") and re.search(r"[0-9][eE]\+?[0-9]", text):
            raise ValueError("write it out in full, without an exponent")
        if sign := re.fullmatch(r"([^\w .]) ?([0-9.,'’]+)(.*)", text):  # People write £2 for 2 £.
            text = f"{sign[2]} {sign[1]}{sign[3]}" if self.named(sign[1]) else text
        known = "|".join(map(re.escape, sorted([*self._by_name, *self.worth], key=len, reverse=True)))
        coin = rf"(?:{known})(?![^\W\d_])"
        thousands = rf"((?!{coin})k(?={coin}|\b))?"
        term = re.compile(rf"({_NUMBER}) ?{thousands} ?({coin}|[^\W\d_]+)?\.?(?:,? and | ?[,+] ?| )?", re.IGNORECASE)
        terms: list[tuple[str, str, str]] = term.findall(text)
        if not terms or term.sub("", text):
            raise ValueError(f"write a number and its coin, such as {self.example}")
        if len(terms) > 1 and not all(word for _, _, word in terms):
            raise ValueError("each number needs its coin")
        return terms

    def _value(self, number: str, thousands: str, word: str | None) -> int:
        if word is None and number != "0":
            raise ValueError(f"name its coin: {', '.join(self.worth)}")
        coin = self.named(word or self.smallest)
        if coin is None:
            if foreign := coin_named(word or ""):
                raise ValueError(f"{foreign} is not a coin of {self.name}, and currencies are never converted")
            raise ValueError(f"{word!r} is not a coin; use {', '.join(self.worth)}")
        worth, grouped = self.worth[coin] * (1000 if thousands else 1), re.fullmatch(_GROUPED, number)
        if grouped is None:
            value = _decimal(number, worth)
            if value is None:
                raise ValueError(f"it is not a whole number of {self.smallest}")
            return value
        digits = number.replace(grouped[1], "")
        if grouped[1] == "." and number.count(".") == 1:
            fraction = number.rstrip("0").rstrip(".")
            # A fourth decimal shows that the other three are decimals too.
            forms = [digits, fraction + "0" if fraction == number else fraction][: 2 if _decimal(number, worth) else 1]
            advice = " or ".join(f"{form}{thousands} {coin}" for form in forms)
            raise ValueError(f"the point can be read two ways; write {advice}")
        return int(digits) * worth


_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
PRESETS: dict[Currency, Coins] = {
    "credits": Coins(
        "credits", {"cr": 1}, "cr", (), dict.fromkeys(("gc", "credit", "credits", "creds", "galactic credits"), "cr")
    ),
    "gold": Coins(
        "gold",
        {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1},
        "gp",
        ("pp", "ep"),
        {metal + pieces: coin for metal, coin in _METALS.items() for pieces in ("", " piece", " pieces")}
        | {"plat": "pp", "p": "pp", "g": "gp", "s": "sp", "c": "cp"},
    ),
}


def coins_of(currency: str, own: Sequence[Coin]) -> Coins:
    return next((coins for name, coins in PRESETS.items() if name == currency), None) or Coins.own(own)


def coin_named(word: str) -> str | None:
    """Return the coin that a word names in any preset."""
    return next(filter(None, (coins.named(word) for coins in PRESETS.values())), None)


def currency_of(coin: str) -> Currency:
    return next(name for name, coins in PRESETS.items() if coin in coins.worth)


def _decimal(number: str, worth: int) -> int | None:
    """Return the value of a number that may have decimals, or None if that would split the smallest coin."""
    parts = re.fullmatch(r"(.*?)(?:([.,])([0-9]+))?", number)
    assert parts is not None
    whole, mark, decimals = parts.groups("")
    grouped = re.fullmatch(_GROUPED, whole)
    if grouped and grouped[1] != mark:
        whole = whole.replace(grouped[1], "")
    if whole and not whole.isdigit():
        raise ValueError(f"the digits of {number!r} are not grouped in threes")
    value, rest = divmod(int(whole + decimals) * worth, int("1" + "0" * len(decimals)))
    return None if rest else value
