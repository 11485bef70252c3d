"""Accusations and rulings."""

from sixone_domain.reports.disputes import Dispute, all_disputes, find_dispute
from sixone_events.commands import Rule
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, PastPage, page_of, pinned
from sixone_functions.api.previews import Preview, preview
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class DisputeWritten(Written):
    dispute: Dispute


class Disputes(Listed):
    disputes: list[Dispute]


@routes.actions
def _written(call: Call, booking: Booking) -> DisputeWritten:
    dispute = booking.record.entry.subject or f"d{booking.state.disputes_opened}"
    return DisputeWritten(**written_fields(booking), dispute=find_dispute(call.ledger.history(booking.state), dispute))


@routes.compute(
    "/disputes/{dispute}/ruling/preview",
    "gm",
    refuses=("wrong_phase", "cannot_void", "insufficient_funds", "archived", "limit_reached"),
)
def preview_ruling(call: Call, body: Rule) -> Preview:
    """Show what a ruling would do, and who would pay whom."""
    return preview(call, body, call.path["dispute"])


@routes.read("/disputes")
def list_disputes(call: Call, query: PastPage) -> Disputes:
    """List the disputes, oldest first."""
    state = pinned(call, query)
    disputes, next_ = page_of(all_disputes(call.ledger.history(state)), state, query)
    return Disputes(seq=state.seq, next=next_, disputes=disputes)
