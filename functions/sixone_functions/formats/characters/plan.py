"""The plan says, over all the files at once, who each character is and what the import will do to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

from pydantic import Field

from sixone_domain.books.characters import reimported
from sixone_domain.books.coins import Coins
from sixone_domain.books.ids import free_id, name_key
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.commands import MAX_IMPORT
from sixone_events.values import Frozen, Id, Name, Player, PlayerStatus
from sixone_functions.formats.characters.cast import Cast, identities, likeliest
from sixone_functions.formats.characters.merging import adjusted, merged
from sixone_functions.formats.characters.model import Character, Reading
from sixone_functions.formats.characters.purse import shown
from sixone_functions.formats.uploads import quoted

Namesakes = Literal["same", "apart"]


class Choices(Frozen):
    namesakes: dict[Name, Namesakes] = Field(
        default={}, description="By name: whether those who share it in the files are one character or several."
    )
    updates: dict[str, Id | None] = Field(
        default={}, description="By `row`: the player that it updates, or null to add it as new."
    )


class PreviewedCharacter(Character):
    """`sheet` is what the sheet will be after the import."""

    row: str = Field(description="It names this character in `choices`.")
    files: list[str]
    display: str = Field(description="The purse.")
    updates: str | None = Field(description="The player whose sheet this updates. They keep their purse.")
    status: PlayerStatus | None = Field(description="That player's.")
    candidates: list[str] = Field(description="The players who have this name.")
    namesakes: Namesakes | None = Field(description="How the others of this name in the files are taken, if any.")
    asks: Literal["namesakes", "updates"] | None = Field(description="The choice that `question` needs.")
    question: str | None = Field(description="Answer it in `choices`, and preview again, before importing.")
    character: dict[str, Any] = Field(description="Post this among the `characters` of `/imports`.")


@dataclass
class _Person:
    """These are the readings that are taken for one character, by their places in the import."""

    rows: list[int]
    name: str
    player: Player | None = None
    namesakes: Namesakes | None = None
    asks: Literal["namesakes", "updates"] | None = None
    question: str | None = None
    chosen: bool = False
    candidates: list[Player] = field(default_factory=list)


def plan(state: Campaign | None, readings: Sequence[Reading], choices: Choices) -> list[PreviewedCharacter]:
    """Without a campaign nobody is known, and each purse is in its file's currency."""
    planner = _Planner(state or Campaign(""), state.coins if state else None, readings, choices)
    people = planner.people()
    if len(people) > MAX_IMPORT:
        raise Refusal("too_large", f"One import takes at most {MAX_IMPORT} characters.")
    return [planner.previewed(person) for person in people]


class _Planner:
    def __init__(self, state: Campaign, coins: Coins | None, readings: Sequence[Reading], choices: Choices) -> None:
        self.state, self.coins, self.readings, self.choices = state, coins, readings, choices
        self.cast = Cast(state, [reading.command() for reading in readings])
        self.holders = [self.cast.holder(reading.command()) for reading in readings]
        self.told = {name_key(name): answer for name, answer in choices.namesakes.items()}
        self.file_numbers = list(accumulate(reading.position == 1 for reading in readings))
        self.new_ids: set[str] = set()

    def people(self) -> list[_Person]:
        rows_named: dict[str, list[int]] = defaultdict(list)
        for row, reading in enumerate(self.readings):
            rows_named[name_key(reading.name)].append(row)
        people = [person for key, rows in rows_named.items() for person in self._namesakes(key, rows)]
        # Two names may lead to one player, who was renamed in the campaign or in a file.
        firsts: dict[str, _Person] = {}
        for person in sorted(people, key=lambda person: person.rows):
            first = firsts.setdefault(person.player.id, person) if person.player else person
            if first is not person:
                first.rows, person.rows = sorted(first.rows + person.rows), []
        return sorted((person for person in people if person.rows), key=lambda person: person.rows)

    def _namesakes(self, key: str, rows: list[int]) -> list[_Person]:
        name = self.readings[rows[0]].name
        groups = [rows] if self.told.get(key) == "same" else self._surely_one(rows, key in self.told)
        people = [_Person(group, name, candidates=self.cast.named(name)) for group in groups]
        for person in people:
            person.namesakes = None if len(rows) == 1 else "same" if len(groups) == 1 else "apart"
            person.player = next(filter(None, (self.holders[row] for row in person.rows)), None)
            if (row := str(person.rows[0] + 1)) in self.choices.updates:
                choice = self.choices.updates[row]
                person.player, person.chosen = self.state.player(choice) if choice else None, True
        unknown = [person for person in people if not (person.player or person.chosen)]
        taken = {person.player.id for person in people if person.player}
        if any(identities(self.readings[row].outside_ids) for person in unknown for row in person.rows):
            taken |= {holder.id for holder in self.holders if holder}
        known = likeliest([player for player in self.cast.named(name) if player.id not in taken])
        if len(known) == len(unknown):
            for person, player in zip(unknown, known, strict=True):
                person.player = player
            return people
        for person in unknown:
            if len(people) > 1 and key not in self.told:
                person.asks = "namesakes"
                person.question = f"This import has {len(rows)} called {quoted(name)}. Are they one character?"
            elif known:
                person.asks = "updates"
                listed = ", ".join(player.id for player in known[:10])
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

    def previewed(self, person: _Person) -> PreviewedCharacter:
        known, read = person.player, merged([self.readings[row] for row in person.rows], self.coins)
        if known:
            read = adjusted(read, known.sheet, corrected=known.corrected)
        if person.namesakes == "apart":
            warning = f"More than one character in this import is called {quoted(read.name)}."
            read = read.model_copy(update={"warnings": [*read.warnings, warning]})
        command = read.command().model_copy(update={"id": known.id if known else self._new_id(person)})
        fields = {name: value for name, value in read if name in Character.model_fields}
        return PreviewedCharacter(
            **fields | (self._over(known, read) if known else {}),
            row=str(person.rows[0] + 1),
            files=list(dict.fromkeys(self.readings[row].file for row in person.rows)),
            display=shown(read, self.coins),
            updates=known.id if known else None,
            status=known.status if known else None,
            candidates=[player.id for player in person.candidates],
            namesakes=person.namesakes,
            asks=person.asks,
            question=person.question,
            character=command.model_dump(mode="json", exclude_none=True) | {"outside_ids": read.outside_ids},
        )

    def _new_id(self, person: _Person) -> str | None:
        """Only an id of its own keeps a new character from being matched with a namesake."""
        if person.asks or not (person.candidates or person.chosen):
            return None
        self.new_ids.add(made := free_id(None, person.name, "player", self.state.is_taken, self.new_ids))
        return made

    def _over(self, known: Player, read: Reading) -> dict[str, Any]:
        sheet = reimported(known, read.command())
        kept = [name for name, value in sheet if name in read.sources and value != dict(read.sheet)[name]]
        notes = [f"The GM corrected {name} to {dict(sheet)[name]}, and that stays." for name in kept]
        if known.status != "active":
            notes.append(f"{known.name} is {known.status}, and stays so. A successor must be added as new.")
        linked = self.state.outside_ids.get(known.id, {})
        notes += [
            f"This replaces the {system} id of {known.name}."
            for system, known_as in read.outside_ids.items()
            if linked.get(system, known_as) != known_as
        ]
        sources = read.sources | dict.fromkeys(kept, "the GM's correction")
        return {"sheet": sheet, "sources": sources, "warnings": read.warnings + notes}
