"""A fund holds coin, lends and owes as a character does, but it never gambles or ranks."""

from itertools import count

from sixone_domain.books.ids import free_id
from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.campaign_events import FundChanged, FundOpened
from sixone_events.economy_commands import ChangeFund, OpenFund
from sixone_events.money_events import OpeningPurse
from sixone_events.values import ALIAS, WORLD, Fund


def open_fund(draft: Draft, command: OpenFund) -> None:
    fund_id = free_id(command.id, command.name, "fund", draft.state.is_taken)
    fund = Fund(id=fund_id, name=command.name, keepers=_keepers(draft.state, command.keepers or []))
    if command.hidden:
        aliases = (f"{ALIAS}{number}" for number in count(draft.state.seq + 1))
        alias = next(alias for alias in aliases if alias != fund_id and not draft.state.is_taken(alias))
        fund = fund.model_copy(update={"hidden": True, "alias": alias})
    draft.emit(FundOpened(fund=fund))
    if command.purse:
        draft.emit(OpeningPurse(source=WORLD, target=fund_id, amount=command.purse))


def change_fund(draft: Draft, fund_id: str, command: ChangeFund) -> None:
    before = find_fund(draft.state, fund_id)
    keepers = before.keepers if command.keepers is None else _keepers(draft.state, command.keepers)
    draft.emit(
        FundChanged(
            before=before, after=before.model_copy(update={"name": command.name or before.name, "keepers": keepers})
        )
    )


def find_fund(state: Campaign, fund_id: str) -> Fund:
    if fund_id not in state.funds:
        raise Refusal("not_found", f"There is no fund {fund_id!r}. Use an id from the list of funds.")
    return state.funds[fund_id]


def spenders(state: Campaign, account: str) -> list[str]:
    """Return the characters who may spend from an account. A keeper's right ends with their death."""
    if account not in state.funds:
        return [account]
    return [keeper for keeper in state.funds[account].keepers if state.players[keeper].status != "dead"]


def _keepers(state: Campaign, keepers: list[str]) -> list[str]:
    return [state.player(keeper).id for keeper in keepers]
