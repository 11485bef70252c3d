"""A game as one caller sees it."""

from functools import partial

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.core.state import Campaign
from sixone_domain.games import play
from sixone_domain.games.board import DieShape, GameInfo, Move, Scene, Stake
from sixone_domain.games.play import waiting_for
from sixone_domain.games.registry import rulebook_of, title_of
from sixone_domain.games.tables import at_stake
from sixone_domain.reports.balances import Pool, waiting_pool
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.sealed_games import DiceRequest, dice_requests
from sixone_domain.secrecy.warnings import purses_at_risk
from sixone_events.game import Game, Phase, Seat, SeatStatus
from sixone_events.values import MAX_SEATS, Faces, Frozen, GameKind, Hand, HouseRules, Pair


class SeatView(Frozen, title="Seat"):
    player: str
    name: str
    npc: bool
    status: SeatStatus
    hand: Hand | None = Field(description="In SW5E.")
    rolled: bool = Field(description="Whether they have rolled in this round or initiative roll.")
    dice: Pair | Faces | None = Field(description="Their latest roll in this deal.")
    total: int | None
    throws: list[DieShape] = Field(description="The dice that they roll.")
    note: str | None = Field(description="Their hand, or their stake in a pot, in words.")
    put_in: int | None = Field(description="In a pot, their buy-in and their bets.")
    to_call: int | None = Field(description="In a pot, what they must add to match the highest stake.")


class Actions(Frozen):
    """This is what the caller may do now. A list names the players that they may do it for."""

    buy_in: list[str]
    roll: list[str]
    cheat: list[str]
    leave: list[str]
    bet: list[str] = Field(description="They may also fold.")
    enter_dice: bool
    start: bool
    auto_roll: bool
    unseal: bool
    void: bool
    moves: list[Move] = Field(description="The game's own moves that are open.")


_NO_ACTIONS = Actions.model_validate(
    {name: False if field.annotation is bool else [] for name, field in Actions.model_fields.items()}
)


class GameDisplay(Frozen):
    buy_in: str
    pool: str


class Board(GameInfo, Scene):
    """This is enough to draw a game, and to ask for its moves, without knowing its kind."""


class GameView(Frozen, title="Game"):
    id: str
    kind: GameKind
    name: str = Field(description="What the table calls it, or empty. The board's `title` uses it.")
    table: str
    church: str
    buy_in: int
    phase: Phase
    stage: str = Field(description="Send it with a move. It changes with each deal, phase, round and tie-break.")
    deal: int
    round: int = Field(description="0 outside rounds.")
    round_name: str | None
    failing_totals: list[int] = Field(description="Black 6 with Red 1 survives all the same.")
    pool: int = Field(description="The coin to be won, with any that an abandoned game of its kind left.")
    waiting_pool: Pool | None = Field(description="A pool on this table that this game does not play for.")
    waiting_for: list[str]
    winner: str | None
    winners: list[str] = Field(description="The winner, or all who share the win.")
    seats: list[SeatView]
    onlookers: list[str]
    house_rules: HouseRules
    rolls: int
    seed_hash: str
    seed: str | None = Field(description="Once the game is unsealed.")
    dice_requests: list[DiceRequest] = Field(description="Who has asked to see its dice, while it is sealed.")
    warnings: list[str] = Field(description="For a GM, what the game could give away of a hidden purse.")
    actions: Actions
    display: GameDisplay
    board: Board


_AS_IN_THE_POSITION = (GameView.model_fields.keys() & Game.__dataclass_fields__.keys()) - {"seats", "winners"}


def game_view(state: Campaign, game: Game, caller: Caller, seed: str | None = None) -> GameView:
    narrator, pool, book = Narrator(state), at_stake(state, game), rulebook_of(game)
    winners = [game.winner] if game.winner else game.winners
    scene, stakes = _scene(narrator, game, winners), book.rules.stakes(game)
    return GameView(
        **{name: getattr(game, name) for name in _AS_IN_THE_POSITION},
        stage=state.stage_of(game),
        round_name=scene.round_name,
        failing_totals=scene.failing_totals,
        pool=pool,
        waiting_pool=None if game.ended else waiting_pool(state, game.table),
        waiting_for=waiting_for(game),
        winners=winners,
        seats=[_seat(narrator, game, seat, stakes.get(seat.player)) for seat in game.seats],
        seed=seed,
        dice_requests=dice_requests(state, game.id) if game.ended and not seed else [],
        warnings=purses_at_risk(state, game),
        actions=_actions(state, game, caller, unsealed=seed is not None),
        display=GameDisplay(buy_in=narrator.coin(game.buy_in), pool=narrator.coin(pool)),
        board=Board.model_validate(dict(book.info) | dict(scene) | {"title": title_of(game)}),
    )


def _seat(narrator: Narrator, game: Game, seat: Seat, stake: Stake | None) -> SeatView:
    book = rulebook_of(game)
    note = book.words.hand(seat.hand) if seat.hand else None
    return SeatView(
        player=seat.player,
        name=narrator.own_name(seat.player),
        npc=narrator.state.players[seat.player].npc,
        status=seat.status,
        hand=seat.hand,
        rolled=seat.rolled,
        dice=seat.dice,
        total=seat.total if seat.dice else None,
        throws=book.rules.dice_of(game, seat.player),
        note=book.words.stake(narrator, game, seat.player, stake) if stake else note,
        put_in=stake.put_in if stake else None,
        to_call=stake.to_call if stake else None,
    )


def _scene(narrator: Narrator, game: Game, winners: list[str]) -> Scene:
    if game.phase == "buying_in":
        again = Scene(heading="The pool rolls over", hint="Nobody survived. Pay again, or sit out.")
        return again if game.deal > 1 else Scene(heading="Take your seats")
    if winners:
        return Scene(heading=f"{narrator.names(winners)} {'win' if winners[1:] else 'wins'}")
    ends = {"finished": "The reckoning", "abandoned": "The game is abandoned", "void": "This game is void"}
    return Scene(heading=ends[game.phase]) if game.ended else rulebook_of(game).words.scene(game)


def _actions(state: Campaign, game: Game, caller: Caller, *, unsealed: bool) -> Actions:
    if state.archived:
        return _NO_ACTIONS
    seated, waiting = [seat.player for seat in game.seats], waiting_for(game)
    candidates = state.players if game.phase == "buying_in" and len(seated) < MAX_SEATS else seated
    may_stake = partial(caller.spends_from, state)
    rollers = [player for player in waiting if caller.acts_for(player)]
    return Actions(
        buy_in=[player for player in candidates if may_stake(player) and play.may_buy_in(state, game, player)],
        roll=rollers,
        cheat=rollers if play.may_cheat(game) and rulebook_of(game).info.tricks else [],
        leave=[player for player in seated if caller.acts_for(player) and play.may_leave(game, player)],
        bet=[player for player in rulebook_of(game).rules.may_bet(game) if may_stake(player)],
        enter_dice=bool(rollers) and (caller.is_gm or game.house_rules.players_enter_dice),
        start=caller.holds("tables") and play.may_start(game),
        auto_roll=caller.holds("tables") and bool(waiting),
        unseal=caller.is_gm and game.ended and not unsealed,
        void=caller.is_gm and game.phase != "void",
        moves=rulebook_of(game).rules.own_moves(game) if caller.holds("tables") else [],
    )
