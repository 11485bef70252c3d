"""The campaign's calendar."""

from pydantic import Field

from sixone_domain.core.state import Campaign
from sixone_domain.reports.waiting_words import clock_text
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class ClockView(Frozen):
    day: int = Field(description="It starts at 0.")
    date: str | None = Field(description="What the campaign's world calls today, if the GM said.")
    real_day: str | None = Field(description="The real day that the calendar was last brought up to.")
    text: str


class ClockRead(ClockView, Read):
    pass


class ClockWritten(ClockView, Written):
    """A step that goes in parts answers with its first entry, and with the day that the last one reached."""


@routes.actions
def _written(call: Call, booking: Booking) -> ClockWritten:
    state = call.ledger.current(booking.state.id) if booking.state.clock.unfinished else booking.state
    return ClockWritten(**written_fields(booking), **dict(clock_view(state)))


@routes.read("/clock")
def get_clock(call: Call) -> ClockRead:
    """Get the campaign's day."""
    return ClockRead(seq=call.state.seq, **dict(clock_view(call.state)))


def clock_view(state: Campaign) -> ClockView:
    clock = state.clock
    date = clock.date if clock.date and not clock.unfinished else None
    text = f"It is {clock_text(clock)}"
    if clock.unfinished:
        text += f". A step to day {clock.until:,} has not finished, and what is still due comes when days next pass"
    return ClockView(day=clock.day, date=date, real_day=clock.real_day, text=text)
