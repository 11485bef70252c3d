"""Where the money comes from, and where it goes."""

from pydantic import Field

from sixone_domain.reports.flows import By, FlowRow, flow_rows
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, PastPage, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.zones import Zoned
from sixone_functions.service.totals import FLOWS

routes = Routes()


class FlowQuery(PastPage, Zoned):
    by: By = "month"


class FlowReport(Listed):
    flows: list[FlowRow]
    in_play: int = Field(description="All the coin in purses, funds and pools.")
    display: str


@routes.read("/flows")
def list_flows(call: Call, query: FlowQuery) -> FlowReport:
    """Add up the coin that came in from the world, and what went out to it or to a church."""
    state = pinned(call, query)
    rows = flow_rows(call.narrator, call.ledger.history(state).total(FLOWS), query.by, query.zone)
    page, next_ = page_of(rows, state, query)
    in_play = sum(row.net for row in rows)
    return FlowReport(seq=state.seq, next=next_, flows=page, in_play=in_play, display=state.coins.display(in_play))
