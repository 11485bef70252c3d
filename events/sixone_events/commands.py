"""What can be asked of a campaign. Each model is both a request's body and the public command in its entry."""

from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from sixone_events.layouts import MAX_ROSTER_LAYOUTS, Remembered
from sixone_events.values import (
    IF_SET,
    MAX_COINS,
    MAX_FIGURE,
    MAX_SEATS,
    PUBLIC_KEY_PATTERN,
    Ability,
    AccountId,
    Amount,
    Category,
    Coin,
    Currency,
    Days,
    DiscordId,
    Frozen,
    GameId,
    GameKind,
    Grant,
    HouseRulesPatch,
    Id,
    InterestRate,
    Name,
    Note,
    Onlookers,
    OpeningPurse,
    Ordinal,
    Outcome,
    PlayerId,
    PlayerStatus,
    Role,
    SheetField,
    SheetPatch,
    holding,
)

MAX_IMPORT = 200
MAX_KEY_PLAYERS = 100
MAX_GRANTS = 3
MAX_OUTSIDE_IDS = 8
DEFAULT_TABLE = "main"
DEFAULT_CHURCH = "Church of Carcassara"

OutsideId = Annotated[str, Field(min_length=1, max_length=128)]
# Fields of this type are excluded from every dump, so that the ids never reach the public line.
OutsideIds = Annotated[
    dict[Id, OutsideId | None],
    Field(max_length=MAX_OUTSIDE_IDS, description="Ids in other systems, such as `discord`. Null removes one."),
]

# A `reversal` sends the money back however old the entry is, and an `undo` cancels only the latest entry. What can be
# reversed can be undone too. An undo passes over what `nothing` takes back.
TakenBackBy = Literal["reversal", "undo", "nothing"]


def each_once(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise ValueError("it must name each only once")
    return ids


class Command(Frozen):
    action: ClassVar[str]
    taken_back_by: ClassVar[TakenBackBy]  # The fold goes by this, so it can never change for a stored action.
    differing: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="after")
    def _parties_differ(self) -> Self:
        if len({getattr(self, name) for name in self.differing}) < len(self.differing):
            names = [type(self).model_fields[name].alias or name for name in self.differing]
            raise ValueError(f"{' and '.join(names)} must differ")
        return self


class CreateCampaign(Command):
    action = "create_campaign"
    taken_back_by = "nothing"
    id: Id | None = None
    name: Name
    currency: Currency | None = Field(default=None, description="By default `credits`, unless `coins` is given.")
    coins: Annotated[list[Coin], Field(min_length=1, max_length=MAX_COINS)] | None = None
    house_rules: HouseRulesPatch | None = None

    @model_validator(mode="after")
    def _coins_make_a_currency(self) -> Self:
        coins, worths = self.coins or [], {coin.worth for coin in self.coins or []}
        if coins and self.currency:
            raise ValueError("give currency or coins, and not both")
        if coins and 1 not in worths:
            raise ValueError("coins: the smallest must be worth 1")
        if min(len(worths), len({coin.symbol.casefold() for coin in coins})) < len(coins):
            raise ValueError("coins: each needs a symbol and a worth of its own")
        return self


class ChangeHouseRules(HouseRulesPatch, Command):
    action = "change_house_rules"
    taken_back_by = "undo"


class IssueKey(Command):
    action = "issue_key"
    taken_back_by = "nothing"
    role: Role
    player: PlayerId | None = None
    players: Annotated[list[Id], Field(max_length=MAX_KEY_PLAYERS)] | None = Field(
        default=None, description="Several characters for one key. A bot's key without any acts for every character."
    )
    label: Name | None = None
    grants: Annotated[Annotated[list[Grant], Field(max_length=MAX_GRANTS)] | None, IF_SET] = Field(
        default=None,
        description="For a bot: `tables` runs games, `enrol` adds and links characters, `rewards` pays from the world.",
    )

    @property
    def characters(self) -> list[str]:
        return list(dict.fromkeys(([self.player] if self.player else []) + (self.players or [])))

    @model_validator(mode="after")
    def _characters_suit_the_role(self) -> Self:
        if self.role == "player" and not self.characters:
            raise ValueError("a player's key needs player or players")
        if self.role in ("gm", "reader") and self.characters:
            raise ValueError(f"a {self.role} key takes no player")
        if self.grants and self.role != "bot":
            raise ValueError("only a bot's key takes grants")
        return self


class Invite(IssueKey):
    action = "invite"


class RedeemInvitation(Command):
    action = "redeem_invitation"
    taken_back_by = "nothing"
    device: Name | None = None


class WithdrawInvitation(Command):
    action = "withdraw_invitation"
    taken_back_by = "nothing"


class LabelKey(Command):
    action = "label_key"
    taken_back_by = "nothing"
    label: Name


class RevokeKey(Command):
    action = "revoke_key"
    taken_back_by = "nothing"


class BindDiscord(Command):
    """The server and the role are not stored with the public command, so an audit decides it without them."""

    action = "bind_discord"
    taken_back_by = "nothing"
    application: DiscordId
    public_key: Annotated[str, Field(pattern=PUBLIC_KEY_PATTERN)]
    guild: DiscordId | None = Field(default=None, exclude=True)
    gm_role: DiscordId | None = Field(default=None, exclude=True)
    channel: DiscordId | None = Field(default=None, exclude=True, description="Answer only here, and in its threads.")

    @model_validator(mode="after")
    def _not_everyone_is_a_gm(self) -> Self:
        if self.guild and self.guild == self.gm_role:
            raise ValueError("gm_role is the server's own id, which stands for everyone. Give a role's id")
        return self


class AddPlayer(Command):
    action = "add_player"
    taken_back_by = "undo"
    id: Id | None = None
    name: Name
    purse: OpeningPurse = 0
    npc: bool | None = None
    hidden: bool | None = Field(
        default=None, description="Keep their purse and sheet secret. By default so for an NPC."
    )
    sheet: SheetPatch | None = None
    corrected: Annotated[list[SheetField], Field(max_length=8)] | None = Field(
        default=None, description="Fields that imports leave alone. At `/players` they are by default those of `sheet`."
    )
    outside_ids: OutsideIds | None = Field(default=None, exclude=True)


class ImportedCharacter(AddPlayer):
    model_config = ConfigDict(title="AddPlayer")  # The Python client calls it so.
    fund: bool | None = Field(default=None, description="It is a fund, of which only the name and the purse count.")
    purse_was: Annotated[int, Field(ge=0, le=MAX_FIGURE)] | None = Field(
        default=None, description="What a known purse holds now. With this, it is brought to `purse`."
    )


class ImportPlayers(Command):
    """Add each character, or update the sheet of the one with that id, or else with that name."""

    action = "import_players"
    taken_back_by = "undo"
    characters: Annotated[list[ImportedCharacter], Field(min_length=1, max_length=MAX_IMPORT)]
    remember: Annotated[list[Remembered], Field(max_length=MAX_ROSTER_LAYOUTS), IF_SET] = Field(
        default=[], description="The `remember` of each roster's preview."
    )


class ChangePlayer(Command):
    action = "change_player"
    taken_back_by = "undo"
    name: Name | None = None
    npc: bool | None = None
    status: PlayerStatus | None = None
    sheet: SheetPatch | None = None
    release: Annotated[list[SheetField], Field(max_length=8)] | None = Field(
        default=None, description="Corrected fields that the next import may set again."
    )


class LinkPlayer(Command):
    action = "link_player"
    taken_back_by = "nothing"
    outside_ids: OutsideIds = Field(default_factory=dict, exclude=True)


class Explained(Command):
    memo: Note | None = Field(default=None, description="What it is for.")
    date: Name | None = Field(default=None, description="The date in the campaign's world, such as 3 Ches 1492.")

    @property
    def notes(self) -> dict[str, Any]:
        return {"memo": self.memo or "", "date": self.date or ""}


class Categorised(Explained):
    category: Category | None = None
    secret: bool | None = Field(
        default=None, description="Only the two sides and the GM can read the memo. Always so when a side is hidden."
    )

    @property
    def notes(self) -> dict[str, Any]:
        return super().notes | {"category": self.category or ""}


class Transfer(Categorised):
    action = "transfer"
    taken_back_by = "reversal"
    differing = ("source", "target")
    source: AccountId = Field(alias="from")
    target: AccountId = Field(alias="to")
    amount: Amount


class Lend(Explained):
    action = "lend"
    taken_back_by = "reversal"
    differing = ("lender", "borrower")
    lender: AccountId
    borrower: AccountId
    amount: Amount
    due_in: Annotated[Days, Field(description="It falls due so many days of the calendar from now.")] | None = None
    percent: Annotated[InterestRate, Field(description="Interest, which the borrower must agree to.")] | None = None
    every: Annotated[Days, Field(description="Interest is added every so many days, until it is repaid.")] | None = None

    @model_validator(mode="after")
    def _interest_has_a_period(self) -> Self:
        if (self.percent is None) != (self.every is None):
            raise ValueError("interest needs both percent and every")
        return self


class Repay(Explained):
    action = "repay"
    taken_back_by = "reversal"
    differing = ("debtor", "creditor")
    debtor: AccountId
    creditor: AccountId
    amount: Amount | None = Field(default=None, description="The whole debt when left out.")


class Forgive(Command):
    action = "forgive"
    taken_back_by = "undo"
    differing = ("debtor", "creditor")
    debtor: AccountId
    creditor: AccountId
    amount: Amount | None = Field(default=None, description="The whole debt when left out.")


class PassDebt(Command):
    action = "pass_debt"
    taken_back_by = "undo"
    differing = ("debtor", "creditor")
    debtor: AccountId
    creditor: AccountId
    new_creditor: AccountId | None = None
    new_debtor: AccountId | None = None
    amount: Amount | None = Field(default=None, description="The whole debt when left out.")

    @model_validator(mode="after")
    def _one_side_changes(self) -> Self:
        if (self.new_creditor is None) == (self.new_debtor is None):
            raise ValueError("give new_creditor or new_debtor, and not both")
        if (self.new_creditor or self.new_debtor) in (self.debtor, self.creditor):
            raise ValueError(f"{'new_debtor' if self.new_debtor else 'new_creditor'} must differ from both parties")
        return self


class Chain(Frozen):
    """In a chain, each player owes the next. The first pays the last, or nothing if they are the same."""

    players: Annotated[list[Id], Field(min_length=2, max_length=2001)]
    amount: Amount

    @model_validator(mode="after")
    def _nobody_owes_themself(self) -> Self:
        if any(debtor == creditor for debtor, creditor in pairwise(self.players)):
            raise ValueError("neighbours in players must differ")
        return self


class Settle(Command):
    action = "settle"
    taken_back_by = "undo"
    chains: Annotated[list[Chain], Field(min_length=1, max_length=1000)]


class GivePool(Command):
    action = "give_pool"
    taken_back_by = "undo"
    table: Name = Field(default=DEFAULT_TABLE, description="Whose pool, if not the main table's.")
    church: Name = Field(default=DEFAULT_CHURCH, description="If not the Church of Carcassara.")


class Staged(Command):
    """A move can say which moment of its game it is for. That is a condition of the request, and is not stored."""

    stage: Annotated[str, Field(max_length=100), holding("condition")] | None = Field(
        default=None, exclude=True, description="The game's `stage`. The move is refused if the game has moved on."
    )


class BuyIn(Staged):
    action = "buy_in"
    taken_back_by = "undo"
    differing = ("player", "lender")
    player: PlayerId
    lender: AccountId | None = Field(default=None, description="Who lends what the purse lacks.")
    ability: Ability | None = Field(default=None, description="In SW5E. By default their best.")


class OpenGame(Command):
    action = "open_game"
    taken_back_by = "undo"
    kind: GameKind
    buy_in: Amount
    table: Name = DEFAULT_TABLE
    church: Name = DEFAULT_CHURCH
    onlookers: Onlookers | None = None
    house_rules: HouseRulesPatch | None = None
    players: Annotated[list[Id | BuyIn], Field(max_length=MAX_SEATS)] | None = Field(
        default=None, description="Players to buy in at once, in seat order."
    )
    start: bool = Field(default=False, description="Start the game in the same entry.")
    name: Name | None = Field(default=None, description="What the table calls the game, such as Poker.")


class Start(Staged):
    action = "start"
    taken_back_by = "undo"
    paid: Annotated[list[Id], Field(max_length=MAX_SEATS), holding("condition")] | None = Field(
        default=None, exclude=True, description="Who has paid into this deal. The move is refused if that has changed."
    )


class Roll(Staged):
    """This is the public part of a roll. What was thrown, and any cheat, is in its seal."""

    action = "roll"
    taken_back_by = "undo"
    player: PlayerId
    salt: Annotated[str, Field(max_length=64, pattern=r"^[\x00-\x7f]*$")] | None = None


class RollWaiting(Staged):
    """The ledger rolls in turn until the round or initiative roll is over, or it is somebody else's turn."""

    action = "roll_waiting"
    taken_back_by = "undo"
    who: Literal["everyone", "npcs"] = "everyone"


class Leave(Staged):
    action = "leave"
    taken_back_by = "undo"
    player: PlayerId


class OwnMove(Staged):
    """Only one kind of game has this move, and its rules alone decide it."""


Winners = Annotated[list[PlayerId], Field(min_length=1, max_length=MAX_SEATS), AfterValidator(each_once)]
Shares = Annotated[
    dict[Id, Annotated[int, Field(ge=0, le=MAX_FIGURE)]], Field(min_length=1, max_length=MAX_SEATS), holding("shares")
]


class NameWinners(OwnMove):
    action = "name_winners"
    taken_back_by = "undo"
    winners: Winners | None = Field(default=None, description="They get equal shares of the pot.")
    shares: Shares | None = Field(default=None, description="What each winner gets. It must add up to the pot.")

    @model_validator(mode="after")
    def _one_way_to_share(self) -> Self:
        if (self.winners is None) == (self.shares is None):
            raise ValueError("give winners or shares, and not both")
        return self


class Bet(OwnMove):
    action = "bet"
    taken_back_by = "undo"
    player: PlayerId
    amount: Annotated[Amount, Field(description="What they add to the pot now.")]
    put_in: Annotated[int, Field(ge=0, le=MAX_FIGURE), holding("condition")] | None = Field(
        default=None, exclude=True, description="Their seat's `put_in`. The bet is refused if that has changed."
    )


class Fold(OwnMove):
    action = "fold"
    taken_back_by = "undo"
    player: PlayerId


class Unseal(Command):
    action = "unseal"
    taken_back_by = "nothing"
    roll: Ordinal | None = Field(default=None, description="One roll's number. Without it, the seed and every roll.")


class Void(Command):
    action = "void"
    taken_back_by = "undo"
    reason: Annotated[Note, Field(min_length=1, description="Why, for the log.")]


class Undo(Command):
    action = "undo"
    taken_back_by = "nothing"
    seq: Ordinal
    reason: Note | None = None


class Accuse(Command):
    action = "accuse"
    taken_back_by = "undo"
    differing = ("accuser", "accused")
    game: GameId
    accuser: PlayerId
    accused: PlayerId
    roll: Ordinal | None = Field(default=None, description="One roll's number, if not the whole game.")
    reason: Note | None = Field(default=None, description="The charge. Everyone can read it.")


class Fine(Frozen):
    amount: Amount
    payer: PlayerId | None = Field(default=None, description="By default whoever lost the dispute.")
    payee: AccountId | None = Field(default=None, description="A player or `world`. By default the other party.")


class Rule(Command):
    action = "rule"
    taken_back_by = "undo"
    outcome: Outcome
    winner: PlayerId | None = Field(default=None, description="Of the duel.")
    loser_died: bool = False
    fine: Fine | None = None
    void: bool = False
    note: Note | None = None

    @model_validator(mode="after")
    def _only_a_duel_has_a_winner(self) -> Self:
        if self.outcome == "duel" and self.winner is None:
            raise ValueError("a duel needs a winner")
        if self.outcome != "duel" and (self.winner or self.loser_died):
            raise ValueError("winner and loser_died belong to a duel")
        return self
