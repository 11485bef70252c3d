"""The cast."""

from typing import Annotated

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.state import Campaign
from sixone_domain.reports.balances import Wallet, wallets
from sixone_events.commands import AddPlayer
from sixone_events.economy_commands import HandOverEstate
from sixone_events.values import Name, Player, Sheet
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, Read, page_of, pinned
from sixone_functions.api.previews import Preview, preview
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class PlayerView(Player, title="Player"):
    sheet: Sheet | None = Field(description="Null if it is hidden from this key.")  # type: ignore[assignment]
    purse: int | None = Field(description="Null if it is hidden from this key.")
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


@routes.actions
def _written(call: Call, booking: Booking) -> PlayerWritten:
    player = booking.record.entry.subject or next(reversed(booking.state.players))
    return PlayerWritten(**written_fields(booking), player=player_view(booking.state, player, call.caller))


@routes.write("/players", AddPlayer.action, "already_exists")
def add_player(call: Call, body: AddPlayer) -> PlayerWritten:
    """Add a character. An opening purse comes from the world, so a bot also needs `rewards` for one."""
    typed = list(body.sheet.model_dump(exclude_none=True)) if body.sheet else []
    corrected = typed if body.corrected is None else body.corrected
    return _written(call, call.submit(body.model_copy(update={"corrected": corrected or None})))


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
    found = list(filter(state.shows, _known_as(state, query.outside_id)))
    if query.name:
        found = matches(query.name, {player: state.players[player].name for player in found})
    page, next_ = page_of(found, state, query)
    return Wallets(seq=state.seq, next=next_, wallets=wallets(state, page))


@routes.read("/players/{player}")
def get_player(call: Call) -> OnePlayer:
    """Get a character."""
    return OnePlayer(seq=call.state.seq, player=player_view(call.state, call.path["player"], call.caller))


@routes.read(
    "/players/{player}/estate", "gm", refuses=("wrong_phase", "insufficient_funds", "archived", "limit_reached")
)
def preview_estate(call: Call, query: HandOverEstate) -> Preview:
    """Show what handing over an estate would do."""
    return preview(call, query, call.path["player"])


def player_view(state: Campaign, player: str, caller: Caller) -> PlayerView:
    outside_ids = state.outside_ids.get(player, {}) if caller.acts_for(player) else {}
    figures = {"purse": state.coin(player)} if state.shows(player) else {"purse": None, "sheet": None}
    return PlayerView(**dict(state.player(player)) | figures, outside_ids=outside_ids)


def _known_as(state: Campaign, outside_id: str | None) -> list[str]:
    return state.linked_to(*outside_id.split(":", 1)) if outside_id else list(state.players)
