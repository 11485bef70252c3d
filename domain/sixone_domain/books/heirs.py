"""An heir took the coin and the debts that a past entry left, so a correction of that entry goes to the heir."""

from typing import TypeVar

from sixone_domain.core.draft import Draft
from sixone_events.money_events import Posting

P = TypeVar("P", bound=Posting)


def inherited(draft: Draft, posting: P, seq: int) -> P:
    """Return a posting of entry `seq` between those who answer for it now. They may be one and the same."""
    source, target = posting.source, posting.target
    if draft.version < 2:
        return posting
    for handed_over, (player, heir) in draft.state.estates.items():
        if handed_over >= seq:  # A death can end a game, whose payouts then come just before the estate.
            source, target = (heir if account == player else account for account in (source, target))
    return posting.model_copy(update={"source": source, "target": target})
