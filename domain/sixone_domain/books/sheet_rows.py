"""The rows of a money sheet become payments."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sixone_domain.books.money import split
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_SHEET_ENTRIES, MAX_SHEET_ROWS, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.history_commands import ImportHistory, NewRow, PastRow
from sixone_events.money_events import OpeningPurse, Posting, Transferred
from sixone_events.values import MAX_NOTE, WORLD


def import_history(draft: Draft, command: ImportHistory) -> None:
    """A sheet's order within a day is loose, so only the purses that the whole entry leaves have to be covered."""
    state = draft.state
    if command.follows != last_import(state):
        raise Refusal("moved_on", "Rows were imported or undone since the preview. Preview the sheet again.")
    postings = _postings(state, command.rows)
    rows, advice = sum(state.sheet_rows.values()) + len(postings), "Enter the rest as payments."
    require_within(len(state.sheet_rows) + 1, MAX_SHEET_ENTRIES, "entries from money sheets", advice)
    require_within(rows, MAX_SHEET_ROWS, "rows from money sheets", advice)
    for posting in postings:
        state.require_accounts(posting.source, posting.target)
        draft.emit(posting)
    for payer in dict.fromkeys(posting.source for posting in postings):
        if payer != WORLD and (left := state.coin(payer)) < 0:
            words = Wording(state)
            raise Refusal(
                "insufficient_funds", f"These rows would leave {words.name(payer)} {words.coin(-left)} short."
            )


def last_import(state: Campaign) -> int:
    """Only the latest entry can be undone, so this one number tells which of them stand."""
    return max(state.sheet_rows, default=0)


def _postings(state: Campaign, rows: list[NewRow]) -> list[Transferred | OpeningPurse]:
    """Coin that the rows explain comes off the opening purse, before them if the purse holds it, and else after."""
    counted: Counter[str] = Counter()
    for row in rows:
        counted.update(row.counted)
    before, after = list[OpeningPurse](), list[OpeningPurse]()
    for account, amount in sorted(counted.items()):
        if amount:
            source, target = (account, WORLD) if amount > 0 else (WORLD, account)
            place = before if amount <= state.coin(account) else after
            place.append(OpeningPurse(source=source, target=target, amount=abs(amount)))
    payments = [payment for row in rows for payment in payments_of(row)]
    if not payments:
        raise Refusal("malformed", "rows: nobody would pay anybody else.")
    return [*before, *payments, *after]


def payments_of(row: NewRow) -> list[Transferred]:
    """A correction takes the wrong row back. Its gain comes first, so that a purse needs only the difference."""
    payments = list(_payments(row, 1, row.memo))
    if not (wrong := row.replaces):
        return payments
    memo = (f"taken back from the sheet, {wrong.memo}" if wrong.memo else "taken back from the sheet")[:MAX_NOTE]
    taken_back = list(_payments(wrong, -1, memo))
    return payments + taken_back if wrong.amount > 0 else taken_back + payments


def _payments(row: PastRow, sign: int, memo: str) -> Iterator[Transferred]:
    accounts, other = row.among or [row.account], row.other or WORLD
    for account, share in zip(accounts, split(abs(row.amount), len(accounts), 1), strict=True):
        if share and account != other:
            source, target = (other, account) if sign * row.amount > 0 else (account, other)
            yield Transferred(
                source=source,
                target=target,
                amount=share,
                memo=memo,
                date=row.date,
                day=row.day or "",
                category=row.category,
            )


def changes_by(postings: Iterable[Posting]) -> Counter[str]:
    """Return what these do to each purse."""
    changes: Counter[str] = Counter()
    for posting in postings:
        changes[posting.source] -= posting.amount
        changes[posting.target] += posting.amount
    del changes[WORLD]
    return changes
