"""What a game's seals show about a dispute at one moment, and the finding that follows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from sixone_domain.core.past import published_seed, standing, unsealed_rolls
from sixone_domain.games.cheating import Effect
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports.disputes import Dispute
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import SealView, seal_view, seals_in
from sixone_events.entry import Record
from sixone_events.game import Game
from sixone_events.game_events import GameEnded, Rolled, SealedEvent
from sixone_events.seals import digest


class Evidence:
    """Seals that are neither public nor allowed by `sees_seals_of` are dropped before anything is made of them."""

    def __init__(
        self, narrator: Narrator, game: Game, records: Sequence[Record], sees_seals_of: Callable[[str], bool]
    ) -> None:
        self._narrator, self._rulebook = narrator, rulebook_of(game)
        self.has_dice = game.rolls > 0 or any(self._rulebook.rules.dice_of(game, seat.player) for seat in game.seats)
        self.stands = standing(records)
        self.public, self.seed = unsealed_rolls(game.id, records), published_seed(game.id, records)
        self.rolls = {roll.number: roll for record in self.stands for roll, _ in record.sealed()}
        self.settled = any(isinstance(event, GameEnded) for record in self.stands for event in record.entry.events)
        self.seals = {
            seal.roll: seal_view(narrator, seal)
            for record in records
            for seal in seals_in(record)
            if seal.roll in self.public or sees_seals_of(seal.player)
        }
        contents = {number: seal.contents for number, seal in self.seals.items()}
        lasting = list(self._rulebook.cheats.later_effects(narrator, self.stands, contents, self.seed))
        self.effects = sorted([*lasting, *self._own_effects()], key=lambda effect: effect.roll)
        self.tricked_on = {effect.roll: effect.cheat_roll for effect in lasting if effect.cheat_roll != effect.roll}

    def charged(self, dispute: Dispute) -> list[SealedEvent]:
        """Return the standing rolls that the dispute is over."""
        if dispute.roll:
            return [self.rolls[dispute.roll]] if dispute.roll in self.rolls else []
        could_hide_in = self._rulebook.cheats.could_hide_in
        own = (roll for roll in self.rolls.values() if roll.player == dispute.accused)
        return [roll for roll in own if not isinstance(roll, Rolled) or could_hide_in(roll)]

    def bearing_on(self, charged: Sequence[SealedEvent]) -> set[int]:
        """Return these rolls' numbers, and those of the earlier rolls whose tricks could have lasted until them."""
        numbers = {roll.number for roll in charged}
        return numbers | self._rulebook.cheats.could_reach(self.stands, numbers)

    def finding(self, dispute: Dispute, charged: Sequence[SealedEvent]) -> str:
        name = self._narrator.name(dispute.accused)
        if not self.has_dice:
            return "The table played this game by itself. The ledger recorded only the money, so the GM must judge."
        if not charged and dispute.roll:
            return f"Roll {dispute.roll} was undone, so it does not count."
        if not charged:
            return f"{name} has made no roll in this game on which anyone could cheat."
        opened = [(roll, self.seals[roll.number]) for roll in charged if roll.number in self.seals]
        if forged := [roll.number for roll, seal in opened if digest(seal.sealed) != roll.seal]:
            return f"The seal of {rolls_named(forged)} is not the one that the log committed to. Run the audit."
        thrown = [roll.number for roll in charged if isinstance(roll, Rolled)]
        unseen = [seal for roll, seal in opened if isinstance(roll, Rolled) and seal.contents.attempt.cheat]
        own, others = self._lasting(thrown, dispute.accused)
        sentences = [self._caught(roll) for roll in charged if not isinstance(roll, Rolled)]
        sentences += [*self._unseen(name, unseen), *own]
        if sealed := [number for number in thrown if number not in self.seals]:
            sentences.append(
                f"Still sealed: {rolls_named(sealed)}. Every roll has a seal, so that alone means nothing."
            )
        return " ".join((sentences or [self._nothing_shown(name, charged)]) + others)

    def _caught(self, roll: SealedEvent) -> str:
        name, seal = self._narrator.name(roll.player), self.seals.get(roll.number)
        caught = f"{name} was caught cheating on roll {roll.number}."
        if seal is None:
            return f"{caught} Whose key sent that roll is still sealed."
        if seal.role == "player":
            return caught + self._later_key(seal)
        return f"{caught} It was {seal.sender} who sent the cheat in {name}'s name."

    def _unseen(self, name: str, seals: Iterable[SealView]) -> Iterator[str]:
        """Whoever sent a cheat is named, even for an NPC, since a GM can mark any character as one."""
        by_sender: dict[str, list[SealView]] = defaultdict(list)
        for seal in seals:
            by_sender[seal.by.key].append(seal)
        for sent in by_sender.values():
            seal, rolls = sent[0], rolls_named(each.roll for each in sent)
            if seal.role == "player":
                yield f"The seals show that {name} tried to cheat on {rolls}, unseen.{self._later_key(seal)}"
                continue
            yield f"The seals show that {seal.sender} sent a cheat in {name}'s name on {rolls}, unseen."
            if not self._narrator.state.player(seal.player).npc:
                yield f"They do not show whether {name} asked for it."

    def _later_key(self, seal: SealView) -> str:
        """A GM can issue another key for a character, and keep it."""
        keys = self._narrator.state.keys | self._narrator.state.revoked_keys
        theirs = [key.id for key in keys.values() if key.role == "player" and seal.player in key.players]
        seen = " The GM has seen the key that sent it." if seal.key_kind == "handed_out" else ""
        if seal.by.key not in sorted(theirs, key=lambda key: (len(key), key))[1:]:
            return seen
        name = self._narrator.name(seal.player)
        return f" The key that sent it is not the first that was issued for {name}.{seen}"

    def _lasting(self, thrown: Iterable[int], accused: str) -> tuple[list[str], list[str]]:
        """Tell the earlier tricks that these rolls were thrown with: the accused's, and then anyone else's."""
        reached: dict[int, list[int]] = defaultdict(list)
        for number in thrown:
            if number in self.tricked_on:
                reached[self.tricked_on[number]].append(number)
        own: list[str] = []
        others: list[str] = []
        for source, numbers in reached.items():
            seal = self.seals[source]
            name = self._narrator.name(seal.player)
            who = name if seal.role == "player" else f"{seal.sender}, in {name}'s name,"
            (own if seal.player == accused else others).append(
                f"{self._narrator.name(accused)} threw {rolls_named(numbers)} with the {self._rulebook.cheats.leaves} "
                f"that {who} brought in on roll {source}."
            )
        return own, others

    def _nothing_shown(self, name: str, charged: Sequence[SealedEvent]) -> str:
        rolls = rolls_named(roll.number for roll in charged)
        if earlier := sorted(self.bearing_on(charged) - set(self.seals)):
            return (
                f"The open seals cannot clear {name}. Nothing was tried on {rolls}, but {self._rulebook.cheats.leaves} "
                f"could have come in earlier. Still sealed: {rolls_named(earlier)}."
            )
        return f"The seals show no trick by {name} on {rolls}. They cannot vouch for physical dice."

    def _own_effects(self) -> Iterator[Effect]:
        """Say what each trick did to its own roll. Dice that it switched in are among the game's `later_effects`."""
        judged = self._rulebook.words.judged
        for number, roll in self.rolls.items():
            seal = self.seals[number].contents if number in self.seals else None
            cheat, verdict = (seal.attempt.cheat, seal.verdict) if seal else (None, None)
            if not (cheat and verdict and verdict.natural) or verdict.loaded:
                continue
            name, natural = self._narrator.name(roll.player), verdict.natural
            if not isinstance(roll, Rolled):
                text = f"{name} was caught, and so lost a throw of {natural}"
            elif roll.dice == natural:
                text = f"the trick changed nothing, and left {name} with {judged(natural, roll)}"
            else:
                text = (
                    f"the trick gave {name} {judged(roll.dice, roll)}. Without it the dice show {judged(natural, roll)}"
                )
            yield Effect(
                roll=number,
                player=roll.player,
                method=cheat.method,
                cheat_roll=number,
                dice=roll.dice if isinstance(roll, Rolled) else None,
                without=natural,
                text=f"Roll {number}: {text}",
            )


def rolls_named(numbers: Iterable[int]) -> str:
    listed = [str(number) for number in numbers]
    return ("roll " if len(listed) == 1 else "rolls ") + ", ".join(listed)
