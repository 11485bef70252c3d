"""A Lambda cannot work after it has answered, so whatever needs more than one step is posted to Discord first."""

import logging
import time
from threading import Timer
from urllib.parse import quote

from sixone_functions.discord import replies, rest
from sixone_functions.discord.interaction import TYPING, Interaction
from sixone_functions.discord.notes import ORIGINAL, Note
from sixone_functions.discord.replies import InteractionAnswer, Json, Reply

DUE_SECONDS = 3
DEFER_SECONDS = 2
_CALLBACK_SECONDS = 1
_DEFERRAL_GRACE = 9
TOO_SLOW = "The ledger was too slow, and did nothing. Try again."


class Courier:
    """A courier defers an interaction whose reply is late, and then delivers the reply in whichever way is left."""

    def __init__(self, interaction: Interaction, seconds_gone: float, seconds_in_transit: float = 0) -> None:
        """`seconds_in_transit` came before those that are gone. It compares two clocks, so it is only a suspicion."""
        self._interaction, self._in_transit = interaction, seconds_in_transit
        self._arrived = time.monotonic() - seconds_gone
        self._deferred: bool | None = None  # It is None until a deferral has been tried.
        token = quote(interaction.token, safe="")
        self._callback = f"/interactions/{quote(interaction.id, safe='')}/{token}/callback"
        self._webhook = f"/webhooks/{quote(interaction.application_id, safe='')}/{token}"
        # Its public message is the one that was pressed, until another is posted.
        self._known_as, self._message = ORIGINAL, interaction.message.id if interaction.message else None
        self._timer = Timer(DEFER_SECONDS - seconds_gone, self._defer)
        if seconds_gone < DUE_SECONDS and interaction.type != TYPING:  # Otherwise Discord takes no deferral.
            self._timer.start()

    def is_awaited(self) -> bool:
        """Say whether the member would still hear of a write. If time is short, Discord must first agree to wait."""
        gone = time.monotonic() - self._arrived
        if gone + self._in_transit < min(DEFER_SECONDS, DUE_SECONDS):
            return True
        self._stop_timer()
        if self._deferred is None and gone < DUE_SECONDS:
            self._defer()
        return bool(self._deferred)

    def deliver(self, reply: Reply) -> InteractionAnswer | None:
        """Return the answer for the request itself, or None if Discord has had it already."""
        self._stop_timer()
        if self._deferred:
            self._complete(reply.answer)
        elif not reply.aside:
            return reply.answer
        elif failure := self._call_back(reply.answer):
            # A callback that got no answer may have arrived, and Discord takes a follow-up only if it did.
            if failure.status is None and self._followed_up(reply.aside):
                return None
            _log_loss("A second message", failure)
            return reply.answer
        if reply.aside:
            pressed = self._interaction.message
            if reply.answer.type == replies.UPDATE and pressed and not pressed.flags & replies.PRIVATE:
                rest.send("POST", self._webhook, reply.aside)
            else:
                self._follow_up(reply.aside)
        return None

    def note(self, reply: Reply) -> Note | None:
        """Say where a reply has gone, if its message is to be kept up to date."""
        if not reply.shows:
            return None
        subject, seq = reply.shows
        place = {"known_as": self._known_as, "channel": self._interaction.channel_id, "message": self._message}
        return Note.model_validate(
            place | {"subject": subject, "seq": seq, "webhook": self._webhook, "since": time.time()}
        )

    def post(self, reply: Reply) -> None:
        """Deliver a reply that the request itself cannot carry, because it is failing or has been answered."""
        try:
            if (answer := self.deliver(reply)) and (failure := self._call_back(answer)):
                raise failure
        except rest.DiscordFailed as error:
            _log_loss("A reply", error)

    def _stop_timer(self) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()

    def _defer(self) -> None:
        """A deferral fixes who sees the message, and the reply may be a refusal, so it is private."""
        deferral = (
            InteractionAnswer(type=replies.DEFERRED_UPDATE)
            if self._interaction.is_on_a_message
            else InteractionAnswer(type=replies.DEFERRED_MESSAGE, data={"flags": replies.PRIVATE})
        )
        # It is too late for any other answer, so giving up early would only leave the member waiting for good.
        self._deferred = not self._call_back(deferral, _DEFERRAL_GRACE)

    def _call_back(self, answer: InteractionAnswer, grace: float = 0) -> rest.DiscordFailed | None:
        is_new = answer.type == replies.MESSAGE and (answer.data or {}).get("flags") != replies.PRIVATE
        path = f"{self._callback}?with_response=true" if is_new else self._callback
        try:
            made = rest.send("POST", path, answer.model_dump(), seconds=_CALLBACK_SECONDS, grace=grace)
        except rest.DiscordFailed as failure:
            return failure
        if is_new:
            self._message = made.get("interaction", {}).get("response_message_id")
        return None

    def _follow_up(self, shown: Json) -> None:
        """If this message is public, it is the one to keep up to date."""
        made = rest.send("POST", self._webhook, shown)
        if shown.get("flags") != replies.PRIVATE and "id" in made:
            self._known_as = self._message = made["id"]

    def _followed_up(self, aside: Json) -> bool:
        try:
            rest.send("POST", self._webhook, aside, seconds=_CALLBACK_SECONDS / 2)
        except rest.DiscordFailed:
            return False
        return True

    def _complete(self, answer: InteractionAnswer) -> None:
        shown = answer.data or {}
        if answer.type == replies.FORM:
            shown = replies.private_message(TOO_SLOW)
        if answer.type == replies.UPDATE:
            self._edit(shown)
        elif self._interaction.is_on_a_message:
            self._follow_up(shown)
        elif shown.get("flags") == replies.PRIVATE:
            self._edit({name: value for name, value in shown.items() if name != "flags"})
        else:
            self._edit(replies.message("Done."))
            self._follow_up(shown)

    def _edit(self, shown: Json) -> None:
        rest.send("PATCH", f"{self._webhook}/messages/@original", shown)


def _log_loss(what: str, failure: rest.DiscordFailed) -> None:
    """No request fails for this loss, so the log is its only trace. The text stays out, since it may tell of a seal."""
    logging.getLogger(__name__).warning("%s to a member on Discord may be lost. %s", what, failure)
