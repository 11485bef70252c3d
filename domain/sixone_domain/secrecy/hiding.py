"""The GM hides an account from now on, or reveals one with all that it did."""

from sixone_domain.books.reversal import find_entry
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_REVEALED_ENTRIES, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.campaign_events import AccountRevealed, EntryRevealed, FundChanged, PlayerChanged
from sixone_events.economy_commands import Hide, Reveal, RevealEntry
from sixone_events.values import WORLD


def still_secret(state: Campaign, seq: int, about: list[str]) -> list[str]:
    """Return what still keeps an entry's secret part from being public."""
    return [] if seq in state.revealed_entries else [each for each in about if state.revealed.get(each, 0) < seq]


def require_shown(state: Campaign, account: str) -> None:
    if not state.shows(account):
        detail = f"The purse and sheet of {Wording(state).name(account)} are hidden."
        raise Refusal("forbidden", detail, detail)


def hide(draft: Draft, account: str, command: Hide) -> None:
    _set_hidden(draft, account, hidden=True)


def reveal(draft: Draft, account: str, command: Reveal) -> None:
    _set_hidden(draft, account, hidden=False)
    draft.emit(AccountRevealed(account=account))


def reveal_entry(draft: Draft, seq: str, command: RevealEntry) -> None:
    state, target = draft.state, find_entry(draft.state, draft.past, seq)
    is_open = target.about is not None and not still_secret(state, target.seq, target.about)
    if not target.entry.secret or is_open or target.seq in state.revealed_entries:
        raise Refusal("wrong_phase", f"Entry {target.seq} holds no secret, or it is public already.")
    require_within(len(state.revealed_entries) + 1, MAX_REVEALED_ENTRIES, "entries revealed one by one", "Tell them.")
    draft.emit(EntryRevealed(seq=target.seq))


def _set_hidden(draft: Draft, account: str, *, hidden: bool) -> None:
    state, name = draft.state, Wording(draft.state).name(account)
    state.require_accounts(account)
    if account == WORLD:
        raise Refusal("not_found", "The world has no purse to hide. Name a character or a fund.")
    if hidden == (account in state.hidden):
        raise Refusal("wrong_phase", f"{name} is {'hidden already' if hidden else 'not hidden'}.")
    if game := next((game for game in state.games.values() if game.seat(account)), None):
        raise Refusal("wrong_phase", f"{name} has a seat in game {game.id}. Finish or void that game first.")
    if player := state.players.get(account):
        draft.emit(PlayerChanged(before=player, after=player.model_copy(update={"hidden": hidden})))
    else:
        fund = state.funds[account]
        draft.emit(FundChanged(before=fund, after=fund.model_copy(update={"hidden": hidden, "alias": ""})))
