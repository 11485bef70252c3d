"""Moving coin, and changing debts."""

from pydantic import Field

from sixone_domain.books.payments import payers_of
from sixone_domain.books.repeats import already_paid, for_today, left_out, repeat_of, require_unpaid
from sixone_domain.books.reversal import find_entry
from sixone_domain.core.state import Campaign
from sixone_events.commands import Forgive, GivePool, Lend, PassDebt, Repay, Settle, Transfer
from sixone_events.economy_commands import Pay, RecordDebt
from sixone_events.values import Frozen, Name
from sixone_functions.api.call import Call
from sixone_functions.api.previews import Preview, preview
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields

routes = Routes()

Spending = Transfer | Pay | Lend | Repay | RecordDebt | Forgive


class RepeatDate(Frozen):
    date: Name | None = Field(default=None, description="The new payment's date in the campaign's world.")


class Repeat(RepeatDate):
    again: bool = Field(default=False, description="Pay even if this payment was already made for that date.")


class RepeatPreview(Preview):
    left_out: list[str] = Field(description="The dead and the retired whom the old payment named.")
    already_paid: int | None = Field(description="The entry that made it for this date. The repeat then needs `again`.")


@routes.write("/transfers", "actors", "insufficient_funds")
def transfer(call: Call, body: Transfer) -> Written:
    """Pay a player, a fund or the world. Only a GM, or a bot with `rewards`, pays from the world."""
    return _as_payer(call, body)


@routes.write("/payments", "actors", "insufficient_funds")
def pay_many(call: Call, body: Pay) -> Written:
    """Pay or charge many accounts in one entry: a total to split, or a sum for each. The key acts for every payer."""
    return _as_payer(call, body)


@routes.compute("/payments/preview", "actors", refuses=("insufficient_funds", "archived", "limit_reached"))
def preview_payment(call: Call, body: Pay) -> Preview:
    """Show what a payment would do."""
    _require_payers(call, call.state, body)
    return preview(call, body)


@routes.write("/entries/{seq}/repeat", "actors", "insufficient_funds", "already_paid", "wrong_phase")
def repeat_payment(call: Call, body: Repeat) -> Written:
    """Make a past payment again, without the dead and the retired. `the party` is whoever is in it now."""
    call.catch_up()
    payment = repeat_of(find_entry(call.state, call.history, call.path["seq"]), body.date)

    def permit(state: Campaign) -> None:
        _require_payers(call, state, for_today(state, payment))
        if not body.again:
            require_unpaid(state, payment)

    return Written(**written_fields(call.submit(payment, call.path["seq"], permit=permit)))


@routes.read(
    "/entries/{seq}/repeat", "actors", refuses=("insufficient_funds", "wrong_phase", "archived", "limit_reached")
)
def preview_repeat(call: Call, query: RepeatDate) -> RepeatPreview:
    """Show what making a past payment again would do."""
    state, seq = call.state, call.path["seq"]
    payment = repeat_of(find_entry(state, call.history, seq), query.date)
    _require_payers(call, state, for_today(state, payment))
    return RepeatPreview(
        **dict(preview(call, payment, seq)),
        left_out=left_out(state, payment),
        already_paid=already_paid(state, payment),
    )


@routes.write("/debts", "actors")
def record_debt(call: Call, body: RecordDebt) -> Written:
    """Record a debt, as the debtor, and move no coin."""
    return _as_payer(call, body)


@routes.write("/loans", "actors", "insufficient_funds")
def lend(call: Call, body: Lend) -> Written:
    """Lend coin, as the lender."""
    return _as_payer(call, body)


@routes.write("/repayments", "actors", "insufficient_funds", "overpayment")
def repay(call: Call, body: Repay) -> Written:
    """Repay a debt, as the debtor."""
    return _as_payer(call, body)


@routes.write("/debts/forgive", "actors", "overpayment")
def forgive(call: Call, body: Forgive) -> Written:
    """Forgive a debt, as the creditor."""
    return _as_payer(call, body)


@routes.write("/debts/pass", "gm", "overpayment")
def pass_debt(call: Call, body: PassDebt) -> Written:
    """Pass a debt to another creditor, or to another debtor."""
    return Written(**written_fields(call.submit(body)))


@routes.write("/settlements", "gm", "insufficient_funds", "overpayment")
def settle(call: Call, body: Settle) -> Written:
    """Make payments from the settle-up plan."""
    return Written(**written_fields(call.submit(body)))


@routes.write("/donations", "gm", "table_busy", "insufficient_funds")
def give_pool(call: Call, body: GivePool) -> Written:
    """Give an abandoned pool to a church."""
    return Written(**written_fields(call.submit(body)))


def _as_payer(call: Call, command: Spending) -> Written:
    """A fund's keepers and the party can change, so the right to spend is checked against the books that decide."""
    booking = call.submit(command, permit=lambda state: _require_payers(call, state, command))
    return Written(**written_fields(booking))


def _require_payers(call: Call, state: Campaign, command: Spending) -> None:
    """The caller must act for the accounts that stand to lose by the command."""
    match command:
        case Pay():
            call.caller.require_paying_from(state, *payers_of(state, command))
        case Transfer():
            call.caller.require_paying_from(state, command.source)
        case Lend(lender=payer) | Repay(debtor=payer) | RecordDebt(debtor=payer) | Forgive(creditor=payer):
            call.caller.require_spending_from(state, payer)
