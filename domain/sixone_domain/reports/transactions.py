"""Every movement of coin or debt is a transaction, and one search finds among them all."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache, reduce
from typing import Annotated

from pydantic import Field

from sixone_domain.books.repeats import REPEATABLE
from sixone_domain.reports.money_lines import MoneyLine
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.statement import date_of, day_of, reason_of
from sixone_events.all_commands import taken_back_by
from sixone_events.entry import game_of
from sixone_events.money_events import Posting, Transferred
from sixone_events.values import IF_SET, Frozen, Sender


class TransactionDisplay(Frozen):
    source: str = Field(serialization_alias="from")
    target: str = Field(serialization_alias="to")
    amount: str
    debt: str


class Transaction(Frozen):
    seq: int
    time: str
    date: str | None = Field(description="In the campaign's world.")
    day: str | None = Field(description="The real date of a row from a money sheet. `time` is when it was imported.")
    type: str
    source: str = Field(serialization_alias="from")
    target: str = Field(serialization_alias="to")
    amount: int
    debt: int = Field(description="The change in what `from` owes `to`.")
    memo: str
    category: str
    by: Sender | None
    sent_by: str | None = Field(description="`by` in words: the key's label or else its characters, and its id.")
    game: str | None
    game_void: bool = Field(description="That game has been voided. Its refunds have lines of their own.")
    reason: str | None = Field(description="What a payout was for, such as `pool` or `sacrifice`.")
    reverses: int | None = Field(description="The entry that this one reverses.")
    reversed_by: int | None
    reversible: bool
    repeatable: bool
    secret: Annotated[bool, IF_SET] = Field(default=False, description="Others may see less of it than this key does.")
    display: TransactionDisplay
    text: str


@dataclass(frozen=True)
class Search:
    words: str = ""
    account: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    entry: int | None = None

    def finds(self, narrator: Narrator, line: MoneyLine) -> bool:
        """Every word must be in the memo, the category, the in-world date or the two names, in any letter case."""
        posting = line.posting
        if self.account not in (None, posting.source, posting.target) or self.entry not in (None, line.seq):
            return False
        if not self._is_in_time(line):
            return False
        if not self.words:
            return True
        names = map(narrator.name, (posting.source, posting.target))
        return not reduce(
            _missing_from, [line.memo, _category_of(posting), date_of(posting) or "", *names], self._wanted
        )

    def _is_in_time(self, line: MoneyLine) -> bool:
        """A row from a money sheet goes by its own day, which is the same in every time zone."""
        if day := day_of(line.posting):
            return not ((self.since and day < str(self.since.date())) or (self.until and day > str(self.until.date())))
        time = datetime.fromisoformat(line.time)
        return not ((self.since and time < self.since) or (self.until and time > self.until))

    @cached_property
    def _wanted(self) -> frozenset[str]:
        return frozenset(searchable(self.words).split())


def _category_of(posting: Posting) -> str:
    return posting.category if isinstance(posting, Transferred) else ""


@lru_cache(maxsize=256)  # A payment to many has the same memo on each of its lines.
def _missing_from(words: frozenset[str], text: str) -> frozenset[str]:
    """A number is matched whole, so that "3 Ches" finds neither 13 Ches nor the rest of 1493."""
    text = searchable(text)
    numbers = {number.lstrip("0") for number in re.findall(r"\d+", text)}
    return frozenset(word for word in words if not (word.lstrip("0") in numbers if word.isdecimal() else word in text))


def searchable(text: str) -> str:
    """A search ignores letter case, accents and the shape of an apostrophe."""
    plain = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return plain if plain.isascii() else "".join(letter for letter in plain if not unicodedata.combining(letter))


def transaction(
    narrator: Narrator, line: MoneyLine, void_games: Container[str | None], *, secret: bool = False
) -> Transaction:
    posting, reversed_by = line.posting, narrator.state.reversed_by.get(line.seq)
    return Transaction(
        seq=line.seq,
        time=line.time,
        date=date_of(posting),
        day=day_of(posting),
        **posting.model_dump(include={"type", "source", "target", "amount", "debt"}),
        memo=line.memo,
        category=_category_of(posting),
        by=narrator.labelled(line.by),
        sent_by=narrator.sent_by(line.by),
        game=game_of(posting),
        game_void=game_of(posting) in void_games,
        reason=reason_of(posting),
        reverses=line.reverses.seq if line.reverses else None,
        reversed_by=reversed_by,
        reversible=taken_back_by(line.action) == "reversal" and reversed_by is None,
        repeatable=line.action in REPEATABLE,
        secret=secret,
        display=TransactionDisplay(
            source=narrator.name(posting.source),
            target=narrator.name(posting.target),
            amount=narrator.coin(posting.amount),
            debt=narrator.coin(abs(posting.debt)),
        ),
        text=line.words(narrator),
    )
