"""One application can serve several campaigns, each in its own server or channel."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qs

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_functions.discord.interaction import Interaction

MAX_CAMPAIGNS = 25  # Their ids then fit in the 2,048 characters of an endpoint's address.
_ENDPOINT = re.compile(r"(.*)/v1/campaigns/([^/]+)/discord/interactions/?(?:\?(.*))?")


def endpoint(base: str, campaigns: Sequence[str]) -> str:
    """An application has one address. It names all its campaigns, so that no request has to search the ledger."""
    first, *others = campaigns
    return f"{base}/v1/campaigns/{first}/discord/interactions" + (f"?also={','.join(others)}" if others else "")


def read_endpoint(address: str) -> tuple[str, list[str]]:
    """Return the ledger's own address, and the campaigns."""
    found = _ENDPOINT.fullmatch(address)
    return (found[1], campaigns_in(found[2], found[3] or "")) if found else (address, [])


def campaigns_in(first: str, query: str) -> list[str]:
    others = [campaign for listed in parse_qs(query).get("also", []) for campaign in listed.split(",")]
    return list(dict.fromkeys([first, *others]))[:MAX_CAMPAIGNS]


def campaign_at(interaction: Interaction, campaigns: Iterable[Campaign]) -> Campaign:
    """A channel's own campaign, which its threads share, comes before the one of the whole server."""
    in_server = [
        (server.channel, state)
        for state in campaigns
        if (app := state.discord_app)
        and (server := state.discord_server)
        and (app.application, server.guild) == (interaction.application_id, interaction.guild_id)
    ]
    if not (in_server and interaction.member):
        raise Refusal("forbidden", "This ledger answers only in the server that its campaign is bound to.")
    parent = interaction.channel.parent_id if interaction.channel else None
    for place in *filter(None, [interaction.channel_id, parent]), None:
        if here := [state for channel, state in in_server if channel == place]:
            return _only([state for state in here if not state.archived] or here)
    raise Refusal("not_found", "No campaign is played in this channel. Use your campaign's own channel.")


def _only(campaigns: list[Campaign]) -> Campaign:
    if len(campaigns) > 1:
        names = " and ".join(state.name for state in campaigns)
        advice = "A GM can give each its own channel with sixone discord setup."
        raise Refusal("ambiguous_name", f"Nothing was done, since {names} are played in the same place. {advice}")
    return campaigns[0]
