"""Exact odds, for fair dice."""

from typing import Annotated

from pydantic import Field

from sixone_domain.core.draft import find_game
from sixone_domain.games.board import OddsTable
from sixone_domain.games.leviathan.odds import DealOdds, PositionOdds, deal_odds
from sixone_domain.games.registry import rulebook_of
from sixone_domain.games.sw5e.hands import hand_of
from sixone_domain.games.sw5e.odds import TableOdds, table_odds, tabulated
from sixone_domain.secrecy.hiding import require_shown
from sixone_events.values import MAX_SEATS, Amount, Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routing import Routes

routes = Routes()


class Deal(Frozen):
    players: Annotated[int, Field(ge=2, le=MAX_SEATS)]


class Sw5eTable(Frozen):
    players: Annotated[str, Field(max_length=2200, description="Player ids in seat order, with commas between.")]
    rate: Amount


class LeviathanOdds(DealOdds, Read):
    pass


class Sw5eOdds(TableOdds, Read):
    table: OddsTable


class GameOdds(Read):
    leviathan: PositionOdds | None = Field(description="From the current position.")
    sw5e: TableOdds | None = Field(description="For those who have bought in, before any roll.")
    table: OddsTable | None = Field(description="The same for people, in any game that has odds.")


@routes.read("/odds/leviathan")
def leviathan_odds(call: Call, query: Deal) -> LeviathanOdds:
    """Get the chance of a rollover, of surviving each round, and what a nudge is worth."""
    return LeviathanOdds(seq=call.state.seq, **dict(deal_odds(query.players)))


@routes.read("/odds/sw5e", refuses=("limit_reached", "forbidden"))
def sw5e_odds(call: Call, query: Sw5eTable) -> Sw5eOdds:
    """Get each seat's expected gain and worst loss, before anyone commits."""
    state = call.state
    for player in query.players.split(","):
        require_shown(state, player)
    table = {player: hand_of(state.player(player).sheet, None) for player in query.players.split(",")}
    odds = table_odds(table, query.rate, state.games_opened + 1)
    return Sw5eOdds(seq=state.seq, **dict(odds), table=tabulated(call.narrator, odds))


@routes.read("/games/{game}/odds", refuses=("limit_reached",))
def game_odds(call: Call) -> GameOdds:
    """Get each seat's chances in a game."""
    game = find_game(call.state, call.history, call.path["game"])
    odds, table = rulebook_of(game).odds.forecast(call.narrator, game) or (None, None)
    return GameOdds(
        seq=call.state.seq,
        leviathan=odds if isinstance(odds, PositionOdds) else None,
        sw5e=odds if isinstance(odds, TableOdds) else None,
        table=table,
    )
