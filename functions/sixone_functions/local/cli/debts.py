"""Making, repaying and settling debts."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_events.values import WORLD
from sixone_functions.client_types import Json
from sixone_functions.local.cli import requests
from sixone_functions.local.cli.options import Account, WholeDebt
from sixone_functions.local.cli.session import Columns, Session


def pass_debt(
    session: Session,
    debtor: Account,
    creditor: Account,
    heir: Account,
    amount: WholeDebt = None,
    as_debtor: Annotated[bool, Option("--as-debtor", help="The heir owes it, instead of being owed it.")] = False,
    ask: requests.Ask = False,
    asker: requests.Asker = None,
) -> None:
    body = {
        "debtor": session.account(debtor),
        "creditor": session.account(creditor),
        "amount": session.amount(*amount) if amount else None,
        "new_debtor" if as_debtor else "new_creditor": session.account(heir),
    }
    requests.do_or_ask(session, "pass_debt", body, ask=ask, asker=asker)


def settle(
    session: Session,
    payer: Annotated[str | None, Argument(help="Only this account's payments.")] = None,
    payee: Annotated[str | None, Argument(help="And only the one to this account.")] = None,
    apply: Annotated[bool, Option("--apply", help="Make the payments that the purses can cover.")] = False,
) -> None:
    wanted = {side: session.account(name) for side, name in (("payer", payer), ("payee", payee)) if name}
    plan = session.whole_list("/settlements", "payments")
    plan["payments"] = payments = [payment for payment in plan["payments"] if wanted.items() <= payment.items()]
    if apply:
        _pay(session, payments)
        return
    columns: Columns = {"Payment": lambda row: row["text"], "": lambda row: "" if row["affordable"] else "too poor"}
    session.show(plan, "payments", columns, "The plan has no such payment." if wanted else "Nobody owes anything.")
    if payments:
        session.say("Nothing was paid. To pay, add --apply.")


def _pay(session: Session, payments: list[Json]) -> None:
    purses = {player: about["purse"] or 0 for player, about in session.cast.items()}
    purses |= {fund: about["purse"] for fund, about in session.funds.items()} | {WORLD: 0}
    chains, unpaid = [], []
    for payment in payments:
        cost = 0 if payment["payer"] in (payment["payee"], WORLD) else payment["amount"]
        if cost <= purses.setdefault(payment["payer"], 0):
            purses[payment["payer"]] -= cost
            chains += payment["chains"]
        else:
            unpaid.append(payment["text"])
    if not chains:
        if unpaid:
            raise Refusal("insufficient_funds", f"The purse cannot cover it: {unpaid[0]}. Part can be repaid.")
        raise Refusal("not_found", "The plan has no such payment. `sixone settle` shows it.")
    session.tell(session.ledger.settle(chains))
    for text in unpaid:
        session.say(f"Left out, since the purse cannot cover it: {text}", "yellow")
