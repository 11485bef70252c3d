"""The commands of play, and the checks that all games share: existence, phase, seat and turn, in that order."""

from typing import Any, Literal

from sixone_domain.books.money import require_lenders
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import check_new_places, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL, Campaign
from sixone_domain.games.board import GameInfo
from sixone_domain.games.registry import require_kind, rulebook_of
from sixone_domain.games.tables import pool_game_at
from sixone_events import game_events as events
from sixone_events.campaign_events import DisputeOpened
from sixone_events.commands import Accuse, BuyIn, Leave, OpenGame, OwnMove, Roll, RollWaiting, Start
from sixone_events.game import Game, Phase
from sixone_events.values import MAX_SEATS, HouseRulesPatch

_PHASE_WORDS: dict[Phase, str] = {
    "buying_in": "is taking buy-ins",
    "initiative": "is rolling for initiative",
    "rolling": "has started",
    "finished": "has finished",
    "abandoned": "was abandoned",
    "void": "is void",
}


def wrong_phase(game: Game, consequence: str) -> Refusal:
    return Refusal("wrong_phase", f"Game {game.id} {_PHASE_WORDS[game.phase]}, so {consequence}.")


def require_stage(state: Campaign, game: Game, stage: str) -> None:
    if stage != state.stage_of(game):
        now = f"is in round {game.round}" if game.round else _PHASE_WORDS[game.phase]
        raise Refusal(
            "moved_on",
            f"That move was for an earlier moment, so it was not made. Game {game.id} has moved on, and {now}.",
        )


def may_buy_in(state: Campaign, game: Game, player: str) -> bool:
    open_to_them = game.phase == "buying_in" and rulebook_of(game).rules.may_join(game, player)
    return open_to_them and state.player(player).status == "active"


def may_start(game: Game) -> bool:
    return game.phase == "buying_in" and (game.deal > 1 or len(game.players("in")) >= 2)


def may_leave(game: Game, player: str) -> bool:
    return rulebook_of(game).rules.may_leave(game) and player in game.players("in", "out", "sitting_out", "folded")


def may_cheat(game: Game) -> bool:
    return game.phase == "rolling"


def waiting_for(game: Game) -> list[str]:
    return rulebook_of(game).rules.waiting_for(game)


def open_game(draft: Draft, command: OpenGame) -> None:
    state, book = draft.state, require_kind(command.kind, draft.version)
    info, carries = book.info, book.info.has_pool and book.rules.takes_waiting_pool(draft.version)
    onlookers = sorted({state.player(onlooker).id for onlooker in command.onlookers or []})
    buy_ins = [BuyIn(player=player) if isinstance(player, str) else player for player in command.players or []]
    for named in buy_ins:
        _check_buy_in(draft, info, named)
    if info.has_pool and (busy := pool_game_at(state, command.table)):
        raise Refusal("table_busy", f"Game {busy.id} is still at this table. Finish or void it, or use another table.")
    check_new_places(state, command.table, command.church)
    number = state.games_opened + 1
    game_id = f"g{number}"
    draft.emit(
        events.GameOpened(
            game=game_id,
            number=number,
            kind=command.kind,
            buy_in=command.buy_in,
            table=command.table,
            church=command.church,
            onlookers=onlookers,
            house_rules=(command.house_rules or HouseRulesPatch()).over(state.house_rules),
            seed_hash=draft.chance.commit(game_id),
            carried=state.coin(POOL + command.table) if carries else 0,
            rules=draft.version,
            name=command.name or "",
        )
    )
    game = draft.game(game_id)
    for named in buy_ins:
        buy_in(draft, game, named)
    if command.start:
        start(draft, game, Start())


def buy_in(draft: Draft, game: Game, command: BuyIn) -> None:
    _check_buy_in(draft, rulebook_of(game).info, command)
    player, name = draft.state.player(command.player), Wording(draft.state).name
    if game.phase != "buying_in":
        raise wrong_phase(game, "nobody can buy in")
    if player.id in game.players("in"):
        raise Refusal("already_bought_in", f"{name(player.id)} has already bought into this deal.")
    if player.status != "active":
        raise Refusal("not_in_game", f"{name(player.id)} is {player.status}, and cannot buy in.")
    if not may_buy_in(draft.state, game, player.id):
        reason = "Nobody returns to a game, and only those just knocked out may pay after a rollover."
        raise Refusal("not_in_game", f"{name(player.id)} may not join. {reason}")
    if game.seat(player.id) is None:
        require_within(len(game.seats) + 1, MAX_SEATS, "seats in a game", "Open another game.")
    rulebook_of(game).rules.buy_in(draft, game, command)


def start(draft: Draft, game: Game, command: Start) -> None:
    if game.phase != "buying_in":
        raise wrong_phase(game, "it cannot start")
    if command.paid is not None and set(command.paid) != set(game.players("in")):
        raise Refusal("moved_on", f"The seats have changed in game {game.id}, so that move was not made. Look again.")
    if not may_start(game):
        raise Refusal("too_few_players", "A game needs two players to start. Buy in another, or void it.")
    rulebook_of(game).rules.start(draft, game)


def roll(draft: Draft, game: Game, command: Roll) -> None:
    player, waiting = draft.state.player(command.player), waiting_for(game)
    draft.chance.check_cheat(draft.state, game, player.id)
    if not waiting:
        raise _nobody_rolls(game)
    seat, name = game.seat(player.id), Wording(draft.state).name
    if seat is None or seat.status == "left":
        raise Refusal("not_in_game", f"{name(player.id)} is not in game {game.id}.")
    if player.id not in waiting:
        names = ", ".join(map(name, waiting))
        why = "'s throw is already in, so this one is dropped" if seat.rolled else " cannot roll now"
        raise Refusal("not_your_turn", f"{name(player.id)}{why}. The game is waiting for {names}.")
    if game.house_rules.fair_dice:  # A salt that went unused would tell that a GM sent the roll.
        draft.unstored.add("salt")
    _throw(draft, game, player.id, command.salt or "")


def roll_waiting(draft: Draft, game: Game, command: RollWaiting) -> None:
    if not waiting_for(game):
        raise _nobody_rolls(game)
    rolls_before = game.rolls
    for player in rulebook_of(game).rules.still_to_roll(game):
        if player in waiting_for(game) and (command.who == "everyone" or draft.state.player(player).npc):
            _throw(draft, game, player, "")
    if game.rolls == rolls_before:
        raise Refusal("not_your_turn", "The game is not waiting for any NPC.")


def leave(draft: Draft, game: Game, command: Leave) -> None:
    player, name = draft.state.player(command.player), Wording(draft.state).name
    if not rulebook_of(game).rules.may_leave(game):
        raise wrong_phase(game, "nobody can leave")
    if not may_leave(game, player.id):
        raise Refusal("not_in_game", f"{name(player.id)} is not in game {game.id}.")
    draft.emit(events.PlayerLeft(game=game.id, player=player.id))
    rulebook_of(game).rules.move_on(draft, game)


def own_move(draft: Draft, game: Game, command: OwnMove) -> None:
    rulebook_of(game).rules.make_move(draft, game, command)


def open_dispute(draft: Draft, charge: Accuse, origin: Literal["catch", "accusation"]) -> None:
    dispute, parties = f"d{draft.state.disputes_opened + 1}", charge.model_dump(exclude={"reason"})
    draft.emit(DisputeOpened(dispute=dispute, origin=origin, reason=charge.reason or "", **parties))


def _nobody_rolls(game: Game) -> Refusal:
    if game.phase == "rolling":
        return Refusal("wrong_phase", f"Game {game.id} is waiting for the GM, and not for a roll.")
    return wrong_phase(game, "nobody can roll")


def _check_buy_in(draft: Draft, info: GameInfo, command: BuyIn) -> None:
    for option, value in command.model_dump(exclude={"player", *info.seat_options}).items():
        if value:
            raise Refusal("malformed", f"{option}: a buy-in of {info.title} takes none. Leave it out.")
    require_lenders(draft, draft.state.player(command.player).id, *filter(None, [command.lender]))


def _throw(draft: Draft, game: Game, player: str, salt: str) -> None:
    rules, number = rulebook_of(game).rules, game.rolls + 1
    result, source, seal, salt = draft.chance.throw(draft.state, game, player, salt)
    sealed: dict[str, Any] = {"game": game.id, "number": number, "player": player, "source": source, "salt": salt}
    if isinstance(result, str):
        draft.emit(events.CheatCaught(**sealed, seal=seal, accuser=result))
        open_dispute(draft, Accuse(game=game.id, accuser=result, accused=player, roll=number), "catch")
    else:
        total = rules.total(game, player, result)
        draft.emit(rolled := events.Rolled(**sealed, seal=seal, round=game.round, dice=result, total=total))
        rules.judge(draft, game, rolled)
    rules.move_on(draft, game)
