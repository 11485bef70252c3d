"""Whether a payment that is about to be repeated has been made already."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from sixone_domain.books.repeats import REPEATABLE, repeat_of, sides
from sixone_domain.core.past import Past
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.money_lines import MoneyLine
from sixone_events.all_commands import accepted_deed, done_by
from sixone_events.commands import Transfer
from sixone_events.economy_commands import GROUP, THE_PARTY, Pay
from sixone_events.entry import Entry
from sixone_events.money_events import Noted


def already_paid(state: Campaign, past: Past, money: Iterable[MoneyLine], payment: Pay | Transfer) -> int | None:
    """Return the entry that made this payment for its date, if one stands.

    `money` has the lines about its `payment_topic`, newest first. Without a date it is for tonight, and only another
    repeat counts.
    """
    date, memo, terms = _words(payment.date), _words(payment.memo), _terms(payment)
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
        same = (date or is_repeat) and _terms(repeat_of(record, None)) == terms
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


def _terms(payment: Pay | Transfer) -> object:
    """Credit, spare coins and the order of the names do not make it another payment."""
    payers, payees = sides(payment)
    if isinstance(payment, Transfer):
        return set(payers), set(payees), payment.amount, "each"
    shared = payment.split and not all(map(_is_one_account, (payers, payees)))
    return set(payers), set(payees), payment.split or payment.each, "split" if shared else "each"


def _is_one_account(side: list[str]) -> bool:
    return len(side) == 1 and side[0] != THE_PARTY and not side[0].startswith(GROUP)


def _words(text: str | None) -> list[str]:
    return (text or "").casefold().replace(",", " ").split()
