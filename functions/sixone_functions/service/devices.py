"""The devices that are signed in to the whole server. Each acts as the admin key does, and can be revoked.

They are the keys of a log that is kept like a campaign's, under an id that no campaign can have. The id comes from the
admin key, so replacing that key signs every device out.
"""

from contextlib import suppress

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.commands import CreateCampaign, Invite
from sixone_events.entry import Request
from sixone_events.seals import digest
from sixone_events.values import Key
from sixone_functions.service.composing import KEY_PREFIX, Booking, Order
from sixone_functions.service.ledger import CREATED, Ledger

DEVICE_PREFIX = f"{KEY_PREFIX}device_"  # Only a key that starts so costs a read of this log.
_LOG_PREFIX = "_devices-"


def devices_log(admin_key: str) -> str:
    return _LOG_PREFIX + digest(f"devices {admin_key.strip()}")[:16]


def is_devices_log(campaign: str) -> bool:
    return campaign.startswith(_LOG_PREFIX)


def devices_in(state: Campaign) -> list[Key]:
    """The log's first key came with it, and was shown to nobody."""
    return [key for key in state.keys.values() if key.invitation]


def device_id(key_id: str) -> str:
    """It must not be mistaken for the id of a campaign's key. The log's first key is no device."""
    return f"device-{int(key_id.removeprefix('k')) - 1}"


def invite_device(ledger: Ledger, log: str, request: Request | None = None) -> Booking:
    if not ledger.current(log).seq:
        ledger.store.claim(log, CREATED)  # The store's own checks and copies cover the logs that are claimed.
        with suppress(Refusal):  # Another handler may have begun it meanwhile.
            ledger.submit(log, Order(CreateCampaign(name="Devices")))
    return ledger.submit(log, Order(Invite(role="gm"), request=request))
