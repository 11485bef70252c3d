"""An interaction goes to its command or its button, and whatever comes of it becomes a reply."""

from collections.abc import Callable, Sequence

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_functions.discord import joining, playing, replies, requests, running
from sixone_functions.discord.commands import COMMANDS
from sixone_functions.discord.courier import Courier
from sixone_functions.discord.interaction import FILLED, TYPING, Interaction
from sixone_functions.discord.places import campaign_at
from sixone_functions.discord.questions import CANCEL, Question
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit
from sixone_functions.service.ledger import Ledger

FAILED = (
    "The ledger failed, and may or may not have done that. Look at /history, or press Refresh, before you repeat it."
)
_SAID_FOR = {
    "forbidden": "You may not do that. It takes the GM's role, or a character of your own.",
    "precondition_failed": "The books changed just now, so nothing was done. Press the button again.",
}
_BUTTONS: dict[str, Callable[..., Reply]] = {
    "approve": joining.approve,
    "decline": joining.decline,
    "proposal": requests.press,
    "table": playing.press,
    "unseal": running.unseal,
}


def respond(
    ledger: Ledger, campaigns: Sequence[Campaign], interaction: Interaction, courier: Courier
) -> tuple[str, Reply]:
    """Return the campaign that it was for, if any, and the reply."""
    try:
        state = campaign_at(interaction, campaigns)
    except Refusal as refusal:
        return "", _refused(interaction, refusal.detail)
    assert interaction.member  # Without one it is in no server.
    return state.id, reply_to(Visit(ledger, state, interaction, interaction.member, courier))


def _refused(interaction: Interaction, *why: str) -> Reply:
    """A refusal is for the member alone, so that the channel never learns of a move that was not made."""
    return replies.suggested({}) if interaction.type == TYPING else replies.private(*why)


def reply_to(visit: Visit) -> Reply:
    try:
        reply = _reply(visit)
    except Refusal as refusal:
        said = refusal.plain or _SAID_FOR.get(refusal.code, refusal.detail)
        if refusal.code == "moved_on" and visit.command.startswith("table "):
            return replies.private(said, "Press Refresh to see the table as it stands.")
        return _refused(visit.interaction, said)
    if reply.answer.type == replies.FORM and visit.interaction.type == FILLED:  # Discord takes no form for a form.
        return replies.private("Something was left blank or has changed, so nothing was done. Press the button again.")
    return _in_place_of_the_question(reply) if visit.interaction.answers_a_question else reply


def _reply(visit: Visit) -> Reply:
    if visit.interaction.answers_a_question and visit.entry_written():
        return replies.private("That is already done.")
    if CANCEL in visit.given:
        return replies.private("Nothing was done.")
    try:
        button, *arguments = visit.command.split(" ")
        return _BUTTONS[button](visit, *arguments) if button in _BUTTONS else _run(visit)
    except Question as question:
        return question.reply


def _run(visit: Visit) -> Reply:
    if not (make := COMMANDS.get(visit.command.removeprefix("/"))):
        raise Refusal("not_found", "The ledger does not know this command. A GM can run sixone discord setup again.")
    (slash := make()).require(visit)
    if visit.interaction.type == TYPING:
        option = next((each for each in slash.options if each.name == visit.interaction.focused), None)
        return replies.suggested(
            option.suggest(visit, visit.given.get(option.name, "")) if option and option.suggest else {}
        )
    if missing := [option.name for option in slash.options if option.required and option.name not in visit.given]:
        raise Refusal("malformed", f"Give {' and '.join(map(repr, missing))} too.")
    return slash.answer(visit)


def _in_place_of_the_question(reply: Reply) -> Reply:
    """The question is private, so whatever is for the channel follows as a message of its own."""
    shown, aside = dict(reply.answer.data or {}), reply.aside
    if shown.pop("flags", None) != replies.PRIVATE:
        shown, aside = replies.message("Done."), shown
    return reply._replace(answer=replies.updated({"embeds": []} | shown).answer, aside=aside)
