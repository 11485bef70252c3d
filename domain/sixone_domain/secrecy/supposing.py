"""The public books lack hidden purses and sheets. To decide a command in them, the missing figures are supposed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from sixone_domain.core.state import Campaign
from sixone_events.entry import AnyEvent
from sixone_events.game import Game
from sixone_events.money_events import Posting
from sixone_events.seals import Seal
from sixone_events.values import MAX_FIGURE

_BEYOND_ANY_CHECK = 1000


def with_deep_purses(state: Campaign) -> Campaign:
    """No refusal then tells what a hidden purse holds."""
    if not state.veiled:
        return state
    return replace(state, accounts=state.accounts | dict.fromkeys(state.hidden, MAX_FIGURE))


def with_least_purses(state: Campaign, events: Iterable[AnyEvent]) -> Campaign:
    """Give each hidden purse just what it was seen to pay, so that the rules give the same payments and debts."""
    if not (state.veiled and state.hidden):
        return state
    paid, least = Counter[str](), dict.fromkeys(state.hidden, 0)
    for posting in (event for event in events if isinstance(event, Posting)):
        paid.update({posting.source: posting.amount, posting.target: -posting.amount})
        if posting.source in least:
            least[posting.source] = max(least[posting.source], paid[posting.source])
    accounts = {account: coin for account, coin in (state.accounts | least).items() if coin}
    return replace(state, accounts=accounts)


def with_sheets_for(state: Campaign, game: Game, player: str, seal: Seal) -> tuple[Campaign, Game]:
    """Give hidden characters the skills that explain a cheat's verdict. Its dice are still checked."""
    if not (state.veiled and (verdict := seal.verdict)):
        return state, game
    state, game = replace(state, players=dict(state.players)), game.copy()

    def suppose(account: str, **skills: int) -> None:
        known = state.players[account]
        state.players[account] = known.model_copy(update={"sheet": known.sheet.model_copy(update=skills)})
        if (seat := game.seat(account)) and seat.hand:
            seat.hand = seat.hand.model_copy(update={name: skills[name] for name in skills.keys() - {"perception"}})

    for watcher in verdict.hidden or []:
        total = _BEYOND_ANY_CHECK if watcher == verdict.accuser else -_BEYOND_ANY_CHECK
        suppose(watcher, perception=total, passive_perception=total)
    if player in state.hidden and "sleight" in seal.draws:
        suppose(player, sleight_of_hand=verdict.sleight - seal.draws["sleight"])
    return state, game
