"""The plan says, over all the files at once, what the import will do to each character and fund."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from sixone_domain.books.characters import reimported
from sixone_domain.books.coins import PRESETS, Coins
from sixone_domain.books.ids import free_id
from sixone_domain.core.labels import label_of
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.games.play import may_leave
from sixone_events.commands import MAX_IMPORT, ImportedCharacter
from sixone_events.values import Frozen, Player, PlayerStatus, Sheet
from sixone_functions.formats.characters.merging import adjusted, merged
from sixone_functions.formats.characters.model import Character, Choices, Namesakes, Reading
from sixone_functions.formats.characters.people import Person, people_in
from sixone_functions.formats.characters.purse import exchanged, shown
from sixone_functions.formats.uploads import quoted


class PurseDifference(Frozen):
    """The file gives another purse than the ledger has."""

    held: int = Field(description="The purse in the ledger.")
    amount: int = Field(description="What booking the difference adds to it. It may be negative.")
    booked: bool = Field(description="Whether `choices.book` has this row.")
    text: str


class PreviewedCharacter(Character):
    """`sheet` is what the sheet will be after the import."""

    row: str = Field(description="It names this character in `choices`.")
    files: list[str]
    display: str = Field(description="The purse.")
    updates: str | None = Field(description="The player or fund that this updates.")
    hidden: bool = Field(description="Whether it will be hidden. An import never changes that for a known account.")
    difference: PurseDifference | None = Field(description="They keep their purse, unless this is booked.")
    status: PlayerStatus | None = Field(description="That player's.")
    candidates: list[str] = Field(description="The players and funds that have this name, or one like it.")
    namesakes: Namesakes | None = Field(description="How the others of this name in the files are taken, if any.")
    asks: Literal["namesakes", "updates", "rates"] | None = Field(description="The choice that `question` needs.")
    question: str | None = Field(description="Answer it in `choices`, and preview again, before importing.")
    character: dict[str, Any] = Field(description="Post this among the `characters` of `/imports`.")


def plan(state: Campaign | None, readings: Sequence[Reading], choices: Choices) -> list[PreviewedCharacter]:
    """Without a campaign nobody is known, and each purse is in its file's currency."""
    planner = _Planner(state or Campaign(""), state.coins if state else None, readings, choices)
    people = people_in(planner.state, readings, choices)
    if len(people) > MAX_IMPORT:
        raise Refusal("too_large", f"One import takes at most {MAX_IMPORT} characters.")
    return [planner.previewed(person) for person in people]


class _Planner:
    def __init__(self, state: Campaign, coins: Coins | None, readings: Sequence[Reading], choices: Choices) -> None:
        self.state, self.coins, self.choices = state, coins, choices
        self.readings = [exchanged(reading, coins, choices.rates) for reading in readings]
        self.new_ids: set[str] = set()

    def previewed(self, person: Person) -> PreviewedCharacter:
        known, row = person.account, str(person.rows[0] + 1)
        read = self._merged(person)
        difference = self._difference(known.id, read, row in self.choices.book) if known else None
        hidden = None if known else self.choices.hidden.get(row)
        chosen = {"id": known.id if known else self._new_id(person), "hidden": hidden}
        command = ImportedCharacter(
            **dict(read.command().model_copy(update=chosen)),
            fund=person.fund or None,
            purse_was=difference.held if difference and difference.booked else None,
        )
        fields = {name: value for name, value in read if name in Character.model_fields}
        rate_question = self._rate_question(read)
        posted = command.model_dump(mode="json", exclude_none=True) | {"outside_ids": read.outside_ids}
        return PreviewedCharacter(
            **fields | (self._over(known, read) if isinstance(known, Player) else {}),
            row=row,
            files=list(dict.fromkeys(self.readings[row].file for row in person.rows)),
            display=shown(read, self.coins),
            updates=known.id if known else None,
            hidden=known.hidden if known else bool(read.npc) if hidden is None else hidden,
            difference=difference,
            status=known.status if isinstance(known, Player) else None,
            candidates=[account.id for account in person.candidates],
            namesakes=person.namesakes,
            asks=person.asks or ("rates" if rate_question else None),
            question=person.question or rate_question,
            character=posted,
        )

    def _merged(self, person: Person) -> Reading:
        read = merged([self.readings[row] for row in person.rows], self.coins)
        changes: dict[str, object] = {"fund": person.fund}
        if person.fund:
            sources = {name: source for name, source in read.sources.items() if name == "purse"}
            changes |= {"npc": None, "sheet": Sheet(), "sources": sources, "outside_ids": {}}
        elif isinstance(person.account, Player):
            read = adjusted(read, person.account.sheet, corrected=person.account.corrected)
        return read.model_copy(update=changes)

    def _new_id(self, person: Person) -> str | None:
        """Only an id of its own keeps a new character from being matched with a namesake."""
        if person.asks or not (person.candidates or person.chosen):
            return None
        fallback = "fund" if person.fund else "player"
        self.new_ids.add(made := free_id(None, person.name, fallback, self.state.is_taken, self.new_ids))
        return made

    def _rate_question(self, read: Reading) -> str | None:
        for currency, amount in read.other_coins.items():
            if self.coins and currency not in self.choices.rates:
                other = PRESETS[currency]
                return (
                    f"{quoted(read.name)} has {other.display(amount)}, but this campaign's money is {self.coins.name}. "
                    f"What is 1 {other.usual} worth?"
                )
        return None

    def _difference(self, account: str, read: Reading, booked: bool) -> PurseDifference | None:
        held, display = self.state.coin(account), self.state.coins.display
        if "purse" not in read.sources or read.purse == held:
            return None
        change = f"{display(abs(read.purse - held))} {'more' if read.purse > held else 'less'}"
        text = f"The file has {display(read.purse)}, which is {change} than the {display(held)} in the ledger."
        if any(may_leave(game, account) for game in self.state.games.values()):
            text += " They are in a game, and the ledger's figure leaves out what they have staked."
        return PurseDifference(held=held, amount=read.purse - held, booked=booked, text=text)

    def _over(self, known: Player, read: Reading) -> dict[str, Any]:
        sheet = reimported(known, read.command())
        kept = [name for name, value in sheet if name in read.sources and value != dict(read.sheet)[name]]
        notes = [f"You set the {label_of(name)} to {dict(sheet)[name]} by hand, so it stays." for name in kept]
        if known.status != "active":
            notes.append(f"{known.name} is {known.status}, and stays so. A successor must be added as new.")
        if read.npc not in (None, known.npc):
            kind = "an NPC" if known.npc else "a player's character"
            notes.append(f"{known.name} stays {kind}, though the file says otherwise. You can change that by hand.")
        linked = self.state.outside_ids.get(known.id, {})
        notes += [
            f"This replaces the {system} id of {known.name}."
            for system, known_as in read.outside_ids.items()
            if linked.get(system, known_as) != known_as
        ]
        sources = read.sources | dict.fromkeys(kept, "the GM's correction")
        return {"sheet": sheet, "sources": sources, "warnings": read.warnings + notes}
