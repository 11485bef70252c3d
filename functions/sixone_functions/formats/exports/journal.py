"""`hledger` has a transaction for each movement of coin or debt, which asserts every balance that it changes."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from statistics import median_high
from urllib.parse import quote

from sixone_domain.core.evolve import post
from sixone_domain.core.state import Campaign
from sixone_domain.reports.money_lines import money_lines
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.statement import date_of
from sixone_events.entry import Record, game_of
from sixone_events.money_events import Posting
from sixone_events.values import WORLD
from sixone_functions.formats.exports.parts import Piece, Place
from sixone_functions.formats.spacing import one_line
from sixone_functions.service.history import History
from sixone_functions.stores.protocol import Store

# hledger splits an account at a colon, ends it at two spaces, and drops a space at its edge.
_NOT_FOR_ACCOUNTS = re.compile(r"[^\w '.-]|(?<!\w) | (?!\w)")
_LOOK_AHEAD = 500


def write_journal(store: Store, state: Campaign, start: Place) -> Iterator[Piece]:
    history, narrator, symbol = History(store, state), Narrator(state), state.coins.smallest
    running, unit = history.state_at(start.seq - 1), symbol if symbol.isalpha() else f'"{symbol}"'
    if start.seq == 1:
        title = f"; {_words(state.name)}\n; Campaign {state.id}, up to the receipt {state.receipt}\n"
        if state.public:
            title += "; This is a GM's copy, with every hidden account and secret memo. Keep it from the players.\n"
        yield Piece(1, f"{title}\ncommodity 1000. {unit}\n")
    for record, day in _dated(history.records(start.seq, state.seq), start.carry):
        date = f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}"
        for line in money_lines(record):
            event = line.posting
            tags = {
                "event": event.type,
                "game": game_of(event),
                "by": narrator.sent_by(line.by),
                "in-world": date_of(event),
            }
            comment = ", ".join(f"{tag}:{_words(str(value)).replace(',', '')}" for tag, value in tags.items() if value)
            heading = f"{date} ({record.seq}) {_words(line.words(narrator))}  ; {comment}\n"
            post(running, event)
            yield Piece(record.seq, _transaction(heading, list(_legs(state, running, event)), unit), day)


def _dated(records: Iterator[Record], day: int) -> Iterator[tuple[Record, int]]:
    """Yield each entry with its day as YYYYMMDD. Days never go back, because hledger checks balances in their order.

    So a clock that was behind is held at the day before, and one that was ahead at the earliest day that soon follows.
    """
    ahead = deque((record, _day(record)) for record in islice(records, _LOOK_AHEAD))
    if ahead and not day:  # The first entry moves no coin, so the second says as much about where to start.
        days = [stamped for _, stamped in ahead]
        day = min(*days[:2], median_high(days))
    while ahead:
        if ahead[0][1] > day:
            day = min(stamped for _, stamped in ahead if stamped >= day)
        yield ahead.popleft()[0], day
        ahead.extend((record, _day(record)) for record in islice(records, 1))


def _day(record: Record) -> int:
    return int(record.entry.time[:10].replace("-", ""))


def _legs(state: Campaign, after: Campaign, posting: Posting) -> Iterator[tuple[str, int, int]]:
    """Yield account, change and new balance. A debt is negative for the debtor, and positive for the creditor."""
    sides = (posting.source, posting.target, -1), (posting.target, posting.source, 1)
    for holder, _, sign in sides if posting.amount else ():
        yield _account(state, holder), sign * posting.amount, after.coin(holder)
    for holder, other, sign in sides if posting.debt else ():
        yield (
            f"{_owner(state, holder)}:debts:{other}",
            sign * posting.debt,
            after.debt(other, holder) - after.debt(holder, other),
        )


def _transaction(heading: str, legs: list[tuple[str, int, int]], unit: str) -> str:
    # A part cannot know which accounts the earlier parts used, so each is declared whenever it starts from zero.
    declared = "".join(f"account {account}\n" for account, change, balance in legs if balance == change)
    postings = "".join(f"    {name:<40}  {change:>8} {unit} = {balance} {unit}\n" for name, change, balance in legs)
    return f"\n{declared}{heading}{postings}"


def _owner(state: Campaign, holder: str) -> str:
    return WORLD if holder == WORLD else f"{'fund' if holder in state.funds else 'player'}:{holder}"


def _account(state: Campaign, holder: str) -> str:
    kind, colon, name = holder.partition(":")
    if colon:
        return f"{kind}:{_NOT_FOR_ACCOUNTS.sub(lambda found: quote(found[0], safe=''), name)}"
    return WORLD if holder == WORLD else f"{_owner(state, holder)}:purse"


def _words(text: str) -> str:
    """Return one line, in which nothing starts a comment."""
    return one_line(text).replace(";", ",")
