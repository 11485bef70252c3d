"""Who has won what."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple, Self

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.games.registry import title_of
from sixone_domain.reports.index import Earlier, Index, standing_in
from sixone_domain.reports.narrator import Narrator
from sixone_events.game_events import GameEnded, GameOpened, GameVoided
from sixone_events.values import MAX_FIGURE, Frozen, PlayerStatus

_WINS_KEPT = 50

Win = tuple[int, int, str, str, str]  # This is the gain, the entry, the winner, the game and its title.


class Result(NamedTuple):
    """This is the result of a game that has ended, and is not void."""

    seq: int  # the entry that ended it
    game: str
    title: str
    gains: dict[str, int]  # of everyone who played
    winners: list[str]

    def wins(self) -> list[Win]:
        return [(self.gains[who], self.seq, who, self.game, self.title) for who in self.winners if self.gains[who] > 0]


class StandingDisplay(Frozen):
    net_worth: str
    winnings: str


class Standing(Frozen):
    rank: int = Field(description="By net worth. Equals share a rank.")
    player: str
    name: str
    npc: bool
    status: PlayerStatus
    net_worth: int
    winnings: int = Field(description="Won less lost, paid or owed, in games that have ended. Fines are left out.")
    games_played: int = Field(description="Games that have ended, and are not void.")
    games_won: int = Field(description="By taking a pool or a share of it, or else by coming out ahead.")
    display: StandingDisplay
    text: str


def results(newest_first: Iterable[Index], after: int = 0) -> Iterator[Result]:
    """Yield the results of games that ended after an entry. Only those in play at one moment are held in memory."""
    void: set[str] = set()
    ended: dict[str, tuple[int, list[str], Counter[str]]] = {}
    for index, cancelled in standing_in(newest_first):
        if index.last <= after and not ended:
            return
        openings = []
        for milestone in reversed(index.milestones):
            match None if milestone.seq in cancelled else milestone.event:
                case GameVoided() as event:
                    void.add(event.game)
                case GameEnded() as end if milestone.seq > after and end.game not in void:
                    ended[end.game] = milestone.seq, end.all_winners, Counter()
                case GameOpened() as opening:
                    openings.append(opening)
        for movement in index.movements:
            if movement.game in ended and movement.seq not in cancelled:
                ended[movement.game][2].update(movement.changes)
        for opening in openings:
            void.discard(opening.game)
            if opening.game in ended:
                seq, winners, gains = ended.pop(opening.game)
                ahead = [player for player, gain in gains.items() if gain > 0]
                yield Result(seq, opening.game, title_of(opening), gains, winners or ahead)


class Winnings(Frozen):
    """These are each player's running totals over the games that have ended."""

    gained: dict[str, int] = Field(default={})
    played: dict[str, int] = Field(default={})
    won: dict[str, int] = Field(default={})
    games: int = 0
    wins: list[Win] = Field(default=[])  # These are all that beat `left_out`, with the biggest first.
    left_out: Win | None = None

    def since(self, earlier: Self) -> dict[str, int]:
        """Return the change in each player's winnings, where there is one."""
        changes = Counter(self.gained)
        changes.subtract(earlier.gained)
        return {player: change for player, change in changes.items() if change}

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        """Each game that the new entries concern is taken off as it stood before them, and added as it stands now."""
        gained, played, won = Counter(self.gained), Counter(self.played), Counter(self.won)
        games = {game for index in indexes for game in index.games}
        opened = {m.event.game for index in indexes for m in index.milestones if isinstance(m.event, GameOpened)}
        before = earlier.indexes_about(games - opened, indexes[0].first - 1)
        count, wins = self.games, [win for win in self.wins if win[3] not in games]
        for sign, newest_first in (-1, before), (1, [*reversed(indexes), *before]):
            for result in (result for result in results(newest_first) if result.game in games):
                gained.update({player: sign * gain for player, gain in result.gains.items()})
                played.update(dict.fromkeys(result.gains, sign))
                won.update(dict.fromkeys(result.winners, sign))
                count += sign
                wins += result.wins() if sign > 0 else []
        wins = nlargest(_WINS_KEPT + 1, (win for win in wins if not self.left_out or win > self.left_out))
        left_out = wins.pop() if len(wins) > _WINS_KEPT else self.left_out
        return type(self)(
            gained=dict(gained), played=dict(played), won=dict(won), games=count, wins=wins, left_out=left_out
        )


def leaderboard(state: Campaign, totals: Winnings) -> list[Standing]:
    winnings, played, won = Counter(totals.gained), Counter(totals.played), Counter(totals.won)
    narrator, worths = Narrator(state), state.net_worths()
    ranks: dict[int, int] = {}
    rows = []
    for place, id_ in enumerate(sorted(worths, key=lambda player: (-worths[player], -winnings[player], player)), 1):
        player, worth = state.players[id_], worths[id_]
        shown = StandingDisplay(net_worth=narrator.coin(worth), winnings=narrator.signed(winnings[id_]))
        record = f"{shown.winnings} from gambling, having won {won[id_]:,} of {games_words(played[id_])}"
        rows.append(
            Standing(
                rank=ranks.setdefault(worth, place),
                player=id_,
                name=player.name,
                npc=player.npc,
                status=player.status,
                net_worth=worth,
                winnings=capped(winnings[id_]),
                games_played=played[id_],
                games_won=won[id_],
                display=shown,
                text=f"{narrator.name(id_)} is worth {shown.net_worth}" + (f"; {record}" if played[id_] else ""),
            )
        )
    return rows


def capped(winnings: int) -> int:
    """The limits bound the books, but not what is won and spent again over any number of games."""
    return max(-MAX_FIGURE, min(winnings, MAX_FIGURE))


def games_words(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
