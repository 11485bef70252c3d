"""A table holds one game that plays for a pool at a time.

Its account holds that game's stakes, and any pool that an abandoned game left waiting for the next of its kind.
"""

from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import check_new_places
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import CHURCH, POOL, Campaign
from sixone_domain.games.board import GameInfo
from sixone_domain.games.registry import rulebook_of, rulebooks
from sixone_events.commands import GivePool
from sixone_events.game import Game
from sixone_events.game_events import GameOpened
from sixone_events.money_events import Donated


def pool_game_at(state: Campaign, table: str) -> Game | None:
    return next(
        (game for game in state.games.values() if game.table == table and rulebook_of(game).info.has_pool), None
    )


def awaited_game() -> GameInfo:
    """One kind of game can leave a pool behind, so every waiting pool is that kind's, however old it is."""
    return next(book.info for book in rulebooks().values() if book.rules.rolls_over)


def takes_waiting_pool(game: Game | GameOpened) -> bool:
    book = rulebook_of(game)
    return book.info.has_pool and book.rules.takes_waiting_pool(game.rules)


def at_stake(state: Campaign, game: Game) -> int:
    book = rulebook_of(game)
    return book.rules.pool(state, game) if book.info.has_pool and not game.ended else 0


def waiting_at(state: Campaign, table: str) -> int:
    game = pool_game_at(state, table)
    return state.coin(POOL + table) - (at_stake(state, game) if game else 0)


def give_pool(draft: Draft, command: GivePool) -> None:
    state, waiting = draft.state, waiting_at(draft.state, command.table)
    if not waiting and (game := pool_game_at(state, command.table)):
        raise Refusal("table_busy", f"That pool is at stake in game {game.id}. Finish or void the game first.")
    if not waiting:
        raise Refusal("insufficient_funds", f"No pool is waiting at table {command.table!r}.")
    check_new_places(state, command.table, command.church)
    draft.emit(Donated(source=POOL + command.table, target=CHURCH + command.church, amount=waiting, game=None))
