"""The fold of proposals, offers, groups, schedules, the calendar and due days."""

from collections.abc import Mapping
from typing import TypeVar

from sixone_domain.core.limits import MAX_ANSWERS_KEPT, MAX_PAST_TAKES
from sixone_domain.core.state import Answered, Campaign
from sixone_events import waiting_events as events
from sixone_events.entry import WaitingEvent

K = TypeVar("K")
V = TypeVar("V")
Listed = TypeVar("Listed", events.Offer, events.Group, events.Schedule)


def evolve_waiting(state: Campaign, event: WaitingEvent) -> None:
    match event:
        case events.Proposed(proposal=proposal):
            state.proposals = _with(state.proposals, proposal.id, proposal)
            state.proposals_made = max(state.proposals_made, int(proposal.id.removeprefix("p")))
            standing = [
                each for each in state.answers.get(proposal.asker, ()) if each.closed.proposal.id != proposal.id
            ]
            state.answers = _with(state.answers, proposal.asker, tuple(standing) or None)
        case events.ProposalClosed(proposal=proposal):
            state.proposals = _with(state.proposals, proposal.id, None)
            answers = (*state.answers.get(proposal.asker, ()), Answered(state.seq + 1, event))
            state.answers = _with(state.answers, proposal.asker, answers[-MAX_ANSWERS_KEPT:])
        case events.OfferChanged():
            state.offers = _changed(state.offers, event.before, event.after)
        case events.GroupChanged():
            state.groups = _changed(state.groups, event.before, event.after)
        case events.ScheduleChanged():
            state.schedules = _changed(state.schedules, event.before, event.after)
        case events.OfferTaken():
            _take(state, event)
        case events.ClockMoved():
            state.clock = event.after
            if len(state.takes) > MAX_PAST_TAKES:
                state.takes = {
                    key: count for key, count in state.takes.items() if int(key.split()[0]) >= event.before.day
                }
        case events.DueChanged():
            pair = f"{event.debtor} {event.creditor}"
            due = state.dues.get(pair, {})
            due = _with(due, event.day, max(due.get(event.day, 0) + event.change, 0) or None)
            state.dues = _with(state.dues, pair, dict(sorted(due.items())) or None)


def take_key(day: int, offer: events.Offer, player: str) -> str:
    """The offer goes by its entry too, since the id of a closed one can be used again."""
    return f"{day} {offer.id}.{offer.seq} {player}"


def _take(state: Campaign, event: events.OfferTaken) -> None:
    offer = state.offers[event.offer]
    if offer.stock is not None:
        state.offers = _with(state.offers, offer.id, offer.model_copy(update={"stock": offer.stock - event.count}))
    key = take_key(event.day, offer, event.player)
    if offer.per_day or key in state.takes:
        state.takes = _with(state.takes, key, max(state.takes.get(key, 0) + event.count, 0) or None)


def _changed(listed: Mapping[str, Listed], before: Listed | None, after: Listed | None) -> Mapping[str, Listed]:
    known = after or before
    return _with(listed, known.id, after) if known else listed


def _with(mapping: Mapping[K, V], key: K, value: V | None) -> Mapping[K, V]:
    """Return a copy with this value, or without the key."""
    changed = dict(mapping)
    if value is None:
        changed.pop(key, None)
    else:
        changed[key] = value
    return changed
