"""A campaign's current books: the fold of its log. Stated limits bound everything in here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple, get_origin

from sixone_domain.books.coins import Coins, coins_of
from sixone_domain.core.refusal import Refusal
from sixone_events.entry import NO_HASH, GameSecret
from sixone_events.game import Game, values_getter
from sixone_events.values import (
    WORLD,
    Coin,
    Currency,
    DiscordApp,
    DiscordServer,
    Fund,
    HouseRules,
    Key,
    Player,
    Sender,
    is_alias,
)
from sixone_events.waiting_events import Clock, Group, Offer, Proposal, ProposalClosed, Schedule

ADMIN = "admin"
DISCORD = "discord"  # Members of the bound server send as this key, and their outside ids go by the same name.
POOL = "pool:"
CHURCH = "church:"


class Answered(NamedTuple):
    seq: int
    closed: ProposalClosed


@dataclass(slots=True)
class Campaign:
    id: str
    seq: int = 0
    hash: str = NO_HASH
    name: str = ""
    archived: bool = False
    currency: Currency | Literal["custom"] = "credits"
    own_coins: tuple[Coin, ...] = ()
    house_rules: HouseRules = field(default_factory=HouseRules)
    undoable: int | None = None
    players: dict[str, Player] = field(default_factory=dict)
    funds: dict[str, Fund] = field(default_factory=dict)
    withdrawn_ids: tuple[str, ...] = ()
    accounts: dict[str, int] = field(default_factory=dict)  # empty ones are left out
    debts: dict[str, int] = field(default_factory=dict)  # by "DEBTOR CREDITOR", always positive
    debt_total: int = 0
    spare_coins: dict[str, int] = field(default_factory=dict)  # Splits gave each account so many more than they took.
    reversed_by: dict[int, int] = field(default_factory=dict)  # These entries were reversed, by those.
    sheet_rows: dict[int, int] = field(default_factory=dict)  # Each standing entry from a money sheet has so many.
    roster_layouts: tuple[int, ...] = ()  # These are the latest standing entries that remember how a roster is read.
    estates: dict[int, tuple[str, str]] = field(default_factory=dict)  # These entries left a character's to an heir.
    nights_closed: int = 0
    last_night: int = 0  # This entry closed the latest night.
    games: dict[str, Game] = field(default_factory=dict)  # unfinished ones only
    stages: dict[str, int] = field(default_factory=dict)  # Each unfinished game's stage began with this entry.
    games_opened: int = 0
    disputes_opened: int = 0
    keys: dict[str, Key] = field(default_factory=dict)
    keys_issued: int = 0
    key_times: dict[str, str] = field(default_factory=dict)  # when each key or invitation was made
    revoked_keys: dict[str, Key] = field(default_factory=dict)  # An older entry names only its sender's id.
    invitations: dict[str, Key] = field(default_factory=dict)  # The latest unused ones, which may have expired.
    invitations_made: int = 0
    discord_app: DiscordApp | None = None
    clock: Clock = field(default_factory=Clock)
    proposals_made: int = 0
    # Each `Mapping` is replaced when it changes. Copies share it, so that a long price list slows no other command.
    proposals: Mapping[str, Proposal] = field(default_factory=dict)  # open ones only
    answers: Mapping[str, tuple[Answered, ...]] = field(default_factory=dict)  # each asker's latest, oldest first
    offers: Mapping[str, Offer] = field(default_factory=dict)
    takes: Mapping[str, int] = field(default_factory=dict)  # of offers with a daily limit, by "DAY OFFER PLAYER"
    groups: Mapping[str, Group] = field(default_factory=dict)
    schedules: Mapping[str, Schedule] = field(default_factory=dict)
    dues: Mapping[str, Mapping[int, int]] = field(default_factory=dict)  # So much of each debt is due on these days.
    hidden: Mapping[str, str] = field(default_factory=dict)  # Each hidden account goes by this id in public.
    revealed: Mapping[str, int] = field(default_factory=dict)  # Each of these accounts was last revealed by that entry.
    revealed_entries: tuple[int, ...] = ()
    # Once a campaign has a secret, the public lines are folded by themselves too. Only a GM is shown anything else.
    public: "Campaign | None" = None
    veiled: bool = False  # These are such public books. A hidden account's coin in them is only what was seen to move.
    # From the private parts.
    discord_server: DiscordServer | None = None
    key_hashes: dict[str, str] = field(default_factory=dict)  # The codes of invitations are among them.
    outside_ids: dict[str, dict[str, str]] = field(default_factory=dict)
    secrets: dict[str, GameSecret] = field(default_factory=dict)

    def copy(self) -> "Campaign":
        twin = Campaign(*_values_of(self))
        for name in _CHANGED_IN_PLACE:
            setattr(twin, name, getattr(self, name).copy())
        twin.games = {game_id: game.copy() for game_id, game in self.games.items()}
        twin.public = self.public.copy() if self.public else None
        return twin

    def for_everyone(self) -> "Campaign":
        """Return a copy of the public books, which until the first secret are the same as these."""
        public = (self.public or self).copy()
        public.veiled = True
        return public

    def shows(self, account: str) -> bool:
        """Say whether these books know the account's purse and sheet."""
        return not (self.veiled and (account in self.hidden or (is_alias(account) and account not in self.players)))

    def shown_players(self) -> list[str]:
        """Charts and rankings go by the public log, so they leave out even the reader's own hidden character."""
        return [player.id for player in self.players.values() if not (self.veiled and player.hidden)]

    def behind(self, account: str) -> str:
        """Return the hidden fund that goes by this alias, or else the account itself."""
        return next((fund for fund, alias in self.hidden.items() if alias == account), account)

    @property
    def coins(self) -> Coins:
        return coins_of(self.currency, self.own_coins)

    @property
    def receipt(self) -> str:
        return f"{self.seq}:{self.hash}"

    def stage_of(self, game: Game) -> str:
        """A stage never comes twice, not even after an undo."""
        return f"{game.id}.{game.phase if game.ended else self.stages[game.id]}"

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise Refusal("not_found", f"There is no player {player_id!r}. Use an id from the list of players.")
        return self.players[player_id]

    def linked_to(self, system: str, known_as: str) -> list[str]:
        """Return the characters who have this id in another system. One person can play several."""
        return [player for player in self.players if self.outside_ids.get(player, {}).get(system) == known_as]

    def require_accounts(self, *accounts: str) -> None:
        for account in accounts:
            if not self.has_account(account):
                raise Refusal("not_found", f"There is no player or fund {account!r}. Use an id from their lists.")

    def has_account(self, account: str) -> bool:
        return account == WORLD or account in self.players or account in self.funds or not self.shows(account)

    def is_taken(self, account: str) -> bool:
        return self.has_account(account) or account in self.withdrawn_ids or account in self.hidden.values()

    def sender(self, key: str) -> Sender:
        known = self.keys.get(key) or self.revoked_keys.get(key)
        return Sender(key=key, label=known.label if known else key if key == ADMIN else "")

    def coin(self, account: str) -> int:
        return self.accounts.get(account, 0)

    def debt(self, debtor: str, creditor: str) -> int:
        return self.debts.get(f"{debtor} {creditor}", 0)

    def all_debts(self) -> Iterator[tuple[str, str, int]]:
        """Yield debtor, creditor and amount, in order of ids. Public books cannot follow a debt with no public side."""
        for pair, amount in sorted(self.debts.items()):
            debtor, creditor = pair.split()
            if not self.veiled or any(side != WORLD and self.shows(side) for side in (debtor, creditor)):
                yield debtor, creditor, amount

    def owes_and_owed(self) -> tuple[Counter[str], Counter[str]]:
        owes: Counter[str] = Counter()
        owed: Counter[str] = Counter()
        for debtor, creditor, amount in self.all_debts():
            owes[debtor] += amount
            owed[creditor] += amount
        return owes, owed

    def net_worths(self, accounts: Iterable[str] | None = None) -> dict[str, int]:
        """Return the net worth of each of these accounts, by default the characters."""
        owes, owed = self.owes_and_owed()
        return {each: self.coin(each) + owed[each] - owes[each] for each in accounts or self.shown_players()}

    def holdings(self, prefix: str) -> dict[str, int]:
        """Return the pools by table, or the churches by name."""
        return {name.removeprefix(prefix): coin for name, coin in self.accounts.items() if name.startswith(prefix)}


_values_of = values_getter(Campaign)
_CHANGED_IN_PLACE = [each.name for each in fields(Campaign) if get_origin(each.type) is dict]
