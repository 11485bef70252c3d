"""What a player should know about the dice: which games are still sealed, and who else has rolled for them."""

from pydantic import Field

from sixone_domain.reports.sealed_games import SealedGame, sealed_game, sealed_games
from sixone_domain.reports.stand_ins import StandIn, stand_ins
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import After, Cursor, Listed, Page, cursor_of, page_of, pinned, read_cursor
from sixone_functions.api.routes.log import MAX_SEARCHED
from sixone_functions.api.routing import Routes
from sixone_functions.service.totals import SEALS

_ROLLS_ON_A_PAGE = 500

routes = Routes()


class SealedGamesPage(Page):
    after: After = Field(default=0, description="Only the games that had a roll, or ended, after this entry.")


class SealedGames(Listed):
    games: list[SealedGame]


class StandInsPage(Frozen):
    after: After = 0
    cursor: Cursor | None = None


class StandIns(Listed):
    rolls: list[StandIn]


@routes.read("/sealed-games")
def list_sealed_games(call: Call, query: SealedGamesPage) -> SealedGames:
    """List the games whose ledger dice nobody can check yet, newest first, with the requests to see them."""
    state = pinned(call, query)
    page, next_ = page_of(sealed_games(call.ledger.history(state).total(SEALS), query.after), state, query)
    return SealedGames(seq=state.seq, next=next_, games=[sealed_game(state, *each) for each in page])


@routes.read("/rolls-by-others")
def list_rolls_by_others(call: Call, query: StandInsPage) -> StandIns:
    """List the rolls that another key sent for this key's characters. A page may be empty, and still have a `next`."""
    seq, after = read_cursor(call, query.cursor, query.after)
    narrator, rolls = call.narrator, list[StandIn]()
    own = set(filter(call.caller.sees_seals_of, call.caller.players))
    for record in call.history.records(after + 1, min(seq, after + MAX_SEARCHED)):
        rolls += stand_ins(narrator, record, call.caller.key, own)
        after = record.seq
        if len(rolls) >= _ROLLS_ON_A_PAGE:
            break
    return StandIns(seq=seq, next=cursor_of(seq, after) if after < seq else None, rolls=rolls)
