"""Shops and jobs."""

from typing import Annotated

from pydantic import Field

from sixone_domain.actions.caller import Caller
from sixone_domain.books.wording import Wording
from sixone_domain.reports.transactions import searchable
from sixone_domain.reports.waiting_words import offer_text
from sixone_domain.waiting.offers import is_open, left_today, needs_approval
from sixone_events.values import MAX_NAME, Frozen, Id
from sixone_events.waiting_events import Offer, OfferChanged
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, page_of, pinned
from sixone_functions.api.routes.proposals import ProposalView, proposal_in
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.service.composing import Booking

routes = Routes()


class OfferDisplay(Frozen):
    account: str
    price: str


class OfferView(Offer):
    may_change: bool = Field(description="Whether this key may change it, and approve those who take it.")
    left_today: dict[str, int] = Field(description="With `per_day`, how many each of this key's characters has left.")
    display: OfferDisplay
    text: str


class OfferWritten(Written):
    offer: OfferView | None = Field(description="As it now stands. Null once it is closed.")
    proposal: ProposalView | None = Field(description="Of a take that waits for approval.")


class OfferSearch(Page):
    account: Id | None = Field(default=None, description="Only this account's.")
    q: Annotated[str, Field(max_length=MAX_NAME)] | None = Field(default=None, description="Words from the name.")
    pays: bool | None = Field(default=None, description="True for only those that pay, or false for those on sale.")


class Shop(Frozen):
    account: str
    name: str
    offers: int


class Offers(Listed):
    offers: list[OfferView]
    shops: list[Shop] = Field(description="Every account that has offers, whatever the search.")


@routes.actions
def _written(call: Call, booking: Booking) -> OfferWritten:
    entry = booking.record.entry
    made = (event.after.id for event in entry.events if isinstance(event, OfferChanged) and event.after)
    offer = booking.state.offers.get(call.path.get("offer") or next(made, ""))
    return OfferWritten(
        **written_fields(booking),
        offer=_view(Wording(booking.state), call.caller, offer) if offer else None,
        proposal=proposal_in(call, booking) if offer else None,
    )


@routes.read("/offers")
def list_offers(call: Call, query: OfferSearch) -> Offers:
    """List what is for sale, and the jobs that pay. Those of the dead and the retired are left out."""
    state = pinned(call, query)
    words, wanted = Wording(state), searchable(query.q or "").split()
    by_account: dict[str, list[Offer]] = {}
    for offer in sorted(state.offers.values(), key=lambda offer: offer.seq):
        if is_open(state, offer):
            by_account.setdefault(offer.account, []).append(offer)
    listed = (offer for account, own in by_account.items() if query.account in (None, account) for offer in own)
    offers = (offer for offer in listed if query.pays in (None, offer.pays))
    page, next_ = page_of(
        (each for each in offers if all(word in searchable(each.name) for word in wanted)), state, query
    )
    return Offers(
        seq=state.seq,
        next=next_,
        offers=[_view(words, call.caller, offer) for offer in page],
        shops=[Shop(account=id_, name=words.first_word(id_), offers=len(own)) for id_, own in by_account.items()],
    )


def _view(words: Wording, caller: Caller, offer: Offer) -> OfferView:
    state = words.state
    offer = offer.model_copy(update={"approval": needs_approval(state, offer)})
    return OfferView(
        **dict(offer),
        may_change=caller.spends_from(state, offer.account),
        left_today={player: left_today(state, offer, player) or 0 for player in caller.players if offer.per_day},
        display=OfferDisplay(account=words.first_word(offer.account), price=words.coin(offer.price)),
        text=offer_text(words, offer),
    )
