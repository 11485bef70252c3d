"""One entry can pay many accounts, or charge many."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sixone_domain.books.money import payable, require_coin, secrecy_of
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.economy_commands import GROUP, THE_PARTY, Pay
from sixone_events.money_events import Share, Transferred
from sixone_events.values import MAX_PARTIES
from sixone_events.waiting_events import Group


class Due(NamedTuple):
    payer: str
    payee: str
    amount: int
    share: Share | None = None


def pay(draft: Draft, command: Pay) -> None:
    state, dues = draft.state, dues_of(draft.state, command)
    if not dues:
        raise Refusal("malformed", "from and to: nobody would pay anybody else.", "Nobody would pay anybody else.")
    if not command.on_credit:
        for payer in dict.fromkeys(due.payer for due in dues):
            total = sum(due.amount for due in dues if due.payer == payer)
            require_coin(state, payer, total, " Nobody was paid. On credit, the rest becomes a debt.")
    notes = notes_of(state, command)
    for payer, payee, amount, share in dues:
        paid = payable(state, payer, amount)
        draft.emit(Transferred(source=payer, target=payee, amount=paid, debt=amount - paid, share=share, **notes))


def notes_of(state: Campaign, command: Pay) -> dict[str, Any]:
    accounts = [*members(state, [*command.sources, *command.targets]), command.spare or ""]
    return command.notes | {"secret": secrecy_of(state, command, accounts)}


def payers_of(state: Campaign, command: Pay) -> list[str]:
    """Return each account that may have to pay, whether or not it exists."""
    covers_spare = [command.spare] if command.spare and not command.one_pays else []
    return members(state, command.sources) + covers_spare


def dues_of(state: Campaign, command: Pay) -> list[Due]:
    """An account that is on both sides keeps its own share."""
    (one,), side = (command.sources, command.targets) if command.one_pays else (command.targets, command.sources)
    many = members(state, side)
    state.require_accounts(one, *many, *filter(None, [command.spare]))
    if not many:
        what = "The party has no active player character" if side == [THE_PARTY] else "Nobody in that group is active"
        raise Refusal("not_found", f"{what}. Name the accounts.")
    require_within(len(many), MAX_PARTIES, "accounts in one payment", "Pay in several parts.")
    amounts, spare = dict.fromkeys(many, command.each or 0), dict[str, int]()
    if command.split:
        share, left = divmod(command.split, len(many))
        spare = {} if command.spare else _spare_coins(state, many, left, 1 if command.one_pays else -1, last=one)
        amounts = {account: share + 1 if account in spare else share for account in many}
        if command.spare:
            amounts[command.spare] = amounts.get(command.spare, 0) + left

    def due(account: str) -> Due:
        own = {account: spare[account]} if account in spare else {}
        share = Share(total=command.split, among=len(many), spare=own) if command.split and many[1:] else None
        return (
            Due(one, account, amounts[account], share)
            if command.one_pays
            else Due(account, one, amounts[account], share)
        )

    return [due(account) for account, amount in amounts.items() if amount and account != one]


def _spare_coins(state: Campaign, many: list[str], left: int, sign: int, last: str) -> dict[str, int]:
    """A spare coin goes to whoever has done worst from spare coins so far, and comes from whoever has done best."""
    in_line = sorted(many, key=lambda account: (account == last, sign * state.spare_coins.get(account, 0)))
    return dict.fromkeys(in_line[:left], sign)


def members(state: Campaign, side: Sequence[str]) -> list[str]:
    """Return the accounts that one side of a payment stands for today."""
    return list(dict.fromkeys(account for named in side for account in _accounts_in(state, named)))


def find_group(state: Campaign, group_id: str) -> Group:
    if group_id not in state.groups:
        raise Refusal("not_found", f"There is no group {group_id!r}. Use an id from the list of groups.")
    return state.groups[group_id]


def _accounts_in(state: Campaign, named: str) -> list[str]:
    if named == THE_PARTY:
        return [player.id for player in state.players.values() if player.status == "active" and not player.npc]
    if named.startswith(GROUP):
        listed = find_group(state, named.removeprefix(GROUP)).members
        return [member for member in listed if state.players[member].status == "active"]
    return [named]
