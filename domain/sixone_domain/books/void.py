"""Void: put every net worth back to what it would be had the game not been played."""

from itertools import takewhile

from sixone_domain.books.heirs import inherited
from sixone_domain.core.draft import Draft
from sixone_domain.core.past import standing
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL
from sixone_domain.games.play import wrong_phase
from sixone_domain.games.registry import rulebook_of
from sixone_domain.games.tables import pool_game_at, takes_waiting_pool
from sixone_events.commands import Void
from sixone_events.entry import game_of
from sixone_events.game import Game
from sixone_events.game_events import GameEnded, GameOpened, GameVoided
from sixone_events.money_events import Donated, OfPlay, Posting


def void(draft: Draft, game: Game, command: Void) -> None:
    if game.phase == "void":
        raise wrong_phase(game, "there is nothing to void")
    if game.phase == "abandoned":
        _require_pool_on_table(draft, game)
    played: list[Posting] = [
        inherited(draft, event, record.seq)
        for record in standing(draft.past.game_records(game.id))
        for event in record.entry.events
        if isinstance(event, OfPlay) and game_of(event) == game.id
    ]
    draft.emit(GameVoided(game=game.id, reason=command.reason))
    rulebook_of(game).rules.refund(draft, game, played)


def _require_pool_on_table(draft: Draft, game: Game) -> None:
    """Follow an abandoned game's pool through the table's later games, which may have taken it and put it back."""
    since = takewhile(
        lambda milestone: not (isinstance(milestone.event, GameEnded) and milestone.event.game == game.id),
        draft.past.milestones(),
    )
    playing = holder = None
    for milestone in reversed(list(since)):
        match event := milestone.event:
            case GameOpened() if event.table == game.table and takes_waiting_pool(event):
                playing = event.game
            case GameEnded(phase="finished") if event.game == playing:
                holder = holder or event.game
            case GameVoided() if event.game == holder:
                holder = None
            case Donated() if event.source == POOL + game.table and holder is None:
                raise Refusal("cannot_void", f"This game's pool was given to a church in entry {milestone.seq}.")
    in_play = pool_game_at(draft.state, game.table)
    if holder or (in_play and takes_waiting_pool(in_play)):
        raise Refusal("cannot_void", f"This game's pool was carried into game {holder or playing}. Void that first.")
