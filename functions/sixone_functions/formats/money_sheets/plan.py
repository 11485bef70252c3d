"""All that importing a money sheet would do is checked here, before any of it is written."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from sixone_domain.books.ids import ids_from, matches, name_key
from sixone_domain.books.sheet_rows import payments_of
from sixone_domain.books.wording import Wording
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.leaderboard import capped
from sixone_events.history_commands import NewRow, PastRow
from sixone_events.values import WORLD, Frozen, Id, Name
from sixone_functions.formats.money_sheets.matching import Candidate, match
from sixone_functions.formats.money_sheets.read import MoneySheet
from sixone_functions.formats.money_sheets.totals import Checked, check_totals
from sixone_functions.formats.uploads import quoted

MAX_SHEET_NAMES = 500
_MOST_TOLD = 20

Changed = Literal["correct", "add"]


class SheetChoices(Frozen):
    account: Id | None = Field(default=None, description="Whose the rows are that name nobody.")
    names: Annotated[dict[Name, Id], Field(max_length=MAX_SHEET_NAMES)] = Field(
        default={}, description="Who a name in the sheet is."
    )
    changed: Changed | None = Field(
        default=None, description="What to do with rows that look like edits of imported ones."
    )
    ignore_totals: bool = Field(default=False, description="Go on although the running total disagrees.")


class Obstacle(Frozen):
    kind: Literal["account", "name", "changed", "total", "overdraft"]
    name: str | None = Field(default=None, description="The name in the sheet that is in question.")
    text: str


class AccountChange(Frozen):
    account: str
    change: int
    purse: int = Field(description="As it would be.")
    text: str


class SheetPlan(Frozen):
    new: int = Field(description="How many rows would be written, corrections included.")
    known: int = Field(description="How many the books have already.")
    totals_compared: int
    accounts: list[AccountChange]
    notes: list[str] = Field(description="The plan in plain words, with each correction.")
    warnings: list[str]
    obstacles: list[Obstacle] = Field(description="Nothing can be imported until there is none.")


def plan(
    state: Campaign, sheet: MoneySheet, imported: list[PastRow], choices: SheetChoices
) -> tuple[SheetPlan, list[NewRow]]:
    return _Planner(state, sheet, choices).plan(imported)


class _Planner:
    def __init__(self, state: Campaign, sheet: MoneySheet, choices: SheetChoices) -> None:
        state.require_accounts(*filter(None, [choices.account]), *choices.names.values())
        if WORLD in (choices.account, *choices.names.values()):
            raise Refusal("malformed", "A sheet's rows belong to characters and funds. The world is their other side.")
        self.state, self.sheet, self.choices, self.words = state, sheet, choices, Wording(state)
        self.warnings, self.obstacles = list(sheet.warnings), list[Obstacle]()

    def plan(self, imported: list[PastRow]) -> tuple[SheetPlan, list[NewRow]]:
        checked, accounts = check_totals(self.sheet.lines), self._accounts()
        candidates = [
            Candidate(line.number, PastRow(account=account, amount=amount, memo=line.memo, date=line.date))
            for line in checked.lines
            if (account := accounts.get(line.name))
            for amount in line.amounts or (0,)
        ]
        absent = match(candidates, imported)
        known = [candidate for candidate in candidates if candidate.is_known]
        if known and (count := sum(row.account in accounts.values() for row in absent)):
            self.warnings.append(
                f"This sheet lacks {_rows(count)} imported earlier for its accounts. Those stay in the books."
            )
        edits = [self._edit(candidate) for candidate in candidates if candidate.resembles]
        if edits and not self.choices.changed:
            self.obstacles += [Obstacle(kind="changed", text=text) for text in _some(edits)]
        correcting = self.choices.changed != "add"
        rows = [
            (each.line, NewRow(**dict(each.row), replaces=each.resembles if correcting else None))
            for each in candidates
            if not each.is_known and (each.row.amount or (correcting and each.resembles))
        ]
        agrees = self._compare(checked, accounts, known)
        changes = self._changes(rows)
        self.warnings += [
            f"{self.words.name(player.id)} is {player.status}. The rows go to their purse, and not to an heir's."
            for change in changes
            if (player := self.state.players.get(change.account)) and player.status != "active"
        ]
        notes = [f"{_rows(len(rows))} to add" + (f", and {len(known):,} in the books already." if known else ".")]
        if checked.lines[0] != self.sheet.lines[0]:
            notes.append("The newest row comes first, so the sheet is read from the bottom.")
        notes += ["The running total agrees."] * agrees
        notes += _some([f"{edit} The old row is taken back." for edit in edits if self.choices.changed == "correct"])
        return SheetPlan(
            new=len(rows),
            known=len(known),
            totals_compared=checked.compared,
            accounts=changes,
            notes=notes,
            warnings=_some(list(dict.fromkeys(self.warnings))),
            obstacles=self.obstacles,
        ), [row for _, row in rows]

    def _accounts(self) -> dict[str, str]:
        """Return the account of each name in the sheet that has one. Only a name with coin to its row needs one."""
        paid = {line.name: line.number for line in reversed(self.sheet.lines) if line.amounts}
        names = dict.fromkeys(line.name for line in self.sheet.lines)
        if len(names) > MAX_SHEET_NAMES:
            raise Refusal("too_large", f"{self.sheet.file}: a money sheet may have at most {MAX_SHEET_NAMES} names.")
        told = {name_key(name): account for name, account in self.choices.names.items()} | {"": self.choices.account}
        holders = {account: self.words.own_name(account) for account in (*self.state.players, *self.state.funds)}
        accounts = {}
        for name in names:
            found = [given] if (given := told.get(name_key(name))) else self._called(name, holders)
            if len(found) == 1:
                accounts[name] = found[0]
            elif name in paid and not name_key(name):
                self.obstacles.append(Obstacle(kind="account", text=f"Line {paid[name]} names no character or fund."))
            elif name in paid:
                who = (
                    f"could be {' or '.join(map(self.words.name, found[:5]))}"
                    if found
                    else "is no character or fund here"
                )
                self.obstacles.append(
                    Obstacle(kind="name", name=name, text=f"Line {paid[name]}: {quoted(name)} {who}.")
                )
        return accounts

    def _called(self, name: str, holders: dict[str, str]) -> list[str]:
        """A name may also be a whole word of one, or the name that an account had when it got its id."""
        if not (key := name_key(name)):
            return []
        namesakes = [account for account, own in holders.items() if name_key(own) == key]
        if found := namesakes or matches(name, holders, or_start=False):
            return found
        first_id = next(ids_from(name, ""))
        found = [
            account for account, own in holders.items() if f" {key} " in f" {name_key(own)} " or account == first_id
        ]
        if len(found) == 1:
            self.warnings.append(f"{quoted(name)} is taken for {self.words.name(found[0])}.")
        return found

    def _edit(self, candidate: Candidate) -> str:
        old, new = map(self._described, (candidate.resembles or candidate.row, candidate.row))
        return f"Line {candidate.line} ({new}) looks like an edit of an imported row ({old})."

    def _described(self, row: PastRow) -> str:
        parts = self.words.name(row.account), self.words.signed(row.amount), row.date, row.memo and quoted(row.memo)
        return ", ".join(filter(None, parts))

    def _compare(self, checked: Checked, accounts: dict[str, str], known: list[Candidate]) -> bool:
        """A total may start from what the purse holds. A row that is in the books has had its say."""
        seen, begun = {each.line for each in known}, {each.row.account for each in known}
        faults, coin, agrees = [], self.words.coin, checked.compared > 0
        for line, expected, is_first in checked.mismatches:
            holders = set(accounts.values()) if checked.is_shared else {accounts.get(line.name, "")}
            total, held = line.total or 0, sum(map(self.state.coin, holders))
            if is_first and (holders & begun or total - expected == held):
                continue
            agrees = False
            if line.number in seen:
                continue
            text = f"Line {line.number}: the running total is {coin(total)}, but the rows give {coin(expected)}."
            start = f" If the sheet starts from {coin(total - expected)}, give that a row with an amount."
            faults.append(text + start * (is_first and total > expected))
        if self.choices.ignore_totals:
            self.warnings += faults
        else:
            self.obstacles += [Obstacle(kind="total", text=text) for text in _some(faults)]
        return agrees

    def _changes(self, rows: list[tuple[int, NewRow]]) -> list[AccountChange]:
        changes, short, coin = Counter[str](), dict[str, str](), self.words.coin
        for line, account, change in _movements(rows):
            held = self.state.coin(account) + changes[account]
            if held + change < 0 and account not in short:
                short[account] = (
                    f"Line {line}: {self.words.name(account)} would have {coin(held)} and needs {coin(-change)}. "
                    "Put the coin that paid for it in an earlier row, or in the purse."
                )
            changes[account] += change
        self.obstacles += [Obstacle(kind="overdraft", text=text) for text in _some(list(short.values()))]
        return [self._change(account, change) for account, change in changes.items()]

    def _change(self, account: str, change: int) -> AccountChange:
        words, held = self.words, self.state.coin(account)
        text = f"{words.name(account)}: {words.signed(change)}, from {words.coin(held)} to {words.coin(held + change)}"
        return AccountChange(account=account, change=capped(change), purse=capped(held + change), text=text)


def _movements(rows: list[tuple[int, NewRow]]) -> Iterator[tuple[int, str, int]]:
    for line, row in rows:
        for paid in payments_of(row):
            yield (line, paid.target, paid.amount) if paid.source == WORLD else (line, paid.source, -paid.amount)


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _some(texts: list[str]) -> list[str]:
    return texts[:_MOST_TOLD] + [f"There are {len(texts) - _MOST_TOLD:,} more like these."] * (len(texts) > _MOST_TOLD)
