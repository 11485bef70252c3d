"""A purse that runs short shows its size, and an unsealed cheat shows a sheet. The GM is warned of both."""

from collections.abc import Iterable

from sixone_domain.books.wording import Wording
from sixone_domain.core.state import Campaign
from sixone_domain.games.registry import rulebook_of
from sixone_events.campaign_events import GameUnsealed, RollUnsealed
from sixone_events.entry import AnyEvent
from sixone_events.game import Game
from sixone_events.money_events import Lent, Posting
from sixone_events.values import WORLD


def purses_shown_by(after: Campaign, events: Iterable[AnyEvent]) -> list[str]:
    """These events would leave the whole books as `after`."""
    short = []
    for posting in (event for event in events if isinstance(event, Posting) and not after.veiled):
        if isinstance(posting, Lent) and posting.game:  # It lends just what the buy-in lacks.
            short.append(posting.target)
        elif posting.debt > 0 and not after.coin(posting.source) and posting.target not in (WORLD, *after.hidden):
            short += [posting.source] if posting.type not in ("debt_recorded", "debt_passed") else []
    name = Wording(after).name
    return [
        f"{name(account)} runs short here, so everyone will be able to tell what that hidden purse held."
        for account in dict.fromkeys(short)
        if account in after.hidden
    ]


def sheets_shown_by(after: Campaign, events: Iterable[AnyEvent], games: Iterable[Game]) -> list[str]:
    """It does not say who did cheat, since others may be looking at the GM's screen."""
    unsealed = {event.game for event in events if isinstance(event, GameUnsealed | RollUnsealed)}
    seated = dict.fromkeys(seat.player for game in games if game.id in unsealed for seat in game.seats)
    name = Wording(after).name
    return [
        f"If this unseals a cheat by {name(player)}, everyone will see that hidden character's Sleight of Hand."
        for player in seated
        if player in after.hidden
    ]


def purses_at_risk(state: Campaign, game: Game) -> list[str]:
    words, rules = Wording(state), rulebook_of(game).rules
    return [
        f"{words.name(player)} could lose {words.coin(most)}. If that hidden purse runs short, it shows its size."
        for player in game.players("in", "caught")
        if not state.veiled and player in state.hidden and (most := rules.most_owed(game, player)) > state.coin(player)
    ]
