"""An invitation works once, expires, and gives a device a key that the GM never sees."""

from pydantic import Field

from sixone_events.commands import Invite, RedeemInvitation, WithdrawInvitation
from sixone_functions.api.call import Call
from sixone_functions.api.redeeming import KEYLESS, Door, Redemption
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Secret, Written, written_fields
from sixone_functions.service.invitations import expiry_text

routes = Routes()


class NewInvitation(Written):
    invitation_id: str
    code: Secret = None
    expires: str = Field(description="In UTC.")


class Redeemed(Written):
    key_id: str
    key: str


@routes.write("/invitations", Invite.action)
def invite(call: Call, body: Invite) -> NewInvitation:
    """Make an invitation. Its code can be traded for a key once, within 7 days."""
    booking = call.submit(body)
    made = next(reversed(booking.state.invitations))
    expires = expiry_text(booking.state, made)
    return NewInvitation(**written_fields(booking), invitation_id=made, code=booking.key, expires=expires)


@routes.write("/invitations/redeem", RedeemInvitation.action, **KEYLESS)
def redeem_invitation(door: Door, body: Redemption) -> Redeemed:
    """Trade an invitation's code for a key. A second try gets 401."""
    booking = door.open(body)
    return Redeemed(**written_fields(booking), key_id=next(reversed(booking.state.keys)), key=booking.key or "")


@routes.write("/invitations/{invitation}/withdraw", WithdrawInvitation.action)
def withdraw_invitation(call: Call, body: WithdrawInvitation) -> Written:
    """Withdraw an invitation that has not been used."""
    return Written(**written_fields(call.submit(body, call.path["invitation"])))
