"""The guarantees, held against the log that a simulation left and everything that its callers were told."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sixone_domain.core.evolve import apply
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.index import index_of
from sixone_events.campaign_events import Undone
from sixone_events.entry import chained
from sixone_events.money_events import Posting
from sixone_events.values import MAX_FIGURE, WORLD
from sixone_events.waiting_events import ClockMoved, OfferChanged, OfferTaken, ProposalClosed, Proposed, ScheduleChanged
from sixone_functions.integrity.audit_store import audit
from sixone_functions.service.composing import Booking, Entropy, Order, compose
from sixone_functions.service.history import History
from sixone_functions.service.loading import load
from sixone_functions.service.totals import TOTALS
from sixone_functions.service.views import BLOCK, INDEX, MONEY, SNAPSHOT, both_ways

CAMPAIGN = "sim"


@dataclass
class Send:
    """One try at an order, and its answer."""

    order: Order
    after: int  # the last entry that had been acknowledged when it was sent
    booking: Booking | None = None
    refusal: str | None = None

    @property
    def outcome(self):
        if self.booking:
            return "replayed" if self.booking.replayed else "accepted"
        return "refused" if self.refusal else "unclear"


def require(holds, otherwise):
    if not holds:
        raise AssertionError(otherwise)


def check(store, sends, reads, projected):
    """Gives the final books."""
    copy = _ReadOnce(store)
    books = [Campaign(CAMPAIGN)]
    records = [record.unveiled() for record in chained(CAMPAIGN, copy.rows, 0, books[0].hash)]
    for record in records:
        books.append(books[-1].copy())
        apply(books[-1], record)
    _check_answers(copy, records, books, sends)
    for seen in [*reads, load(store, CAMPAIGN)]:
        require(seen == books[seen.seq], f"books read at entry {seen.seq} differ from a replay")
    _check_coin(records, books[-1])
    _check_stock(records, books[-1])
    _check_requests(records, books[-1])
    _check_calendar(records)
    _check_views(copy, records, books, projected)
    problems = [problem for found in audit(copy, Campaign(CAMPAIGN)) for problem in found]
    require(not problems, f"the audit found {problems}")
    return books[-1]


def _check_answers(store, records, books, sends):
    entries, tries = defaultdict(list), defaultdict(list)
    for record in records:
        entries[record.private.request or record.private.caller].append(record.seq)
    for send in sends:
        tries[send.order.request or send.order.caller].append(send)
    require(entries.keys() <= tries.keys(), "the log has an entry that nobody sent")
    for sender, its_sends in tries.items():
        seqs, outcomes = entries[sender], [send.outcome for send in its_sends]
        require(len(seqs) <= 1, f"one command is in the log twice, as entries {seqs}")
        if seqs and not any(send.booking for send in its_sends):
            require("refused" not in outcomes, f"a refused command is entry {seqs}")
        for send in its_sends:
            if booking := send.booking:
                seq = booking.record.seq
                require(seqs == [seq] and records[seq - 1].row == booking.record.row, f"acknowledged {seq} is lost")
                require(booking.state == books[seq], f"the books in the answer to entry {seq} differ from a replay")
            elif send.refusal:
                require(not seqs or seqs[0] > send.after, f"a command was refused after it became entry {seqs}")
                # It may have been true at any time until this order's own entry, if a second send of it got in.
                since = books[send.after : seqs[0] if seqs else None]
                true = any(_refusal(store, state, send.order) == send.refusal for state in since)
                require(true, f"a refusal ({send.refusal}) rests on books from before entry {send.after}")


def _refusal(store, state, order):
    try:
        compose(state, order, History(store, state), Entropy())
    except Refusal as refusal:
        return refusal.code
    return None


def _check_coin(records, books):
    """By a sum of its own, which shares nothing with the fold."""
    coin = Counter()
    for record in records:
        for event in record.entry.events:
            if isinstance(event, Posting):
                coin.update({event.source: -event.amount})
                coin.update({event.target: event.amount})
        require(set(-coin) <= {WORLD}, f"entry {record.seq} overdraws {set(-coin) - {WORLD}}")
    require(coin == Counter(books.accounts) and not sum(books.accounts.values()), "coin is not conserved")


def _events(records, kind):
    return ((record, event) for record in records for event in record.entry.events if isinstance(event, kind))


def _check_stock(records, books):
    stock = {}
    for record, event in _events(records, OfferChanged | OfferTaken):
        if isinstance(event, OfferChanged):
            stock[(event.after or event.before).id] = event.after and event.after.stock
        elif stock[event.offer] is not None:
            stock[event.offer] -= event.count
            require(stock[event.offer] >= 0, f"entry {record.seq} sells more than there is")
    require(all(offer.stock == stock[offer.id] for offer in books.offers.values()), "stock is not conserved")


def _check_requests(records, books):
    made, waiting = set(), set()
    for record, event in _events(records, Proposed | ProposalClosed):
        request = event.proposal.id
        if isinstance(event, Proposed):
            require(request not in made or record.entry.action == "undo", f"entry {record.seq} reopens {request}")
            made.add(request)
            waiting.add(request)
        else:
            require(request in waiting, f"entry {record.seq} answers {request} a second time")
            waiting.remove(request)
    require(waiting == books.proposals.keys(), "the open requests differ from the log")


def _check_calendar(records):
    """A payment names its schedule only by its memo, so it may come once for each schedule that has that memo."""
    undone = {event.seq for _, event in _events(records, Undone)}
    standing = [record for record in records if record.seq not in undone and record.entry.action != "undo"]
    day, schedules, made = 0, defaultdict(set), Counter()
    for record, event in _events(standing, ClockMoved | ScheduleChanged | Posting):
        if isinstance(event, ClockMoved):
            seen = record.entry.command.get("from", day)
            require(day == seen == event.before.day <= event.after.day, f"entry {record.seq} passes days twice")
            day = event.after.day
        elif isinstance(event, ScheduleChanged) and (schedule := event.after):
            terms = schedule.interest
            memo = f"{schedule.name}, {terms.percent}%" if terms else schedule.payment.get("memo") or schedule.name
            schedules[memo].add(schedule.seq)
        elif isinstance(record.entry.events[0], ClockMoved) and isinstance(event, Posting):
            made[due := (event.memo, event.date, event.source, event.target)] += 1
            require(made[due] <= len(schedules[event.memo]), f"in entry {record.seq}, {due} falls due twice")


def _check_views(store, records, books, projected):
    """Views may lag when the record that would have woken the projector was dropped, but may never be wrong."""
    snapshots, indexes = dict(SNAPSHOT.stored(store, CAMPAIGN)), dict(INDEX.stored(store, CAMPAIGN))
    due = set(range(1, projected // BLOCK + 1))
    require(due <= snapshots.keys() & indexes.keys(), f"the projector passed entry {projected} and left views out")
    for block, snapshot in snapshots.items():
        require(snapshot == books[block * BLOCK], f"snapshot {block} differs from a replay")
    for block, index in indexes.items():
        replayed = both_ways(index_of, records[(block - 1) * BLOCK : block * BLOCK])
        require(index == replayed, f"index {block} differs from a replay")


class _ReadOnce:
    """What a store holds, so that checking does not go through botocore for every entry."""

    def __init__(self, store):
        self.rows = list(store.read(CAMPAIGN, 1))
        self._views = {view.name: list(store.views(CAMPAIGN, view.name)) for view in (SNAPSHOT, INDEX, MONEY, *TOTALS)}

    def read(self, campaign, first, last=MAX_FIGURE):
        return iter(self.rows[first - 1 : last])

    def views(self, campaign, name, last_block=MAX_FIGURE, first_block=0):
        return (view for view in self._views[name] if first_block <= view[0] <= last_block)

    def put_view(self, campaign, name, block, data):
        """A check repairs nothing."""
