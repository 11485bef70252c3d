"""The games whose dice nobody can check yet, and who has asked to see them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from sixone_domain.books.wording import Wording
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.answers import counted, real_dice
from sixone_domain.games.registry import title_of
from sixone_domain.reports.index import Index, standing_in
from sixone_events.campaign_events import GameUnsealed
from sixone_events.commands import Unseal
from sixone_events.game_events import GameEnded, GameOpened, GameVoided
from sixone_events.values import Frozen
from sixone_events.waiting_events import Proposal

UNSEALING = "Unsealing lets everyone check the dice. It also shows any cheat that nobody spotted, and cannot be undone."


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


def sealed_games(state: Campaign, newest_first: Iterable[Index], after: int = 0) -> Iterator[SealedGame]:
    """Yield the sealed games with ledger dice that were played after that entry, newest first."""
    rolls, unsealed, wanted = Counter[str](), set[str](), set[str]()
    for index, cancelled in standing_in(newest_first):
        if index.last <= after and not wanted:
            return
        for throws in index.throws:
            rolls[throws.game] += throws.rolls if throws.source == "ledger" else 0
            if throws.seq > after:
                wanted.add(throws.game)
        for milestone in reversed(index.milestones):
            event = milestone.event
            if isinstance(event, GameEnded | GameVoided) and milestone.seq > after:
                wanted.add(event.game)
            elif isinstance(event, GameUnsealed):
                unsealed.add(event.game)
            elif isinstance(event, GameOpened) and event.game in wanted:
                wanted.remove(event.game)
                if rolls[event.game] and event.game not in unsealed and milestone.seq not in cancelled:
                    yield _sealed_game(state, milestone.seq, event, rolls[event.game])


def _sealed_game(state: Campaign, seq: int, opening: GameOpened, rolls: int) -> SealedGame:
    ended = opening.game not in state.games
    text = f"Game {opening.game} of {title_of(opening)}, {counted(rolls, 'roll')}{'' if ended else ' so far'}"
    return SealedGame(
        id=opening.game, seq=seq, ended=ended, rolls=rolls, requests=dice_requests(state, opening.game), text=text
    )


class NightsDice(Frozen):
    """The host writes a recap, so it never says that dice were fair. It says only whether they can be checked."""

    sealed: int = Field(description="The night's ledger rolls in games that are still sealed.")
    unsealed: int = Field(description="Its ledger rolls that anyone can now check.")
    physical: int = Field(description="Its rolls with real dice.")
    text: str


def nights_dice(newest_first: Iterable[Index], after: int, last: int) -> NightsDice:
    """Count the rolls up to entry `last`. The indexes may go further, since a game can be unsealed on a later day."""
    unsealed: set[str] = set()
    rolls = Counter[str]()
    for index in newest_first:
        if index.last <= after:
            break
        unsealed |= {each.event.game for each in index.milestones if isinstance(each.event, GameUnsealed)}
        for seq, game, source, number in index.throws:
            kind = "physical" if source == "physical" else "unsealed" if game in unsealed else "sealed"
            rolls[kind] += number if after < seq <= last else 0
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
