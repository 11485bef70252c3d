"""Whether a payment that is about to be repeated has been made already."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from sixone_domain.books.payments import Due, dues_of
from sixone_domain.books.repeats import REPEATABLE, for_today, repeat_of, sides
from sixone_domain.core.past import Past
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.money_lines import MoneyLine
from sixone_events.all_commands import accepted_deed, done_by
from sixone_events.commands import Transfer
from sixone_events.economy_commands import Pay, is_one_account
from sixone_events.entry import Entry, Record
from sixone_events.money_events import Noted, Transferred


def already_paid(state: Campaign, past: Past, money: Iterable[MoneyLine], payment: Pay | Transfer) -> int | None:
    """Return the entry that made this payment for its date, if one stands.

    `money` has the lines about its `payment_topic`, newest first. Without a date it is for tonight, and only another
    repeat counts.
    """
    date, memo = _words(payment.date), _words(payment.memo)
    lines = takewhile(lambda line: bool(date) or line.seq > state.last_night, money)
    alike = (
        line.seq
        for line in lines
        if line.action in REPEATABLE
        and isinstance(line.posting, Noted)
        and _words(line.posting.memo) == memo
        and _words(line.posting.date) == date
    )
    for seq, _ in groupby(alike):
        record = next(past.backwards(seq))
        is_repeat = (accepted_deed(record.entry) or record.entry).subject
        same = (date or is_repeat) and _is_same(state, record, payment)
        if same and seq not in state.reversed_by and seq not in past.cancelled(seq):
            return seq
    return None


def payment_topic(date: str | None) -> str:
    return " ".join(["paid:", *_words(date)])


def payment_topics(entry: Entry) -> set[str]:
    """Return the topics under which `already_paid` must find this entry."""
    if done_by(entry) not in REPEATABLE:
        return set()
    is_repeat = (accepted_deed(entry) or entry).subject
    return {payment_topic(each.date) for each in entry.events if isinstance(each, Noted) and (each.date or is_repeat)}


def paid_twice(seq: int, payment: Pay | Transfer) -> Refusal:
    when = f"for {payment.date}" if payment.date else "with no date, and no night has been closed since"
    plain = f"Entry {seq} already made this payment {when}."
    return Refusal("already_paid", f"{plain} Give a new date, or send `again` to pay once more.", plain)


def _is_same(state: Campaign, record: Record, payment: Pay | Transfer) -> bool:
    """It names the same accounts, or it comes to the same, as when one says `the party` and the other lists them."""
    if _terms(repeat_of(record, None)) == _terms(payment):
        return True
    today = for_today(state, payment)
    dues = dues_of(state, today) if isinstance(today, Pay) else [Due(today.source, today.target, today.amount)]
    paid = [event for event in record.entry.events if isinstance(event, Transferred)]
    same_people = {(due.payer, due.payee) for due in dues} == {(each.source, each.target) for each in paid}
    return same_people and sum(due.amount for due in dues) == sum(each.amount + each.debt for each in paid)


def _terms(payment: Pay | Transfer) -> object:
    """Credit, spare coins and the order of the names do not make it another payment."""
    payers, payees = sides(payment)
    if isinstance(payment, Transfer):
        return set(payers), set(payees), payment.amount, "each"
    shared = payment.split and not all(map(is_one_account, (payers, payees)))
    return set(payers), set(payees), payment.split or payment.each, "split" if shared else "each"


def _words(text: str | None) -> list[str]:
    return (text or "").casefold().replace(",", " ").split()
