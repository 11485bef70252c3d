"""Discord sends slash commands and buttons here, unless a laptop takes them from the gateway."""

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
from sixone_functions.discord.courier import Courier
from sixone_functions.discord.dispatch import FAILED, respond
from sixone_functions.discord.interaction import PING, Interaction
from sixone_functions.discord.notes import keep
from sixone_functions.discord.places import campaigns_in
from sixone_functions.discord.replies import InteractionAnswer
from sixone_functions.service.ledger import Ledger

MAX_AGE_SECONDS = 300

routes = Routes()


class Delivery(NamedTuple):
    ledger: Ledger
    campaigns: list[Campaign]
    arrived: float
    seconds_in_transit: float
    background: Executor | None


def check_signature(app: Resolver, proceed: NextMiddleware) -> Response[Any]:
    """A campaign that is unbound or does not exist gets the same refusal as a bad signature."""
    event, ledger = app.current_event, app.context["ledger"]
    now, body = time.time(), raw_body(event)
    signature, timestamp = (event.headers.get(f"x-signature-{name}", "") for name in ("ed25519", "timestamp"))
    if not re.fullmatch("[0-9]{1,12}", timestamp) or abs(now - int(timestamp)) > MAX_AGE_SECONDS:
        raise Refusal("unauthorized", f"X-Signature-Timestamp must be within {MAX_AGE_SECONDS} seconds of the clock.")
    named = campaigns_in(app.context["path"]["campaign"], event.get("rawQueryString") or "")
    states = [ledger.current(campaign) for campaign in named if re.fullmatch(ID_PATTERN, campaign)]
    if not (campaigns := [state for state in states if _is_signed(state, timestamp.encode() + body, signature)]):
        raise Refusal("unauthorized", "This is not the signature of an application that the campaign is bound to.")
    # API Gateway's clock started before any cold start of this handler.
    arrived = event.raw_event["requestContext"].get("timeEpoch", now * 1000) / 1000
    in_transit = max(0, arrived - int(timestamp) - 1)  # The timestamp leaves out its fraction of a second.
    given = [body_as(Interaction, read_json(body, MAX_BODY))]
    app.context.update(call=Delivery(ledger, campaigns, arrived, in_transit, app.context["background"]), given=given)
    return proceed(app)


@routes.compute("/discord/interactions", "signed", verify=check_signature)
def answer_interaction(delivery: Delivery, body: Interaction) -> InteractionAnswer | Response[str]:
    """Answer an interaction from Discord. The status is 202 if the answer has been posted to Discord instead.

    The query's `also` names the application's other campaigns, with commas between.
    """
    ledger, campaigns, arrived, in_transit, background = delivery
    if body.type == PING:
        return InteractionAnswer(type=replies.PONG)
    if not body.id:
        raise Refusal("malformed", "id: it is required.")
    courier = Courier(body, time.time() - arrived, in_transit)
    try:
        campaign, reply = respond(ledger, campaigns, body, courier)
    except Exception:
        courier.post(replies.private(FAILED))
        raise
    answer = None
    if background and reply.aside and reply.aside.get("flags") == replies.PRIVATE:
        background.submit(courier.post, reply)  # A roll takes two requests, for which the next move should not wait.
    else:
        answer = courier.deliver(reply)
    keep(ledger.store, campaign, courier.note(reply))
    return answer or Response(202, body="")


def _is_signed(state: Campaign, message: bytes, signature: str) -> bool:
    if not state.discord_app:
        return False
    try:
        VerifyKey(bytes.fromhex(state.discord_app.public_key)).verify(message, bytes.fromhex(signature))
    except (CryptoError, ValueError):
        return False
    return True
