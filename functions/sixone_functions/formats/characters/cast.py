"""The campaign's characters are recognised in an import here. The rules cannot do it, as outside ids are private."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from sixone_domain.books.ids import name_key, spelling_key
from sixone_domain.core.state import Campaign
from sixone_events.commands import AddPlayer, ImportedCharacter
from sixone_events.values import Fund, Player, SheetPatch

# An id in these systems names one character. A Discord id names a person, who may play several.
OWN_IDS = ("foundry", "dndbeyond", "roll20", "sw5e")

Identity = tuple[str, str]
_Account = TypeVar("_Account", bound=Player | Fund)


def identities(outside_ids: Mapping[str, str | None] | None) -> set[Identity]:
    return {(system, known) for system, known in (outside_ids or {}).items() if known and system in OWN_IDS}


class Cast:
    def __init__(self, state: Campaign, incoming: Sequence[AddPlayer]) -> None:
        self._holders: dict[Identity, list[Player]] = defaultdict(list)
        self._named: dict[str, list[Player]] = defaultdict(list)
        self._names: dict[Identity, set[str]] = defaultdict(set)
        for player in state.players.values():
            for identity in identities(state.outside_ids.get(player.id)):
                self._holders[identity].append(player)
            for key in {name_key(player.name), name_key(player.imported_as or player.name)}:
                self._named[key].append(player)
        self._funds = list(state.funds.values())
        for character in incoming:
            for identity in identities(character.outside_ids):
                self._names[identity].add(name_key(character.name))

    def holder(self, character: AddPlayer) -> Player | None:
        """An id that comes under two names is that of a copied actor, and proves nothing."""
        for identity in sorted(identities(character.outside_ids)):
            holders = likeliest(self._holders[identity])
            if len(holders) == len(self._names[identity]) == 1:
                return holders[0]
        return None

    def named(self, name: str) -> list[Player]:
        """Return those who have this name, or were last imported under it."""
        return self._named[name_key(name)]

    def funds_named(self, name: str) -> list[Fund]:
        return [fund for fund in self._funds if name_key(fund.name) == name_key(name)]


def likeliest(accounts: list[_Account]) -> list[_Account]:
    return [each for each in accounts if not isinstance(each, Player) or each.status == "active"] or accounts


def recognised(state: Campaign, imported: Sequence[ImportedCharacter]) -> list[ImportedCharacter]:
    """Return the characters as the rules need them: with ids where known, and one for each player. Funds come last."""
    characters = [each for each in imported if not each.fund]
    cast = Cast(state, characters)
    holders = [None if character.id else cast.holder(character) for character in characters]
    claimed = {each.id or (holder and holder.id) for each, holder in zip(characters, holders, strict=True)}
    nameless = Counter(name_key(c.name) for c, holder in zip(characters, holders, strict=True) if not (c.id or holder))
    by_id = {holder.id for holder in holders if holder}
    result: dict[object, ImportedCharacter] = {}
    for row, (character, player) in enumerate(zip(characters, holders, strict=True)):
        named = [] if character.id or player else cast.named(character.name)
        free = likeliest([each for each in named if each.id not in claimed])
        if free:
            character = character.model_copy(update={"name": _as_the_campaign_spells(character.name, free[0])})
        elif len(named) == nameless[name_key(character.name)] == 1 and not identities(character.outside_ids):
            player = named[0] if named[0].id in by_id else None
        if player:
            character = character.model_copy(update={"id": player.id})
        key = character.id if character.id in state.players else row
        if key in result and not player and name_key(result[key].name) != name_key(character.name):
            key = row  # One id that is given under two names is a slip, which the rules refuse.
        result[key] = _together(result[key], character) if key in result else character
    return [*result.values(), *(each for each in imported if each.fund)]


def _as_the_campaign_spells(name: str, player: Player) -> str:
    """The rules tell one apostrophe from another, as they did for the entries that they decided before."""
    spelling = player.name if name_key(player.name) == name_key(name) else player.imported_as or name
    return name if spelling_key(name) == spelling_key(spelling) else spelling


def _together(first: ImportedCharacter, second: ImportedCharacter) -> ImportedCharacter:
    numbers = [(each.sheet or SheetPatch()).model_dump(exclude_none=True) for each in (first, second)]
    outside_ids = (first.outside_ids or {}) | (second.outside_ids or {})
    return first.model_copy(update={"sheet": SheetPatch(**numbers[0] | numbers[1]), "outside_ids": outside_ids})
