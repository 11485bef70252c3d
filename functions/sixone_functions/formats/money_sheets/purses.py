"""A purse that is not empty may already include the rows. The running total can settle that, and else the GM does."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from sixone_domain.books.sheet_rows import changes_by, payments_of
from sixone_domain.books.wording import Wording, listed
from sixone_domain.core.state import Campaign
from sixone_events.history_commands import ImportHistory, NewRow, PastRow
from sixone_functions.formats.money_sheets.choices import EVERY, Purse, SheetChoices
from sixone_functions.formats.money_sheets.matching import Candidate, Imported
from sixone_functions.formats.money_sheets.totals import EVERYBODY
from sixone_functions.formats.tables.questions import Answer, Question

_MOST_NAMED = 8


def changes_of(row: PastRow) -> Counter[str]:
    """Return what a row does to each purse, whatever they count already."""
    if isinstance(row, NewRow) and row.replaces:
        return changes_by(payments_of(row))
    if row.among or row.other:
        return changes_by(payments_of(NewRow.model_construct(**dict(row))))
    return Counter({row.account: row.amount})


def totals_of(rows: Sequence[PastRow]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        totals.update(changes_of(row))
    return totals


class Purses:
    """`ends` says where each running total ends that can be trusted."""

    def __init__(
        self,
        state: Campaign,
        candidates: list[Candidate],
        new: dict[Candidate, NewRow],
        earlier: tuple[Sequence[ImportHistory], list[Imported]],
        ends: dict[str, int],
    ) -> None:
        self.state, self.new, self.ends = state, new, ends
        self.imports, imported = earlier
        self.imported = totals_of([each.row for each in imported])
        self.last_day = max(filter(None, (each.row.day for each in imported)), default="")
        self.known = totals_of(
            [each.row for candidate in candidates if (each := candidate.known_as or candidate.resembles)]
        )
        self.changes = {candidate: changes_of(row) for candidate, row in new.items()}
        self.net = totals_of(list(new.values()))
        self.first: dict[str, Candidate] = {}
        for candidate, changes in self.changes.items():
            self.first |= {account: candidate for account in changes if account not in self.first}
        last_known = max((at for at, each in enumerate(candidates) if each.known_as), default=len(candidates))
        self.at_the_end = set(candidates[last_known:])
        self.ever_counted = {account for command in self.imports for row in command.rows for account in row.counted}

    def settle(self, choices: SheetChoices) -> tuple[dict[Candidate, NewRow], list[Question], list[str]]:
        """Return the rows with what each purse counts of them, the question if there is one, and notes."""
        counted: dict[Candidate, dict[str, int]] = defaultdict(dict)
        unsure, notes, words = [], [], Wording(self.state)
        for account, first in self.first.items():
            choice = choices.purses.get(account) or choices.purses.get(EVERY) or self._evident(account)
            if choice == "included":
                notes.append(f"{words.name(account)}'s purse already includes the rows, so it stays as it is.")
                for candidate, changes in self.changes.items():
                    counted[candidate] |= {account: changes[account]} if changes[account] else {}
            elif choice == "replace":
                counted[first][account] = self.state.coin(account) - self._known(account)
            elif choice == "opening":
                counted[first][account] = self.changes[first][account]
            elif choice is None:
                unsure.append(account)
        rows = {
            each: row.model_copy(update={"counted": counted[each]}) if counted[each] else row
            for each, row in self.new.items()
        }
        return rows, [self._question(unsure)] if unsure else [], notes

    def _known(self, account: str) -> int:
        """Return what the sheet's rows in the books add up to, without those that stay beside their edits."""
        kept = [each.resembles.row for each, row in self.new.items() if each.resembles and not row.replaces]
        return self.known[account] - totals_of(kept)[account]

    def _evident(self, account: str) -> Purse | str | None:
        held, net, first = self.state.coin(account), self.net[account], self.first[account]
        start, has_history = self.changes[first][account], account in self.imported
        if not (held or has_history):
            return "add"
        holders = list(self.first | dict.fromkeys(self.known, first)) if EVERYBODY in self.ends else [account]
        end = self.ends.get(EVERYBODY if EVERYBODY in self.ends else account)
        together = sum(map(self.state.coin, holders))
        if end == together + sum(self.net[holder] for holder in holders):
            return "add"
        if first.is_opening and (start in (held, self.imported[account]) or account in self.known):
            return "opening"
        if end == together:
            return "included"
        carries_over = account not in self.known and (first.is_opening or 0 < start in (held, self.imported[account]))
        if has_history and not carries_over and (account not in self.ever_counted or self._comes_later(first)):
            return "add"
        return "add" if not net else None

    def _comes_later(self, first: Candidate) -> bool:
        """A purse that included the last import's rows may include older ones too, or the rest of a broken import."""
        is_later = first in self.at_the_end or (first.row.day or "") > self.last_day > ""
        return bool(self.imports[-1].remember) and (is_later or first.resembles is not None)

    def _question(self, accounts: list[str]) -> Question:
        words, held = Wording(self.state), self.state.coin
        shown = accounts[:_MOST_NAMED]
        outcomes: dict[Purse, tuple[str, list[int]]] = {
            "included": ("Yes, leave it as it is", [held(each) for each in shown]),
            "add": ("No, add the rows to it", [held(each) + self.net[each] for each in shown]),
            "replace": ("Go by the sheet alone", [self._known(each) + self.net[each] for each in shown]),
        }
        answers = [
            Answer(
                label=f"{label}: {', '.join(map(words.coin, purses))}", sets={"purses": dict.fromkeys(accounts, choice)}
            )
            for choice, (label, purses) in outcomes.items()
        ]
        has = [f"{words.name(each)} has {words.coin(held(each))}" for each in shown]
        more = [f"{len(accounts) - _MOST_NAMED} more have coin"] if accounts[_MOST_NAMED:] else []
        text = f"{listed([*has, *more])}. Does the purse already include these rows?"
        return Question(kind="purse", text=text, answers=answers)


def in_affordable_order(state: Campaign, rows: list[NewRow]) -> list[NewRow]:
    """A row that a purse cannot cover yet waits for the coin that covers it. It keeps its own date."""
    purses, ordered = Counter(state.accounts), list[NewRow]()
    waiting: dict[str, deque[tuple[NewRow, Counter[str]]]] = defaultdict(deque)
    for row in rows:
        changes = changes_of(row)
        changes.subtract(row.counted)
        next_up = deque([(row, changes)])
        while next_up:
            row, changes = next_up.popleft()
            if short := next((account for account, change in changes.items() if purses[account] + change < 0), None):
                waiting[short].append((row, changes))
                continue
            purses.update(changes)
            ordered.append(row)
            for account in (account for account, change in changes.items() if change > 0):
                coin = purses[account]
                while waiting[account] and (coin := coin + waiting[account][0][1][account]) >= 0:
                    next_up.append(waiting[account].popleft())
    return ordered + [row for queue in waiting.values() for row, _ in queue]
