"""Events about the campaign, its keys, its players and its disputes."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.values import IF_SET, Coin, Currency, DiscordApp, Frozen, Fund, HouseRules, Key, Outcome, Player


class CampaignCreated(Frozen):
    type: Literal["campaign_created"] = "campaign_created"
    name: str
    currency: Currency | Literal["custom"]
    house_rules: HouseRules
    coins: Annotated[list[Coin], IF_SET] = Field(default=[], description="The campaign's own, if it is `custom`.")


class Cover(Frozen):
    """A campaign's cover has its name, and says whether it is put away."""

    name: str
    archived: bool


class CampaignChanged(Frozen):
    type: Literal["campaign_changed"] = "campaign_changed"
    before: Cover
    after: Cover


class NightClosed(Frozen):
    type: Literal["night_closed"] = "night_closed"
    number: int
    name: str
    after: int = Field(description="The entry that closed the night before, or 0.")


class NightReopened(Frozen):
    """This is part of an undo of the entry that closed the night."""

    type: Literal["night_reopened"] = "night_reopened"
    number: int
    after: int


class FundOpened(Frozen):
    type: Literal["fund_opened"] = "fund_opened"
    fund: Fund


class FundChanged(Frozen):
    type: Literal["fund_changed"] = "fund_changed"
    before: Fund
    after: Fund


class FundWithdrawn(Frozen):
    """This is part of an undo of the entry that opened the fund. The id stays taken."""

    type: Literal["fund_withdrawn"] = "fund_withdrawn"
    fund: str


class EntryReversed(Frozen):
    """The entry stands, and the `reversal` postings beside this one send its money back."""

    type: Literal["entry_reversed"] = "entry_reversed"
    seq: int
    reason: str


class HouseRulesChanged(Frozen):
    type: Literal["house_rules_changed"] = "house_rules_changed"
    before: HouseRules
    after: HouseRules


class KeyIssued(Frozen):
    type: Literal["key_issued"] = "key_issued"
    key: Key


class KeyLabelled(Frozen):
    type: Literal["key_labelled"] = "key_labelled"
    key: str
    label: str


class KeyRevoked(Frozen):
    type: Literal["key_revoked"] = "key_revoked"
    key: str


class InvitationMade(Frozen):
    type: Literal["invitation_made"] = "invitation_made"
    invitation: Key = Field(description="The key that it offers, under the invitation's own id.")


class InvitationWithdrawn(Frozen):
    type: Literal["invitation_withdrawn"] = "invitation_withdrawn"
    invitation: str


class DiscordBound(Frozen):
    """This replaces any earlier binding. The server and its GM role are private."""

    type: Literal["discord_bound"] = "discord_bound"
    app: DiscordApp


class PlayerAdded(Frozen):
    type: Literal["player_added"] = "player_added"
    player: Player


class PlayerChanged(Frozen):
    type: Literal["player_changed"] = "player_changed"
    before: Player
    after: Player


class PlayerLinked(Frozen):
    """The player's outside ids changed. The ids themselves are private."""

    type: Literal["player_linked"] = "player_linked"
    player: str


class PlayerWithdrawn(Frozen):
    """This is part of an undo of the entry that added the player. The id stays taken."""

    type: Literal["player_withdrawn"] = "player_withdrawn"
    player: str


class DisputeOpened(Frozen):
    type: Literal["dispute_opened"] = "dispute_opened"
    dispute: str
    game: str
    accused: str
    accuser: str
    origin: Literal["catch", "accusation"]
    roll: int | None
    reason: str


class DisputeClosed(Frozen):
    type: Literal["dispute_closed"] = "dispute_closed"
    dispute: str
    game: str
    outcome: Outcome
    winner: str | None
    loser_died: bool
    note: str


class RollUnsealed(Frozen):
    type: Literal["roll_unsealed"] = "roll_unsealed"
    game: str
    roll: int
    seq: int
    index: int


class GameUnsealed(Frozen):
    type: Literal["game_unsealed"] = "game_unsealed"
    game: str
    seed: str


class Undone(Frozen):
    type: Literal["undone"] = "undone"
    seq: int
    reason: str
    games: list[str] = Field(description="The games that the cancelled entry concerned.")
    undoable: int | None = Field(description="The entry that the next undo would cancel.")


class KeptSecret(Frozen):
    """This is the only event in the public line of an entry that is secret through and through."""

    type: Literal["kept_secret"] = "kept_secret"


class AccountRevealed(Frozen):
    """Each earlier entry becomes public once every hidden account that it is about has been revealed."""

    type: Literal["account_revealed"] = "account_revealed"
    account: str


class EntryRevealed(Frozen):
    type: Literal["entry_revealed"] = "entry_revealed"
    seq: int
