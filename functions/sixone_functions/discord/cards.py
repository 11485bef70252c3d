"""A proposal's card is a message in the channel, with the buttons that answer it."""

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import DISCORD
from sixone_events.seals import digest
from sixone_functions.api.routes import log, proposals
from sixone_functions.api.routes.proposals import ProposalView
from sixone_functions.discord import replies
from sixone_functions.discord.onlooker import Onlooker
from sixone_functions.discord.replies import GREEN, GREY, RED, Json

PAGE = 1000  # Every open proposal is on the first page, and so is every recent answer.


def find(onlooker: Onlooker, proposal_id: str) -> ProposalView:
    for status in "open", "answered":
        for each in onlooker.read(proposals.list_proposals, {"status": status, "limit": PAGE}).proposals:
            if each.id == proposal_id:
                return each
    raise Refusal("not_found", "That request was answered a while ago.")


def card(onlooker: Onlooker, proposal: ProposalView) -> Json:
    moves = ("Accept", GREEN), ("Decline", RED), ("Preview", GREY), ("Withdraw", GREY)
    buttons = [button(onlooker.state.id, proposal.id, label, style, label.lower()) for label, style in moves]
    return replies.message(replies.fitted([proposal.text]), buttons if proposal.status == "open" else [])


def button(campaign: str, proposal_id: str, label: str, style: int, move: str) -> Json:
    return replies.button(label, style, "proposal", mark_of(campaign), proposal_id, move)


def mark_of(campaign: str) -> str:
    """A channel can be given to another campaign, whose proposals have the same ids."""
    return digest(campaign)[:8]


def news(onlooker: Onlooker, proposal: ProposalView) -> Json | None:
    """An edit notifies nobody, so an answer is also posted, and mentions whoever plays the asker."""
    if proposal.status not in ("accepted", "declined") or not proposal.answered:
        return None
    (entry,) = onlooker.read(log.read_log, {"after": proposal.answered - 1, "limit": 1}).entries
    lines = entry.narration if entry.subject == proposal.id else [proposal.text]
    member = onlooker.state.outside_ids.get(proposal.asker, {}).get(DISCORD, "")
    return replies.mentioning(member, lines)
