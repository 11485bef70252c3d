"""The GM's own devices. Each is signed in to the whole server, and can do all that the admin key can."""

from contextlib import suppress

from pydantic import Field

from sixone_domain.core.refusal import Refusal
from sixone_events.commands import Invite, RedeemInvitation, RevokeKey, WithdrawInvitation
from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.credentials import Bearer
from sixone_functions.api.paging import Read
from sixone_functions.api.redeeming import KEYLESS, Door, Redemption
from sixone_functions.api.route import NoQuery
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Secret
from sixone_functions.service.composing import Order
from sixone_functions.service.devices import device_id, devices_in, invite_device
from sixone_functions.service.invitations import expiry_text, open_invitations

routes = Routes()


class DeviceInvitation(Read):
    code: Secret = None
    expires: str = Field(description="In UTC.")


class DeviceKey(Read):
    device_id: str
    key: str


class Device(Frozen):
    id: str
    name: str | None = Field(description="What it called itself.")
    signed_in: str = Field(description="When, in UTC.")
    current: bool = Field(description="Whether this request came from it.")


class Devices(Read):
    devices: list[Device]


@routes.write("/v1/invitations", Invite.action, access="admin", root=True)
def invite_own_device(call: Call, body: NoQuery) -> DeviceInvitation:
    """Make an invitation to the whole server. Its code can be traded for a device's key once, within an hour."""
    booking = invite_device(call.ledger, _bearer(call).devices_log, call.request)
    call.replayed, state = booking.replayed, booking.state
    expires = expiry_text(state, next(reversed(state.invitations)))
    return DeviceInvitation(seq=state.seq, code=booking.key, expires=expires)


@routes.write("/v1/invitations/redeem", RedeemInvitation.action, root=True, **KEYLESS)
def redeem_own_invitation(door: Door, body: Redemption) -> DeviceKey:
    """Trade the code of an invitation to the whole server for a device's key. A second try gets 401."""
    booking = door.open(body)
    return DeviceKey(
        seq=booking.state.seq, device_id=device_id(next(reversed(booking.state.keys))), key=booking.key or ""
    )


@routes.read("/v1/devices", "admin", root=True, cached=False)
def list_devices(call: Call) -> Devices:
    """List the devices that are signed in to the whole server."""
    state, own = call.ledger.current(_bearer(call).devices_log), _bearer(call).device
    devices = [
        Device(id=device_id(key.id), name=key.device, signed_in=state.key_times[key.id], current=key == own)
        for key in devices_in(state)
    ]
    return Devices(seq=state.seq, devices=devices)


@routes.write("/v1/devices/{device}/revoke", RevokeKey.action, "not_found", access="admin", root=True)
def revoke_device(call: Call, body: NoQuery) -> Read:
    """Sign a device out, at once. Unused invitations to the whole server end too, since it may have made them."""
    ledger, log = call.ledger, _bearer(call).devices_log
    if first := ledger.first_answer(log, call.request):
        call.replayed = True
        return Read(seq=first.state.seq)
    key = next((key for key in devices_in(ledger.current(log)) if device_id(key.id) == call.path["device"]), None)
    if key is None:
        raise Refusal("not_found", "There is no such device, or it is signed out. Use an id from the list of devices.")
    state = ledger.submit(log, Order(RevokeKey(), key.id, request=call.request)).state
    for invitation in open_invitations(state, ledger.entropy.now()):
        with suppress(Refusal):  # It was used meanwhile, and the list shows by which device.
            ledger.submit(log, Order(WithdrawInvitation(), invitation.id))
    return Read(seq=state.seq)


def _bearer(call: Call) -> Bearer:
    assert isinstance(call.bearer, Bearer)
    return call.bearer
