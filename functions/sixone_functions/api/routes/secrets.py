"""Hiding an account, and revealing what was secret."""

from sixone_functions.api.call import Call
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


@routes.actions
def _written(call: Call, booking: Booking) -> Written:
    return Written(**written_fields(booking))
