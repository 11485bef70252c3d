"""Campaigns and their house rules."""

from itertools import filterfalse, islice
from typing import Annotated, Literal

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.actions.table import REQUESTS
from sixone_domain.core.state import Campaign
from sixone_domain.games.board import GameInfo
from sixone_domain.games.registry import rulebooks
from sixone_domain.reports.opened_seals import kind_of
from sixone_events.commands import CreateCampaign
from sixone_events.values import IF_SET, Coin, Currency, Frozen, HouseRules, Id
from sixone_functions.api.call import Call
from sixone_functions.api.game_view import GameView, game_view
from sixone_functions.api.paging import Limit, Read
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Secret, Written, written_fields
from sixone_functions.service.composing import Booking
from sixone_functions.service.devices import is_devices_log

routes = Routes()


class Health(Frozen):
    ok: bool


class CampaignView(Frozen, title="Campaign"):
    id: str
    name: str
    archived: bool
    currency: Currency | Literal["custom"]
    coins: list[Coin] = Field(description="The largest comes first.")
    shown_coins: list[str] = Field(description="The symbols that `display` writes amounts in.")
    usual_coin: str | None = Field(description="A typed number without a coin counts this one.")
    house_rules: HouseRules


class CampaignWritten(Written):
    campaign: CampaignView


class NewCampaign(CampaignWritten):
    gm_key: Secret = None


class Economy(Frozen):
    """This tells a screen what there is to show, without the lists themselves."""

    day: int
    date: str | None
    offers: int
    groups: int
    schedules: int
    asked: int = Field(description="How many proposals there have ever been.")
    proposals: int = Field(description="The open ones, from anybody.")
    to_answer: int = Field(description="The open proposals that this key may accept or decline.")
    answered: int = Field(description="The entry of the latest answer to one of this key's characters, or 0.")


class Overview(Read):
    hash: str = Field(description="Of the last entry. With `seq`, it is a receipt.")
    campaign: CampaignView
    caller: Caller
    invited: bool = Field(description="Whether the caller's key came from an invitation to this campaign.")
    games: list[GameView] = Field(description="The unfinished games.")
    economy: Economy
    undoable: int | None = Field(description="The entry that an undo would cancel.")
    kinds: list[GameInfo] = Field(description="The games that can be opened.")


class CampaignPage(Frozen):
    limit: Limit = 100
    cursor: Id | None = None
    archived: bool = Field(default=False, description="Also list the archived campaigns.")


class CampaignName(Frozen):
    id: str
    name: str
    archived: Annotated[bool, IF_SET] = False


class Campaigns(Frozen):
    campaigns: list[CampaignName]
    next: str | None


@routes.actions
def _written(call: Call, booking: Booking) -> CampaignWritten:
    return CampaignWritten(**written_fields(booking), campaign=_view(booking.state))


@routes.read("/health", "open", root=True)
def health() -> Health:
    """Tell whether the handler runs. It does not touch the store."""
    return Health(ok=True)


@routes.write("/v1/campaigns", CreateCampaign.action, "already_exists", root=True)
def create_campaign(call: Call, body: CreateCampaign) -> NewCampaign:
    """Create a campaign, with its first GM key."""
    booking = call.ledger.create(body, call.request, call.sender)
    call.replayed = booking.replayed
    return NewCampaign(**written_fields(booking), campaign=_view(booking.state), gm_key=booking.key)


@routes.read("/v1/campaigns", "admin", root=True, cached=False)
def list_campaigns(call: Call, query: CampaignPage) -> Campaigns:
    """List the campaigns, in order of ids. A page may be shorter than `limit`."""
    ids = list(islice(filterfalse(is_devices_log, call.ledger.store.campaigns(query.cursor or "")), query.limit + 1))
    covers = {campaign: call.ledger.cover_of(campaign) for campaign in ids[: query.limit]}
    return Campaigns(
        campaigns=[
            CampaignName(id=id_, **dict(cover))
            for id_, cover in covers.items()
            if cover and (query.archived or not cover.archived)
        ],
        next=ids[query.limit - 1] if len(ids) > query.limit else None,
    )


@routes.read("", client_method="overview")
def get_campaign(call: Call) -> Overview:
    """Get the campaign, its unfinished games and who the key is."""
    state = call.state
    return Overview(
        seq=state.seq,
        hash=state.hash,
        campaign=_view(state),
        caller=call.caller,
        invited=kind_of(state, call.caller.key) == "invited",
        games=[game_view(state, game, call.caller) for game in sorted(state.games.values(), key=lambda g: g.number)],
        economy=_economy(state, call.caller),
        undoable=state.undoable,
        kinds=[book.info for book in rulebooks().values()],
    )


def _economy(state: Campaign, caller: Caller) -> Economy:
    answers = (each for player in caller.players for each in state.answers.get(player, ()))
    return Economy(
        day=state.clock.day,
        date=state.clock.date or None,
        offers=len(state.offers),
        groups=len(state.groups),
        schedules=len(state.schedules),
        asked=state.proposals_made,
        proposals=len(state.proposals),
        to_answer=sum(REQUESTS.may_answer(caller, state, proposal) for proposal in state.proposals.values()),
        answered=max((each.seq for each in answers if each.closed.outcome != "withdrawn"), default=0),
    )


def _view(state: Campaign) -> CampaignView:
    return CampaignView(
        id=state.id,
        name=state.name,
        archived=state.archived,
        currency=state.currency,
        coins=[Coin(symbol=symbol, worth=worth) for symbol, worth in state.coins.worth.items()],
        shown_coins=state.coins.shown,
        usual_coin=state.coins.usual,
        house_rules=state.house_rules,
    )
