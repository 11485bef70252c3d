"""All that importing a money sheet would do is worked out here, before any of it is written."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import Field

from sixone_domain.books.wording import Wording
from sixone_domain.reports.leaderboard import capped
from sixone_events.economy_commands import THE_PARTY
from sixone_events.history_commands import ImportHistory, NewRow, PastRow
from sixone_events.layouts import Remembered
from sixone_events.values import MAX_AMOUNT, WORLD, Frozen
from sixone_functions.formats.money_sheets.checks import Checks, rows_in_words, some
from sixone_functions.formats.money_sheets.lines import UNKNOWN, Line
from sixone_functions.formats.money_sheets.matching import Candidate, match, standing_rows
from sixone_functions.formats.money_sheets.purses import Purses, in_affordable_order, totals_of
from sixone_functions.formats.money_sheets.reading import Reading
from sixone_functions.formats.money_sheets.totals import EVERYBODY, Checked, check_totals
from sixone_functions.formats.tables.questions import Answer, Question
from sixone_functions.formats.tables.worksheet import Fate, remark_on_unused
from sixone_functions.formats.uploads import quoted, unreadable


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
    obstacles: list[Question] = Field(description="Nothing can be imported until there is none.")
    doubts: list[Question] = Field(description="No coin rests on these questions, so they may stay open.")
    remember: Remembered | None = Field(description="Post this with the last part, to keep the answers for next time.")


def plan(reading: Reading, imports: Sequence[ImportHistory]) -> tuple[SheetPlan, list[NewRow]]:
    return _Planner(reading, imports).plan()


class _Planner:
    def __init__(self, reading: Reading, imports: Sequence[ImportHistory]) -> None:
        self.reading, self.imports, self.imported = reading, imports, standing_rows(imports)
        self.state, self.choices, self.names = reading.state, reading.choices, reading.names
        self.words, self.checks = Wording(self.state), Checks(reading, self.imported)
        self._party_rows = 0

    def plan(self) -> tuple[SheetPlan, list[NewRow]]:
        reading = self.reading
        checked = check_totals(reading.lines, self.names.party, reading.date_order)
        candidates = list(self._candidates(checked))
        absent = match(candidates, self.imported, reading.date_order)
        new = self._new(candidates)
        for candidate in candidates:
            self._give_fate(candidate, is_new=candidate in new)
        agrees = self.checks.total_agrees(checked, candidates)
        self.checks.ask_about_edits([candidate for candidate in candidates if candidate.resembles])
        taken_back, gone = self.checks.vanished(absent, candidates, added=sum(not each.resembles for each in new))
        ends = checked.ends if agrees or self.choices.follow_totals else {}
        purses = Purses(self.state, candidates, new, (self.imports, self.imported), ends)
        new, questions, notes = purses.settle(self.choices)
        self.checks.ask(questions)
        rows = in_affordable_order(self.state, [*taken_back, *new.values()])
        changes = self._changes(rows)
        known = sum(candidate.known_as is not None for candidate in candidates)
        taken = [
            f"{quoted(name)} is taken for {self.names.label(meant)}." for name, meant in reading.names_taken().items()
        ]
        notes = [
            f"{rows_in_words(len(rows))} to add" + (f", and {known:,} in the books already." if known else "."),
            *(["The newest row comes first, so the sheet is read from the bottom."] if checked.is_reversed else []),
            *(["The running total agrees."] if agrees and any(line.amounts for line in checked.lines) else []),
            *([f"The party is {self.words.names(self.names.party)}."] if any(row.among for row in rows) else []),
            *reading.notes,
            *remark_on_unused(reading.sheets),
            *some([*taken, *self.checks.notes, *([] if self.checks.obstacles else notes)]),
        ]
        return SheetPlan(
            new=len(rows),
            known=known,
            totals_compared=sum(line.total is not None for line in checked.lines),
            accounts=changes,
            notes=notes,
            warnings=some(list(dict.fromkeys(self.checks.warnings))),
            obstacles=self.checks.obstacles,
            doubts=reading.doubts.optional if rows else [],
            remember=None if self.checks.obstacles else reading.to_remember(gone),
        ), rows

    def _candidates(self, checked: Checked) -> Iterator[Candidate]:
        """A total without an amount gives one: in a sheet of balances, and where an account's rows begin."""
        differences = {each.line: each for each in checked.differences}
        with_amounts = {line.sheet for line in checked.lines if line.amounts}
        for line in checked.lines:
            if difference := differences.get(line):
                if abs(difference.amount) > MAX_AMOUNT:
                    raise unreadable(f"{line.sheet.table.file}, line {line.row.line}", "its total is too large")
                is_plain = not line.amounts and (difference.is_first or line.sheet not in with_amounts)
                is_wanted = is_plain or self.choices.follow_totals
                label = "Opening balance" if difference.is_first else "To match the running total"
                memo = line.memo if is_plain and (line.memo or not difference.is_first) else label
                holder = line.account if difference.holder == EVERYBODY else difference.holder
                if row := self._row(line, holder, WORLD, difference.amount, memo):
                    yield Candidate(line, row, is_opening=difference.is_first, is_wanted=is_wanted)
                elif is_wanted and holder.startswith(UNKNOWN):
                    self.checks.ask(self.reading.doubts.about_names([line], self.reading.layout))
            for amount in line.amounts or (() if difference else (0,)):
                if row := self._row(line, line.account, line.other, amount, line.memo):
                    yield Candidate(line, row)

    def _row(self, line: Line, account: str, other: str, amount: int, memo: str) -> PastRow | None:
        among: list[str] = []
        if account == THE_PARTY and other != THE_PARTY and (party := self.names.party):
            # The first get the spare coins, so each row starts one further on.
            start = self._party_rows % len(party)
            self._party_rows += 1 if amount % len(party) else 0
            among = party[start:] + party[:start]
            account = next((each for each in among if each != other or among[1:]), WORLD)
        if account.startswith(UNKNOWN) or other.startswith(UNKNOWN):
            return None
        if account in (WORLD, THE_PARTY) or (account == other and not among):
            line.sheet.leave_out(line.row, "No purse here changes")
            if amount and account != other:
                self.checks.warnings.append(f"{line.place} belongs to nobody here, and is left out.")
            return None
        sides = {"account": account, "other": None if other == WORLD else other, "among": among}
        return PastRow.model_validate(
            sides | {"amount": amount, "memo": memo, "date": line.date, "day": line.day, "category": line.category}
        )

    def _new(self, candidates: list[Candidate]) -> dict[Candidate, NewRow]:
        new = {}
        for each in candidates:
            wrong = each.resembles.row if each.resembles and self.choices.changed != "add" else None
            if each.is_wanted and not each.known_as and (each.row.amount or wrong):
                new[each] = NewRow(**vars(each.row), replaces=wrong)
        # Tabs that run side by side, such as one for each character, are told in the order of their days.
        if self.reading.sheets[1:] and all(row.day for row in new.values()):
            return dict(sorted(new.items(), key=lambda pair: pair[1].day or ""))
        return new

    def _give_fate(self, candidate: Candidate, *, is_new: bool) -> None:
        fates, number, row = candidate.line.sheet.fates, candidate.line.row.line, candidate.row
        before = fates.get(number)
        if before and before.outcome == "question":
            return
        if is_new:
            text = f"{self.checks.whose(row)} {self.words.signed(row.amount)}"
            text = f"{before.text}, {text}"[:200] if before and before.outcome == "new" else text
            fates[number] = Fate("changed", f"Edited: {text}") if candidate.resembles else Fate("new", text)
        elif candidate.known_as and not (before and before.outcome in ("new", "changed")):
            fates[number] = Fate("known", "In the books")

    def _changes(self, rows: list[NewRow]) -> list[AccountChange]:
        changes, words = totals_of(rows), self.words
        counted: Counter[str] = Counter()
        for row in rows:
            counted.update(row.counted)
        changes.subtract(counted)
        found, short = [], []
        for account, change in changes.items():
            held, name = self.state.coin(account), words.name(account)
            text = f"{name}: {words.signed(change)}, from {words.coin(held)} to {words.coin(held + change)}"
            text = text if change else f"{name}: stays at {words.coin(held)}"
            found.append(AccountChange(account=account, change=capped(change), purse=capped(held + change), text=text))
            if (player := self.state.players.get(account)) and player.status != "active":
                self.checks.warnings.append(
                    f"{name} is {player.status}. The rows go to their purse, and not to an heir's."
                )
            if held + change < 0:
                text = f"{name} would end {words.coin(-held - change)} short. Is coin that they started with missing?"
                answer = Answer(label=f"Leave the purse at {words.coin(held)}", sets={"purses": {account: "included"}})
                short.append(
                    Question(kind="overdraft", text=f"{text} Put it in the sheet or the purse.", answers=[answer])
                )
        self.checks.ask(short)
        return found
