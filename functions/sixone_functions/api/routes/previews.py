"""Any action can be tried out before it is sent."""

from pydantic import Field

from sixone_functions.actions.rows import ROWS
from sixone_functions.api.call import Call
from sixone_functions.api.deeds import NamedAction
from sixone_functions.api.previews import Preview, preview
from sixone_functions.api.routing import Routes

routes = Routes()

_REFUSALS = tuple(dict.fromkeys(code for row in ROWS.values() for code in row.refuses))


class Tried(NamedAction):
    if_accepted: bool | None = Field(default=None, description="Show a money action that this key can only ask for.")


@routes.compute("/previews", "actors", refuses=(*_REFUSALS, "archived", "limit_reached"))
def preview_action(call: Call, body: Tried) -> Preview:
    """Show what an action would do, and write nothing. The key needs the same rights as for the action itself."""
    return preview(call, *body.read(), if_accepted=bool(body.if_accepted))
