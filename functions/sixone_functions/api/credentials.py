"""A credential says who is calling."""

import hmac
from collections.abc import Callable
from typing import Protocol

from sixone_domain.actions.caller import Caller
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import ADMIN, Campaign
from sixone_events.seals import digest


class Credential(Protocol):
    def identify(self, state: Campaign) -> Caller:
        """Return who is calling by these books, or refuse them."""


class Bearer:
    """This is the key in a request's Authorization header."""

    def __init__(self, header: str, admin_key: Callable[[], str]) -> None:
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal("unauthorized", "Send a key, in the header `Authorization: Bearer KEY`.")
        self._hash, self._admin_key = digest(token.strip().encode(errors="replace").decode()), admin_key

    def identify(self, state: Campaign) -> Caller:
        if key := state.keys.get(state.key_hashes.get(self._hash, "")):
            return Caller(key=key.id, role=key.role, players=key.players, grants=key.grants)
        if hmac.compare_digest(self._hash, digest(self._admin_key().strip())):
            return Caller(key=ADMIN, role="gm", players=[])
        wanted = "valid for this campaign. Ask the GM for one" if state.id else "the admin key"
        raise Refusal("unauthorized", f"This key is not {wanted}.")
