"""An offer is a payment that waits for a character to take it: something for sale, a job or a bounty."""

from sixone_domain.books.ids import name_key
from sixone_domain.books.money import require_coin
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.evolve_waiting import take_key
from sixone_domain.core.limits import MAX_OFFERS, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.waiting import proposals
from sixone_domain.waiting.naming import new_id, require_new_name
from sixone_events.all_commands import deed_of
from sixone_events.money_events import Transferred
from sixone_events.values import MAX_AMOUNT
from sixone_events.waiting_commands import AddOffer, ChangeOffer, ImportOffers, Listing, TakeOffer, Trade
from sixone_events.waiting_events import Offer, OfferChanged, OfferTaken, Proposal


def find_offer(state: Campaign, offer_id: str) -> Offer:
    if offer_id not in state.offers:
        raise Refusal(
            "not_found", f"There is no offer {offer_id!r}, or it is closed. Use an id from the list of offers."
        )
    return state.offers[offer_id]


def is_open(state: Campaign, offer: Offer) -> bool:
    """A character's shop shuts when they die or retire."""
    return offer.account not in state.players or state.players[offer.account].status == "active"


def needs_approval(state: Campaign, offer: Offer) -> bool:
    """Otherwise its refusals would let a taker work out a hidden purse."""
    return offer.approval or (offer.pays and offer.account in state.hidden)


def left_today(state: Campaign, offer: Offer, player: str) -> int | None:
    """Return how many more the character may take today, counting those that they have asked for."""
    if offer.per_day is None:
        return None
    asked = (trade for _, trade in _waiting_for(state, offer) if (trade.player, trade.day) == (player, state.clock.day))
    taken = state.takes.get(take_key(state.clock.day, offer, player), 0)
    return max(offer.per_day - taken - sum(trade.count for trade in asked), 0)


def add_offer(draft: Draft, command: AddOffer) -> None:
    draft.state.require_accounts(command.account)
    if not command.id:
        require_new_name(command.name, _names_beside(draft.state, command.account, bool(command.pays)), "an offer")
    _add(draft, command.account, command, command.id)


def listing_key(listing: Listing | Offer) -> tuple[str, bool]:
    """An account may sell a thing and also pay for it, under one name."""
    return name_key(listing.name), bool(listing.pays)


def offers_of(state: Campaign, account: str) -> dict[tuple[str, bool], Offer]:
    return {listing_key(offer): offer for offer in state.offers.values() if offer.account == account}


def relisted(offer: Offer, listing: Listing) -> Offer:
    """What a listing leaves out stays as it is, so importing new prices does not refill the shelves."""
    return offer.model_copy(update=listing.model_dump(exclude_none=True))


def import_offers(draft: Draft, command: ImportOffers) -> None:
    draft.state.require_accounts(command.account)
    known, listed = offers_of(draft.state, command.account), set()
    for listing in command.offers:
        if (key := listing_key(listing)) in listed:
            raise Refusal("malformed", f"offers: {listing.name} is listed twice. List each once.")
        listed.add(key)
        if key not in known:
            _add(draft, command.account, listing)
        elif (after := relisted(known[key], listing)) != known[key]:
            draft.emit(OfferChanged(before=known[key], after=after))
    if not draft.events:
        raise Refusal("already_exists", "The price list already has all of these, as they are.")


def change_offer(draft: Draft, offer_id: str, command: ChangeOffer) -> None:
    state, before = draft.state, find_offer(draft.state, offer_id)
    if command.closed:
        draft.emit(OfferChanged(before=before, after=None))
        for proposal, _ in _waiting_for(state, before):
            proposals.close(draft, proposal, "declined", "The offer has closed")
        return
    if command.name and name_key(command.name) != name_key(before.name):
        require_new_name(command.name, _names_beside(state, before.account, before.pays), "an offer")
    changes = command.model_dump(exclude={"closed", "unlimited"}, exclude_none=True)
    if command.unlimited:
        changes["stock"] = None
    if command.per_day == 0:
        changes["per_day"] = None
    draft.emit(OfferChanged(before=before, after=before.model_copy(update=changes)))


def take_offer(draft: Draft, offer_id: str, command: TakeOffer) -> None:
    state, offer = draft.state, find_offer(draft.state, offer_id)
    if command.price not in (None, offer.price):
        now = state.coins.display(offer.price)
        raise Refusal("moved_on", f"The price of {offer.name} has changed to {now}, so nothing was done. Look again.")
    wanted = Trade(player=command.player, count=command.count or 1, price=offer.price, day=state.clock.day)
    _require_on_offer(state, offer, wanted)
    _require_allowance(state, offer, wanted, left_today(state, offer, wanted.player))
    if needs_approval(state, offer) and not command.approved:
        proposals.open_proposal(draft, wanted.player, deed_of(wanted, offer.id), offer.name)
    else:
        trade(draft, offer.id, wanted)


def trade(draft: Draft, offer_id: str, command: Trade) -> None:
    state, offer, player, count = draft.state, find_offer(draft.state, offer_id), command.player, command.count
    _require_on_offer(state, offer, command)
    if offer.per_day:
        _require_allowance(
            state, offer, command, offer.per_day - state.takes.get(take_key(command.day, offer, player), 0)
        )
    payer, payee = (offer.account, player) if offer.pays else (player, offer.account)
    total, memo = count * command.price, f"{count:,} × {offer.name}"
    require_coin(state, payer, total)
    draft.emit(OfferTaken(offer=offer.id, name=offer.name, player=player, count=count, day=command.day))
    draft.emit(Transferred(source=payer, target=payee, amount=total, memo=memo, category=offer.category))


def _add(draft: Draft, account: str, listing: Listing, wanted_id: str | None = None) -> None:
    state, pays = draft.state, bool(listing.pays)
    require_within(len(state.offers) + 1, MAX_OFFERS, "offers", "Close some that are no longer wanted.")
    offer = Offer(
        id=new_id(wanted_id, listing.name, "offer", state.offers),
        seq=state.seq + 1,
        name=listing.name,
        account=account,
        price=listing.price,
        pays=pays,
        stock=listing.stock,
        approval=pays if listing.approval is None else listing.approval,
        per_day=listing.per_day,
        category=listing.category or "",
    )
    draft.emit(OfferChanged(before=None, after=offer))


def _names_beside(state: Campaign, account: str, pays: bool) -> list[str]:
    return [offer.name for offer in state.offers.values() if (offer.account, offer.pays) == (account, pays)]


def _waiting_for(state: Campaign, offer: Offer) -> list[tuple[Proposal, Trade]]:
    return [
        (proposal, Trade.model_validate(deed.command))
        for proposal in state.proposals.values()
        if (deed := proposal.deed) and (deed.action, deed.subject) == (Trade.action, offer.id)
    ]


def _require_on_offer(state: Campaign, offer: Offer, wanted: Trade) -> None:
    player, name = state.player(wanted.player), Wording(state).name
    if player.status != "active":
        raise Refusal("wrong_phase", f"{name(player.id)} is {player.status}, and cannot take an offer.")
    if not is_open(state, offer):
        status = state.players[offer.account].status
        raise Refusal("wrong_phase", f"{name(offer.account)} is {status}, so their offers cannot be taken.")
    if player.id == offer.account:
        raise Refusal("wrong_phase", f"That is {name(player.id)}'s own offer.")
    if offer.stock is not None and wanted.count > offer.stock:
        left = f"Only {offer.stock:,} of {offer.name} can still be had" if offer.stock else f"{offer.name} has run out"
        raise Refusal("out_of_stock", f"{left}.")
    if wanted.count * wanted.price > MAX_AMOUNT:
        raise Refusal("limit_reached", f"One payment is at most {state.coins.display(MAX_AMOUNT)}. Take fewer.")


def _require_allowance(state: Campaign, offer: Offer, wanted: Trade, left: int | None) -> None:
    if left is not None and wanted.count > left:
        limit = f"{offer.name} is limited to {offer.per_day:,} a day for each character"
        rest = (
            f"{Wording(state).name(wanted.player)} has {f'{left:,}' if left > 0 else 'none'} left for day {wanted.day}"
        )
        raise Refusal("limit_reached", f"{limit}, and {rest}. A new day begins when the GM moves the calendar on.")
