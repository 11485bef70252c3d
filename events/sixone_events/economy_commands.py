"""These commands run a campaign's economy, beyond one payment or one debt at a time."""

from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sixone_events.commands import Categorised, Command, Explained, each_once
from sixone_events.values import (
    ID_PATTERN,
    MAX_KEEPERS,
    MAX_PARTIES,
    AccountId,
    Amount,
    Id,
    Name,
    Note,
    OpeningPurse,
    PlayerId,
)

THE_PARTY: Final = "the party"
GROUP: Final = "group:"
GROUP_PATTERN = f"^{GROUP}{ID_PATTERN[1:]}"

Keepers = Annotated[list[PlayerId], Field(max_length=MAX_KEEPERS), AfterValidator(each_once)]
Side = Annotated[
    list[Id | Literal["the party"] | Annotated[str, Field(pattern=GROUP_PATTERN)]],
    Field(
        min_length=1,
        max_length=MAX_PARTIES,
        description="Accounts. `the party` is the active player characters, and `group:ID` a group's active members.",
    ),
    AfterValidator(each_once),
]


def is_one_account(side: list[str]) -> bool:
    return len(side) == 1 and side[0] != THE_PARTY and not side[0].startswith(GROUP)


class ChangeCampaign(Command):
    action = "change_campaign"
    taken_back_by = "undo"
    name: Name | None = None
    archived: bool | None = Field(default=None, description="An archived campaign is read-only, until it comes back.")


class CloseNight(Command):
    action = "close_night"
    taken_back_by = "undo"
    name: Name | None = None


class OpenFund(Command):
    action = "open_fund"
    taken_back_by = "undo"
    id: Id | None = None
    name: Name
    purse: OpeningPurse = 0
    keepers: Keepers | None = Field(default=None, description="The characters who may spend from it.")
    hidden: bool | None = Field(default=None, description="Only a GM and its keepers know that it exists.")


class ChangeFund(Command):
    action = "change_fund"
    taken_back_by = "undo"
    name: Name | None = None
    keepers: Keepers | None = Field(default=None, description="Those who may spend from it, from now on.")


class Pay(Categorised):
    """One account pays many, or many pay one."""

    action = "pay"
    taken_back_by = "reversal"
    sources: Side = Field(alias="from")
    targets: Side = Field(alias="to")
    split: Amount | None = Field(default=None, description="A total to share.")
    each: Amount | None = Field(default=None, description="A sum for each.")
    spare: AccountId | None = Field(default=None, description="The account that takes what does not divide.")
    on_credit: bool = Field(default=False, description="What a purse cannot cover becomes a debt.")

    @property
    def one_pays(self) -> bool:
        return is_one_account(self.sources)

    @model_validator(mode="after")
    def _is_one_payment(self) -> Self:
        if (self.split is None) == (self.each is None):
            raise ValueError("give split or each, and not both")
        if self.spare and not self.split:
            raise ValueError("spare goes with split")
        if not (self.one_pays or is_one_account(self.targets)):
            raise ValueError("from or to must be a single account")
        return self


class RecordDebt(Explained):
    action = "record_debt"
    taken_back_by = "undo"
    differing = ("debtor", "creditor")
    debtor: AccountId
    creditor: AccountId
    amount: Amount


class Reverse(Command):
    action = "reverse"
    taken_back_by = "undo"
    reason: Annotated[Note, Field(min_length=1, pattern=r"\S", description="Why, for the log.")]


class HandOverEstate(Command):
    action = "hand_over_estate"
    taken_back_by = "undo"
    heir: AccountId = Field(description="A living character, a fund or `world`.")
    died: bool = Field(default=False, description="Also record their death.")


class Hide(Command):
    action = "hide"
    taken_back_by = "undo"


class Reveal(Command):
    """An undo stops at its entry, since what everyone has seen cannot be taken back."""

    action = "reveal"
    taken_back_by = "undo"


class RevealEntry(Command):
    action = "reveal_entry"
    taken_back_by = "nothing"
