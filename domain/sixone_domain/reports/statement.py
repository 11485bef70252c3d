"""A statement has one account's money, line by line, with a running balance."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.reports.money_lines import MoneyLine
from sixone_domain.reports.narrator import Narrator
from sixone_events.entry import game_of
from sixone_events.money_events import Noted, PaidOut, Posting, Transferred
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
    day: str | None = Field(description="The real date of a row from a money sheet. `time` is when it was imported.")
    by: Sender | None
    sent_by: str | None = Field(description="`by` in words: the key's label or else its characters, and its id.")
    reversed_by: int | None = Field(description="The entry that reversed this one.")
    undone: bool = Field(description="A later line undoes this one, and other money moved between them.")
    undoes: int | None = Field(description="The entry that this one undoes.")
    type: str
    other: str = Field(description="The account on the other side.")
    memo: str
    game: str | None
    game_void: bool = Field(description="That game has been voided. Its refunds have lines of their own.")
    reason: str | None = Field(description="What a payout was for, such as `pool` or `sacrifice`.")
    change: int = Field(description="In the purse.")
    worth_change: int = Field(description="In net worth: the purse, plus what is owed to the player, less their debts.")
    purse: int
    debts: int = Field(description="What is owed to the account, less what it owes, after the whole entry.")
    net_worth: int = Field(description="After the whole entry. Each row of an imported money sheet has its own.")
    continues: bool = Field(description="The next line happened at the same moment, as part of the same entry.")
    display: LineDisplay
    text: str


def date_of(posting: Posting) -> str | None:
    return (posting.date or None) if isinstance(posting, Noted) else None


def day_of(posting: Posting) -> str | None:
    return (posting.day or None) if isinstance(posting, Transferred) else None


def reason_of(posting: Posting) -> str | None:
    return posting.reason if isinstance(posting, PaidOut) else None


def effect_on(account: str, posting: Posting) -> tuple[int, int]:
    """Return the change in the account's purse, and in its net worth."""
    sign = (1 if posting.target == account else 0) - (1 if posting.source == account else 0)
    return sign * posting.amount, sign * (posting.amount + posting.debt)


def statement(
    narrator: Narrator,
    account: str,
    opening: Campaign,
    lines: Iterable[MoneyLine],
    cancelled: Container[int],
    void_games: Container[str | None],
) -> Iterator[StatementLine]:
    """The lines must hold every posting of the account's since the state `opening`."""
    purse, worth, coin = opening.coin(account), opening.net_worths([account])[account], narrator.coin
    own = (line for line in lines if account in (line.posting.source, line.posting.target))
    for together in _moments(narrator.state, _shown(own, cancelled)):
        effects = [effect_on(account, line.posting) for line in together]
        worth += sum(worth_change for _, worth_change in effects)
        debts = worth - purse - sum(change for change, _ in effects)
        for line, (change, worth_change) in zip(together, effects, strict=True):
            purse += change
            other = line.posting.target if line.posting.source == account else line.posting.source
            undone = line.seq in cancelled and not line.undoes
            yield StatementLine(
                seq=line.seq,
                time=line.time,
                date=date_of(line.posting),
                day=day_of(line.posting),
                by=narrator.labelled(line.by),
                sent_by=narrator.sent_by(line.by),
                reversed_by=narrator.state.reversed_by.get(line.seq),
                undone=undone,
                undoes=line.undoes,
                type=line.posting.type,
                other=other,
                memo=line.memo,
                game=game_of(line.posting),
                game_void=game_of(line.posting) in void_games,
                reason=reason_of(line.posting),
                change=change,
                worth_change=worth_change,
                purse=purse,
                debts=debts,
                net_worth=worth,
                continues=line is not together[-1],
                display=LineDisplay(
                    other=narrator.name(other),
                    change=coin(change),
                    purse=coin(purse),
                    debts=coin(debts),
                    net_worth=coin(worth),
                ),
                text=line.words(narrator) + (" (undone later)" if undone else ""),
            )


def _moments(state: Campaign, lines: Iterable[MoneyLine]) -> Iterator[list[MoneyLine]]:
    """An entry happens all at once. Only a money sheet's rows tell of things that happened one after another."""
    for seq, of_entry in groupby(lines, lambda line: line.seq):
        if seq in state.sheet_rows:
            yield from ([line] for line in of_entry)
        else:
            yield list(of_entry)


def _shown(lines: Iterable[MoneyLine], cancelled: Container[int]) -> Iterator[MoneyLine]:
    for is_cancelled, run in groupby(lines, lambda line: line.seq in cancelled):
        if is_cancelled:
            yield from _unmatched(run)
        else:
            yield from run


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
