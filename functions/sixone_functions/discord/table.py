"""The table message shows what an onlooker sees, with a button for each move that anybody could make."""

from sixone_domain.actions.caller import Caller
from sixone_domain.core.draft import find_game
from sixone_domain.core.past import standing
from sixone_domain.core.state import DISCORD
from sixone_domain.reports.balances import waiting_pool
from sixone_domain.reports.narrator import Narrator
from sixone_events.entry import game_of
from sixone_events.game import SeatStatus
from sixone_functions.api.game_view import Actions, GameView, SeatView, game_view
from sixone_functions.api.routes import games, log
from sixone_functions.discord import replies
from sixone_functions.discord.onlooker import Onlooker
from sixone_functions.discord.replies import BLUE, GREEN, GREY, RED, Json, clipped

_LINES_TOLD = 6
_STATUSES: dict[SeatStatus, str] = {
    "out": "out",
    "sitting_out": "sits out",
    "left": "left",
    "folded": "folded",
    "caught": "caught",
}
# With these lengths, 32 seats fit an embed's 4,096 characters, and the whole embed fits its 6,000.
_SEAT_NAME, _SEAT_FACTS, _HEAD_LINE = 52, 66, 200


def table_message(onlooker: Onlooker, game_id: str) -> Json:
    """It shows the game as it stands now, whoever asked, and however late."""
    state, game = onlooker.state, onlooker.read(games.get_game, game=game_id).game
    every_seat = Caller(key=DISCORD, role="bot", players=list(state.players), grants=["tables"])
    actions = game_view(state, find_game(state, onlooker.call.history, game_id), every_seat).actions
    embed = _embed(onlooker.call.narrator, game)
    return replies.message(replies.fitted(_latest(onlooker, game_id)), _buttons(game, actions), embeds=[embed])


def _latest(onlooker: Onlooker, game_id: str) -> list[str]:
    """Leave out what was undone, and what the same entry did to another game."""
    stand = [record.seq for record in standing(onlooker.call.history.game_records(game_id))][-_LINES_TOLD:]
    told: list[str] = []
    for seq in reversed(stand):
        (entry,) = onlooker.read(log.read_log, {"after": seq - 1, "limit": 1}).entries
        events = zip(entry.events, entry.narration, strict=True)
        told = [line for event, line in events if game_of(event) in (None, game_id)] + told
        if len(told) >= _LINES_TOLD:
            break
    return told


def highest_stake(game: GameView) -> int:
    return max((seat.put_in or 0 for seat in game.seats), default=0)


def _embed(narrator: Narrator, game: GameView) -> Json:
    board = game.board
    stakes = f"{board.stake.capitalize()} {game.display.buy_in}"
    if board.has_pool and game.phase not in ("finished", "abandoned", "void"):
        stakes += f", pool {game.display.pool}"
    pool = waiting_pool(narrator.state, game.table) if game.phase == "abandoned" else game.waiting_pool
    place, waiting = f"Game {game.id}, at table {game.table}", pool.text if pool else ""
    facts = filter(None, [stakes, ", ".join(board.notes), board.hint, place, waiting])
    seats = [_seat(narrator, game, seat) for seat in game.seats]
    return {
        "title": clipped(f"{board.title}: {board.heading}", 256),
        "description": "\n".join(seats) or "Nobody has a seat yet.",
        "fields": [{"name": "The table", "value": "\n".join(clipped(fact, _HEAD_LINE) for fact in facts)}],
    }


def _seat(narrator: Narrator, game: GameView, seat: SeatView) -> str:
    standing = "to roll" if seat.player in game.waiting_for else _STATUSES.get(seat.status)
    rolled = f"rolled {seat.dice}" if seat.dice else None
    facts = ["wins" if seat.player in game.winners else standing, rolled, seat.note]
    if seat.total is not None:
        facts.insert(2, f"total {seat.total}")
    name, shown = clipped(narrator.name(seat.player), _SEAT_NAME), " · ".join(fact for fact in facts if fact)
    return f"**{name}** {clipped(shown, _SEAT_FACTS)}".rstrip()


def _buttons(game: GameView, actions: Actions) -> list[Json]:
    board = game.board
    npc_waits = any(seat.npc and seat.player in game.waiting_for for seat in game.seats)
    offers: list[tuple[object, str, int, *tuple[str, ...]]] = [
        (actions.buy_in, board.join, GREEN, "buy_in"),
        (actions.start, "Start", BLUE, "start"),
        (actions.roll, "Roll", BLUE, "roll"),
        *((actions.cheat, f"Cheat: {trick.label}", GREY, "cheat", trick.method) for trick in board.tricks),
        (any(seat.to_call for seat in game.seats), "Call", GREEN, "call", str(highest_stake(game))),
        (actions.bet, "Bet or raise", BLUE, "bet"),
        (actions.bet, "Fold", RED, "fold"),
        *((move.among, move.label, BLUE, "move", move.route) for move in actions.moves),
        *((move.shares, "Share the pot", GREY, "share", move.route) for move in actions.moves),
        (actions.auto_roll and npc_waits, "Roll for the NPCs", GREY, "auto_roll", "npcs"),
        (actions.auto_roll, "Roll for everyone", GREY, "auto_roll", "everyone"),
        (game.rolls and game.phase != "void", "Accuse", RED, "accuse"),
        (actions.leave, "Leave", RED, "leave"),
        (True, "Refresh", GREY, "refresh"),
    ]
    return [
        replies.button(label, style, "table", game.id, game.stage, *move)
        for offered, label, style, *move in offers
        if offered
    ]
