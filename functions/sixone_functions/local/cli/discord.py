"""`sixone discord`."""

import os
import re
from getpass import getpass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sixone_domain.books.ids import matches
from sixone_domain.core.refusal import Refusal
from sixone_functions.api.routes.keys import BindDiscord
from sixone_functions.api.shapes import body_as
from sixone_functions.client import LedgerError
from sixone_functions.discord import places, rest
from sixone_functions.discord.registration import MANAGE_SERVER, registration
from sixone_functions.local.bot import applications
from sixone_functions.local.cli import asking, terminal, typed
from sixone_functions.local.cli.session import Session
from sixone_functions.local.storage import Storage

_TOKEN = "SIXONE_DISCORD_TOKEN"
_ADMINISTRATOR = 1 << 3
# To keep a message up to date, the bot must see its channel, send there and in threads, and embed.
_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 38
_TEXT_CHANNELS = 0, 2, 5, 15  # Voice channels and forums have text too.
_EVERYWHERE = "all"


def setup(
    session: Session,
    guild: Annotated[str | None, Option("--guild", "--server", metavar="NAME", help="The server, or its id.")] = None,
    gm_role: Annotated[str | None, Option(metavar="NAME", help="The role whose members are GMs, or its id.")] = None,
    channel: Annotated[
        str | None, Option(metavar="NAME", help="Answer only in this channel. `all` is the whole server.")
    ] = None,
    address: Annotated[
        str | None, Option(metavar="URL", help="Have Discord send to this address, if not to --url or the gateway.")
    ] = None,
    application: Annotated[
        str | None, Option(metavar="ID", help="Stop unless the token is this application's.")
    ] = None,
    public_key: Annotated[str | None, Option(metavar="HEX", help="Stop unless the application has this key.")] = None,
) -> None:
    base, file = _address(session, address), _file(session)
    bound = session.ledger.keys()["discord"]  # Only a GM passes, so nobody else spends a token.
    discord, campaign = _Discord(), str(session.ledger.campaign)
    for given, own, what in (application, discord.id, "id"), (public_key, discord.public_key, "public key"):
        if given and given.lower() != own.lower():
            raise Refusal("malformed", f"This token's application has another {what}: {own}. Nothing changed.")
    others = [each for each in _campaigns(discord, base, file) if each != campaign]
    if len(others) >= places.MAX_CAMPAIGNS:
        raise Refusal("limit_reached", f"An application serves {places.MAX_CAMPAIGNS} campaigns. Make another.")
    server = discord.server(guild)
    role = discord.role(server, gm_role)
    kept_channel = bound.get("channel") if bound and bound["guild"] == server else None
    binding = {"application": discord.id, "public_key": discord.public_key, "guild": server, "gm_role": role}
    if place := discord.channel(server, channel or kept_channel, shared=bool(others)):
        binding["channel"] = place
    body_as(BindDiscord, binding)
    discord.send("PUT", f"/applications/{discord.id}/guilds/{server}/commands", registration())

    endpoint = places.endpoint(base, [*others, campaign]) if base else None
    if file:
        applications.bind(file, campaign, discord.id, None if base else discord.token)
    session.tell({**session.ledger.bind_discord(**binding), "endpoint": endpoint, "install": discord.install_link})
    _point(session, discord, endpoint)
    if not base:
        session.say(f"The bot's token is kept in {file}. Keep that file as private as the admin key.")
        session.say("The bot is online whenever `sixone serve` runs. A server that is running connects by itself.")
    if others:
        session.say(f"This application also serves {', '.join(others)}. Each needs a server or a channel of its own.")
    if role not in discord.roles_that_manage:
        session.say("Discord shows /gm, /loot and /recap only to those who may manage the server. For any other GM,")
        session.say("open Server Settings, then Integrations, then this application, and allow their role those three.")
    session.say("Each player can now type /join.")


def unbind(session: Session) -> None:
    if file := _file(session):
        applications.unbind(file, str(session.ledger.campaign))
    if not session.ledger.keys()["discord"]:
        raise Refusal("not_found", "The campaign is not bound to Discord.")
    session.tell(session.ledger.revoke_key("discord"))


class _Discord:
    """This is Discord's API, as the bot sees it."""

    def __init__(self) -> None:
        # The token is no option, so that it stays out of the shell's history and the list of processes.
        token = os.environ.get(_TOKEN) or (getpass("The bot's token: ") if terminal.interactive() else "")
        self.token, self.install_link = token.strip(), ""
        if not re.fullmatch("[!-~]+", self.token):
            raise Refusal("malformed", f"The bot's token is needed, as Discord shows it. Type it, or set {_TOKEN}.")
        own = self.send("GET", "/applications/@me")
        self.id, self.public_key, self.endpoint = own["id"], own["verify_key"], own.get("interactions_endpoint_url")
        self.install_link = (
            f"https://discord.com/oauth2/authorize?client_id={self.id}"
            f"&scope=bot+applications.commands&permissions={_PERMISSIONS}&integration_type=0"
        )
        self.roles_that_manage: list[str] = []

    def send(self, method: str, path: str, body: object = None) -> Any:
        try:
            return rest.send(method, path, body, seconds=20, bot_token=self.token)
        except rest.DiscordFailed as error:
            if error.status == 401:
                detail = "Discord refuses that token, so nothing changed. Reset it under Bot."
                raise Refusal("unauthorized", detail) from None
            if error.status in (403, 404):
                advice = f"Check the id, and add the application to the server: {self.install_link}"
                raise Refusal("forbidden", f"{error} Nothing changed. {advice}") from None
            raise LedgerError("unavailable", f"{error} The campaign was not bound. Try again.") from None

    def server(self, given: str | None) -> str:
        if given and _is_id(given):
            return given
        if not given and terminal.interactive():
            terminal.warn("If the bot is not in your server yet, add it with this link:")
            terminal.warn(f"  {self.install_link}")
            terminal.prompt("Press Enter when it is there.")
        if not (servers := _names(self.send("GET", "/users/@me/guilds"))):
            raise Refusal("not_found", f"The bot is in no server yet. Add it, and try again: {self.install_link}")
        return _chosen("server", servers, given, "--server")

    def role(self, server: str, given: str | None) -> str:
        """The role that everyone has is left out, and so is a bot's own."""
        if given and _is_id(given):
            return given
        roles = [each for each in self.send("GET", f"/guilds/{server}/roles") if each["id"] != server]
        roles = [each for each in roles if not each.get("managed")]
        if not roles:
            raise Refusal("not_found", "The server has no roles. Make one in Server Settings, and give it to the GMs.")
        manages = MANAGE_SERVER | _ADMINISTRATOR
        self.roles_that_manage = [each["id"] for each in roles if int(each["permissions"]) & manages]
        names = _names(roles)
        if not given and len(names) == 1:  # The only role may well be the players', so it is never just taken.
            if not terminal.interactive():
                raise Refusal("malformed", f"Which role do the GMs have? Give --gm-role: {roles[0]['name']}.")
            asking.confirm(f"Is everyone with the role {roles[0]['name']} a GM?")
        return _chosen("role for the GMs", names, given, "--gm-role")

    def channel(self, server: str, given: str | None, *, shared: bool) -> str | None:
        """Only an application with several campaigns needs to ask."""
        if given == _EVERYWHERE or not (given or (shared and terminal.interactive())):
            return None
        if given and _is_id(given):
            return given
        channels = [each for each in self.send("GET", f"/guilds/{server}/channels") if each["type"] in _TEXT_CHANNELS]
        names = {_EVERYWHERE: "the whole server"} | _names(channels)
        chosen = _chosen("channel", names, given and given.removeprefix("#"), "--channel")
        return None if chosen == _EVERYWHERE else chosen


def _is_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{15,20}", text))


def _names(listed: list[dict[str, Any]]) -> dict[str, str]:
    return {each["id"]: each["name"] for each in listed}


def _chosen(what: str, names: dict[str, str], given: str | None, option: str) -> str:
    if not (found := matches(given, names, or_start=False) if given else list(names)):
        raise Refusal("not_found", f"No {what} is called {given!r}. There are: {typed.some(list(names.values()))}.")
    return asking.which(what, {id_: names[id_] for id_ in found}, f"Give {option}")


def _address(session: Session, given: str | None) -> str | None:
    """Return where Discord should send, or None if this laptop fetches it all from the gateway."""
    if given and not given.startswith("https://"):
        raise Refusal("malformed", "--address must look like https://HOST, since Discord takes no other.")
    base = given or session.destination.url
    if base and not base.startswith("https://"):
        advice = "Run the setup on the laptop that keeps the books, without --url or SIXONE_URL."
        raise Refusal("malformed", f"Discord cannot reach {base}. {advice}")
    return base.rstrip("/") if base else None


def _file(session: Session) -> Path | None:
    return None if session.destination.url else applications.file_beside(Storage.chosen(session.destination.db).path)


def _campaigns(discord: _Discord, base: str | None, file: Path | None) -> list[str]:
    """Return those that the application serves from this ledger. Moving it from another ledger shuts that one out."""
    known = applications.read(file).get(discord.id) if file else None
    sends_to, listed = places.read_endpoint(discord.endpoint or "")
    if discord.endpoint and sends_to != base:
        terminal.warn(f"Until now this application has sent its commands to {sends_to}. They will come here instead.")
        if terminal.interactive():
            asking.confirm("Go on?")
    return list(dict.fromkeys([*(known.campaigns if known else ()), *(listed if sends_to == base else ())]))


def _point(session: Session, discord: _Discord, endpoint: str | None) -> None:
    """Discord tries an address before it takes it, so this comes after the campaign is bound."""
    if endpoint == (discord.endpoint or None):
        return
    try:
        change = {"interactions_endpoint_url": endpoint}
        rest.send("PATCH", "/applications/@me", change, seconds=20, bot_token=discord.token)
    except rest.DiscordFailed as error:
        field = "Interactions Endpoint URL, in the application's General Information"
        if endpoint:
            terminal.warn(f"{error} While the ledger runs, paste this as the {field}: {endpoint}")
        else:
            terminal.warn(f"{error} No command will arrive until you empty the {field}.")
    else:
        if endpoint:
            session.say(f"Discord now sends to {endpoint}")
