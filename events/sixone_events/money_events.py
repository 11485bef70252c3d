"""Events that move coin or change a debt."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_events.values import IF_SET, Frozen, Hand, Ruled, Secrecy


class Posting(Frozen):
    """This is one double entry. An account is the id of a player or a fund, `world`, `pool:TABLE` or `church:NAME`."""

    type: str
    source: str
    target: str
    amount: int = Field(description="The coin that moves from source to target. It may be 0.")
    debt: int = Field(default=0, description="The change in what source owes target.")


class Noted(Posting):
    memo: Annotated[str, IF_SET] = ""
    date: Annotated[str, IF_SET] = Field(default="", description="In the campaign's world, as free text.")
    secret: Secrecy = ""


class Share(Frozen):
    """This posting is one share of a total that was split."""

    total: int
    among: int
    spare: dict[str, int] = Field(description="By account, 1 for a spare coin that it got, or -1 for one that it paid.")


class OpeningPurse(Posting):
    type: Literal["opening_purse"] = "opening_purse"


class Transferred(Noted):
    """What the purse could not cover of a payment on credit is its `debt`."""

    type: Literal["transfer"] = "transfer"
    memo: str
    share: Annotated[Share | None, IF_SET] = None
    category: Annotated[str, IF_SET] = ""
    day: Annotated[str, IF_SET] = Field(default="", description="The real date of a row from a money sheet.")


class Lent(Noted):
    type: Literal["loan"] = "loan"
    game: str | None = None


class Repaid(Noted):
    type: Literal["repayment"] = "repayment"


class DebtRecorded(Noted):
    type: Literal["debt_recorded"] = "debt_recorded"


class DebtForgiven(Posting):
    type: Literal["debt_forgiven"] = "debt_forgiven"


class DebtPassed(Posting):
    """This is one half of passing a debt on: it falls between the old parties, and rises between the new."""

    type: Literal["debt_passed"] = "debt_passed"


class Settled(Posting):
    """This is the coin of a settle-up payment. The `set_off` events beside it lower the debts that it covers."""

    type: Literal["settlement"] = "settlement"


class SetOff(Posting):
    type: Literal["set_off"] = "set_off"


class BoughtIn(Ruled, Posting):
    type: Literal["buy_in"] = "buy_in"
    game: str
    player: str
    hand: Hand | None = None


class BetPlaced(Posting):
    type: Literal["bet"] = "bet"
    game: str


class Reckoning(Frozen):
    """This is the arithmetic of an SW5E payout: (high - low) x rate, of which the payout is the whole or a share."""

    high: int
    low: int
    rate: int


class PaidOut(Ruled, Posting):
    type: Literal["payout"] = "payout"
    game: str
    reason: Literal["pool", "sacrifice", "penalty", "pairing", "share"]
    reckoning: Reckoning | None = None


class Donated(Posting):
    type: Literal["donation"] = "donation"
    game: str | None = Field(description="Null when the GM gave away an abandoned pool.")


class Fined(Posting):
    type: Literal["fine"] = "fine"
    game: str
    dispute: str


class Refunded(Posting):
    """This is part of voiding a game."""

    type: Literal["refund"] = "refund"
    game: str


class Reversed(Posting):
    """This is part of an undo, or of reversing an older entry."""

    type: Literal["reversal"] = "reversal"
    share: Annotated[Share | None, IF_SET] = Field(default=None, description="The share that goes back.")


class CameToLight(Posting):
    """This is only ever in a public line. It is the sum of what an account did out of sight, before it was revealed."""

    type: Literal["came_to_light"] = "came_to_light"


# These are what a game wins or loses somebody, and so what its void sends back.
OfPlay = BoughtIn | BetPlaced | PaidOut | Donated
