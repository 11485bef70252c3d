"""Named sets of characters."""

from pydantic import Field

from sixone_domain.books.payments import members
from sixone_domain.books.wording import Wording
from sixone_events.economy_commands import GROUP
from sixone_events.waiting_events import Group, GroupChanged
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class GroupView(Group):
    active: list[str] = Field(description="The members who have not died or retired. A payment goes by these.")
    text: str


class GroupWritten(Written):
    group: GroupView | None = Field(description="As it now stands. Null once it is removed.")


class Groups(Listed):
    groups: list[GroupView]


@routes.actions
def _written(call: Call, booking: Booking) -> GroupWritten:
    group = next(event.after for event in booking.record.entry.events if isinstance(event, GroupChanged))
    return GroupWritten(**written_fields(booking), group=_view(Wording(booking.state), group) if group else None)


@routes.read("/groups")
def list_groups(call: Call, query: Page) -> Groups:
    """List the groups. One side of a payment can hold `group:ID`."""
    state = pinned(call, query)
    groups, next_ = page_of(state.groups.values(), state, query)
    words = Wording(state)
    return Groups(seq=state.seq, next=next_, groups=[_view(words, group) for group in groups])


def _view(words: Wording, group: Group) -> GroupView:
    active = members(words.state, [GROUP + group.id])
    return GroupView(**dict(group), active=active, text=f"{group.name}: {words.names(active)}")
