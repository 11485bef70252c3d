"""A statement has one account's money, line by line, with a running balance."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.reports.money_lines import MoneyLine
from sixone_domain.reports.narrator import Narrator
from sixone_events.entry import game_of
from sixone_events.money_events import Noted, Posting
from sixone_events.values import Frozen, Sender


class LineDisplay(Frozen):
    other: str
    change: str
    purse: str
    debts: str
    net_worth: str


class StatementLine(Frozen):
    seq: int
    time: str
    date: str | None = Field(description="In the campaign's world.")
    by: Sender | None
    reversed_by: int | None = Field(description="The entry that reversed this one.")
    undone: bool = Field(description="A later line undoes this one, and other money moved between them.")
    undoes: int | None = Field(description="The entry that this one undoes.")
    type: str
    other: str = Field(description="The account on the other side.")
    memo: str
    game: str | None
    change: int = Field(description="In the purse.")
    worth_change: int = Field(description="In net worth: the purse, plus what is owed to the player, less their debts.")
    purse: int
    debts: int = Field(description="What is owed to the account, less what it owes.")
    net_worth: int
    display: LineDisplay
    text: str


def date_of(posting: Posting) -> str | None:
    return (posting.date or None) if isinstance(posting, Noted) else None


def effect_on(account: str, posting: Posting) -> tuple[int, int]:
    """Return the change in the account's purse, and in its net worth."""
    sign = (posting.target == account) - (posting.source == account)
    return sign * posting.amount, sign * (posting.amount + posting.debt)


def statement(
    narrator: Narrator, account: str, opening: Campaign, lines: Iterable[MoneyLine], cancelled: Container[int]
) -> Iterator[StatementLine]:
    """The lines must hold every posting of the account's since the state `opening`."""
    purse, worth, coin = opening.coin(account), opening.net_worths([account])[account], narrator.coin
    own = (line for line in lines if account in (line.posting.source, line.posting.target))
    for is_cancelled, run in groupby(own, lambda line: line.seq in cancelled):
        for line in _unmatched(run) if is_cancelled else run:
            change, worth_change = effect_on(account, line.posting)
            purse, worth = purse + change, worth + worth_change
            other = line.posting.target if line.posting.source == account else line.posting.source
            undone = is_cancelled and not line.undoes
            yield StatementLine(
                seq=line.seq,
                time=line.time,
                date=date_of(line.posting),
                by=narrator.labelled(line.by),
                reversed_by=narrator.state.reversed_by.get(line.seq),
                undone=undone,
                undoes=line.undoes,
                type=line.posting.type,
                other=other,
                memo=line.memo,
                game=game_of(line.posting),
                change=change,
                worth_change=worth_change,
                purse=purse,
                debts=worth - purse,
                net_worth=worth,
                display=LineDisplay(
                    other=narrator.name(other),
                    change=coin(change),
                    purse=coin(purse),
                    debts=coin(worth - purse),
                    net_worth=coin(worth),
                ),
                text=line.words(narrator) + " (undone later)" * undone,
            )


def _unmatched(cancelled: Iterable[MoneyLine]) -> list[MoneyLine]:
    """Drop each entry and its undo, if no line that stays is between them.

    A game's move can be undone after other money has moved. Then both lines stay, or the purse would not add up.
    """
    kept: list[list[MoneyLine]] = []
    for _, of_entry in groupby(cancelled, lambda line: line.seq):
        entry = list(of_entry)
        if kept and kept[-1][0].seq == entry[0].undoes:
            kept.pop()
        else:
            kept.append(entry)
    return [line for entry in kept for line in entry]
