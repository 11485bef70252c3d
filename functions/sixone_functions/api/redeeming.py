"""What the two routes that redeem an invitation share. They take no key, since the code stands in for one."""

import re
from typing import Annotated, Any, NamedTuple

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver as Resolver
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from pydantic import Field

from sixone_events.entry import Corruption
from sixone_events.values import ID_PATTERN, Frozen, Name
from sixone_functions.api.checks import raw_body
from sixone_functions.api.shapes import body_as, read_json
from sixone_functions.service.composing import Booking
from sixone_functions.service.devices import devices_log
from sixone_functions.service.invitations import redeem, spent
from sixone_functions.service.ledger import Ledger

MAX_REDEMPTION = 2_000


class Redemption(Frozen):
    code: Annotated[str, Field(max_length=200)] = Field(description="The invitation's code.")
    secret: Annotated[str, Field(pattern="^[0-9a-f]{32,64}$")] | None = Field(
        default=None,
        description="Random hex digits that only this device knows. If the answer is lost, the same code and secret "
        "give the same key again. An Idempotency-Key does not.",
    )
    device: Name | None = Field(default=None, description="What to call this device in lists of keys. It is public.")


class Door(NamedTuple):
    """This is the log that an invitation leads into: a campaign's, or that of the server's devices."""

    ledger: Ledger
    log: str

    def open(self, body: Redemption) -> Booking:
        try:
            return redeem(self.ledger, self.log, body.code.strip(), body.secret, body.device)
        except Corruption:  # What is wrong with a log is for those who hold a key.
            raise spent() from None


def find_door(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    body = body_as(Redemption, read_json(raw_body(app.current_event), MAX_REDEMPTION))
    campaign = app.context["path"].get("campaign")
    if campaign is not None and not re.fullmatch(ID_PATTERN, campaign):
        raise spent()
    log = campaign or devices_log(app.context["admin_key"]())
    app.context.update(call=Door(app.context["ledger"], log), given=[body])
    return proceed(app)


KEYLESS: dict[str, Any] = {"access": "invited", "verify": find_door, "max_body": MAX_REDEMPTION}
