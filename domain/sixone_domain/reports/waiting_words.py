"""Requests, offers, groups, schedules and the calendar, in plain words."""

from typing import assert_never

from sixone_domain.books.wording import Wording, listed
from sixone_domain.waiting.offers import needs_approval
from sixone_events import commands
from sixone_events import waiting_events as events
from sixone_events.all_commands import command_of
from sixone_events.economy_commands import GROUP, THE_PARTY, Pay, RecordDebt, is_one_account
from sixone_events.entry import WaitingEvent
from sixone_events.values import WORLD
from sixone_events.waiting_commands import Trade


def tell_waiting(words: Wording, event: WaitingEvent) -> str:
    match event:
        case events.Proposed():
            return proposal_text(words, event.proposal)
        case events.ProposalClosed():
            return answer_text(words, event)
        case events.OfferChanged(before=before, after=after):
            if after is None:
                return f"The offer {before.name if before else ''} is closed"
            return f"{'Changed offer' if before else 'New offer'}: {offer_text(words, after)}"
        case events.GroupChanged(before=before, after=after):
            if after is None:
                return f"The group {before.name if before else ''} is removed"
            return f"The group {after.name} {'now has' if before else 'begins with'} {words.names(after.members)}"
        case events.ScheduleChanged(before=before, after=after):
            if after is None:
                return f"The schedule {before.name if before else ''} ends"
            return f"{'Changed schedule' if before else 'New schedule'}: {schedule_text(words, after)}"
        case events.OfferTaken():
            verb = "takes" if event.count > 0 else "gives back"
            return f"{words.name(event.player)} {verb} {_so_many(event.count, event.name)}"
        case events.ClockMoved():
            return _clock_moved(event.before, event.after)
        case events.PaymentSkipped(payer=str(payer), payee=str(payee)):
            skipped = f"{words.first_word(payer)} does not pay {words.name(payee)} {words.coin(event.due)}"
            return f"{skipped} for {event.name} on day {event.day}, because {event.why}"
        case events.PaymentSkipped():
            return f"{event.name} is skipped on day {event.day}, because {event.why}"
        case events.DueChanged():
            debt = (
                f"{words.coin(abs(event.change))} of {words.name(event.debtor)}'s debt to {words.name(event.creditor)}"
            )
            return f"{debt} {'falls' if event.change > 0 else 'is no longer'} due on day {event.day}"
    assert_never(event)


def proposal_text(words: Wording, proposal: events.Proposal) -> str:
    return f"{words.name(proposal.asker)} asks {_asked_for(words, proposal)}"


def answer_text(words: Wording, closed: events.ProposalClosed) -> str:
    reason = f". {closed.reason}" if closed.reason else ""
    asked = f"{words.name(closed.proposal.asker)} asked {_asked_for(words, closed.proposal)}"
    return f"{closed.outcome.capitalize()}: {asked}{reason}"


def offer_text(words: Wording, offer: events.Offer) -> str:
    who, price = words.first_word(offer.account), words.coin(offer.price)
    parts = [f"{who} pays {price} for {offer.name}" if offer.pays else f"{who} sells {offer.name} for {price}"]
    if offer.stock is not None:
        parts.append(f"{offer.stock:,} left")
    if offer.per_day:
        parts.append(f"at most {offer.per_day:,} a day for each character")
    if needs_approval(words.state, offer):
        parts.append("needs approval")
    return "; ".join(parts)


def schedule_text(words: Wording, schedule: events.Schedule) -> str:
    when = f"{schedule.name}, {_every(schedule.every)}"
    if terms := schedule.interest:
        debt = f"{words.name(terms.debtor)}'s debt to {words.name(terms.creditor)} grows by {terms.percent}%"
        return f"{when}: {debt}{', until it is repaid' if terms.until_repaid else ''}"
    payment = Pay.model_validate(schedule.payment)
    if payment.sources == [WORLD]:
        return f"{when}: {_payment(words, payment)}"
    return f"{when}: {_payment(words, payment)}. A short purse {'runs up a debt' if payment.on_credit else 'skips it'}"


def clock_text(clock: events.Clock) -> str:
    named = clock.date and not clock.unfinished
    return f"day {clock.day:,} ({clock.date})" if named else f"day {clock.day:,}"


def _clock_moved(before: events.Clock, after: events.Clock) -> str:
    days = after.day - before.day
    if after.seq < before.seq:
        return f"The calendar goes back to {clock_text(after)}"
    if not days:
        return f"It is still {clock_text(after)}" + (
            f", which is the real day {after.real_day}" if after.real_day else ""
        )
    return f"{'A day passes' if days == 1 else f'{days:,} days pass'}, and it is now {clock_text(after)}"


def _asked_for(words: Wording, proposal: events.Proposal) -> str:
    if proposal.deed is None:
        return "for something in secret"
    command = command_of(proposal.deed)
    if isinstance(command, commands.Unseal):
        return f"to see {f'roll {command.roll}' if command.roll else 'the dice'} of game {proposal.deed.subject}"
    if isinstance(command, Trade):
        return f"to take {_so_many(command.count, proposal.title)}, for {words.coin(command.count * command.price)}"
    memo = command.memo if isinstance(command, commands.Explained) else None
    return f"that {_money_action(words, command)}" + (f": {memo}" if memo else "")


def _money_action(words: Wording, command: commands.Command) -> str:
    name, coin = words.name, words.coin
    match command:
        case commands.Transfer():
            return f"{name(command.source)} pays {name(command.target)} {coin(command.amount)}"
        case Pay():
            return _payment(words, command) + (", on credit" if command.on_credit else "")
        case commands.Lend():
            interest = f", at {command.percent}% {_every(command.every)}" if command.every else ""
            due = f", due in {command.due_in:,} {'day' if command.due_in == 1 else 'days'}" if command.due_in else ""
            return f"{name(command.lender)} lends {name(command.borrower)} {coin(command.amount)}{interest}{due}"
        case RecordDebt():
            return f"{name(command.debtor)} takes on a debt of {coin(command.amount)} to {name(command.creditor)}"
        case commands.Repay():
            return f"{name(command.debtor)} repays {_debt(words, command)}"
        case commands.Forgive():
            return f"{name(command.creditor)} forgives {_debt(words, command)}"
        case commands.PassDebt():
            passed = f"is owed to {name(command.new_creditor)}" if command.new_creditor else None
            return f"{_debt(words, command)} {passed or f'is owed by {name(command.new_debtor or WORLD)}'} instead"
    raise LookupError(f"There are no words for asking to {command.action}.")


def _debt(words: Wording, command: commands.Repay | commands.Forgive | commands.PassDebt) -> str:
    part = words.coin(command.amount) if command.amount else "all"
    return f"{part} of {words.name(command.debtor)}'s debt to {words.name(command.creditor)}"


def _payment(words: Wording, payment: Pay) -> str:
    payers, payees = _side(words, payment.sources), _side(words, payment.targets)
    amount = words.coin(payment.each or payment.split or 0)
    if is_one_account(payment.sources) and is_one_account(payment.targets):
        return f"{payers} pays {payees} {amount}"
    spare = f", with what does not divide left to {words.name(payment.spare)}" if payment.spare else ""
    verb = "pays" if len(payment.sources) == 1 else "pay"
    return f"{payers} {verb} {payees} {amount} {'each' if payment.each else 'in equal shares'}{spare}"


def _side(words: Wording, side: list[str]) -> str:
    def named(each: str) -> str:
        if each.startswith(GROUP):
            group = words.state.groups.get(group_id := each.removeprefix(GROUP))
            return f"the group {group.name if group else group_id}"
        return each if each == THE_PARTY else words.name(each)

    return listed(map(named, side))


def _every(days: int) -> str:
    return "every day" if days == 1 else f"every {days:,} days"


def _so_many(count: int, name: str) -> str:
    return f"{abs(count):,} × {name}"
