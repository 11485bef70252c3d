"""The games whose dice nobody can check yet, and who has asked to see them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import Field

from sixone_domain.books.wording import Wording
from sixone_domain.core.past import Milestone
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.answers import counted, real_dice
from sixone_domain.games.registry import title_of
from sixone_domain.reports.index import Earlier, Index
from sixone_events.campaign_events import GameUnsealed, Undone
from sixone_events.commands import Unseal
from sixone_events.game_events import GameEnded, GameOpened, GameVoided
from sixone_events.values import Frozen
from sixone_events.waiting_events import Proposal

UNSEALING = (
    "Unsealing lets everyone check the dice, and cannot be undone. It also shows any cheat that nobody spotted, "
    "and the Sleight of Hand of a hidden character who cheated."
)


class DiceRequest(Frozen):
    asker: str
    status: Literal["open", "declined"]
    text: str


class SealedGame(Frozen):
    id: str
    seq: int = Field(description="The entry that opened it.")
    ended: bool = Field(description="Only a game that has ended can be unsealed.")
    rolls: int = Field(description="How many the ledger made, undone ones included.")
    requests: list[DiceRequest]
    text: str


def dice_requests(state: Campaign, game_id: str) -> list[DiceRequest]:
    """Give each character's latest request to see the whole game. One that was granted is no longer news."""

    def is_for_it(proposal: Proposal) -> bool:
        deed = proposal.deed
        return deed is not None and (deed.action, deed.subject, deed.command.get("roll")) == (
            Unseal.action,
            game_id,
            None,
        )

    latest: dict[str, tuple[Literal["open", "declined"], str]] = {}
    for _, closed in (answer for answers in state.answers.values() for answer in answers):
        if closed.outcome == "declined" and is_for_it(closed.proposal):
            latest[closed.proposal.asker] = "declined", f"said no: {closed.reason}" if closed.reason else "said no"
    for proposal in filter(is_for_it, state.proposals.values()):
        latest[proposal.asker] = "open", "has not answered yet"
    name = Wording(state).name
    return [
        DiceRequest(asker=asker, status=status, text=f"{name(asker)} asked to see the dice, and the GM {answer}")
        for asker, (status, answer) in latest.items()
    ]


class Sealed(NamedTuple):
    seq: int  # the entry that opened it
    title: str
    rolls: int = 0  # by the ledger
    last: int = 0  # the latest entry that rolled in it, or ended it
    withdrawn: bool = False


class Seals(Frozen):
    """This running total counts every roll, undone or not, and follows each game until it is unsealed."""

    ledger: int = 0
    physical: int = 0
    games: dict[str, Sealed] = Field(default={})  # The oldest comes first.

    def extended(self, indexes: Sequence[Index], earlier: Earlier) -> Self:
        games, rolls = dict(self.games), Counter(ledger=self.ledger, physical=self.physical)
        for index in indexes:
            for milestone in index.milestones:
                _follow(games, milestone)
            for seq, game_id, source, number in index.throws:
                rolls[source] += number
                if game := games.get(game_id):
                    sealed = game.rolls + (number if source == "ledger" else 0)
                    games[game_id] = Sealed(game.seq, game.title, sealed, max(game.last, seq), game.withdrawn)
        return self.model_construct(ledger=rolls["ledger"], physical=rolls["physical"], games=games)

    def still_sealed(self, today: "Seals") -> int:
        return sum(game.rolls for game_id, game in self.games.items() if game_id in today.games)


def _follow(games: dict[str, Sealed], milestone: Milestone) -> None:
    match event := milestone.event:
        case GameOpened():
            games[event.game] = Sealed(milestone.seq, title_of(event))
        case GameEnded() | GameVoided() if event.game in games:
            games[event.game] = games[event.game]._replace(last=milestone.seq)
        case GameUnsealed():
            games.pop(event.game, None)
        case Undone():
            for game_id in event.games:
                if game_id in games and games[game_id].seq == event.seq:
                    games[game_id] = games[game_id]._replace(withdrawn=True)


def sealed_games(seals: Seals, after: int = 0) -> Iterator[tuple[str, Sealed]]:
    """Yield the sealed games with ledger dice that were played after that entry, newest first."""
    for game_id, game in reversed(seals.games.items()):
        if game.last > after and game.rolls and not game.withdrawn:
            yield game_id, game


def sealed_game(state: Campaign, game_id: str, game: Sealed) -> SealedGame:
    ended = game_id not in state.games
    text = f"Game {game_id} of {game.title}, {counted(game.rolls, 'roll')}{'' if ended else ' so far'}"
    return SealedGame(
        id=game_id, seq=game.seq, ended=ended, rolls=game.rolls, requests=dice_requests(state, game_id), text=text
    )


class NightsDice(Frozen):
    """The host writes a recap, so it never says that dice were fair. It says only whether they can be checked."""

    sealed: int = Field(description="The night's ledger rolls in games that are still sealed.")
    unsealed: int = Field(description="Its ledger rolls that anyone can now check.")
    physical: int = Field(description="Its rolls with real dice.")
    text: str


def nights_dice(before: Seals, after: Seals, today: Seals) -> NightsDice:
    """Count the rolls between two totals. A game can be unsealed on a later day, so that goes by `today`."""
    sealed = after.still_sealed(today) - before.still_sealed(today)
    unsealed = after.ledger - before.ledger - sealed
    rolls = {"sealed": sealed, "unsealed": unsealed, "physical": after.physical - before.physical}
    sentences = [
        "Not checked yet." if rolls["sealed"] or rolls["unsealed"] else "",
        f"Nobody can check {counted(rolls['sealed'], 'roll')} until the GM unseals the dice."
        if rolls["sealed"]
        else "",
        f"You can check {counted(rolls['unsealed'], 'roll')} that the GM has unsealed." if rolls["unsealed"] else "",
        real_dice(rolls["physical"]),
    ]
    text = " ".join(filter(None, sentences)) or "No dice were rolled."
    return NightsDice(sealed=rolls["sealed"], unsealed=rolls["unsealed"], physical=rolls["physical"], text=text)
