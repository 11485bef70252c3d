"""How events move a game's position. No rule is decided here."""

from collections.abc import Iterable

from sixone_events import game_events as events
from sixone_events.entry import AnyEvent, Record, game_of
from sixone_events.game import Game, Seat
from sixone_events.money_events import BetPlaced, BoughtIn
from sixone_events.seals import digest

_BEGINNINGS = events.GameOpened, events.InitiativeCalled, events.RoundStarted, events.RolledOver


def advance(game: Game | None, event: AnyEvent) -> Game | None:
    """Return the game after one of its events. The position passed in is changed in place."""
    match event:
        case events.GameOpened():
            return Game(event.game, **{name: value for name, value in event if name in Game.__dataclass_fields__})
        case events.GameRestored():
            return event.position.copy()
        case events.GameWithdrawn():
            return None
    if game is not None:
        _move(game, event)
    return game


def begins_stage(game: Game | None, event: AnyEvent) -> bool:
    """Say whether the event starts a deal, phase, round or tie-break, or takes the game back to an earlier one."""
    if not isinstance(event, events.GameRestored):
        return isinstance(event, _BEGINNINGS)
    back = event.position
    if game is None or (back.deal, back.phase, back.round) != (game.deal, game.phase, game.round):
        return True
    # One tie-break differs from the next in who is called, or in having rolls that the next has yet to get.
    return any(
        was.called != now.called or was.rolled > now.rolled for was, now in zip(back.seats, game.seats, strict=False)
    )


def replay(game_id: str, records: Iterable[Record]) -> Game | None:
    game = None
    for record in records:
        for event in record.entry.events:
            if game_of(event) == game_id:
                game = advance(game, event)
    return game


def _move(game: Game, event: AnyEvent) -> None:
    if game.house_rules.fair_dice and isinstance(event, events.SealedEvent):
        game.salts = digest(game.salts + event.salt)
    match event:
        case events.Rolled():
            seat = _seat(game, event.player)
            seat.rolled, seat.dice, seat.total = True, event.dice, event.total
            game.rolls = event.number
        case BoughtIn():
            if game.seat(event.player) is None:
                game.seats.append(Seat(event.player, hand=event.hand))
            _seat(game, event.player).status = "in"
        case BetPlaced():
            _seat(game, event.source).bets += event.amount
        case events.Folded():
            _seat(game, event.player).status = "folded"
        case events.SatOut():
            _seat(game, event.player).status = "sitting_out"
        case events.DealStarted():
            game.deal, game.first_out_of_deal = event.deal, None
            for seat in game.seats:
                seat.dice, seat.total = None, 0
        case events.InitiativeCalled():
            game.phase = "initiative"
            _call(game, event.players)
        case events.InitiativeWon():
            game.leader = event.player
        case events.RoundStarted():
            game.phase, game.round = "rolling", event.round
            _call(game, event.players)
        case events.CheatCaught():
            seat = _seat(game, event.player)
            seat.status, seat.dice, seat.total = "caught", None, 0
            game.rolls = event.number
        case events.KnockedOut():
            _seat(game, event.player).status = "out"
            game.first_out = game.first_out or event.player
            game.first_out_of_deal = game.first_out_of_deal or event.player
        case events.PlayerLeft():
            _seat(game, event.player).status = "left"
        case events.RolledOver():
            game.phase, game.deal, game.round, game.leader = "buying_in", event.next_deal, 0, None
            _call(game, [])
        case events.GameEnded():
            game.phase, game.round, game.winner, game.winners = event.phase, 0, event.winner, event.winners
        case events.GameVoided():
            game.phase, game.round, game.winner, game.winners = "void", 0, None, []


def _seat(game: Game, player: str) -> Seat:
    seat = game.seat(player)
    if seat is None:
        raise LookupError(player)
    return seat


def _call(game: Game, players: list[str]) -> None:
    for seat in game.seats:
        seat.called, seat.rolled = seat.player in players, False
