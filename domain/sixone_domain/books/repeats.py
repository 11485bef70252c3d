"""A repeat is a past payment made again. Its entry has that payment's command, and its number as the subject."""

from sixone_domain.books import money, payments
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.all_commands import accepted_deed
from sixone_events.commands import Transfer
from sixone_events.economy_commands import Pay
from sixone_events.entry import Record

REPEATABLE = frozenset(command.action for command in (Transfer, Pay))


def repeat_of(record: Record, date: str | None) -> Pay | Transfer:
    done = accepted_deed(record.entry) or record.entry
    if done.action not in REPEATABLE:
        raise Refusal("not_found", f"Entry {record.seq} is not a payment, so it cannot be repeated.")
    kind = Pay if done.action == Pay.action else Transfer
    return kind.model_validate(done.command | {"date": date})


def pay(draft: Draft, repeated: str, payment: Pay | Transfer) -> None:
    """Make a payment, which may be the repeat of an entry."""
    match for_today(draft.state, payment) if repeated else payment:
        case Pay() as to_many:
            payments.pay(draft, to_many)
        case Transfer() as to_one:
            money.transfer(draft, to_one)


def left_out(state: Campaign, payment: Pay | Transfer) -> list[str]:
    """Return the dead and the retired among those whom the payment names."""
    payers, payees = sides(payment)
    named = dict.fromkeys([*payers, *payees, payment.spare if isinstance(payment, Pay) else None])
    return [player.id for each in named if (player := state.players.get(each or "")) and player.status != "active"]


def for_today(state: Campaign, payment: Pay | Transfer) -> Pay | Transfer:
    """Return the payment without the dead and the retired. A total is split among those who are left."""
    gone = left_out(state, payment)
    payers, payees = ([account for account in side if account not in gone] for side in sides(payment))
    if not (payers and payees):
        words, missing = Wording(state), sides(payment)[1 if payers else 0][0]
        why = f"{words.name(missing)} is {state.players[missing].status}"
        raise Refusal(
            "wrong_phase", f"{why}, so nobody is left to {'be paid' if payers else 'pay'}. Make a new payment."
        )
    if isinstance(payment, Transfer):
        return payment
    spare = None if payment.spare in gone else payment.spare
    return payment.model_copy(update={"sources": payers, "targets": payees, "spare": spare})


def sides(payment: Pay | Transfer) -> tuple[list[str], list[str]]:
    return (payment.sources, payment.targets) if isinstance(payment, Pay) else ([payment.source], [payment.target])
