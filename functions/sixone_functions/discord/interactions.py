"""Discord sends slash commands and buttons here."""

import re
import time
from concurrent.futures import Executor
from typing import Any, NamedTuple

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver as Resolver
from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.values import ID_PATTERN
from sixone_functions.api.checks import raw_body
from sixone_functions.api.routing import Routes
from sixone_functions.api.shapes import MAX_BODY, body_as, read_json
from sixone_functions.discord import replies
from sixone_functions.discord.commands import reply_to
from sixone_functions.discord.courier import Courier
from sixone_functions.discord.interaction import PING, TYPING, Interaction
from sixone_functions.discord.replies import InteractionAnswer
from sixone_functions.discord.visit import Visit
from sixone_functions.service.ledger import Ledger

MAX_AGE_SECONDS = 300
_ELSEWHERE = "This ledger answers only in the server that its campaign is bound to."
_FAILED = (
    "The ledger failed, and may or may not have done that. Look at /history, or press Refresh, before you repeat it."
)

routes = Routes()


class Delivery(NamedTuple):
    ledger: Ledger
    state: Campaign
    arrived: float
    seconds_in_transit: float
    background: Executor | None


def check_signature(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    """A campaign that is unbound or does not exist gets the same refusal as a bad signature."""
    event, ledger, campaign = app.current_event, app.context["ledger"], app.context["path"]["campaign"]
    now, body = time.time(), raw_body(event)
    signature, timestamp = (event.headers.get(f"x-signature-{name}", "") for name in ("ed25519", "timestamp"))
    if not re.fullmatch("[0-9]{1,12}", timestamp) or abs(now - int(timestamp)) > MAX_AGE_SECONDS:
        raise Refusal("unauthorized", f"X-Signature-Timestamp must be within {MAX_AGE_SECONDS} seconds of the clock.")
    state = ledger.current(campaign) if re.fullmatch(ID_PATTERN, campaign) else Campaign(campaign)
    if not (state.discord_app and _is_signed(state.discord_app.public_key, timestamp.encode() + body, signature)):
        raise Refusal("unauthorized", "This is not the signature of an application that the campaign is bound to.")
    # API Gateway's clock started before any cold start of this handler.
    arrived = event.raw_event["requestContext"].get("timeEpoch", now * 1000) / 1000
    in_transit = max(0, arrived - int(timestamp) - 1)  # The timestamp leaves out its fraction of a second.
    given = [body_as(Interaction, read_json(body, MAX_BODY))]
    app.context.update(call=Delivery(ledger, state, arrived, in_transit, app.context["background"]), given=given)
    return proceed(app)


@routes.compute("/discord/interactions", "signed", verify=check_signature)
def answer_interaction(delivery: Delivery, body: Interaction) -> InteractionAnswer | Response[str]:
    """Answer an interaction from Discord. The status is 202 if the answer has been posted to Discord instead."""
    ledger, state, arrived, in_transit, background = delivery
    if body.type == PING:
        return InteractionAnswer(type=replies.PONG)
    if not body.id:
        raise Refusal("malformed", "id: it is required.")
    if body.member is None or not _is_bound(state, body):
        return (replies.suggested({}) if body.type == TYPING else replies.private(_ELSEWHERE)).answer
    courier = Courier(body, time.time() - arrived, in_transit)
    try:
        reply = reply_to(Visit(ledger, state, body, body.member, courier))
    except Exception:
        courier.post(replies.private(_FAILED))
        raise
    if background and reply.aside:  # It takes two requests to Discord, for which the next move should not wait.
        background.submit(courier.post, reply)
        return Response(202, body="")
    return courier.deliver(reply) or Response(202, body="")


def _is_signed(public_key: str, message: bytes, signature: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(message, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True


def _is_bound(state: Campaign, interaction: Interaction) -> bool:
    app, server = state.discord_app, state.discord_server
    return bool(
        app and server and (app.application, server.guild) == (interaction.application_id, interaction.guild_id)
    )
