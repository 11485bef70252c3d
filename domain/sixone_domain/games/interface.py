"""A game is one `Rulebook`. Its parts extend these classes, which describe a game for a pool in which nobody rolls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import Exposure
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL, Campaign
from sixone_domain.fairness.dice import Dice
from sixone_domain.games.board import DieShape, GameInfo, Move, OddsTable, Remark, Scene, Stake
from sixone_domain.games.cheating import Effect, PayoutsWithout, Resolution
from sixone_domain.games.luck import Luck, Scored
from sixone_domain.games.pool import pay_in, return_gains
from sixone_events.commands import BuyIn, OwnMove
from sixone_events.entry import Record
from sixone_events.game import Game
from sixone_events.game_events import Rolled, RoundStarted
from sixone_events.money_events import BoughtIn, PaidOut, Posting
from sixone_events.seals import Attempt, Seal, Verdict
from sixone_events.values import Faces, Frozen, Hand, Pair, Sheet


class Rules:
    """The checks of existence, phase, seat and turn that all games share are made before these are called."""

    rolls_over = False  # A deal can end with no winner, and the game with its pool left waiting on the table.

    def takes_waiting_pool(self, version: int) -> bool:
        """Under version 1 of the rules, a waiting pool went to the table's next game of any kind."""
        return self.rolls_over or version < 2

    def pool(self, state: Campaign, game: Game) -> int:
        """Return the coin to be won. Without rollovers, each seat has paid once, and added its bets."""
        if self.takes_waiting_pool(game.rules):
            return state.coin(POOL + game.table)
        return sum(game.buy_in + seat.bets for seat in game.seats)

    def may_join(self, game: Game, player: str) -> bool:
        return game.seat(player) is None

    def may_leave(self, game: Game) -> bool:
        return not game.ended

    def buy_in(self, draft: Draft, game: Game, command: BuyIn) -> None:
        pay_in(draft, game, command)

    def start(self, draft: Draft, game: Game) -> None:
        draft.emit(RoundStarted(game=game.id, round=0, players=game.players("in")))

    def still_to_roll(self, game: Game) -> list[str]:
        """These players have yet to roll before the game moves on, in the order that the ledger rolls for them."""
        return []

    def waiting_for(self, game: Game) -> list[str]:
        """These players may roll now."""
        return self.still_to_roll(game)

    def dice_of(self, game: Game, player: str) -> list[DieShape]:
        return []

    def total(self, game: Game, player: str, dice: Pair | Faces) -> int:
        raise NotImplementedError

    def judge(self, draft: Draft, game: Game, roll: Rolled) -> None:
        """Emit what one roll leads to by itself."""

    def move_on(self, draft: Draft, game: Game) -> None:
        """Emit what follows a roll, a catch or a departure."""

    def stakes(self, game: Game) -> dict[str, Stake]:
        """Say what each seat has in the pot, in a game that takes bets."""
        return {}

    def may_bet(self, game: Game) -> list[str]:
        """These players may bet or fold now."""
        return []

    def own_moves(self, game: Game) -> list[Move]:
        """The GM may make these moves of the game's own now."""
        return []

    def make_move(self, draft: Draft, game: Game, command: OwnMove) -> None:
        raise Refusal("wrong_phase", f"Game {game.id} is of a kind that has no such move.")

    def most_owed(self, game: Game, player: str) -> int:
        """Return the most that the game can yet ask of a player who has no choice but to pay."""
        return 0

    def exposure(self, game: Game) -> Exposure:
        """The campaign's limits keep room for the most that the game can yet cost."""
        return Exposure()

    def refund(self, draft: Draft, game: Game, played: list[Posting]) -> None:
        """Give back what these postings moved, because the game is void."""
        return_gains(draft, game, played)


class Cheats:
    """This is the secret side of a roll. Every refusal must come before the first draw, or it could betray the seed."""

    leaves = "crooked dice"  # A trick that outlasts its roll leaves these on the table.

    def resolve(self, state: Campaign, game: Game, player: str, attempt: Attempt, dice: Dice) -> Resolution:
        raise NotImplementedError

    def could_hide_in(self, roll: Rolled) -> bool:
        return True

    def could_reach(self, standing: Sequence[Record], rolls: set[int]) -> set[int]:
        """Return the earlier rolls on which a trick could have lasted until these. It must look under no seal."""
        return set()

    def later_effects(
        self, words: Wording, standing: Sequence[Record], seals: Mapping[int, Seal], seed: str | None
    ) -> Iterable[Effect]:
        """A cheat can outlast its own roll. Nothing here may depend on a seal or a seed that is not passed in."""
        return ()

    def payouts_without(self, words: Wording, game: Game, accused: str, natural: Pair | Faces) -> PayoutsWithout | None:
        """Settle an ended game again with the accused's first throw, if one roll can tell that."""
        return None


class Words:
    def scene(self, game: Game) -> Scene:
        """Describe a game that has started and not ended."""
        return Scene(heading="In play")

    def hand(self, hand: Hand) -> str | None:
        return None

    def stake(self, words: Wording, game: Game, player: str, stake: Stake) -> str | None:
        return None

    def sheet(self, sheet: Sheet) -> str | None:
        """Say what a character would bring to the game, if their sheet matters to it."""
        return None

    def started(self, words: Wording, event: RoundStarted) -> str:
        return f"The game starts, with {words.names(event.players)}"

    def bought_in(self, words: Wording, event: BoughtIn) -> str:
        return f"{words.name(event.source)} buys in for {words.coin(event.amount)}"

    def paid_out(self, words: Wording, event: PaidOut) -> str:
        return f"{words.name(event.target)} wins the pool of {words.coin(event.amount)}"

    def rolled(self, roll: Rolled) -> str:
        return f"{roll.dice}: {roll.total}"

    def judged(self, dice: Pair | Faces, roll: Rolled) -> str:
        """Say what these dice would mean in place of the roll's."""
        return str(dice)

    def tricked(self, roll: Rolled, seal: Seal, verdict: Verdict) -> str:
        """Go on from "Nobody saw it," to say what the trick did, and which dice counted."""
        counted = self.judged(roll.dice, roll)
        if not verdict.worked:
            return f"but it was fumbled, and left {counted}"
        if roll.dice == verdict.natural:
            return f"but it changed nothing, and left {counted}"
        return f"and it turned {verdict.natural} into {counted}"

    def remark(self, roll: Rolled) -> Remark | None:
        return None


class Odds:
    def forecast(self, words: Wording, game: Game) -> tuple[Frozen, OddsTable] | None:
        """Give the exact odds of a game, as figures and as a table for people."""
        return None

    def score(self, roll: Rolled) -> int | None:
        """Say how good a roll was, or None if it does not count towards luck."""
        return None

    def luck(self, rolls: Sequence[Scored]) -> Luck | None:
        return None


@dataclass(frozen=True, eq=False)
class Rulebook:
    info: GameInfo
    rules: Rules
    words: Words
    cheats: Cheats = field(default_factory=Cheats)
    odds: Odds = field(default_factory=Odds)
    since: int = 1  # This edition came with that version of the rules.
