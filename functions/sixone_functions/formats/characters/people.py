"""Who is who: which readings are one character or fund, and which account of the campaign that is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from sixone_domain.books.ids import name_key
from sixone_domain.core.state import Campaign
from sixone_events.values import Fund, Player
from sixone_functions.formats.characters.cast import Cast, identities, likeliest
from sixone_functions.formats.characters.likeness import are_alike, differ_by_an_aside, sounds_like_a_fund
from sixone_functions.formats.characters.model import Choices, Namesakes, Reading
from sixone_functions.formats.uploads import quoted

Account = Player | Fund


@dataclass(eq=False)
class Person:
    """These are the readings that are taken for one character or fund, by their places in the import."""

    rows: list[int]
    name: str
    fund: bool
    account: Account | None = None
    namesakes: Namesakes | None = None
    asks: Literal["namesakes", "updates"] | None = None
    question: str | None = None
    chosen: bool = False
    candidates: list[Account] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return not (self.account or self.chosen or self.asks)


def people_in(state: Campaign, readings: Sequence[Reading], choices: Choices) -> list[Person]:
    return _Matcher(state, readings, choices).people()


class _Matcher:
    def __init__(self, state: Campaign, readings: Sequence[Reading], choices: Choices) -> None:
        self.state, self.readings, self.choices = state, readings, choices
        self.cast = Cast(state, [reading.command() for reading in readings])
        self.holders = [self.cast.holder(reading.command()) for reading in readings]
        self.told = {name_key(name): answer for name, answer in choices.namesakes.items()}
        self.told_funds = {name_key(name): answer for name, answer in choices.funds.items()}
        self.file_numbers = list(accumulate(reading.position == 1 for reading in readings))

    def people(self) -> list[Person]:
        rows_named: dict[tuple[str, bool], list[int]] = defaultdict(list)
        for row, reading in enumerate(self.readings):
            rows_named[name_key(reading.name), self._is_a_fund(reading)].append(row)
        people = [person for (key, fund), rows in rows_named.items() for person in self._namesakes(key, fund, rows)]
        people.sort(key=lambda person: person.rows)
        for person in people:
            if person.is_new:
                self._compare_with_the_campaign(person, people)
        new = [person for person in people if person.is_new and not person.namesakes]
        rest = [person for person in people if person not in new]
        for person in new:
            self._compare_with_the_rest(person, rest)
            rest.append(person)
        # Two names may lead to one player, who was renamed in the campaign or in a file.
        firsts: dict[str, Person] = {}
        for person in people:
            first = firsts.setdefault(person.account.id, person) if person.account else person
            if first is not person:
                _join(first, person)
        return sorted((person for person in people if person.rows), key=lambda person: person.rows)

    def _is_a_fund(self, reading: Reading) -> bool:
        """The GM has the first say, then the files, then the campaign, and last the sound of the name."""
        key = name_key(reading.name)
        said = (each.fund for each in (reading, *self.readings) if name_key(each.name) == key)
        if (answer := next((each for each in (self.told_funds.get(key), *said) if each is not None), None)) is not None:
            return answer
        if self.cast.named(reading.name):
            return False
        has_a_sheet = bool(reading.sources.keys() - {"purse"})
        return bool(self.cast.funds_named(reading.name)) or (sounds_like_a_fund(reading.name) and not has_a_sheet)

    def _namesakes(self, key: str, fund: bool, rows: list[int]) -> list[Person]:
        name = self.readings[rows[0]].name
        named: Sequence[Account] = self.cast.funds_named(name) if fund else self.cast.named(name)
        groups = [rows] if self.told.get(key) == "same" else self._surely_one(rows, key in self.told)
        people = [Person(group, name, fund, candidates=list(named)) for group in groups]
        for person in people:
            person.namesakes = None if len(rows) == 1 else "same" if len(groups) == 1 else "apart"
            person.account = None if fund else next(filter(None, (self.holders[row] for row in person.rows)), None)
            if (row := str(person.rows[0] + 1)) in self.choices.updates:
                choice, person.chosen = self.choices.updates[row], True
                _match(person, (self.state.funds.get(choice) or self.state.player(choice)) if choice else None)
        unknown = [person for person in people if person.is_new]
        taken = {person.account.id for person in people if person.account}
        if any(identities(self.readings[row].outside_ids) for person in unknown for row in person.rows):
            taken |= {holder.id for holder in self.holders if holder}
        known = likeliest([account for account in named if account.id not in taken])
        if len(known) == len(unknown):
            for person, account in zip(unknown, known, strict=True):
                person.account = account
            return people
        for person in unknown:
            if len(people) > 1 and key not in self.told:
                person.asks = "namesakes"
                person.question = f"This import has {len(rows)} called {quoted(name)}. Are they one character?"
            elif known:
                person.asks = "updates"
                listed = ", ".join(account.id for account in known[:10])
                person.question = f"The campaign has {listed} called {quoted(name)}. Whom does this update, if anyone?"
        return people

    def _surely_one(self, rows: list[int], told_apart: bool) -> list[list[int]]:
        """Namesakes are one character if each is in another file and no two have different ids in one system."""
        ids = {identity for row in rows for identity in identities(self.readings[row].outside_ids)}
        holders = {holder.id for row in rows if (holder := self.holders[row])}
        clash = len(dict(ids)) < len(ids) or len(holders) > 1
        if told_apart or clash or len({self.file_numbers[row] for row in rows}) < len(rows):
            return [[row] for row in rows]
        return [rows]

    def _compare_with_the_campaign(self, person: Person, people: list[Person]) -> None:
        """An account that another row updates is compared through that row."""
        taken = {other.account.id for other in people if other.account}
        accounts: list[Account] = [*self.state.players.values(), *self.state.funds.values()]
        alike = [each for each in accounts if each.id not in taken and are_alike(person.name, each.name)]
        answer = self.told.get(name_key(person.name))
        person.candidates += [account for account in alike if account not in person.candidates]
        if answer == "same" and len(alike) == 1 and not person.namesakes:
            _match(person, alike[0])
        elif alike and answer != "apart":
            listed = " and ".join(quoted(account.name) for account in alike[:10])
            person.asks = "updates"
            person.question = f"The campaign already has {listed}. Is {quoted(person.name)} the same, or new?"

    def _compare_with_the_rest(self, person: Person, people: list[Person]) -> None:
        """Whoever listed Ana and Ana Reed in one file knew them for two."""
        files = {self.file_numbers[row] for row in person.rows}
        for other in people:
            in_one_file = any(self.file_numbers[row] in files for row in other.rows)
            if not other.rows or not (differ_by_an_aside if in_one_file else are_alike)(person.name, other.name):
                continue
            person.namesakes = self.told.get(name_key(person.name), "apart")
            if person.namesakes == "same":
                _join(other, person)
            elif name_key(person.name) not in self.told:
                person.asks = "namesakes"
                person.question = f"Are {quoted(other.name)} and {quoted(person.name)} one character?"
            return


def _match(person: Person, account: Account | None) -> None:
    person.account = account
    person.fund = isinstance(account, Fund) if account else person.fund


def _join(kept: Person, other: Person) -> None:
    kept.rows, other.rows = sorted(kept.rows + other.rows), []
