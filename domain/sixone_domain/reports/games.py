"""The history of play: games, rollovers and donations."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from sixone_domain.core.past import Milestone, Past
from sixone_domain.core.state import CHURCH, Campaign
from sixone_domain.games.registry import title_of
from sixone_domain.reports.narrator import Narrator
from sixone_events.campaign_events import GameUnsealed
from sixone_events.entry import game_of
from sixone_events.game import Phase
from sixone_events.game_events import GameEnded, GameOpened, GameVoided, RolledOver
from sixone_events.money_events import Donated
from sixone_events.values import Frozen, GameKind


class GameSummary(Frozen):
    id: str
    seq: int
    time: str
    kind: GameKind
    title: str
    table: str
    buy_in: int
    phase: Phase
    winner: str | None
    winners: list[str]
    unsealed: bool
    text: str


class Rollover(Frozen):
    seq: int
    game: str
    table: str
    amount: int
    display: str
    text: str


class Donation(Frozen):
    seq: int
    game: str | None
    church: str
    amount: int
    display: str
    text: str


class Church(Frozen):
    church: str
    total: int
    display: str


def games_newest_first(state: Campaign, past: Past) -> Iterator[GameSummary]:
    narrator = Narrator(state)
    ends: dict[str, GameEnded | GameVoided] = {}
    unsealed: set[str] = set()
    for milestone in past.milestones():
        match event := milestone.event:
            case GameEnded() | GameVoided():
                ends.setdefault(event.game, event)
            case GameUnsealed():
                unsealed.add(event.game)
            case GameOpened():
                end = ends.pop(event.game, None)
                ended: Literal["finished", "abandoned", "void"] = end.phase if isinstance(end, GameEnded) else "void"
                yield GameSummary(
                    id=event.game,
                    seq=milestone.seq,
                    time=milestone.time,
                    kind=event.kind,
                    title=title_of(event),
                    table=event.table,
                    buy_in=event.buy_in,
                    phase=ended if end else state.games[event.game].phase,
                    winner=end.winner if isinstance(end, GameEnded) else None,
                    winners=end.all_winners if isinstance(end, GameEnded) else [],
                    unsealed=event.game in unsealed,
                    text=narrator.tell(end or event),
                )


def rollovers(state: Campaign, milestones: Iterable[Milestone]) -> list[Rollover]:
    narrator = Narrator(state)
    return [
        Rollover(
            seq=milestone.seq,
            game=event.game,
            table=event.table,
            amount=event.amount,
            display=narrator.coin(event.amount),
            text=narrator.tell(event),
        )
        for milestone in milestones
        if isinstance(event := milestone.event, RolledOver)
    ]


def donations(state: Campaign, milestones: Iterable[Milestone]) -> list[Donation]:
    narrator = Narrator(state)
    return [
        Donation(
            seq=milestone.seq,
            game=event.game,
            church=event.target.removeprefix(CHURCH),
            amount=event.amount,
            display=narrator.coin(event.amount),
            text=narrator.tell(event),
        )
        for milestone in milestones
        if isinstance(event := milestone.event, Donated)
    ]


def churches(state: Campaign) -> list[Church]:
    coin = Narrator(state).coin
    return [
        Church(church=name, total=held, display=coin(held)) for name, held in sorted(state.holdings(CHURCH).items())
    ]


def void_games(past: Past) -> dict[str | None, int]:
    """Return the entry that voided each."""
    return {each.event.game: each.seq for each in past.quarrels() if isinstance(each.event, GameVoided)}


def outside_void_games(past: Past, kind: type[RolledOver | Donated]) -> Sequence[Milestone]:
    """The oldest comes first."""
    found, void = past.oldest_first(kind), void_games(past)
    return [each for each in found if each.seq >= void.get(game_of(each.event), 0)] if void else found
