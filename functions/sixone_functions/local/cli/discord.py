"""`sixone discord`."""

import os
import re
from getpass import getpass
from typing import Annotated

from typer import Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.api.routes.keys import BindDiscord
from sixone_functions.api.shapes import body_as
from sixone_functions.client import LedgerError
from sixone_functions.discord import rest
from sixone_functions.discord.commands import COMMANDS, registration
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.session import Session

_TOKEN = "SIXONE_DISCORD_TOKEN"


def setup(
    session: Session,
    application: Annotated[str | None, Option(metavar="ID", help="The application's id.")] = None,
    public_key: Annotated[str | None, Option(metavar="HEX", help="The application's public key.")] = None,
    guild: Annotated[str | None, Option("--guild", "--server", metavar="ID", help="The server's id.")] = None,
    gm_role: Annotated[str | None, Option(metavar="ID", help="The role whose members are GMs.")] = None,
    address: Annotated[
        str | None, Option(metavar="URL", help="Where Discord reaches the ledger, if not --url.")
    ] = None,
) -> None:
    if address and not address.startswith("https://"):
        raise Refusal("malformed", "--address must look like https://HOST, since Discord takes no other.")
    session.ledger.get("/keys", limit=1)  # Only a GM's key passes, so nobody else spends a token.
    binding = {
        "application": application or _asked("The application's id", "--application"),
        "public_key": public_key or _asked("Its public key", "--public-key"),
        "guild": guild or _asked("The server's id", "--guild"),
        "gm_role": gm_role or _asked("The id of the GMs' role", "--gm-role"),
    }
    body_as(BindDiscord, binding)
    _register(binding["application"], binding["guild"])
    base = (address or session.destination.url or "").rstrip("/")
    public = base if base.startswith("https://") else "https://YOUR-TUNNEL"
    endpoint = f"{public}/v1/campaigns/{session.ledger.campaign}/discord/interactions"
    session.tell(session.ledger.post("/discord", binding) | {"endpoint": endpoint})
    session.say(f"The server has these commands: {' '.join(f'/{name}' for name in COMMANDS)}")
    session.say("In the application's General Information, paste this as its Interactions Endpoint URL:")
    session.say(f"  {endpoint}", "bold cyan")
    if public != base:
        session.say("Discord needs HTTPS, so run `sixone serve` behind a tunnel, and use its host for YOUR-TUNNEL.")


def unbind(session: Session) -> None:
    if not session.ledger.get("/keys", limit=1).get("discord"):
        raise Refusal("not_found", "The campaign is not bound to Discord.")
    session.write("/keys/discord/revoke")


def _asked(what: str, option: str) -> str:
    if not terminal.interactive():
        raise Refusal("malformed", f"{what} is needed. Give {option}.")
    return terminal.prompt(f"{what}:")


def _register(application: str, guild: str) -> None:
    """The token is no option, so that it stays out of the shell's history and the list of processes."""
    token = os.environ.get(_TOKEN) or (getpass("The bot's token, used once: ") if terminal.interactive() else "")
    if not re.fullmatch("[!-~]+", token := token.strip()):
        raise Refusal("malformed", f"The bot's token is needed, as Discord shows it. Type it, or set {_TOKEN}.")
    try:
        path = f"/applications/{application}/guilds/{guild}/commands"
        rest.send("PUT", path, registration(), seconds=20, bot_token=token)
    except rest.DiscordFailed as error:
        install = f"https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands"
        if error.status == 401:
            raise Refusal(
                "unauthorized", "Discord refuses that token, so nothing changed. Reset it under Bot."
            ) from None
        if error.status in (403, 404):
            advice = f"Check both ids, and add the application to the server: {install}"
            raise Refusal("forbidden", f"{error} Nothing changed. {advice}") from None
        raise LedgerError("unavailable", f"{error} The campaign was not bound. Try again.") from None
