"""The cast."""

from typing import Annotated

from pydantic import Field

from sixone_domain.books.estate import debts_of
from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.state import Campaign
from sixone_domain.reports.books import Wallet, wallets
from sixone_events.commands import AddPlayer, ChangePlayer, LinkPlayer
from sixone_events.economy_commands import HandOverEstate
from sixone_events.values import Name, Player
from sixone_functions.api.call import Call
from sixone_functions.api.callers import Caller
from sixone_functions.api.paging import Listed, Page, Read, page_of, pinned
from sixone_functions.api.previews import Preview, preview_of
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking, Order

routes = Routes()


class PlayerView(Player):
    purse: int
    outside_ids: dict[str, str] = Field(description="Empty unless the key can act for this player.")


class PlayerWritten(Written):
    player: PlayerView


class OnePlayer(Read):
    player: PlayerView


class Players(Listed):
    players: list[PlayerView]


KnownAs = Annotated[
    Annotated[str, Field(max_length=200, pattern=r"^[a-z0-9_-]+:[^\n]+$")] | None,
    Field(description="Only those with this id in another system, as in `discord:800356270543470622`."),
]


class PlayerSearch(Page):
    name: Name | None = Field(default=None, description="Only those of this name, in any letter case.")
    outside_id: KnownAs = None


class WalletSearch(Page):
    name: Name | None = Field(
        default=None, description="An id, or else a whole name, or else the start of a word in one, in any letter case."
    )
    outside_id: KnownAs = None


class Wallets(Listed):
    wallets: list[Wallet]


@routes.write("/players", "gm", "already_exists", grant="enrol")
def add_player(call: Call, body: AddPlayer) -> PlayerWritten:
    """Add a character. An opening purse comes from the world, so a bot also needs `rewards` for one."""
    if body.purse:
        call.caller.require_grant("rewards", "give a character an opening purse")
    typed = list(body.sheet.model_dump(exclude_none=True)) if body.sheet else []
    corrected = typed if body.corrected is None else body.corrected
    booking = call.submit(body.model_copy(update={"corrected": corrected or None}))
    return _written(call, booking, next(reversed(booking.state.players)))


@routes.read("/players")
def list_players(call: Call, query: PlayerSearch) -> Players:
    """List the characters in the order that they joined, or find them by name or outside id."""
    state = pinned(call, query)
    found = [state.players[player] for player in _known_as(state, query.outside_id)]
    if query.name:
        found = [player for player in found if name_key(player.name) == name_key(query.name)]
    page, next_ = page_of(found, state, query)
    return Players(seq=state.seq, next=next_, players=[player_view(state, player.id, call.caller) for player in page])


@routes.read("/wallets")
def find_wallets(call: Call, query: WalletSearch) -> Wallets:
    """Find characters by outside id or by name, each with their balance, their debts and the text to show."""
    state = pinned(call, query)
    found = _known_as(state, query.outside_id)
    if query.name:
        found = matches(query.name, {player: state.players[player].name for player in found})
    page, next_ = page_of(found, state, query)
    return Wallets(seq=state.seq, next=next_, wallets=wallets(state, page))


@routes.read("/players/{player}")
def get_player(call: Call) -> OnePlayer:
    """Get a character."""
    return OnePlayer(seq=call.state.seq, player=player_view(call.state, call.path["player"], call.caller))


@routes.write("/players/{player}", "gm")
def change_player(call: Call, body: ChangePlayer) -> PlayerWritten:
    """Rename a character, correct their sheet, or have them retire, die or return."""
    return _written(call, call.submit(body, call.path["player"]), call.path["player"])


@routes.write("/players/{player}/estate", "gm", "wrong_phase", "insufficient_funds")
def hand_over_estate(call: Call, body: HandOverEstate) -> PlayerWritten:
    """Hand the purse, claims and debts of a character who has died or retired to an heir.

    Past 500 debts it takes several entries, and the answer is the first.
    """
    player = call.path["player"]
    first = call.submit(body, player)
    if debts_of(first.state, player):
        rest = Order(HandOverEstate(heir=body.heir), player, caller=call.caller.key, sender=call.sender)
        state = call.ledger.current(call.state.id)  # A request that is sent again finishes what it began.
        while first.record.seq in state.estates and debts_of(state, player):
            state = call.ledger.submit(state.id, rest, call.bearer.identify).state
    return _written(call, first, player)


@routes.read(
    "/players/{player}/estate", "gm", refuses=("wrong_phase", "insufficient_funds", "archived", "limit_reached")
)
def preview_estate(call: Call, query: HandOverEstate) -> Preview:
    """Show what handing over an estate would do."""
    player = call.path["player"]
    order = Order(query, player, caller=call.caller.key)
    parts = [call.ledger.preview(call.state, order)]
    while debts_of(parts[-1].state, player):
        parts.append(call.ledger.preview(parts[-1].state, order))
    return preview_of(call, parts)


@routes.write("/players/{player}/outside-ids", "gm", grant="enrol")
def link_player(call: Call, body: LinkPlayer) -> PlayerWritten:
    """Set a character's ids in other systems. They stay out of the public log."""
    call.caller.require_acting_for(call.path["player"])
    return _written(call, call.submit(body, call.path["player"]), call.path["player"])


def player_view(state: Campaign, player: str, caller: Caller) -> PlayerView:
    outside_ids = state.outside_ids.get(player, {}) if caller.acts_for(player) else {}
    return PlayerView(**dict(state.player(player)), purse=state.coin(player), outside_ids=outside_ids)


def _known_as(state: Campaign, outside_id: str | None) -> list[str]:
    return state.linked_to(*outside_id.split(":", 1)) if outside_id else list(state.players)


def _written(call: Call, booking: Booking, player: str) -> PlayerWritten:
    return PlayerWritten(**written_fields(booking), player=player_view(booking.state, player, call.caller))
