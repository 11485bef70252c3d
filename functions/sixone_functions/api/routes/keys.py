"""A campaign's keys, and the Discord server whose members need none."""

from pydantic import Field

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import ADMIN, Campaign
from sixone_events import commands
from sixone_events.commands import IssueKey, RevokeKey
from sixone_events.values import DiscordApp, DiscordId, DiscordServer, Frozen, Key
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Secret, Written, written_fields
from sixone_functions.service.composing import Booking

_FIRST_KEY = "k1"
_FIRST_KEY_NOTE = (
    "It came with the campaign. The page shows it to nobody, so only a program or a command can have had it."
)

routes = Routes()


class BindDiscord(commands.BindDiscord):
    guild: DiscordId = Field(exclude=True, description="The server's id. It stays out of the public log.")
    gm_role: DiscordId = Field(exclude=True, description="Members with this role act as GMs. It is private too.")


class NewKey(Written):
    key_id: str
    key: Secret = None


class ListedKey(Key):
    issued: str = Field(description="When it was made, in UTC.")
    note: str | None = Field(description="Who can have it, if it was not made for anybody.")


class AdminKey(Frozen):
    """The admin key belongs to the server and not to the campaign, so it is not among the `keys`."""

    note: str
    replacing: list[str] = Field(description="How to replace it, for each way of running the server.")


class DiscordAccess(DiscordApp, DiscordServer):
    """The members of a bound server need no key. Revoking the key `discord` unbinds it."""

    note: str


class Keys(Listed):
    keys: list[ListedKey]
    admin: AdminKey
    discord: DiscordAccess | None


def _admin_key() -> AdminKey:
    return AdminKey(
        note="It is a GM in every campaign, and cannot be revoked. The link that the server prints holds it.",
        replacing=[
            "On a laptop: stop the server, delete the .key file beside the database, and start it again.",
            "If you set SIXONE_ADMIN_KEY: change it, and start the server again.",
            "On AWS: delete the parameter /sixone/STACK/admin-key, and deploy again.",
        ],
    )


def _discord(state: Campaign) -> DiscordAccess | None:
    if not ((app := state.discord_app) and (server := state.discord_server)):
        return None
    note = (
        f"Members of the Discord server {server.guild} act for their characters, and its role {server.gm_role} as GMs."
    )
    return DiscordAccess(**dict(app), **dict(server), note=note)


@routes.actions
def _written(call: Call, booking: Booking) -> Written:
    return Written(**written_fields(booking))


@routes.write("/keys", IssueKey.action)
def issue_key(call: Call, body: IssueKey) -> NewKey:
    """Issue a key."""
    booking = call.submit(body)
    return NewKey(**written_fields(booking), key_id=next(reversed(booking.state.keys)), key=booking.key)


@routes.read("/keys", "gm")
def list_keys(call: Call, query: Page) -> Keys:
    """List the keys that work, without their secrets."""
    state = pinned(call, query)
    keys, next_ = page_of(state.keys.values(), state, query)
    listed = [
        ListedKey(**dict(key), issued=state.key_times[key.id], note=_FIRST_KEY_NOTE if key.id == _FIRST_KEY else None)
        for key in keys
    ]
    return Keys(seq=state.seq, next=next_, keys=listed, admin=_admin_key(), discord=_discord(state))


@routes.write("/keys/{key}/revoke", RevokeKey.action)
def revoke_key(call: Call, body: RevokeKey) -> Written:
    """Revoke a key, at once and everywhere."""
    if call.path["key"] == ADMIN:
        raise Refusal("not_found", " ".join(["The admin key is replaced, not revoked.", *_admin_key().replacing]))
    return _written(call, call.submit(body, call.path["key"]))


@routes.write("/discord", BindDiscord.action)
def bind_discord(call: Call, body: BindDiscord) -> Written:
    """Bind the campaign to one Discord application and server, in place of any before."""
    return _written(call, call.submit(body))
