"""A sound log still has dice that nobody could check, or in which no player had a share. These are counted."""

from dataclasses import dataclass, field

from sixone_domain.core.state import Campaign
from sixone_domain.fairness.sealer import may_choose_salt
from sixone_domain.reports.opened_seals import role_of, typed_numbers
from sixone_events.entry import Record
from sixone_events.game_events import GameOpened
from sixone_events.seals import Seal


@dataclass
class Unproved:
    checked_rolls: int = 0  # These are ledger rolls whose seed is known.
    physical_rolls: int = 0
    cheat_rolls: int = 0
    unchecked_rolls: int = 0  # These are ledger rolls whose seed is not known.
    unshared_rolls: int = 0  # The seed of these is known, but no player's salt went into them.
    typed_rolls: int = 0  # These read as ledger rolls, and their open seal has a cheat with typed numbers.
    _seeded: set[str] = field(default_factory=set)
    _fair: set[str] = field(default_factory=set)
    _salted: set[str] = field(default_factory=set)  # A player's salt is in every later roll of these games.

    def count(self, state: Campaign, record: Record) -> None:
        for event in record.entry.events:
            if isinstance(event, GameOpened):
                secret = (record.private.secrets or {}).get(event.game)
                self._seeded |= {event.game} if secret and secret.seed else set()
                self._fair |= {event.game} if event.house_rules.fair_dice else set()
        for roll, text in record.sealed():
            seal = Seal.model_validate_json(text) if text else None
            if seal and seal.own_salt:
                self._salted.add(roll.game)
            self.cheat_rolls += bool(seal and seal.attempt.cheat)
            if roll.source != "ledger":
                self.physical_rolls += 1
                continue
            self.typed_rolls += bool(seal and typed_numbers(seal.attempt))
            self.checked_rolls += roll.game in self._seeded
            if roll.game not in self._seeded:
                self.unchecked_rolls += 1
            elif roll.game in self._fair:
                self.unshared_rolls += roll.game not in self._salted
            else:
                self.unshared_rolls += not (
                    roll.salt and seal and may_choose_salt(state, roll.player, role_of(state, seal))
                )
