"""Funds: the accounts that are not characters."""

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.reports.balances import BalanceDisplay, balances
from sixone_events.values import Fund
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, PastPage, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class FundView(Fund):
    purse: int
    owes: int
    owed: int
    net_worth: int
    may_spend: bool = Field(description="Whether this key may spend from it.")
    display: BalanceDisplay
    text: str


class FundWritten(Written):
    fund: FundView


class Funds(Listed):
    funds: list[FundView]


@routes.actions
def _written(call: Call, booking: Booking) -> FundWritten:
    fund = booking.record.entry.subject or next(reversed(booking.state.funds))
    return FundWritten(**written_fields(booking), fund=_views(call, booking.state, [fund])[0])


@routes.read("/funds")
def list_funds(call: Call, query: PastPage) -> Funds:
    """List the funds in the order that they were opened."""
    state = pinned(call, query)
    funds, next_ = page_of(filter(state.shows, state.funds), state, query)
    return Funds(seq=state.seq, next=next_, funds=_views(call, state, funds))


def _views(call: Call, state: Campaign, funds: list[str]) -> list[FundView]:
    return [
        FundView(
            **dict(state.funds[fund]),
            **{name: value for name, value in balance if name not in ("player", "name")},
            may_spend=call.caller.spends_from(state, fund),
        )
        for fund, balance in zip(funds, balances(state, funds), strict=True)
    ]
