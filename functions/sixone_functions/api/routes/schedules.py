"""Payments and interest that the calendar sets off."""

from pydantic import Field

from sixone_domain.books.wording import Wording
from sixone_domain.reports.waiting_words import schedule_text
from sixone_domain.waiting.schedules import next_run
from sixone_events.waiting_events import Schedule, ScheduleChanged
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class ScheduleView(Schedule):
    next: int = Field(description="The next day that it runs on.")
    text: str


class ScheduleWritten(Written):
    schedule: ScheduleView | None = Field(description="As it now stands. Null once it has ended.")


class Schedules(Listed):
    schedules: list[ScheduleView]


@routes.actions
def _written(call: Call, booking: Booking) -> ScheduleWritten:
    schedule = next(event.after for event in booking.record.entry.events if isinstance(event, ScheduleChanged))
    view = _view(Wording(booking.state), schedule) if schedule else None
    return ScheduleWritten(**written_fields(booking), schedule=view)


@routes.read("/schedules")
def list_schedules(call: Call, query: Page) -> Schedules:
    """List the schedules, in the order that they run in on a day."""
    state = pinned(call, query)
    schedules, next_ = page_of(sorted(state.schedules.values(), key=lambda each: each.seq), state, query)
    words = Wording(state)
    return Schedules(seq=state.seq, next=next_, schedules=[_view(words, schedule) for schedule in schedules])


def _view(words: Wording, schedule: Schedule) -> ScheduleView:
    day = next_run(schedule, words.state.clock.day + 1)
    return ScheduleView(**dict(schedule), next=day, text=schedule_text(words, schedule))
