"""Who is calling, and for whom they may act."""

from typing import Annotated, Literal

from pydantic import Field

from sixone_domain.books.funds import spenders
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import ADMIN, Campaign
from sixone_events.values import IF_SET, WORLD, Frozen, Grant, Key, Role

# These are the kinds of key that get as far as a closer look. `actors` are all but readers.
Access = Literal["admin", "gm", "actors", "readers"]


class Caller(Frozen):
    key: str = Field(description="The key's id, or `admin`.")
    role: Role
    players: list[str]
    grants: Annotated[list[Grant], IF_SET] = Field(default=[])

    @classmethod
    def holding(cls, key: Key) -> "Caller":
        return cls(key=key.id, role=key.role, players=key.players, grants=key.grants)

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def holds(self, grant: Grant | None) -> bool:
        """A grant is one of a GM's powers, lent to a bot."""
        return self.is_gm or grant in self.grants

    def acts_for(self, player: str) -> bool:
        every_character = self.role == "bot" and not self.players
        return self.is_gm or (player != WORLD and (every_character or player in self.players))

    def spends_from(self, state: Campaign, account: str) -> bool:
        if not self.is_gm and (account in state.hidden or not state.shows(account)):
            return self.holds_account(state, account)
        return self.is_gm or any(map(self.acts_for, spenders(state, account)))

    def holds_account(self, state: Campaign, account: str) -> bool:
        """A key is let into an account's secrets only if it names that character, or a keeper of that fund."""
        return any(player in self.players for player in spenders(state, account))

    def sees_seals_of(self, player: str) -> bool:
        return self.is_gm or (self.role == "player" and player in self.players)

    def require_access(self, access: Access, grant: Grant | None = None) -> None:
        if grant:
            self.require_grant(grant, "do this")
        elif access == "admin" and self.key != ADMIN:
            raise Refusal("forbidden", "Only the admin key can do this.")
        elif access == "gm" and not self.is_gm:
            raise Refusal("forbidden", "Only a GM's key can do this.")
        elif access == "actors" and self.role == "reader":
            raise Refusal("forbidden", "A reader's key cannot do this.")

    def require_acting_for(self, player: str) -> None:
        if not self.acts_for(player):
            raise Refusal("forbidden", f"This key cannot act for {player!r}. Ask the GM.")

    def require_spending_from(self, state: Campaign, account: str) -> None:
        if not self.spends_from(state, account):
            raise Refusal("forbidden", f"This key cannot act for {account!r}. Ask the GM.")

    def require_grant(self, grant: Grant, to: str) -> None:
        if not self.holds(grant):
            raise Refusal("forbidden", f"Only a GM's key, or a bot's with the grant `{grant}`, can {to}.")

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal("forbidden", f"Only a GM can {to}.")
