"""Payments and donations."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_events.economy_commands import THE_PARTY
from sixone_functions.client import LedgerError
from sixone_functions.client_types import Json
from sixone_functions.local.cli import asking, previews, terminal
from sixone_functions.local.cli.options import Amount, Date, DryRun, Entry, Memo
from sixone_functions.local.cli.session import Session

Side = Annotated[str, Argument(help="A player, a fund, `world` or `party`; or several, with commas between.")]


def pay(
    session: Session,
    payer: Side,
    payee: Side,
    amount: Amount,
    each: Annotated[bool, Option("--each", help="The amount is for each of many, and not a total to split.")] = False,
    spare: Annotated[str | None, Option(metavar="ACCOUNT", help="It takes what a split leaves over.")] = None,
    on_credit: Annotated[bool, Option("--on-credit", help="What a purse cannot cover becomes a debt.")] = False,
    memo: Memo = None,
    date: Date = None,
    dry_run: DryRun = False,
) -> None:
    payers, payees, coin = session.side(payer), session.side(payee), session.amount(*amount)
    if all(len(side) > 1 or side == [THE_PARTY] for side in (payers, payees)):
        raise Refusal("malformed", "Many cannot pay many. Name a single payer, or a single payee.")
    if each and spare:
        raise Refusal("malformed", "--spare goes with a split, and --each leaves nothing over.")
    terms: Json = {
        "each" if each else "split": coin,
        "spare": session.account(spare) if spare else None,
        "on_credit": on_credit,
        "memo": memo,
        "date": date,
    }
    if dry_run:
        previews.only_show(session, session.ledger.preview_payment(payers, payees, **terms))
    else:
        session.tell(session.ledger.pay_many(payers, payees, **terms))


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
