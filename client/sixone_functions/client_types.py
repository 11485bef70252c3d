"""What the client takes and answers. These are plain dicts, and an answer may hold more fields than these.

`make schemas` writes this file. Do not edit it.
"""
# fmt: off
# ruff: noqa: E501

from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]


class Coin(TypedDict):
    symbol: str
    worth: int


class HouseRules(TypedDict):
    sacrifice: bool
    first_out: Literal["game", "last_deal"]
    loaded_chance: int
    players_enter_dice: bool
    fair_dice: bool
    unseal_at_end: bool


class Campaign(TypedDict):
    id: str
    name: str
    archived: bool
    currency: Literal["credits", "gold"] | Literal["custom"]
    coins: list[Coin]
    shown_coins: list[str]
    usual_coin: str | None
    house_rules: HouseRules


class CampaignWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    campaign: Campaign


class Caller(TypedDict):
    key: str
    role: Literal["gm", "player", "reader", "bot"]
    players: list[str]
    grants: NotRequired[list[Literal["tables", "enrol", "rewards"]]]


class Pool(TypedDict):
    table: str
    amount: int
    kind: str
    game: str | None
    display: str
    text: str


class Hand(TypedDict):
    ability: Literal["int", "wis", "cha"] | None
    die: Literal["2d4kl1", "d4", "d6", "d8", "d10", "d12"]
    bonus: int
    sleight_of_hand: int | None
    passive_perception: int | None


class Pair(TypedDict):
    black: int
    red: int


class Faces(TypedDict):
    faces: list[int]


class DieShape(TypedDict):
    name: str
    sides: int
    field: str | None


class Seat(TypedDict):
    player: str
    name: str
    npc: bool
    status: Literal["in", "out", "sitting_out", "left", "caught", "folded"]
    hand: Hand | None
    rolled: bool
    dice: Pair | Faces | None
    total: int | None
    throws: list[DieShape]
    note: str | None
    put_in: int | None
    to_call: int | None


class DiceRequest(TypedDict):
    asker: str
    status: Literal["open", "declined"]
    text: str


class Move(TypedDict):
    route: str
    label: str
    question: str
    field: str
    among: list[str]
    shares: str | None


class Actions(TypedDict):
    buy_in: list[str]
    roll: list[str]
    cheat: list[str]
    leave: list[str]
    bet: list[str]
    enter_dice: bool
    start: bool
    auto_roll: bool
    unseal: bool
    void: bool
    moves: list[Move]


class GameDisplay(TypedDict):
    buy_in: str
    pool: str


class TrickDice(TypedDict):
    field: str
    label: str
    physical: bool
    partial: bool
    usual: list[int]


class Trick(TypedDict):
    method: str
    label: str
    about: str
    watched: bool
    dice: TrickDice


class Board(TypedDict):
    heading: str
    notes: list[str]
    hint: str | None
    round_name: str | None
    failing_totals: list[int]
    kind: str
    title: str
    about: str
    has_pool: bool
    stake: str
    join: str
    pool_name: str
    currency: str | None
    options: list[str]
    seat_options: list[str]
    tricks: list[Trick]


class Game(TypedDict):
    id: str
    kind: str
    name: str
    table: str
    church: str
    buy_in: int
    phase: Literal["buying_in", "initiative", "rolling", "finished", "abandoned", "void"]
    stage: str
    deal: int
    round: int
    round_name: str | None
    failing_totals: list[int]
    pool: int
    waiting_pool: Pool | None
    waiting_for: list[str]
    winner: str | None
    winners: list[str]
    seats: list[Seat]
    onlookers: list[str]
    house_rules: HouseRules
    rolls: int
    seed_hash: str
    seed: str | None
    dice_requests: list[DiceRequest]
    warnings: list[str]
    actions: Actions
    display: GameDisplay
    board: Board


class Economy(TypedDict):
    day: int
    date: str | None
    offers: int
    groups: int
    schedules: int
    asked: int
    proposals: int
    to_answer: int
    answered: int


class GameInfo(TypedDict):
    kind: str
    title: str
    about: str
    has_pool: bool
    stake: str
    join: str
    pool_name: str
    currency: str | None
    options: list[str]
    seat_options: list[str]
    tricks: list[Trick]


class Overview(TypedDict):
    seq: int
    hash: str
    campaign: Campaign
    caller: Caller
    invited: bool
    games: list[Game]
    economy: Economy
    undoable: int | None
    kinds: list[GameInfo]


class Health(TypedDict):
    ok: bool


class CoinInput(TypedDict):
    symbol: str
    worth: int


class HouseRulesPatch(TypedDict):
    sacrifice: NotRequired[bool | None]
    first_out: NotRequired[Literal["game", "last_deal"] | None]
    loaded_chance: NotRequired[int | None]
    players_enter_dice: NotRequired[bool | None]
    fair_dice: NotRequired[bool | None]
    unseal_at_end: NotRequired[bool | None]


class NewCampaign(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    campaign: Campaign
    gm_key: NotRequired[str | None]


class CampaignName(TypedDict):
    id: str
    name: str
    archived: NotRequired[bool]


class Written(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]


class Origin(TypedDict):
    seq: int
    change: int
    text: str


class Debt(TypedDict):
    debtor: str
    creditor: str
    amount: int
    due: NotRequired[int | None]
    overdue: NotRequired[int]
    display: str
    text: str
    origin: list[Origin]


class ChainInput(TypedDict):
    players: list[str]
    amount: int


class Chain(TypedDict):
    players: list[str]
    amount: int


class Payment(TypedDict):
    payer: str
    payee: str
    amount: int
    affordable: bool
    chains: list[Chain]
    display: str
    text: str


class Church(TypedDict):
    church: str
    total: int
    display: str


class Donation(TypedDict):
    seq: int
    game: str | None
    church: str
    amount: int
    display: str
    text: str


class Donations(TypedDict):
    seq: int
    next: str | None
    total: int
    display: str
    churches: list[Church]
    donations: list[Donation]


class BalanceDisplay(TypedDict):
    purse: str
    owes: str
    owed: str
    net_worth: str


class Balance(TypedDict):
    player: str
    name: str
    purse: int
    owes: int
    owed: int
    net_worth: int
    display: BalanceDisplay
    text: str


class Owing(TypedDict):
    debtor: str
    creditor: str
    amount: int
    due: NotRequired[int | None]
    overdue: NotRequired[int]
    display: str
    text: str


class PreviewedGame(TypedDict):
    id: str
    title: str
    table: str
    text: str


class Preview(TypedDict):
    seq: int
    events: list[Json]
    narration: list[str]
    balances: list[Balance]
    debts: list[Owing]
    games: list[PreviewedGame]
    public: list[str] | None
    warnings: list[str]


class RepeatPreview(TypedDict):
    seq: int
    events: list[Json]
    narration: list[str]
    balances: list[Balance]
    debts: list[Owing]
    games: list[PreviewedGame]
    public: list[str] | None
    warnings: list[str]
    left_out: list[str]
    already_paid: int | None


class Rollover(TypedDict):
    seq: int
    game: str
    table: str
    amount: int
    display: str
    text: str


class BuyIn(TypedDict):
    stage: NotRequired[str | None]
    player: str
    lender: NotRequired[str | None]
    ability: NotRequired[Literal["int", "wis", "cha"] | None]


class Turn(TypedDict):
    black: int | None
    red: int | None


class Nudge(TypedDict):
    sleight: int | None
    perception: dict[str, int] | None
    onlookers: list[str] | None
    method: Literal["nudge"]
    turn: Turn | None


class LoadedDice(TypedDict):
    sleight: int | None
    perception: dict[str, int] | None
    onlookers: list[str] | None
    method: Literal["loaded_dice"]
    favours: Pair | None


class Reroll(TypedDict):
    method: Literal["reroll"]
    sleight: int | None
    faces: list[int] | None


class Attempt(TypedDict):
    dice: Pair | Faces | None
    cheat: Nudge | LoadedDice | Reroll | None


class Verdict(TypedDict):
    natural: Pair | Faces | None
    sleight: int
    perception: dict[str, int]
    worked: bool
    accuser: str | None
    loaded: Pair | None
    hidden: list[str] | None


class Seal(TypedDict):
    pad: str
    sender: str
    attempt: Attempt
    draws: dict[str, int]
    verdict: Verdict | None
    role: Literal["gm", "player", "reader", "bot"] | None
    sender_label: str | None
    own_salt: Literal[True] | None


class Sender(TypedDict):
    key: str
    label: str


class SealView(TypedDict):
    seq: int
    index: int
    game: str
    roll: int
    player: str
    sealed: str
    contents: Seal
    by: Sender
    role: Literal["gm", "player", "reader", "bot"] | None
    key_kind: Literal["invited", "handed_out", "admin", "discord"] | None
    sender: str
    typed: list[str]
    sent: str
    text: str


class GameWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    game: Game
    seals: list[SealView]


class GameSummary(TypedDict):
    id: str
    seq: int
    time: str
    kind: str
    title: str
    table: str
    buy_in: int
    phase: Literal["buying_in", "initiative", "rolling", "finished", "abandoned", "void"]
    winner: str | None
    winners: list[str]
    unsealed: bool
    text: str


class PairInput(TypedDict):
    black: int
    red: int


class FacesInput(TypedDict):
    faces: list[int]


class TurnInput(TypedDict):
    black: NotRequired[int | None]
    red: NotRequired[int | None]


class NudgeInput(TypedDict):
    sleight: NotRequired[int | None]
    perception: NotRequired[dict[str, int] | None]
    onlookers: NotRequired[list[str] | None]
    method: Literal["nudge"]
    turn: NotRequired[TurnInput | None]


class LoadedDiceInput(TypedDict):
    sleight: NotRequired[int | None]
    perception: NotRequired[dict[str, int] | None]
    onlookers: NotRequired[list[str] | None]
    method: Literal["loaded_dice"]
    favours: NotRequired[PairInput | None]


class RerollInput(TypedDict):
    method: Literal["reroll"]
    sleight: NotRequired[int | None]
    faces: NotRequired[list[int] | None]


class Remark(TypedDict):
    text: str
    tone: Literal["plain", "good", "bad", "gold"]


class Entry(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    line: str
    time: str
    by: Sender | None
    sent_by: str | None
    reversed_by: int | None
    prev: str
    action: str
    subject: str | None
    command: Json
    public: NotRequired[list[str]]
    seals: list[SealView]
    opened: list[SealView]
    remarks: list[Remark | None]


class Log(TypedDict):
    seq: int
    next: str | None
    entries: list[Entry]


class Sheet(TypedDict):
    int_mod: int
    wis_mod: int
    cha_mod: int
    proficiency_bonus: int
    gaming_set: Literal["none", "proficient", "expertise"]
    sleight_of_hand: int
    perception: int
    passive_perception: int


class Player(TypedDict):
    id: str
    name: str
    npc: bool
    status: Literal["active", "retired", "dead"]
    sheet: Sheet | None
    corrected: list[Literal["int_mod", "wis_mod", "cha_mod", "proficiency_bonus", "gaming_set", "sleight_of_hand", "perception", "passive_perception"]]
    imported_as: str | None
    hidden: NotRequired[bool]
    purse: int | None
    outside_ids: dict[str, str]


class Players(TypedDict):
    seq: int
    next: str | None
    players: list[Player]


class NewPurse(TypedDict):
    id: str
    purse: int


class DisputeClosed(TypedDict):
    type: Literal["dispute_closed"]
    dispute: str
    game: str
    outcome: Literal["upheld", "dismissed", "duel"]
    winner: str | None
    loser_died: bool
    note: str


class Dispute(TypedDict):
    id: str
    seq: int
    game: str
    accused: str
    accuser: str
    status: Literal["open"] | Literal["upheld", "dismissed", "duel"]
    origin: Literal["catch", "accusation"]
    roll: int | None
    reason: str
    ruling: DisputeClosed | None


class Disputes(TypedDict):
    seq: int
    next: str | None
    disputes: list[Dispute]


class ActingKey(TypedDict):
    id: str
    role: Literal["gm", "player", "reader", "bot"]
    players: list[str]
    label: str
    grants: NotRequired[list[Literal["tables", "enrol", "rewards"]]]
    invitation: NotRequired[str | None]
    device: NotRequired[str | None]
    issued: str
    status: Literal["works", "revoked", "offered"]


class ActingKeys(TypedDict):
    seq: int
    next: str | None
    discord: list[str]
    keys: list[ActingKey]


class News(TypedDict):
    seq: int
    overview: Overview
    log: Log
    players: Players | None
    purses: list[NewPurse]
    disputes: Disputes | None
    acting_keys: ActingKeys | None


class ParsedAmount(TypedDict):
    seq: int
    amount: int
    display: str


class SheetPatch(TypedDict):
    int_mod: NotRequired[int | None]
    wis_mod: NotRequired[int | None]
    cha_mod: NotRequired[int | None]
    proficiency_bonus: NotRequired[int | None]
    gaming_set: NotRequired[Literal["none", "proficient", "expertise"] | None]
    sleight_of_hand: NotRequired[int | None]
    perception: NotRequired[int | None]
    passive_perception: NotRequired[int | None]


class PlayerWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    player: Player


class Wallet(TypedDict):
    player: str
    name: str
    purse: int
    owes: int
    owed: int
    net_worth: int
    display: BalanceDisplay
    text: str
    status: Literal["active", "retired", "dead"]
    debts: list[Owing]


class FundView(TypedDict):
    id: str
    name: str
    keepers: list[str]
    hidden: NotRequired[bool]
    alias: NotRequired[str]
    purse: int
    owes: int
    owed: int
    net_worth: int
    may_spend: bool
    display: BalanceDisplay
    text: str


class FundWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    fund: FundView


class NewKey(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    key_id: str
    key: NotRequired[str | None]


class ListedInvitation(TypedDict):
    id: str
    role: Literal["gm", "player", "reader", "bot"]
    players: list[str]
    label: str
    grants: NotRequired[list[Literal["tables", "enrol", "rewards"]]]
    invitation: NotRequired[str | None]
    device: NotRequired[str | None]
    expires: str


class ListedKey(TypedDict):
    id: str
    role: Literal["gm", "player", "reader", "bot"]
    players: list[str]
    label: str
    grants: NotRequired[list[Literal["tables", "enrol", "rewards"]]]
    invitation: NotRequired[str | None]
    device: NotRequired[str | None]
    issued: str
    note: str | None


class AdminKey(TypedDict):
    note: str
    replacing: list[str]


class DiscordAccess(TypedDict):
    guild: str
    gm_role: str
    channel: NotRequired[str | None]
    application: str
    public_key: str
    note: str


class Keys(TypedDict):
    seq: int
    next: str | None
    invitations: list[ListedInvitation]
    keys: list[ListedKey]
    admin: AdminKey
    discord: DiscordAccess | None


class SealedGame(TypedDict):
    id: str
    seq: int
    ended: bool
    rolls: int
    requests: list[DiceRequest]
    text: str


class StandIn(TypedDict):
    seq: int
    game: str
    roll: int
    player: str
    seal: str
    cheat: bool
    by: Sender
    sender: str


class UndoPreview(TypedDict):
    seq: int
    events: list[Json]
    narration: list[str]
    balances: list[Balance]
    debts: list[Owing]
    games: list[PreviewedGame]
    public: list[str] | None
    warnings: list[str]
    cancels: list[str]
    by: Sender | None
    sent: str
    undoes: int


class ReversalPreview(TypedDict):
    seq: int
    events: list[Json]
    narration: list[str]
    balances: list[Balance]
    debts: list[Owing]
    games: list[PreviewedGame]
    public: list[str] | None
    warnings: list[str]
    cancels: list[str]
    by: Sender | None
    sent: str
    reverses: int


class DisputeWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    dispute: Dispute


class Fine(TypedDict):
    amount: int
    payer: NotRequired[str | None]
    payee: NotRequired[str | None]


class LineDisplay(TypedDict):
    other: str
    change: str
    purse: str
    debts: str
    net_worth: str


class StatementLine(TypedDict):
    seq: int
    time: str
    date: str | None
    day: str | None
    by: Sender | None
    sent_by: str | None
    reversed_by: int | None
    undone: bool
    undoes: int | None
    type: str
    other: str
    memo: str
    game: str | None
    game_void: bool
    reason: str | None
    change: int
    worth_change: int
    purse: int
    debts: int
    net_worth: int
    continues: bool
    display: LineDisplay
    text: str


class Statement(TypedDict):
    seq: int
    next: str | None
    player: str
    lines: list[StatementLine]


TransactionDisplay = TypedDict("TransactionDisplay", {
    "from": str,
    "to": str,
    "amount": str,
    "debt": str,
})


Transaction = TypedDict("Transaction", {
    "seq": int,
    "time": str,
    "date": str | None,
    "day": str | None,
    "type": str,
    "from": str,
    "to": str,
    "amount": int,
    "debt": int,
    "memo": str,
    "category": str,
    "by": Sender | None,
    "sent_by": str | None,
    "game": str | None,
    "game_void": bool,
    "reason": str | None,
    "reverses": int | None,
    "reversed_by": int | None,
    "reversible": bool,
    "repeatable": bool,
    "secret": NotRequired[bool],
    "display": TransactionDisplay,
    "text": str,
})


class RoundOdds(TypedDict):
    number: int
    name: str
    failing_totals: list[int]
    survivors: int
    survive: float
    survive_nudging_one: float
    survive_nudging_both: float


class LeviathanOdds(TypedDict):
    seq: int
    players: int
    rollover: float
    win: float
    rounds: list[RoundOdds]


class SeatOdds(TypedDict):
    player: str
    expected: float
    gain: float
    lose: float
    worst_loss: int
    best_gain: int


class OddsTable(TypedDict):
    title: str
    headings: list[str]
    rows: list[list[str]]


class Sw5eOdds(TypedDict):
    seq: int
    rate: int
    seats: list[SeatOdds]
    table: OddsTable


class SeatChance(TypedDict):
    player: str
    win: float


class PositionOdds(TypedDict):
    rollover: float
    seats: list[SeatChance]


class TableOdds(TypedDict):
    rate: int
    seats: list[SeatOdds]


class GameOdds(TypedDict):
    seq: int
    leviathan: PositionOdds | None
    sw5e: TableOdds | None
    table: OddsTable | None


class StandingDisplay(TypedDict):
    net_worth: str
    winnings: str


class Standing(TypedDict):
    rank: int
    player: str
    name: str
    npc: bool
    status: Literal["active", "retired", "dead"]
    net_worth: int
    winnings: int
    games_played: int
    games_won: int
    display: StandingDisplay
    text: str


class Point(TypedDict):
    seq: int
    time: str
    day: NotRequired[str | None]


class Series(TypedDict):
    player: str
    name: str
    npc: bool
    values: list[int]
    display: str


class NetWorth(TypedDict):
    seq: int
    next: str | None
    points: list[Point]
    series: list[Series]


class ChangeDisplay(TypedDict):
    change: str
    purse: str
    winnings: str


class Change(TypedDict):
    player: str
    name: str
    npc: bool
    change: int
    purse: int
    winnings: int
    display: ChangeDisplay
    text: str


class Highlight(TypedDict):
    seq: int
    text: str


class NightsDice(TypedDict):
    sealed: int
    unsealed: int
    physical: int
    text: str


class Recap(TypedDict):
    seq: int
    after: int
    name: str | None
    since: str | None
    until: str | None
    undos: int
    games: int
    changes: list[Change]
    funds: list[Change]
    debts: list[Owing]
    debts_left_out: int
    highlights: list[Highlight]
    dice: NightsDice
    sealed_games: list[SealedGame]
    receipt: str
    text: str


class NightWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    recap: Recap


class ClosedNight(TypedDict):
    number: int
    name: str
    seq: int
    time: str


class Step(TypedDict):
    after_ruling: bool
    seq: int
    hash: str
    text: str
    time: str


class CaseRoll(TypedDict):
    after_ruling: bool
    seq: int
    hash: str
    text: str
    number: int
    player: str
    dice: Pair | Faces | None
    disputed: bool
    undone: bool
    seal: str
    unsealed: bool
    opened: SealView | None
    opened_after_ruling: bool
    by: Sender | None
    lasting: str | None
    lasting_after_ruling: bool
    matches: bool | None


class CaseMoney(TypedDict):
    after_ruling: bool
    seq: int
    hash: str
    text: str
    source: str
    target: str
    amount: int
    debt: int
    dispute: str | None


class CaseEffect(TypedDict):
    roll: int
    player: str
    method: Literal["nudge", "loaded_dice", "reroll"]
    cheat_roll: int
    dice: Pair | Faces | None
    without: Pair | Faces | None
    text: str
    after_ruling: bool


class Payout(TypedDict):
    payer: str
    payee: str
    amount: int
    text: str


class Difference(TypedDict):
    player: str
    gain: int
    gain_without: int
    text: str


class CasePayouts(TypedDict):
    payouts: list[Payout]
    differences: list[Difference]
    after_ruling: bool


class CaseFile(TypedDict):
    seq: int
    receipt: str
    campaign: str
    private: bool
    dispute: Dispute
    title: str
    finding: str
    later_finding: str | None
    still_sealed: list[int]
    ruling: list[str]
    kind: str
    has_dice: bool
    phase: Literal["buying_in", "initiative", "rolling", "finished", "abandoned", "void"]
    seed_hash: str
    seed: str | None
    steps: list[Step]
    rolls: list[CaseRoll]
    money: list[CaseMoney]
    effects: list[CaseEffect]
    payouts_without: CasePayouts | None
    left_out: int


class Luck(TypedDict):
    rolls: int
    observed: int
    expected: float
    at_least: float
    at_most: float
    text: str


class GameLuck(TypedDict):
    kind: str
    title: str
    luck: Luck


class PlayerLuck(TypedDict):
    seq: int
    player: str
    name: str
    games: list[GameLuck]
    latest_only: bool
    basis: str
    text: str
    leviathan: Luck
    sw5e: Luck


class Layout(TypedDict):
    sheets: NotRequired[dict[str, bool]]
    headings: NotRequired[int | None]
    lines: NotRequired[dict[str, Literal["skip", "keep"]]]
    columns: NotRequired[dict[str, str]]
    encoding: NotRequired[str | None]
    fill_down: NotRequired[bool | None]


class Window(TypedDict):
    sheet: NotRequired[str | None]
    line: NotRequired[int]


class File(TypedDict):
    name: str
    content: str


class SheetInput(TypedDict):
    int_mod: NotRequired[int]
    wis_mod: NotRequired[int]
    cha_mod: NotRequired[int]
    proficiency_bonus: NotRequired[int]
    gaming_set: NotRequired[Literal["none", "proficient", "expertise"]]
    sleight_of_hand: NotRequired[int]
    perception: NotRequired[int]
    passive_perception: NotRequired[int]


class ReadingInput(TypedDict):
    name: str
    purse: int
    currency: Literal["credits", "gold"] | None
    other_coins: NotRequired[dict[str, int]]
    npc: bool | None
    fund: NotRequired[bool | None]
    sheet: SheetInput
    sources: dict[str, str]
    warnings: list[str]
    outside_ids: dict[str, str]
    file: str
    position: int
    inferred: dict[str, Literal["dex_mod", "wis_mod", "perception", "passive_perception"]]


class Choices(TypedDict):
    namesakes: NotRequired[dict[str, Literal["same", "apart"]]]
    updates: NotRequired[dict[str, str | None]]
    funds: NotRequired[dict[str, bool]]
    rates: NotRequired[dict[str, int]]
    hidden: NotRequired[dict[str, bool]]
    book: NotRequired[list[str]]


class Reading(TypedDict):
    name: str
    purse: int
    currency: Literal["credits", "gold"] | None
    other_coins: dict[str, int]
    npc: bool | None
    fund: bool | None
    sheet: Sheet
    sources: dict[str, str]
    warnings: list[str]
    outside_ids: dict[str, str]
    file: str
    position: int
    inferred: dict[str, Literal["dex_mod", "wis_mod", "perception", "passive_perception"]]


class Answer(TypedDict):
    label: str
    sets: Json


class Obstacle(TypedDict):
    kind: str
    text: str
    answers: list[Answer]
    name: str | None
    sheet: str | None
    line: int | None


class GridTab(TypedDict):
    name: str
    read: bool
    rows: int


class GridColumn(TypedDict):
    letter: str
    key: str
    role: str | None


class GridRow(TypedDict):
    line: int
    key: str
    cells: list[str]
    fate: Literal["heading", "new", "known", "changed", "left_out", "question"]
    text: str


class Grid(TypedDict):
    tabs: list[GridTab]
    sheet: str
    columns: list[GridColumn]
    rows: list[GridRow]
    pages: list[int]
    roles: dict[str, str]
    headings: int
    encoding: str | None
    encodings: dict[str, str]


class Remembered(TypedDict):
    shape: str
    sheets: NotRequired[dict[str, bool]]
    headings: NotRequired[int | None]
    columns: NotRequired[dict[str, str]]
    words: NotRequired[dict[str, Literal["in", "out"]]]
    switches: NotRequired[dict[str, bool]]
    encoding: NotRequired[str | None]
    dates: NotRequired[Literal["dmy", "mdy"] | None]
    names: NotRequired[dict[str, str]]
    account: NotRequired[str | None]
    source: NotRequired[str | None]
    rows: NotRequired[int]
    skipped: NotRequired[list[str]]
    sums: NotRequired[list[str]]
    kept: NotRequired[list[str]]
    gone: NotRequired[list[str]]


class PurseDifference(TypedDict):
    held: int
    amount: int
    booked: bool
    text: str


class PreviewedCharacter(TypedDict):
    name: str
    purse: int
    currency: Literal["credits", "gold"] | None
    other_coins: dict[str, int]
    npc: bool | None
    fund: bool | None
    sheet: Sheet
    sources: dict[str, str]
    warnings: list[str]
    outside_ids: dict[str, str]
    row: str
    files: list[str]
    display: str
    updates: str | None
    hidden: bool
    difference: PurseDifference | None
    status: Literal["active", "retired", "dead"] | None
    candidates: list[str]
    namesakes: Literal["same", "apart"] | None
    asks: Literal["namesakes", "updates", "rates"] | None
    question: str | None
    character: Json


class ImportPreview(TypedDict):
    read: list[Reading]
    questions: list[Obstacle]
    grid: Grid | None
    may_be_a_money_sheet: bool
    remember: list[Remembered]
    seq: int
    characters: list[PreviewedCharacter]


class AddPlayer(TypedDict):
    id: NotRequired[str | None]
    name: str
    purse: NotRequired[int]
    npc: NotRequired[bool | None]
    hidden: NotRequired[bool | None]
    sheet: NotRequired[SheetPatch | None]
    corrected: NotRequired[list[Literal["int_mod", "wis_mod", "cha_mod", "proficiency_bonus", "gaming_set", "sleight_of_hand", "perception", "passive_perception"]] | None]
    outside_ids: NotRequired[dict[str, str | None] | None]
    fund: NotRequired[bool | None]
    purse_was: NotRequired[int | None]


class RememberedInput(TypedDict):
    shape: str
    sheets: NotRequired[dict[str, bool]]
    headings: NotRequired[int | None]
    columns: NotRequired[dict[str, str]]
    words: NotRequired[dict[str, Literal["in", "out"]]]
    switches: NotRequired[dict[str, bool]]
    encoding: NotRequired[str | None]
    dates: NotRequired[Literal["dmy", "mdy"] | None]
    names: NotRequired[dict[str, str]]
    account: NotRequired[str | None]
    source: NotRequired[str | None]
    rows: NotRequired[int]
    skipped: NotRequired[list[str]]
    sums: NotRequired[list[str]]
    kept: NotRequired[list[str]]
    gone: NotRequired[list[str]]


class Imported(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    players: list[Player]


class Problem(TypedDict):
    seq: int
    detail: str
    about: Literal["log", "money", "dice"]


class Audit(TypedDict):
    seq: int
    next: str | None
    ok: bool
    checked: int
    problems: list[Problem]


class AuditedChapter(TypedDict):
    seq: int
    checked: int
    clean: bool
    starts: str
    ends: str


class Rebuilt(TypedDict):
    seq: int
    next: int | None


class OfferDisplay(TypedDict):
    account: str
    price: str


class OfferView(TypedDict):
    id: str
    seq: int
    name: str
    account: str
    price: int
    pays: bool
    stock: int | None
    approval: bool
    per_day: int | None
    category: str
    may_change: bool
    left_today: dict[str, int]
    display: OfferDisplay
    text: str


class ProposalView(TypedDict):
    id: str
    seq: int
    asker: str
    action: str | None
    body: Json
    status: Literal["open", "accepted", "declined", "withdrawn"]
    answered: int | None
    reason: str
    may_answer: bool
    mine: bool
    text: str


class OfferWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    offer: OfferView | None
    proposal: ProposalView | None


class Shop(TypedDict):
    account: str
    name: str
    offers: int


class Offers(TypedDict):
    seq: int
    next: str | None
    offers: list[OfferView]
    shops: list[Shop]


class ListingInput(TypedDict):
    name: str
    price: int
    pays: NotRequired[bool | None]
    stock: NotRequired[int | None]
    approval: NotRequired[bool | None]
    per_day: NotRequired[int | None]
    category: NotRequired[str | None]


class ProposalWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    proposal: ProposalView


class ClockWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    day: int
    date: str | None
    real_day: str | None
    text: str


class ClockRead(TypedDict):
    seq: int
    day: int
    date: str | None
    real_day: str | None
    text: str


Pay = TypedDict("Pay", {
    "memo": NotRequired[str | None],
    "date": NotRequired[str | None],
    "category": NotRequired[str | None],
    "secret": NotRequired[bool | None],
    "from": list[str | Literal["the party"]],
    "to": list[str | Literal["the party"]],
    "split": NotRequired[int | None],
    "each": NotRequired[int | None],
    "spare": NotRequired[str | None],
    "on_credit": NotRequired[bool],
})


class Interest(TypedDict):
    debtor: str
    creditor: str
    percent: int


class InterestTerms(TypedDict):
    debtor: str
    creditor: str
    percent: int
    until_repaid: bool


class ScheduleView(TypedDict):
    id: str
    seq: int
    name: str
    every: int
    first: int
    payment: Json | None
    interest: InterestTerms | None
    next: int
    text: str


class ScheduleWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    schedule: ScheduleView | None


class GroupView(TypedDict):
    id: str
    name: str
    members: list[str]
    active: list[str]
    text: str


class GroupWritten(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    group: GroupView | None


FlowDisplay = TypedDict("FlowDisplay", {
    "in": str,
    "out": str,
    "net": str,
    "in_play": str | None,
})


FlowRow = TypedDict("FlowRow", {
    "key": str,
    "name": str,
    "in": int,
    "out": int,
    "net": int,
    "in_play": int | None,
    "display": FlowDisplay,
    "text": str,
})


class FlowReport(TypedDict):
    seq: int
    next: str | None
    flows: list[FlowRow]
    in_play: int
    display: str


class RequestOutcome(TypedDict):
    seq: int
    entry: int | None
    narration: list[str]


class QrCode(TypedDict):
    image: str


class MoneyLayout(TypedDict):
    sheets: NotRequired[dict[str, bool]]
    headings: NotRequired[int | None]
    lines: NotRequired[dict[str, Literal["skip", "keep"]]]
    columns: NotRequired[dict[str, str]]
    encoding: NotRequired[str | None]
    fill_down: NotRequired[bool | None]
    words: NotRequired[dict[str, Literal["in", "out"]]]
    dates: NotRequired[Literal["dmy", "mdy"] | None]
    balances: NotRequired[bool | None]


class AccountChange(TypedDict):
    account: str
    change: int
    purse: int
    text: str


class PastRow(TypedDict):
    account: str
    amount: int
    memo: NotRequired[str]
    date: NotRequired[str]
    day: NotRequired[str | None]
    category: NotRequired[str]
    other: NotRequired[str | None]
    among: NotRequired[list[str]]


class NewRow(TypedDict):
    account: str
    amount: int
    memo: NotRequired[str]
    date: NotRequired[str]
    day: NotRequired[str | None]
    category: NotRequired[str]
    other: NotRequired[str | None]
    among: NotRequired[list[str]]
    replaces: NotRequired[PastRow | None]
    counted: NotRequired[dict[str, int]]


class Newcomer(TypedDict):
    name: str
    kind: Literal["character", "fund"]


class SheetSettings(TypedDict):
    fill_down: bool
    balances: bool
    dates: Literal["dmy", "mdy"] | None
    account: str | None
    names: dict[str, str]
    words: dict[str, Literal["in", "out"]]
    owners: dict[str, str]


class SheetPreview(TypedDict):
    seq: int
    new: int
    known: int
    totals_compared: int
    accounts: list[AccountChange]
    notes: list[str]
    warnings: list[str]
    obstacles: list[Obstacle]
    doubts: list[Obstacle]
    remember: Remembered | None
    entries: int
    follows: int
    parts: list[list[NewRow]]
    newcomers: list[Newcomer]
    settings: SheetSettings
    grid: Grid | None


class PastRowInput(TypedDict):
    account: str
    amount: int
    memo: NotRequired[str]
    date: NotRequired[str]
    day: NotRequired[str | None]
    category: NotRequired[str]
    other: NotRequired[str | None]
    among: NotRequired[list[str]]


class NewRowInput(TypedDict):
    account: str
    amount: int
    memo: NotRequired[str]
    date: NotRequired[str]
    day: NotRequired[str | None]
    category: NotRequired[str]
    other: NotRequired[str | None]
    among: NotRequired[list[str]]
    replaces: NotRequired[PastRowInput | None]
    counted: NotRequired[dict[str, int]]


class Listing(TypedDict):
    name: str
    price: int
    pays: bool | None
    stock: int | None
    approval: bool | None
    per_day: int | None
    category: str | None


class PricePreview(TypedDict):
    seq: int
    questions: list[Obstacle]
    warnings: list[str]
    new: int
    changed: int
    known: int
    changes: list[str]
    text: str
    grid: Grid | None
    parts: list[list[Listing]]


class NewInvitation(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    invitation_id: str
    code: NotRequired[str | None]
    expires: str


class Redeemed(TypedDict):
    seq: int
    hash: str
    events: list[Json]
    narration: list[str]
    sealed: NotRequired[bool]
    confided: NotRequired[list[str]]
    key_id: str
    key: str


class DeviceInvitation(TypedDict):
    seq: int
    code: NotRequired[str | None]
    expires: str


class DeviceKey(TypedDict):
    seq: int
    device_id: str
    key: str


class Device(TypedDict):
    id: str
    name: str | None
    signed_in: str
    current: bool


class Read(TypedDict):
    seq: int
