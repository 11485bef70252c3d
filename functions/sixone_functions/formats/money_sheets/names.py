"""A name in a sheet stands for a character, a fund, the party or the world."""

from collections import defaultdict
from collections.abc import Mapping

from sixone_domain.books.ids import BY_ID, ids_from, name_key
from sixone_domain.books.wording import Wording
from sixone_domain.core.state import Campaign
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import MAX_NAME, WORLD
from sixone_functions.formats.money_sheets.choices import EVERY
from sixone_functions.formats.tables.questions import Answer
from sixone_functions.formats.uploads import quoted

PARTY_WORDS = ("party", THE_PARTY, "everyone", "all", "group")
_WORLD = (WORLD, "the world", "gm", "dm")
_MOST_WORDS = 6


class Names:
    def __init__(self, state: Campaign, told: Mapping[str, str]) -> None:
        self.state, self.words = state, Wording(state)
        self._told = {name_key(name): account for name, account in told.items()}
        self.holders = {account: self.words.own_name(account) for account in (*state.players, *state.funds)}
        heroes = [player for player in state.players.values() if not player.npc]
        self.party = [player.id for player in heroes if player.status == "active"]
        self.party_has_changed = len(self.party) < len(heroes)
        self._whole: dict[str, list[str]] = defaultdict(list)
        self._parts: dict[str, list[str]] = defaultdict(list)
        for account, name in self.holders.items():
            self._whole[name_key(name)].append(account)
            words = name_key(name).split()[:_MOST_WORDS]
            for part in {" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}:
                self._parts[part].append(account)

    def candidates(self, name: str) -> list[str]:
        """A name may also be an id, whole words of a name, or the name that an account had when it got its id."""
        key = name_key(name[:MAX_NAME])
        if name.startswith(BY_ID) and name.removeprefix(BY_ID) in (*self.holders, THE_PARTY):
            return [name.removeprefix(BY_ID)]
        if key in self._told:
            return [self._told[key]]
        if key in self._whole or key in self.holders:
            return self._whole.get(key) or [key]
        if key in _WORLD:
            return [WORLD]
        first_id = next(ids_from(key, ""))
        found = list(dict.fromkeys([*self._parts.get(key, []), *([first_id] if first_id in self.holders else [])]))
        is_the_party = key in PARTY_WORDS and self.party and not self.party_has_changed
        return found or ([THE_PARTY] if is_the_party else [])

    def account(self, name: str) -> str | None:
        found = self.candidates(name)
        if not found and name_key(name) not in PARTY_WORDS:
            return self._told.get(EVERY)
        return found[0] if len(found) == 1 else None

    def is_known(self, name: str) -> bool:
        return self.candidates(name) not in ([], [WORLD]) or name_key(name) in PARTY_WORDS

    def is_spelled_out(self, name: str) -> bool:
        key = name_key(name)
        return key not in self._told and (key in self._whole or key in self.holders or key in (*_WORLD, *PARTY_WORDS))

    def label(self, account: str) -> str:
        return THE_PARTY if account == THE_PARTY else self.words.name(account)

    def options(self, first: list[str] | None = None) -> dict[str, str]:
        """Return whom a row can belong to, with a label for each."""
        options = {account: self.words.name(account) for account in (*(first or []), *self.holders)}
        return options | ({THE_PARTY: "The party, in equal shares"} if self.party else {})

    def doubt(self, name: str) -> str:
        if found := self.candidates(name):
            return f"{quoted(name)} could be {' or '.join(map(self.label, found[:5]))}."
        if name_key(name) in PARTY_WORDS and self.party:
            return f"Who is {quoted(name)}? Today the party is {self.words.names(self.party[:20])}."
        return f"{quoted(name)} is no character or fund here."

    def answers(self, name: str, *, is_a_side: bool) -> list[Answer]:
        """A name on one side of a payment may well be a shop, and there may be many of those."""
        found = self.candidates(name)
        world = "Somebody outside the books" if is_a_side else "Nobody here, so leave the rows out"
        answers = [
            Answer(label=f"A new {kind}", sets={"add": {name: kind}}) for kind in ("character", "fund") if not found
        ]
        answers.append(Answer(label=world, sets={"names": {name: WORLD}}))
        if is_a_side:
            answers.append(Answer(label="Every unknown name is outside the books", sets={"names": {EVERY: WORLD}}))
        own = [Answer(label=label, sets={"names": {name: account}}) for account, label in self.options(found).items()]
        return own + answers if found else answers + own
