"""Asking for an action, and the inbox of those who can answer."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, WithJsonSchema

from sixone_domain.actions.caller import Caller
from sixone_domain.actions.table import ASKABLE, REQUESTS
from sixone_domain.books.wording import Wording
from sixone_domain.core.labels import bad_field
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.waiting_words import answer_text, proposal_text
from sixone_events.all_commands import deed_of
from sixone_events.values import Frozen, PlayerId
from sixone_events.waiting_commands import Propose
from sixone_events.waiting_events import Answer, Deed, Proposal, ProposalClosed, Proposed
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.call import Call
from sixone_functions.api.deeds import NamedAction
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()

_ROWS_BY_ACTION = {row.action: row for row in ROWS.values()} | {"trade": ROWS["take_offer"]}
_ASKABLE = [row.operation for row in ROWS.values() if row.action in ASKABLE]


def _askable(operation: str) -> str:
    if operation not in _ASKABLE:
        raise ValueError(f"it must be one of {', '.join(_ASKABLE)}")
    return operation


class Asked(NamedAction):
    action: Annotated[str, AfterValidator(_askable), WithJsonSchema({"type": "string", "enum": _ASKABLE})] = Field(
        description="The `operationId` of its own route."
    )
    asker: PlayerId | None = Field(default=None, description="The character who asks, if the key acts for several.")


class ProposalView(Frozen):
    id: str
    seq: int = Field(description="The entry that asked.")
    asker: str
    action: str | None = Field(description="The `operationId` of what is asked for. Null if it is secret.")
    body: dict[str, Any]
    status: Literal["open", Answer]
    answered: int | None = Field(description="The entry that answered it.")
    reason: str
    may_answer: bool = Field(description="Whether this key may accept or decline it.")
    mine: bool = Field(description="It came from this key, or from one of its characters.")
    text: str


class ProposalWritten(Written):
    proposal: ProposalView


class ProposalPage(Page):
    status: Literal["open", "answered"] = Field(
        default="open", description="`answered` gives each character's last ten answers, newest first."
    )


class Proposals(Listed):
    proposals: list[ProposalView]


@routes.actions
def _written(call: Call, booking: Booking) -> ProposalWritten:
    proposal = proposal_in(call, booking)
    assert proposal
    return ProposalWritten(**written_fields(booking), proposal=proposal)


@routes.write("/proposals", Propose.action, "already_exists", "wrong_phase", "overpayment")
def propose(call: Call, body: Asked) -> ProposalWritten:
    """Ask for a money action that this key may not do itself, or to see a game's dice."""
    deed = deed_of(*body.read())
    call.catch_up()
    return _written(call, call.submit(Propose(asker=body.asker or _asker(call.caller, call.state, deed), deed=deed)))


@routes.read("/proposals")
def list_proposals(call: Call, query: ProposalPage) -> Proposals:
    """List the requests that wait for an answer, oldest first."""
    state, caller = pinned(call, query), call.caller
    if query.status == "open":
        waiting, next_ = page_of(sorted(state.proposals.values(), key=lambda each: each.seq), state, query)
        return Proposals(seq=state.seq, next=next_, proposals=[_view(state, caller, each) for each in waiting])
    answers = sorted((each for answers in state.answers.values() for each in answers), key=lambda each: -each.seq)
    page, next_ = page_of(answers, state, query)
    views = [_view(state, caller, closed.proposal, closed, seq) for seq, closed in page]
    return Proposals(seq=state.seq, next=next_, proposals=views)


def proposal_in(call: Call, booking: Booking) -> ProposalView | None:
    """Return the proposal that an entry opened or answered. The books tell its sides more than a public line does."""
    state, seq = booking.state, booking.record.seq
    for event in booking.record.entry.events:
        if isinstance(event, Proposed):
            return _view(state, call.caller, state.proposals.get(event.proposal.id, event.proposal))
        if isinstance(event, ProposalClosed):
            answers = (each.closed for each in state.answers.get(event.proposal.asker, ()))
            closed = next((each for each in answers if each.proposal.id == event.proposal.id), event)
            return _view(state, call.caller, closed.proposal, closed, seq)
    return None


def _asker(caller: Caller, state: Campaign, deed: Deed) -> str:
    """Of several characters, the one who asks is the first whom the request names."""
    values = [each for value in deed.command.values() for each in (value if isinstance(value, list) else [value])]
    named = [each for each in values if isinstance(each, str) and each in state.players and caller.acts_for(each)]
    living = [player for player in caller.players if player in state.players and state.players[player].status != "dead"]
    if caller.is_gm:
        raise Refusal("forbidden", "This key may do that itself, so there is nobody to ask.")
    if not (found := [*named, *living, *caller.players]):
        raise bad_field("asker", "it is required, because this key acts for every character")
    return found[0]


def _view(
    state: Campaign, caller: Caller, proposal: Proposal, closed: ProposalClosed | None = None, seq: int | None = None
) -> ProposalView:
    deed, words = proposal.deed, Wording(state)
    row = _ROWS_BY_ACTION[deed.action] if deed else None
    body = dict(deed.command) if deed else {}
    if deed and row and row.subject:
        body[row.subject] = deed.subject
    return ProposalView(
        id=proposal.id,
        seq=proposal.seq,
        asker=proposal.asker,
        action=row.operation if row else None,
        body=body,
        status=closed.outcome if closed else "open",
        answered=seq,
        reason=closed.reason if closed else "",
        may_answer=not closed and REQUESTS.may_answer(caller, state, proposal),
        mine=REQUESTS.is_own(caller, proposal),
        text=answer_text(words, closed) if closed else proposal_text(words, proposal),
    )
