"""These commands store an action, or set one off: proposals, offers, groups, schedules and the calendar."""

from datetime import date as Day
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sixone_events.commands import Command, each_once
from sixone_events.economy_commands import Pay
from sixone_events.values import (
    MAX_CATEGORY,
    MAX_DAY,
    MAX_PARTIES,
    AccountId,
    Amount,
    Category,
    Days,
    Frozen,
    Id,
    InterestRate,
    Name,
    Note,
    PlayerId,
    holding,
)
from sixone_events.waiting_events import Deed

MAX_COUNT = 1_000_000
MAX_PRICE_LIST = 250
MAX_SCHEDULED_TEXT = 100  # It is on every line that the schedule writes, and one run must fit in an entry.

Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Stock = Annotated[int, Field(ge=0, le=MAX_COUNT, description="How many there are. Without it, they never run out.")]
PerDay = Annotated[Count, Field(description="The most that each character may take in a day of the calendar.")]
Members = Annotated[list[PlayerId], Field(max_length=MAX_PARTIES), AfterValidator(each_once)]
ScheduleName = Annotated[str, Field(min_length=1, max_length=MAX_SCHEDULED_TEXT, pattern=r"\S")]
DayNumber = Annotated[int, Field(ge=0, le=MAX_DAY)]


class Propose(Command):
    action = "propose"
    taken_back_by = "nothing"
    asker: PlayerId
    deed: Deed


class Accept(Command):
    """Its entry is taken back as the action that was asked for would be."""

    action = "accept"
    taken_back_by = "undo"
    reason: Note | None = Field(default=None, description="A word for whoever asked.")


class Decline(Command):
    action = "decline"
    taken_back_by = "undo"
    reason: Note | None = Field(default=None, description="A word for whoever asked.")


class Withdraw(Command):
    action = "withdraw"
    taken_back_by = "nothing"


class Listing(Frozen):
    name: Name
    price: Amount
    pays: bool | None = Field(default=None, description="The account pays the price, as for loot, work or a bounty.")
    stock: Stock | None = None
    approval: bool | None = Field(default=None, description="Each taker asks first. By default so if it pays.")
    per_day: PerDay | None = None
    category: Category | None = None


class AddOffer(Listing, Command):
    action = "add_offer"
    taken_back_by = "undo"
    account: AccountId = Field(description="Who sells, or pays.")
    id: Id | None = None


class ImportOffers(Command):
    """Add each offer, or change the account's offer of that name."""

    action = "import_offers"
    taken_back_by = "undo"
    account: AccountId
    offers: Annotated[list[Listing], Field(min_length=1, max_length=MAX_PRICE_LIST)]


class ChangeOffer(Command):
    action = "change_offer"
    taken_back_by = "undo"
    name: Name | None = None
    price: Amount | None = None
    stock: Annotated[Stock, Field(description="How many there are now.")] | None = None
    unlimited: bool | None = Field(default=None, description="From now on it never runs out.")
    approval: bool | None = Field(default=None, description="Each taker asks first.")
    per_day: Annotated[Stock, Field(description="The most for each character in a day, or 0 for no limit.")] | None = (
        None
    )
    category: Annotated[str, Field(max_length=MAX_CATEGORY, description="An empty one removes it.")] | None = None
    closed: bool | None = Field(default=None, description="Take it off the list, and decline those who wait for it.")

    @model_validator(mode="after")
    def _one_kind_of_stock(self) -> Self:
        if self.unlimited and self.stock is not None:
            raise ValueError("give stock or unlimited, and not both")
        return self


class TakeOffer(Command):
    """If it only opens a proposal, its entry is taken back as a proposal would be."""

    action = "take_offer"
    taken_back_by = "reversal"
    player: PlayerId
    count: Count | None = Field(default=None, description="One when left out.")
    price: Annotated[Amount, holding("condition")] | None = Field(
        default=None, description="The price that the taker saw. It is refused if that has changed."
    )
    approved: Annotated[bool, holding("condition")] | None = Field(
        default=None, description="Trade without asking. By default so for a key that could approve it."
    )


class Trade(Command):
    """Taking an offer that needs approval proposes this, at the price and on the day of asking."""

    action = "trade"
    taken_back_by = "reversal"
    player: PlayerId
    count: Count
    price: Amount
    day: DayNumber


class AddGroup(Command):
    action = "add_group"
    taken_back_by = "undo"
    name: Name
    members: Members
    id: Id | None = None


class ChangeGroup(Command):
    action = "change_group"
    taken_back_by = "undo"
    name: Name | None = None
    members: Members | None = Field(default=None, description="Everyone who is in it from now on.")
    closed: bool | None = Field(default=None, description="Remove the group.")


class Interest(Frozen):
    debtor: AccountId
    creditor: AccountId
    percent: InterestRate

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        if self.debtor == self.creditor:
            raise ValueError("debtor and creditor must differ")
        return self


def _fit_to_repeat(payment: Pay) -> Pay:
    if len(payment.memo or "") > MAX_SCHEDULED_TEXT:
        raise ValueError(f"its memo may have at most {MAX_SCHEDULED_TEXT} characters")
    if payment.date:
        raise ValueError("it takes no date, because the calendar dates each payment")
    return payment


Scheduled = Annotated[
    Pay,
    AfterValidator(_fit_to_repeat),
    Field(description="With `on_credit`, a short purse runs up a debt. Without it, that payment is skipped."),
]


class AddSchedule(Command):
    action = "add_schedule"
    taken_back_by = "undo"
    name: ScheduleName
    every: Annotated[Days, Field(description="It runs every so many days, first that many days from today.")]
    payment: Scheduled | None = None
    interest: Interest | None = None
    id: Id | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.payment is None) == (self.interest is None):
            raise ValueError("give payment or interest, and not both")
        return self


class ChangeSchedule(Command):
    action = "change_schedule"
    taken_back_by = "undo"
    name: ScheduleName | None = None
    every: Annotated[Days, Field(description="A new number of days is counted from today.")] | None = None
    payment: Scheduled | None = None
    percent: InterestRate | None = None
    closed: bool | None = Field(default=None, description="End the schedule.")


class PassDays(Command):
    action = "pass_days"
    taken_back_by = "undo"
    today: Annotated[DayNumber, holding("condition")] = Field(
        alias="from", description="The day that the sender saw. It is refused if that is not today."
    )
    days: Annotated[Days, Field(description="How many days pass.")]
    date: Name | None = Field(default=None, description="What the campaign's world calls the new day.")


def _is_a_day(text: str) -> str:
    try:
        return Day.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError("it must be a real day, written as 2026-03-31") from None


class CatchUp(Command):
    action = "catch_up"
    taken_back_by = "undo"
    today: Annotated[str, Field(max_length=10), AfterValidator(_is_a_day)] = Field(
        description="The real day where the group lives, as in 2026-03-31."
    )


class FinishStep(Command):
    """This is the next part of a step that was too large for one entry."""

    action = "finish_step"
    taken_back_by = "undo"
