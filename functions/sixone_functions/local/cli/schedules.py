"""Payments and interest that the calendar sets off."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_events.waiting_commands import MAX_SCHEDULED_TEXT
from sixone_functions.client_types import Json, ScheduleView
from sixone_functions.local.cli import asking, money, requests, typed
from sixone_functions.local.cli.options import Account, Amount, Memo
from sixone_functions.local.cli.session import Session

_HOW_OFTEN = "How often: a number of days, `day`, `week`, `tenday`, or such as `2 weeks`."
Every = Annotated[str, Option(metavar="DAYS", help=_HOW_OFTEN)]


def schedule(
    session: Session,
    name: Annotated[str, Argument(help="Such as Upkeep. It is the memo too, unless you give one.")],
    payer: money.Side,
    payee: money.Side,
    amount: Amount,
    every: Every,
    each: money.Each = False,
    spare: money.Spare = None,
    on_credit: Annotated[
        bool, Option("--on-credit", help="A short purse runs up a debt. Without this, it skips that payment.")
    ] = False,
    memo: Memo = None,
    category: money.Category = None,
    secret: money.Secret = False,
) -> None:
    payment = money.payment_of(session, payer, payee, amount, each=each, spare=spare)
    payment |= {"on_credit": on_credit, "memo": memo, "category": category, "secret": secret or None}
    session.tell(requests.post(session, "add_schedule", {"name": name, "every": typed.days(every), "payment": payment}))


def interest(
    session: Session,
    debtor: Account,
    creditor: Account,
    percent: Annotated[str, Argument(help="A whole number, such as 5 or 5%.")],
    every: Every,
    name: Annotated[str | None, Option(help="What statements call it.")] = None,
) -> None:
    sides = session.account(debtor), session.account(creditor)
    name = name or f"Interest from {session.name(sides[0])} to {session.name(sides[1])}"[:MAX_SCHEDULED_TEXT]
    terms = {"debtor": sides[0], "creditor": sides[1], "percent": typed.percent(percent)}
    session.tell(requests.post(session, "add_schedule", {"name": name, "every": typed.days(every), "interest": terms}))


def edit_schedule(
    session: Session,
    schedule: Annotated[str, Argument(help="Its name, the start of one, or its id.")],
    amount: Annotated[str | None, Option(help="A new amount, for a payment.")] = None,
    on_credit: Annotated[
        bool | None, Option("--on-credit/--skip", help="A short purse runs up a debt, or skips that payment.")
    ] = None,
    percent: Annotated[str | None, Option(help="A new rate, for interest.")] = None,
    every: Annotated[str | None, Option(metavar="DAYS", help=f"{_HOW_OFTEN} It is counted from today.")] = None,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    closed: Annotated[bool, Option("--closed", help="End the schedule.")] = False,
) -> None:
    found = _find(session, schedule)
    changes: Json = {
        "name": name,
        "every": every and typed.days(every),
        "percent": percent and typed.percent(percent),
        "closed": closed or None,
    }
    if amount or on_credit is not None:
        if not found["payment"]:
            raise Refusal("malformed", f"{found['name']} is interest, so it has only a --percent.")
        changes["payment"] = payment = dict(found["payment"])
        if amount:
            payment["each" if "each" in payment else "split"] = session.amount(amount)
        if on_credit is not None:
            payment["on_credit"] = on_credit
    if all(value is None for value in changes.values()):
        raise Refusal("malformed", "Say what to change, such as --amount, or end it with --closed.")
    session.tell(requests.post(session, "change_schedule", changes | {"schedule": found["id"]}))


def _find(session: Session, text: str) -> ScheduleView:
    schedules = {each["id"]: each for each in session.ledger.schedules()}
    if not (found := typed.named(text, {id_: each["name"] for id_, each in schedules.items()})):
        raise Refusal("not_found", f"No schedule is called {text!r}. `sixone calendar` lists them.")
    choices = {id_: schedules[id_]["text"] for id_ in found}
    return schedules[asking.which(repr(text), choices, 'Type "id:" and its id')]
