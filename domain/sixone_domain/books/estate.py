"""An heir takes all that a character leaves: the purse, the claims and the debts."""

from sixone_domain.books.characters import change_player
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_DEBTS_PASSED, MAX_ESTATES, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.commands import ChangePlayer
from sixone_events.economy_commands import HandOverEstate
from sixone_events.entry import Record
from sixone_events.money_events import DebtPassed, SetOff, Transferred


def debts_of(state: Campaign, player: str) -> list[tuple[str, str, int]]:
    """Return what they owe and what they are owed."""
    return [debt for debt in state.all_debts() if player in debt[:2]]


def hand_over_estate(draft: Draft, player_id: str, command: HandOverEstate) -> None:
    state, player, heir = draft.state, draft.state.player(player_id), command.heir
    state.require_accounts(heir)
    name = Wording(state).name
    if heir == player.id or (heir in state.players and state.players[heir].status == "dead"):
        raise Refusal("malformed", f"heir: {name(heir)} cannot inherit. Name somebody else who lives, or a fund.")
    if command.died and player.status != "dead":
        change_player(draft, player.id, ChangePlayer(status="dead"))
    elif player.status == "active":
        raise Refusal("wrong_phase", f"{name(player.id)} is still active. Record their death or retirement first.")
    if purse := state.coin(player.id):
        draft.emit(Transferred(source=player.id, target=heir, amount=purse, memo=f"the estate of {player.name}"))
    debts = debts_of(state, player.id)
    if draft.version >= 2:
        require_within(len(state.estates) + 1, MAX_ESTATES, "estates", "Pay the heir, and pass on each debt.")
        debts = debts[:MAX_DEBTS_PASSED]  # The rest go in further entries.
    for debtor, creditor, amount in debts:
        if heir in (debtor, creditor):  # The heir would owe it to themself.
            draft.emit(SetOff(source=debtor, target=creditor, amount=0, debt=-amount))
            continue
        draft.emit(DebtPassed(source=debtor, target=creditor, amount=0, debt=-amount))
        debtor, creditor = (heir, creditor) if debtor == player.id else (debtor, heir)
        draft.emit(DebtPassed(source=debtor, target=creditor, amount=0, debt=amount))
    if not draft.events:
        raise Refusal("insufficient_funds", f"{name(player.id)} leaves no coin, claim or debt.")


def rest_of_estate(state: Campaign, first: Record) -> HandOverEstate | None:
    player, heir = state.estates.get(first.seq, ("", ""))  # It is not there if it has been undone.
    return HandOverEstate(heir=heir) if debts_of(state, player) else None
