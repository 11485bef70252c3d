"""An invitation's code is traded, once, for a key that goes only to the device that sent the code."""

from dataclasses import replace
from datetime import datetime, timedelta

from sixone_domain.actions.caller import Caller
from sixone_domain.actions.table import require_rights
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.commands import RedeemInvitation
from sixone_events.seals import digest
from sixone_events.values import Key, Sender
from sixone_functions.service.composing import KEY_PREFIX, Booking, Order, request_of
from sixone_functions.service.devices import DEVICE_PREFIX, is_devices_log
from sixone_functions.service.ledger import Ledger

CAMPAIGN_LIFETIME = timedelta(days=7)
SERVER_LIFETIME = timedelta(hours=1)  # It opens every campaign, and stays in a terminal's scrollback.


def expiry_of(state: Campaign, invitation: str) -> datetime:
    lifetime = SERVER_LIFETIME if is_devices_log(state.id) else CAMPAIGN_LIFETIME
    return datetime.fromisoformat(state.key_times[invitation]) + lifetime


def expiry_text(state: Campaign, invitation: str) -> str:
    return expiry_of(state, invitation).isoformat().replace("+00:00", "Z")


def open_invitations(state: Campaign, now: datetime) -> list[Key]:
    return [invitation for invitation in state.invitations.values() if now < expiry_of(state, invitation.id)]


def spent() -> Refusal:
    """A stranger hears the same whatever is wrong, and so does not learn which campaigns there are."""
    return Refusal("unauthorized", "This invitation was already used, has expired or was withdrawn. Ask for a new one.")


def redeem(ledger: Ledger, log: str, code: str, secret: str | None, device: str | None) -> Booking:
    """The key is made from the code and the device's `secret`, so only that device can ask again for a lost answer."""
    prefix = DEVICE_PREFIX if is_devices_log(log) else KEY_PREFIX
    key = prefix + digest(f"{code} {secret or ledger.entropy.fresh()}")[:40]
    command, request = RedeemInvitation(device=device), request_of("invitation", key, "redeem")

    def invited(state: Campaign) -> str:
        invitation = state.invitations.get(state.key_hashes.get(digest(code), ""))
        if invitation is None or ledger.entropy.now() >= expiry_of(state, invitation.id):
            raise spent()
        require_rights(Caller.holding(invitation), state, command, invitation.id)
        return invitation.id

    try:
        invitation = invited(ledger.current(log))
        sender = Sender(key=invitation, label="an invitation")
        order = Order(command, invitation, caller=invitation, request=request, sender=sender, secret=key)
        return replace(ledger.submit(log, order, invited), key=key)
    except Refusal:
        state = ledger.warm(log)  # The ledger has caught up before any refusal.
        if state and digest(key) in state.key_hashes and (first := ledger.first_answer(log, request)):
            return replace(first, key=key)
        raise
