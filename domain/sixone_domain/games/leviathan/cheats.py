"""The secret side of a Leviathan roll: the natural dice, a nudge or loaded dice, and who sees it."""

from collections.abc import Iterator, Mapping, Sequence

from sixone_domain.books.wording import Wording
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.dice import Dice, SeededDice, require_faces
from sixone_domain.games.board import Trick, TrickDice
from sixone_domain.games.cheating import Effect, Resolution, accuser_among, on_record
from sixone_domain.games.interface import Cheats
from sixone_domain.games.leviathan import rounds
from sixone_domain.games.leviathan.words import LeviathanWords
from sixone_events.entry import Record
from sixone_events.game import Game
from sixone_events.game_events import Rolled, RolledOver
from sixone_events.seals import Attempt, LoadedDice, Nudge, Seal, Turn, Verdict
from sixone_events.values import Faces, Pair

TRICKS = [
    Trick(
        method="nudge",
        label="Nudge a die",
        about=f"Sleight of Hand {rounds.NUDGE_ONE} turns one die to save the roll, and {rounds.NUDGE_BOTH} turns both.",
        watched=True,
        dice=TrickDice(field="turn", label="turned to", physical=True, partial=True),
    ),
    Trick(
        method="loaded_dice",
        label="Switch in loaded dice",
        about=f"Needs {rounds.SWITCH_DICE}. Everyone rolls them for the rest of the deal.",
        watched=True,
        dice=TrickDice(field="favours", label="favours", physical=False, usual=[6, 1]),
    ),
]


class LeviathanCheats(Cheats):
    leaves = "loaded dice"

    def resolve(self, state: Campaign, game: Game, player: str, attempt: Attempt, dice: Dice) -> Resolution:
        entered, cheat = rounds.as_pair(attempt.dice) if attempt.dice else None, attempt.cheat
        if entered:
            require_faces((entered.black, entered.red), (6, 6), "A roll")
        if isinstance(cheat, LoadedDice) and cheat.favours:
            require_faces((cheat.favours.black, cheat.favours.red), (6, 6), "A pair of loaded dice", "cheat.favours")
        if isinstance(cheat, Nudge) and cheat.turn and entered and cheat.sleight is not None:
            _require_legal_turn(entered, cheat.turn, cheat.sleight)

        secret = state.secrets.get(game.id)
        in_play = secret.loaded if secret else None
        if not isinstance(cheat, Nudge | LoadedDice):
            return Resolution(entered or _throw(game, dice, in_play))

        sleight = cheat.sleight
        if sleight is None:
            sleight = dice.draw("sleight", 20) + state.player(player).sheet.sleight_of_hand
        perception = _perception(state, game, player, cheat, dice)
        accuser = accuser_among(perception, sleight)
        loaded = None
        if isinstance(cheat, LoadedDice):
            worked = accuser is None and sleight >= rounds.SWITCH_DICE
            loaded = (cheat.favours or rounds.SIX_AND_ONE) if worked else None
            natural = kept = entered or _throw(game, dice, loaded or in_play)
        else:
            worked = accuser is None and sleight >= rounds.NUDGE_ONE
            drawn_by = dice if game.house_rules.fair_dice and not entered else None
            natural = entered or _throw(game, dice, in_play)
            kept = _nudged(natural, cheat.turn, game.round, sleight, drawn_by) if worked else natural
        verdict = Verdict(
            natural=natural,
            sleight=sleight,
            worked=worked,
            accuser=accuser,
            loaded=loaded,
            **on_record(state, perception),
        )
        return Resolution(accuser or kept, verdict)

    def could_hide_in(self, roll: Rolled) -> bool:
        """Nobody can cheat at initiative."""
        return roll.round > 0

    def could_reach(self, standing: Sequence[Record], rolls: set[int]) -> set[int]:
        """Loaded dice can come in on any earlier roll of the same deal."""
        found: set[int] = set()
        pending: list[int] = []
        for event in (event for record in standing for event in record.entry.events):
            if isinstance(event, RolledOver):
                pending = []
            elif isinstance(event, Rolled) and self.could_hide_in(event):
                if event.number in rolls:
                    found.update(pending)
                    pending = []
                pending.append(event.number)
        return found

    def later_effects(
        self, words: Wording, standing: Sequence[Record], seals: Mapping[int, Seal], seed: str | None
    ) -> Iterator[Effect]:
        """Everyone throws loaded dice, from the roll that switches them in to the end of the deal."""
        switched_in = None
        for event in (event for record in standing for event in record.entry.events):
            if isinstance(event, RolledOver):
                switched_in = None
            elif isinstance(event, Rolled):
                verdict = seal.verdict if (seal := seals.get(event.number)) else None
                switched_in = event.number if verdict and verdict.loaded else switched_in
                if switched_in:
                    thrown = verdict.natural if verdict and verdict.natural else event.dice
                    yield _loaded(words, event, switched_in, thrown, seed)


def _throw(game: Game, dice: Dice, loaded: Pair | None) -> Pair:
    chance = game.house_rules.loaded_chance
    return Pair(
        black=dice.draw("black", 6, loaded.black if loaded else None, chance),
        red=dice.draw("red", 6, loaded.red if loaded else None, chance),
    )


def _require_legal_turn(dice: Pair, turn: Turn, sleight: int) -> None:
    if turn.black is not None and turn.red is not None and sleight < rounds.NUDGE_BOTH:
        raise Refusal("illegal_turn", f"Turning both dice needs a check of {rounds.NUDGE_BOTH}. Turn one.")
    for showing, wanted in (dice.black, turn.black), (dice.red, turn.red):
        if wanted is not None and wanted not in rounds.adjacent(showing):
            raise Refusal("illegal_turn", f"A {showing} can be turned only to one of {rounds.adjacent(showing)}.")


def _nudged(natural: Pair, turn: Turn | None, round: int, sleight: int, dice: Dice | None) -> Pair:
    """Always taking the first saving turn would show in the faces, so with `dice` one is drawn."""
    if turn:
        return Pair(black=turn.black or natural.black, red=turn.red or natural.red)
    if rounds.survives(natural, round):
        return natural
    turns = rounds.saving_turns(natural, round, both=sleight >= rounds.NUDGE_BOTH) or [natural]
    return turns[dice.draw(f"turn:{len(turns)}", len(turns)) - 1] if dice and turns[1:] else turns[0]


def _perception(state: Campaign, game: Game, player: str, cheat: Nudge | LoadedDice, dice: Dice) -> dict[str, int]:
    """Return each watcher's total, in the order that breaks ties."""
    seated = [watcher for watcher in game.players("in", "out", "sitting_out") if watcher != player]
    if (entered := cheat.perception) is not None:
        order = [watcher for watcher in seated if watcher in entered] + sorted(set(entered) - set(seated))
        return {watcher: entered[watcher] for watcher in order}
    standing_by = {
        onlooker
        for onlooker in game.onlookers
        if game.seat(onlooker) is None and state.player(onlooker).status == "active"
    }
    onlookers = sorted((standing_by | set(cheat.onlookers or [])) - {player, *seated})
    return {
        watcher: dice.draw(f"perception:{watcher}", 20) + state.player(watcher).sheet.perception
        for watcher in seated + onlookers
    }


def _loaded(words: Wording, roll: Rolled, switched_in: int, thrown: Pair | Faces, seed: str | None) -> Effect:
    judged, fair = LeviathanWords().judged, None
    if roll.source == "physical":
        otherwise = "They were physical, so nobody can say what fair dice would have shown"
    elif seed is None:
        otherwise = "Unsealing the whole game will tell what fair dice would have shown"
    else:
        dice = SeededDice(seed, words.state.id, roll.game, roll.number, roll.salt)
        fair = Pair(black=dice.draw("black", 6), red=dice.draw("red", 6))
        otherwise = f"Fair dice would have shown {judged(fair, roll)}"
    throw = f"{words.name(roll.player)} threw {judged(thrown, roll)}"
    return Effect(
        roll=roll.number,
        player=roll.player,
        method="loaded_dice",
        cheat_roll=switched_in,
        dice=thrown,
        without=fair,
        text=f"Roll {roll.number}: with loaded dice in play since roll {switched_in}, {throw}. {otherwise}",
    )
