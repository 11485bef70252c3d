"""A player's public rolls are set against fair dice."""

from collections.abc import Iterable

from pydantic import Field

from sixone_domain.games.luck import MAX_LUCK_ROLLS, Luck, Scored
from sixone_domain.games.registry import rulebooks
from sixone_domain.reports.index import Index, standing_in
from sixone_events.game_events import GameOpened, GameVoided
from sixone_events.values import Die, Frozen, Player


class GameLuck(Frozen):
    kind: str
    title: str
    luck: Luck


class LuckReport(Frozen):
    player: str
    name: str
    games: list[GameLuck] = Field(description="Each kind of game that has dice.")
    latest_only: bool = Field(description="Whether older rolls were left out, past 1,000 in one kind of game.")
    basis: str = Field(description="Which rolls were counted, in words.")
    text: str


def luck_report(player: Player, newest_first: Iterable[Index]) -> LuckReport:
    with_luck = {kind: book for kind, book in rulebooks().items() if book.odds.luck([])}
    rolls = _latest_rolls(player.id, with_luck, newest_first)
    latest_only = any(len(scored) > MAX_LUCK_ROLLS for scored in rolls.values())
    games = [
        GameLuck(kind=kind, title=book.info.title, luck=luck)
        for kind, book in with_luck.items()
        if (luck := book.odds.luck(rolls[kind][:MAX_LUCK_ROLLS]))
    ]
    counted = f"only the latest {MAX_LUCK_ROLLS:,} public rolls" if latest_only else "every public roll"
    basis = (
        f"This counts {counted} of {player.name}'s in each kind of game, "
        "leaving out initiative, caught cheats, undone rolls and void games."
    )
    text = "".join(f"{game.title}: {game.luck.text}\n" for game in games) + basis
    return LuckReport(player=player.id, name=player.name, games=games, latest_only=latest_only, basis=basis, text=text)


def _latest_rolls(player: str, kinds: Iterable[str], newest_first: Iterable[Index]) -> dict[str, list[Scored]]:
    """The rolls come newest first, with one more of each kind than a report takes, to show that there were more."""
    scores: dict[str, list[tuple[str, int, int]]] = {kind: [] for kind in kinds}
    dice: dict[str, Die | None] = {}  # A game's die is in the buy-in before its rolls, perhaps in an earlier block.
    unopened: set[str] = set()
    void: set[str] = set()
    for index, cancelled in standing_in(newest_first):
        void |= {m.event.game for m in index.milestones if isinstance(m.event, GameVoided) and m.seq not in cancelled}
        for seq, game, kind, round_, score in reversed(index.scores.get(player, [])):
            if seq not in cancelled and game not in void and len(scores[kind]) <= MAX_LUCK_ROLLS:
                scores[kind].append((game, round_, score))
                dice.setdefault(game, None)
                unopened.add(game)
        dice |= {game: dice[game] or die for game, die in index.dice.get(player, {}).items() if game in dice}
        unopened -= {m.event.game for m in index.milestones if isinstance(m.event, GameOpened)}
        if min(map(len, scores.values())) > MAX_LUCK_ROLLS and not unopened:
            break
    return {
        kind: [Scored(round_, score, dice[game]) for game, round_, score in found] for kind, found in scores.items()
    }
