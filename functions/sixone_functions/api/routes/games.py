"""Playing a game, and looking at one."""

from typing import Annotated

from pydantic import AfterValidator, Field, WithJsonSchema

from sixone_domain.core.draft import find_game, game_if_any
from sixone_domain.core.past import published_seed
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.games.registry import require_kind, rulebooks
from sixone_domain.reports.games import GameSummary, games_newest_first
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import SealView
from sixone_events import commands
from sixone_events.commands import Roll
from sixone_events.game_events import GameEnded
from sixone_events.seals import Attempt, Reroll, WatchedCheat
from sixone_functions.api.call import Call
from sixone_functions.api.game_view import GameView, game_view
from sixone_functions.api.paging import Listed, PastPage, Read, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, own_seals, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class OpenGame(commands.OpenGame):
    kind: Annotated[
        str,
        AfterValidator(lambda kind: require_kind(kind).info.kind),
        WithJsonSchema({"type": "string", "enum": list(rulebooks())}),
    ]


class RollRequest(Roll, Attempt):
    """The ledger rolls whatever is left out."""


class GameWritten(Written):
    game: GameView
    seals: list[SealView] = Field(description="Of this entry's rolls: all for a GM, and their own for a player.")


class OneGame(Read):
    game: GameView


class Games(Listed):
    games: list[GameSummary]


@routes.write(
    "/games",
    OpenGame.action,
    "table_busy",
    "insufficient_funds",
    "already_bought_in",
    "not_in_game",
    "too_few_players",
)
def open_game(call: Call, body: OpenGame) -> GameWritten:
    """Open a game. With `players` and `start`, also buy them in and start it, in one entry."""
    return game_written(call, call.submit(body))


@routes.write(
    "/games/{game}/rolls",
    Roll.action,
    "moved_on",
    "wrong_phase",
    "not_in_game",
    "not_your_turn",
    "illegal_dice",
    "illegal_turn",
)
def roll(call: Call, body: RollRequest) -> GameWritten:
    """Roll, honestly or not."""
    game_id, cheat = call.path["game"], body.cheat
    if isinstance(cheat, WatchedCheat) and (cheat.perception is not None or cheat.onlookers is not None):
        call.caller.require_gm("enter Perception totals or name onlookers")
    entered = (body.dice, cheat and cheat.sleight, cheat.faces if isinstance(cheat, Reroll) else None)

    def permit(state: Campaign) -> None:
        if call.caller.is_gm or entered == (None, None, None):
            return
        game = game_if_any(state, call.ledger.history(state), game_id)
        if not (game or state).house_rules.players_enter_dice:
            raise Refusal("forbidden", "Only a GM enters dice or checks here. Leave them out, and the ledger rolls.")

    command, attempt = Roll(player=body.player, salt=body.salt, stage=body.stage), Attempt(dice=body.dice, cheat=cheat)
    return game_written(call, call.submit(command, game_id, attempt, permit))


@routes.read("/games")
def list_games(call: Call, query: PastPage) -> Games:
    """List the games, newest first."""
    state = pinned(call, query)
    games, next_ = page_of(games_newest_first(state, call.ledger.history(state)), state, query)
    return Games(seq=state.seq, next=next_, games=games)


@routes.read("/games/{game}")
def get_game(call: Call) -> OneGame:
    """Get a game's position, and what this key may do in it now."""
    return OneGame(seq=call.state.seq, game=_found(call, call.state, call.path["game"]))


@routes.actions
def game_written(call: Call, booking: Booking) -> GameWritten:
    record, state = booking.record, booking.state
    game_id = record.games()[0]
    if game_id in booking.games and isinstance(record.entry.events[-1], GameEnded):
        game = game_view(state, booking.games[game_id], call.caller)
    else:
        game = _found(call, state, game_id)
    return GameWritten(**written_fields(booking), game=game, seals=own_seals(Narrator(state), record, call.caller))


def _found(call: Call, state: Campaign, game_id: str) -> GameView:
    history = call.ledger.history(state)
    game = find_game(state, history, game_id)
    records = history.game_records(game_id) if game.ended else []
    return game_view(state, game, call.caller, published_seed(game_id, records))
