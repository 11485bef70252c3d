"""A credential says who is calling."""

import hmac
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from sixone_domain.actions.caller import Caller
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import ADMIN, Campaign
from sixone_events.seals import digest
from sixone_events.values import Key, Sender
from sixone_functions.service.devices import DEVICE_PREFIX, device_id, devices_log
from sixone_functions.service.ledger import Ledger


class Credential(Protocol):
    def identify(self, state: Campaign) -> Caller:
        """Return who is calling by these books, or refuse them."""


class Bearer:
    """This is the key in a request's Authorization header."""

    def __init__(self, header: str, admin_key: Callable[[], str], ledger: Ledger) -> None:
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal("unauthorized", "Send a key, in the header `Authorization: Bearer KEY`.")
        self._hash, self._admin_key = digest(token.strip().encode(errors="replace").decode()), admin_key
        self._ledger, self._may_be_a_device = ledger, token.strip().startswith(DEVICE_PREFIX)

    @property
    def devices_log(self) -> str:
        return devices_log(self._admin_key())

    @cached_property
    def device(self) -> Key | None:
        """Return the device that has this key, if it is signed in to the whole server."""
        return self._key_in(self._ledger.current(self.devices_log)) if self._may_be_a_device else None

    @property
    def sender(self) -> Sender | None:
        """Every device acts as the admin key, so the log tells them apart by their label."""
        if not (key := self.device):
            return None
        return Sender(key=ADMIN, label=", ".join(filter(None, [key.device, device_id(key.id)])))

    def identify(self, state: Campaign) -> Caller:
        if key := self._key_in(state):
            return Caller.holding(key)
        if hmac.compare_digest(self._hash, digest(self._admin_key().strip())) or self.device:
            return Caller(key=ADMIN, role="gm", players=[])
        wanted = "valid for this campaign. Ask the GM for one" if state.id else "the admin key"
        raise Refusal("unauthorized", f"This key is not {wanted}.")

    def _key_in(self, state: Campaign) -> Key | None:
        return state.keys.get(state.key_hashes.get(self._hash, ""))
