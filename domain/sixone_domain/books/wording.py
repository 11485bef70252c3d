"""Names and amounts read the same wherever the ledger puts them in words."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from sixone_domain.books.ids import name_key
from sixone_domain.core.state import CHURCH, POOL, Campaign
from sixone_events.money_events import Posting
from sixone_events.values import WORLD, Fund, Player, is_alias

UNKNOWN = "someone unknown"  # This is a hidden fund, to those who only have a debt with it.


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


class Wording:
    """It uses the names that accounts have in `state`. The text is plain, so whoever shows it escapes it."""

    def __init__(self, state: Campaign) -> None:
        self.state, self._coins = state, state.coins

    def name(self, account: str) -> str:
        if account.startswith(POOL):
            return f"the pool at {account.removeprefix(POOL)}"
        if account == WORLD:
            return "the world"
        player = self.state.players.get(account) or self.state.funds.get(account)
        if player is None and is_alias(account):
            return UNKNOWN if self.state.veiled or (fund := self.state.behind(account)) == account else self.name(fund)
        if player is None:
            return account.removeprefix(CHURCH)
        return f"{player.name} ({account})" if self._namesakes[name_key(player.name)] > 1 else player.name

    def first_word(self, account: str) -> str:
        """Return the name as it starts a sentence. A character's keeps its own spelling."""
        name = self.name(account)
        return name if account in self.state.players or account in self.state.funds else name[:1].upper() + name[1:]

    @cached_property
    def _namesakes(self) -> Counter[str]:
        named: list[Player | Fund] = [*self.state.players.values(), *self.state.funds.values()]
        return Counter(name_key(player.name) for player in named)

    def own_name(self, account: str) -> str:
        """A field called `name` has the bare name, even of a namesake."""
        named = self.state.players.get(account) or self.state.funds.get(account)
        return named.name if named else self.name(account)

    def names(self, accounts: Iterable[str]) -> str:
        return listed([self.name(account) for account in accounts] or ["nobody"])

    def coin(self, amount: int) -> str:
        return self._coins.display(amount)

    def signed(self, change: int) -> str:
        return ("+" if change > 0 else "") + self.coin(change)

    def figure(self, amount: int) -> str:
        """Inside a sum, a currency of one coin reads better bare."""
        return f"{amount:,}" if len(self._coins.worth) == 1 else self.coin(amount)

    def paid(self, posting: Posting) -> str:
        return f"paid {self.figure(posting.amount)}" + (f", owes {self.figure(posting.debt)}" if posting.debt else "")
