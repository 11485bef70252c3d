"""Payments and donations."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_events.economy_commands import is_one_account
from sixone_functions.client import LedgerError
from sixone_functions.client_types import Json
from sixone_functions.local.cli import asking, previews, requests, terminal
from sixone_functions.local.cli.options import Amount, Date, DryRun, Entry, Memo
from sixone_functions.local.cli.session import Session

Side = Annotated[str, Argument(help="A player, a fund, a group, `world` or `party`; or several, with commas between.")]
Each = Annotated[bool, Option("--each", help="The amount is for each of many, and not a total to split.")]
Spare = Annotated[str | None, Option(metavar="ACCOUNT", help="It takes what a split leaves over.")]
Category = Annotated[str | None, Option(help="Such as Loot or Upkeep. `sixone flows` adds up each one.")]
Secret = Annotated[bool, Option("--secret", help="Only the two sides and the GM can read the memo.")]


def pay(
    session: Session,
    payer: Side,
    payee: Side,
    amount: Amount,
    each: Each = False,
    spare: Spare = None,
    on_credit: Annotated[bool, Option("--on-credit", help="What a purse cannot cover becomes a debt.")] = False,
    memo: Memo = None,
    date: Date = None,
    category: Category = None,
    secret: Secret = False,
    ask: requests.Ask = False,
    asker: requests.Asker = None,
    dry_run: DryRun = False,
) -> None:
    requests.require_not_both(ask=ask, dry_run=dry_run)
    payment = payment_of(session, payer, payee, amount, each=each, spare=spare)
    payment |= {"on_credit": on_credit, "memo": memo, "date": date, "category": category, "secret": secret or None}
    if dry_run:
        previews.only_show(session, session.ledger.preview_payment(payment.pop("from"), payment.pop("to"), **payment))
    else:
        requests.do_or_ask(session, "pay_many", payment, ask=ask, asker=asker)


def payment_of(session: Session, payer: str, payee: str, amount: list[str], *, each: bool, spare: str | None) -> Json:
    payers, payees, coin = session.side(payer), session.side(payee), session.amount(*amount)
    if not (is_one_account(payers) or is_one_account(payees)):
        raise Refusal("malformed", "Many cannot pay many. Name a single payer, or a single payee.")
    if each and spare:
        raise Refusal("malformed", "--spare goes with a split, and --each leaves nothing over.")
    return {"from": payers, "to": payees, "each" if each else "split": coin, "spare": spare and session.account(spare)}


def repeat(
    session: Session,
    entry: Entry,
    date: Date = None,
    again: Annotated[bool, Option("--again", help="Pay even if it was already paid for that date.")] = False,
    dry_run: DryRun = False,
) -> None:
    if dry_run:
        preview = session.ledger.preview_repeat(entry, date=date)
        previews.only_show(session, preview)
        if preview["already_paid"] and not again:
            session.say(f"Entry {preview['already_paid']} already made this payment, so it needs --again.")
        return
    try:
        session.tell(session.ledger.repeat_payment(entry, date=date, again=again))
    except LedgerError as error:
        if error.code != "already_paid":
            raise
        if session.as_json or not terminal.interactive():
            raise Refusal("already_paid", f"{error.plain} Give a new --date, or --again to pay once more.") from None
        asking.confirm(f"{error.plain} Pay it once more?")
        session.tell(session.ledger.repeat_payment(entry, date=date, again=True))
