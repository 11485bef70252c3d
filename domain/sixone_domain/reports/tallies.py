"""What an index keeps of the money and the dice, so that no report has to read the whole log."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from sixone_domain.core.state import CHURCH, DISCORD
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports.statement import day_of, effect_on
from sixone_events.campaign_events import EntryReversed
from sixone_events.commands import ImportPlayers
from sixone_events.entry import Record, game_of, sender_of
from sixone_events.game_events import Rolled, RoundStarted
from sixone_events.history_commands import ImportHistory
from sixone_events.money_events import (
    BoughtIn,
    CameToLight,
    OfPlay,
    OpeningPurse,
    Posting,
    Refunded,
    Reversed,
    Transferred,
)
from sixone_events.values import IF_SET, WORLD, Die, Frozen, is_alias

_CATEGORIES = {
    "opening_purse": "Opening purses",
    "loan": "Loans",
    "repayment": "Loans",
    "fine": "Fines",
    "came_to_light": "Revealed",
}

Cause = Literal["opening", "play", "other"]

# A score holds the entry, the game, its kind, the round, and how good the roll was.
Score = tuple[int, str, str, int, int]


class Movement(Frozen):
    """This is what one entry did to net worths, for one cause."""

    seq: int
    time: str
    cause: Cause
    game: str | None  # of play
    changes: dict[str, int]  # by player or fund; in play, everyone who took part is here, even with 0
    day: Annotated[str, IF_SET] = ""  # of rows from a money sheet
    explained: Annotated[bool, IF_SET] = False  # Such rows explain this much of an opening purse.


class Flow(NamedTuple):
    """One entry brought so much coin into play under one category, and took so much out."""

    seq: int
    time: str  # It is only as exact as it must be to give the month in any time zone.
    category: str
    sender: str
    reverses: int | None
    into: int
    out: int


def flows_in(records: Iterable[Record]) -> list[Flow]:
    flows = []
    for record in records:
        sums: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
        for event in record.entry.events:
            if isinstance(event, Posting) and event.amount and _is_outside(event.source) != _is_outside(event.target):
                goes_out = _is_outside(event.target)
                goes_back = isinstance(event, Reversed | Refunded) or (goes_out and isinstance(event, OpeningPurse))
                figures = sums[_month_of(event, record.entry.time), _category_of(event)]
                column = 0 if goes_out == goes_back else 1  # Coin that goes back comes off the column that it was in.
                figures[column] += -event.amount if goes_back else event.amount
        if sums:
            first = record.entry.events[0]
            by, reverses = sender_of(record), first.seq if isinstance(first, EntryReversed) else None
            sender = "" if by is None else f"{by.key}:{by.label}" if by.key == DISCORD else by.key
            flows += [Flow(record.seq, *under, sender, reverses, into, out) for under, (into, out) in sums.items()]
    return flows


def _is_outside(account: str) -> bool:
    return account == WORLD or account.startswith(CHURCH) or is_alias(account)


def _month_of(posting: Posting, time: str) -> str:
    """Near the turn of a month it matters whose month is meant, so there the quarter of an hour is kept."""
    real_day = day_of(posting)
    if real_day or "02" <= time[8:10] <= "27":
        return f"{(real_day or time)[:7]}-15T00:00Z"
    return f"{time[:14]}{int(time[14:16]) // 15 * 15:02}Z"


def _category_of(posting: Posting) -> str:
    if posting.source.startswith(CHURCH) or posting.target.startswith(CHURCH):
        return "Donations"
    return posting.category if isinstance(posting, Transferred) else _CATEGORIES.get(posting.type, "")


def movements_in(records: Iterable[Record]) -> list[Movement]:
    movements = []
    for record in records:
        groups: dict[tuple[Cause, str | None, str, bool], dict[str, int]] = defaultdict(dict)
        is_dated = record.entry.action == ImportHistory.action and any(
            isinstance(event, Posting) and day_of(event) for event in record.entry.events
        )
        for event in record.entry.events:
            if isinstance(event, RoundStarted) and not rulebook_of(event).info.has_pool:  # A free seat moves no coin.
                groups["play", event.game, "", False] |= dict.fromkeys(event.players, 0)
            elif isinstance(event, Posting) and (event.amount or event.debt):
                explained = is_dated and isinstance(event, OpeningPurse)
                changes = groups[*_cause(event, record.entry.action), day_of(event) or "", explained]
                for account in event.source, event.target:
                    if account != WORLD and ":" not in account:
                        changes[account] = changes.get(account, 0) + effect_on(account, event)[1]
        movements += [
            Movement(
                seq=record.seq,
                time=record.entry.time,
                cause=cause,
                game=game,
                changes=changes,
                day=day,
                explained=explained,
            )
            for (cause, game, day, explained), changes in groups.items()
        ]
    return movements


def scores_in(records: Iterable[Record]) -> dict[str, list[Score]]:
    """Give each player's rolls that count towards luck."""
    scores: dict[str, list[Score]] = defaultdict(list)
    for record in records:
        for event in record.entry.events:
            if isinstance(event, Rolled) and (score := (book := rulebook_of(event)).odds.score(event)) is not None:
                scores[event.player].append((record.seq, event.game, book.info.kind, event.round, score))
    return dict(scores)


def dice_in(records: Iterable[Record]) -> dict[str, dict[str, Die]]:
    """Return the die that the latest buy-in gave, by player and game."""
    dice: dict[str, dict[str, Die]] = defaultdict(dict)
    for record in records:
        for event in record.entry.events:
            if isinstance(event, BoughtIn) and event.hand:
                dice[event.player][event.game] = event.hand.die
    return dict(dice)


def _cause(posting: Posting, action: str) -> tuple[Cause, str | None]:
    """Whatever an import brings in is on the characters' sheets already, as an opening purse is."""
    if isinstance(posting, OfPlay) and game_of(posting):
        return "play", game_of(posting)
    is_imported = action in (ImportHistory.action, ImportPlayers.action)
    return "opening" if isinstance(posting, OpeningPurse | CameToLight) or is_imported else "other", None
