"""A campaign's keys, and the Discord server whose members need none."""

from typing import Literal

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import ADMIN, DISCORD, Campaign
from sixone_events import commands
from sixone_events.commands import IssueKey, RevokeKey
from sixone_events.values import DiscordApp, DiscordId, DiscordServer, Frozen, Key
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Secret, Written, written_fields
from sixone_functions.service.composing import Booking
from sixone_functions.service.invitations import expiry_text, open_invitations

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


class ListedInvitation(Key):
    expires: str = Field(description="In UTC.")


class ActingKey(Key):
    issued: str = Field(description="When it was made, in UTC.")
    status: Literal["works", "revoked", "offered"] = Field(description="An unused invitation is `offered`.")


class ActingKeys(Listed):
    discord: list[str] = Field(description="The key's characters that a member of the bound Discord server acts for.")
    keys: list[ActingKey]


class AdminKey(Frozen):
    """The admin key belongs to the server and not to the campaign, so it is not among the `keys`."""

    note: str
    replacing: list[str] = Field(description="How to replace it, for each way of running the server.")


class DiscordAccess(DiscordApp, DiscordServer):
    """The members of a bound server need no key. Revoking the key `discord` unbinds it."""

    note: str


class Keys(Listed):
    invitations: list[ListedInvitation] = Field(description="Those that can still be used.")
    keys: list[ListedKey]
    admin: AdminKey
    discord: DiscordAccess | None


def _admin_key() -> AdminKey:
    return AdminKey(
        note="It is a GM in every campaign, and so is each device that signed in with a link that the server printed. "
        "Replacing it signs them all out.",
        replacing=[
            "On a laptop: stop the server, delete the .key file beside the database, and start it again.",
            "If you set SIXONE_ADMIN_KEY: change it, and start the server again.",
            "On AWS: delete the parameter /sixone/STACK/admin-key, and deploy again.",
        ],
    )


def _discord(state: Campaign) -> DiscordAccess | None:
    if not ((app := state.discord_app) and (server := state.discord_server)):
        return None
    where = f"the Discord server {server.guild}" + (f", in its channel {server.channel}," if server.channel else "")
    note = f"Members of {where} act for their characters, and its role {server.gm_role} as GMs."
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
    invitations = [
        ListedInvitation(**dict(each), expires=expiry_text(state, each.id))
        for each in open_invitations(state, call.ledger.entropy.now())
    ]
    return Keys(
        seq=state.seq, next=next_, keys=listed, invitations=invitations, admin=_admin_key(), discord=_discord(state)
    )


@routes.read("/acting-keys")
def list_acting_keys(call: Call, query: Page) -> ActingKeys:
    """List the keys and invitations that act, or once acted, for this key's characters. The admin key does too."""
    state, mine = pinned(call, query), call.caller.players
    known: list[tuple[Key, Literal["works", "revoked", "offered"]]] = [(key, "works") for key in state.keys.values()]
    known += [(each, "offered") for each in open_invitations(state, call.ledger.entropy.now())]
    known += [(key, "revoked") for key in state.revoked_keys.values()]
    acting = (each for each in known if any(map(Caller.holding(each[0]).acts_for, mine)))
    page, next_ = page_of(acting, state, query)
    return ActingKeys(
        seq=state.seq,
        next=next_,
        keys=[ActingKey(**dict(key), issued=state.key_times[key.id], status=status) for key, status in page],
        discord=[player for player in mine if state.discord_app and DISCORD in state.outside_ids.get(player, {})],
    )


@routes.write("/keys/{key}/revoke", RevokeKey.action, "forbidden")
def revoke_key(call: Call, body: RevokeKey) -> Written:
    """Revoke a key, at once and everywhere. A GM revokes any, and a device that was invited revokes its own."""
    if call.path["key"] == ADMIN and call.caller.is_gm:
        raise Refusal("not_found", " ".join(["The admin key is replaced, not revoked.", *_admin_key().replacing]))
    return _written(call, call.submit(body, call.path["key"]))


@routes.write("/discord", BindDiscord.action)
def bind_discord(call: Call, body: BindDiscord) -> Written:
    """Bind the campaign to one Discord application and server, in place of any before."""
    return _written(call, call.submit(body))
