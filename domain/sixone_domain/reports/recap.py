"""A night of play: what changed, and what was worth telling."""

from collections import Counter
from collections.abc import Callable, Iterable
from heapq import nlargest
from itertools import islice, takewhile

from pydantic import Field

from sixone_domain.core.past import Milestone
from sixone_domain.core.state import Campaign
from sixone_domain.reports.balances import Owing, owing
from sixone_domain.reports.index import Index, standing_in, standing_milestones
from sixone_domain.reports.leaderboard import Winnings, capped, results
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.sealed_games import NightsDice, SealedGame
from sixone_events.campaign_events import DisputeClosed, DisputeOpened, NightClosed, Undone
from sixone_events.entry import game_of
from sixone_events.game_events import GameVoided, RolledOver
from sixone_events.values import Frozen

MAX_RECAP_DEBTS = 100
_SEALED_GAMES = 20
_BIGGEST_WINS = 3
_LATEST_QUARRELS = 8


class ChangeDisplay(Frozen):
    change: str
    purse: str
    winnings: str


class Change(Frozen):
    player: str
    name: str
    npc: bool
    change: int = Field(description="In the purse: what to add to the sheet. An opening purse is not a change.")
    purse: int
    winnings: int = Field(description="Won less lost in the games that ended, less older results undone or voided.")
    display: ChangeDisplay
    text: str


class Highlight(Frozen):
    seq: int
    text: str


class Night(Frozen):
    after: int = Field(description="The recap covers the entries after this one.")
    name: str | None = Field(description="The night's own, if it was closed with one.")
    since: str | None = Field(description="When its first money moved, or its first game opened.")
    until: str | None = Field(description="When the last did.")
    undos: int = Field(description="How many entries were undone.")
    games: int = Field(description="How many ended, and are not void.")
    changes: list[Change] = Field(description="Whoever played or saw their purse change. NPCs come last.")
    funds: list[Change] = Field(description="The funds whose purse changed, with each id as `player`.")
    debts: list[Owing] = Field(description="The 100 largest that stand now, new or old.")
    debts_left_out: int
    highlights: list[Highlight] = Field(description="The biggest wins and rollover, and the latest disputes and voids.")
    dice: NightsDice
    sealed_games: list[SealedGame] = Field(description="The night's latest 20 that are still sealed.")
    receipt: str = Field(description="`SEQ:HASH` of the last entry. Keep it, to check later that the log is the same.")


def night(
    before: Campaign,
    state: Campaign,
    indexes: Callable[[], Iterable[Index]],
    totals: tuple[Winnings, Winnings],
    dice: NightsDice,
    sealed: Iterable[SealedGame],
) -> Night:
    """Sum up what changed from `before` to `state`. Each call of `indexes` starts again from the newest.

    Winnings are the difference between the leaderboard's `totals` at those two moments. So they add up over the
    nights, even when this one undoes or voids a result of an earlier one.
    """
    narrator, after = Narrator(state), before.seq

    def tonight() -> Iterable[Index]:
        return takewhile(lambda index: index.last > after, indexes())

    games, winnings = 0, Counter(totals[1].since(totals[0]))
    wins: list[tuple[int, int, str, str, str]] = []
    for result in results(indexes(), after):
        games += 1
        winnings.update(dict.fromkeys(result.gains, 0))  # Whoever played is listed, even if they broke even.
        won = [(result.gains[who], result.seq, who, result.game, result.title) for who in result.winners]
        wins = nlargest(_BIGGEST_WINS, wins + [win for win in won if win[0] > 0])
    highlights = [
        Highlight(seq=seq, text=f"{narrator.name(who)} comes out {narrator.coin(gain)} ahead in game {game} of {kind}")
        for gain, seq, who, game, kind in wins
    ]
    highlights += _stories(narrator, (m for m in standing_milestones(tonight()) if m.seq > after))
    debts = nlargest(MAX_RECAP_DEBTS, state.all_debts(), key=lambda debt: debt[2])
    times, undos, name = list[str](), 0, None
    for index in tonight():
        milestones = [milestone for milestone in index.milestones if milestone.seq > after]
        undos += sum(isinstance(milestone.event, Undone) for milestone in milestones)
        name = name or next(
            (m.event.name for m in milestones if isinstance(m.event, NightClosed) and m.seq == state.seq), None
        )
        moments = [m.time for m in index.movements if m.seq > after] + [
            m.time for m in milestones if not isinstance(m.event, NightClosed)
        ]
        times = [min(moments + times), max(moments + times)] if moments else times
    changes = _changes(state, _purses_on_sheets(before, tonight()), winnings)
    return Night(
        after=after,
        name=name or None,
        since=min(times, default=None),
        until=max(times, default=None),
        undos=undos,
        games=games,
        changes=[change for change in changes if change.player in state.players],
        funds=[change for change in changes if change.player in state.funds],
        debts=[owing(state, *debt) for debt in debts],
        debts_left_out=len(list(state.all_debts())) - len(debts),
        highlights=sorted(highlights, key=lambda highlight: highlight.seq),
        dice=dice,
        sealed_games=list(islice(sealed, _SEALED_GAMES)),
        receipt=state.receipt,
    )


def _purses_on_sheets(before: Campaign, tonight: Iterable[Index]) -> Counter[str]:
    """A character who joined tonight already had their opening purse on their sheet."""
    purses = Counter(before.accounts)
    for index, cancelled in standing_in(tonight):
        for movement in index.movements:
            if movement.cause == "opening" and movement.seq > before.seq and movement.seq not in cancelled:
                purses.update(movement.changes)
    return purses


def _changes(state: Campaign, on_sheets: Counter[str], winnings: Counter[str]) -> list[Change]:
    narrator, rows = Narrator(state), []
    for account in filter(state.shows, (*state.shown_players(), *state.funds)):
        purse, name = state.coin(account), narrator.name(account)
        npc = account in state.players and state.players[account].npc
        change, won = purse - on_sheets[account], winnings[account]
        if change or account in winnings:
            shown = ChangeDisplay(
                change=narrator.signed(change), purse=narrator.coin(purse), winnings=narrator.signed(won)
            )
            text = f"{name}: {shown.change if change else 'no change'}, now {shown.purse}"
            rows.append(
                Change(
                    player=account,
                    name=narrator.own_name(account),
                    npc=npc,
                    change=change,
                    purse=purse,
                    winnings=capped(won),
                    display=shown,
                    text=text,
                )
            )
    return sorted(rows, key=lambda row: (row.npc, -row.change))


def _stories(narrator: Narrator, newest_first: Iterable[Milestone]) -> list[Highlight]:
    stories: list[Highlight] = []
    rollover: tuple[int, int, str] | None = None
    void: set[str | None] = set()
    for milestone in newest_first:
        event, text = milestone.event, None
        match event:
            case GameVoided():
                void.add(event.game)
                text = narrator.tell(event)
            case DisputeClosed():
                text = narrator.tell(event)
            case _ if game_of(event) in void:
                pass
            case DisputeOpened(origin="catch"):
                catch = f"{narrator.name(event.accuser)} catches {narrator.name(event.accused)} cheating"
                text = f"Dispute {event.dispute}: {catch} in game {event.game}"
            case DisputeOpened():
                text = narrator.tell(event)
            case RolledOver() if rollover is None or event.amount > rollover[0]:
                rollover = event.amount, milestone.seq, event.game
        if text and len(stories) < _LATEST_QUARRELS:
            stories.append(Highlight(seq=milestone.seq, text=text))
    stories.reverse()
    if rollover:
        amount, seq, game = rollover
        stories.append(Highlight(seq=seq, text=f"A pool of {narrator.coin(amount)} rolls over in game {game}"))
    return stories
