"""A member asks for what they may not do, and whoever may do it answers."""

from collections.abc import Mapping
from typing import Any

from sixone_domain.actions.table import ASKABLE
from sixone_domain.core.refusal import Refusal
from sixone_functions.actions.rows import Row
from sixone_functions.api.routes import proposals
from sixone_functions.api.routes.proposals import ProposalView
from sixone_functions.discord import cards, replies
from sixone_functions.discord.questions import confirm, confirm_action
from sixone_functions.discord.replies import GREY, MAX_CHOICES, Reply
from sixone_functions.discord.visit import Visit

_ANSWERS_SHOWN = 5


def can_ask(visit: Visit, row: Row, refusal: Refusal) -> bool:
    return refusal.code == "forbidden" and row.action in ASKABLE and not visit.caller.is_gm


def ask(visit: Visit, row: Row, body: Mapping[str, Any], *, meant_to: bool) -> Reply:
    if not meant_to:
        confirm(visit, "Ask", ["You may not do that yourself. Ask for it here in the channel?"], body)
    given = {name: value for name, value in body.items() if value is not None}
    return asked(visit, visit.send(proposals.propose, {"action": row.operation, "body": given}).proposal)


def asked(visit: Visit, own: ProposalView) -> Reply:
    """A public answer lets the channel see what was typed, so a request with a secret in it goes as two messages."""
    onlooker = visit.onlooker
    public = cards.find(onlooker, own.id)
    shown, shows = cards.card(onlooker, public), (own.id, onlooker.state.seq)
    if public.action and public.text == own.text:
        return Reply(replies.posted(shown).answer, None, shows)
    return Reply(replies.private(own.text).answer, shown, shows)


def inbox(visit: Visit) -> Reply:
    waiting = [each for each in _listed(visit, "open") if each.may_answer or each.mine]
    answers = [each.text for each in _listed(visit, "answered") if each.mine][:_ANSWERS_SHOWN]
    lines = [f"{each.id}: {each.text}" for each in waiting] or ["No request is waiting."]
    buttons = [cards.button(visit.state.id, each.id, f"Post {each.id}", GREY, "post") for each in waiting[:MAX_CHOICES]]
    return replies.posted(replies.message(replies.fitted([*lines, *answers]), buttons, flags=replies.PRIVATE))


def press(visit: Visit, mark: str, proposal_id: str, move: str) -> Reply:
    visit.require_known()
    if mark != cards.mark_of(visit.state.id):
        raise Refusal("not_found", "That request belongs to a campaign that is no longer played here.")
    is_late = proposal_id not in visit.state.proposals and not visit.entry_written()
    if move != "post" and not is_late:
        _answer(visit, proposal_id, move)
    onlooker = visit.onlooker
    public = cards.find(onlooker, proposal_id)
    shown, shows = cards.card(onlooker, public), (proposal_id, onlooker.state.seq)
    if move == "post":
        return Reply(replies.posted(shown).answer, None, shows)
    late = replies.private_message(f"That request has already been {public.status}.") if is_late else None
    news = late or cards.news(onlooker, public)
    if visit.interaction.answers_a_question:  # The card itself is redrawn as after an answer on the page.
        return replies.posted(news or shown)
    return Reply(replies.updated(shown).answer, news, shows)


def _answer(visit: Visit, proposal_id: str, move: str) -> None:
    """One tap accepts what the card says. If the card cannot say it all, or there is no undo, the preview is first."""
    operation = "accept_proposal" if move == "preview" else f"{move}_proposal"
    try:
        if move == "preview" or (move == "accept" and _needs_a_look(visit, proposal_id)):
            confirm_action(visit, "Accept", operation, {"proposal": proposal_id})
        visit.do(operation, {}, proposal=proposal_id)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail, refusal.plain or _own_words(refusal)) from None


def _own_words(refusal: Refusal) -> str | None:
    """These refusals say who can answer, which is more than the usual words for `forbidden` do."""
    return refusal.detail if refusal.code == "forbidden" else None


def _needs_a_look(visit: Visit, proposal_id: str) -> bool:
    return any(
        (own.action == "unseal" and own.may_answer) or own.text != cards.find(visit.onlooker, proposal_id).text
        for own in _listed(visit, "open")
        if own.id == proposal_id
    )


def _listed(visit: Visit, status: str) -> list[ProposalView]:
    return visit.send(proposals.list_proposals, {"status": status, "limit": cards.PAGE}).proposals
