"""All that importing a money sheet would do is worked out here, before any of it is written."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import Field

from sixone_domain.books.wording import Wording
from sixone_domain.reports.leaderboard import capped
from sixone_events.economy_commands import THE_PARTY
from sixone_events.history_commands import ImportHistory, NewRow, PastRow, Remembered
from sixone_events.values import MAX_AMOUNT, WORLD, Frozen
from sixone_functions.formats.money_sheets.doubts import MOST_ASKED
from sixone_functions.formats.money_sheets.lines import UNKNOWN, Line
from sixone_functions.formats.money_sheets.matching import Candidate, Imported, match, standing_rows
from sixone_functions.formats.money_sheets.memory import Counted
from sixone_functions.formats.money_sheets.purses import Purses, in_affordable_order, totals_of
from sixone_functions.formats.money_sheets.reading import Reading
from sixone_functions.formats.money_sheets.totals import EVERYBODY, Checked, Difference, check_totals
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.questions import Answer, Question
from sixone_functions.formats.tables.sheet import Fate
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
        self.words, self.obstacles = Wording(self.state), list(reading.doubts.questions)
        self.notes: list[str] = []
        self.warnings = [warning for sheet in reading.sheets for warning in sheet.table.warnings]
        self._party_rows = 0

    def _ask(self, questions: Sequence[Question]) -> None:
        """Each check rests on those before it, so it keeps quiet while one of their questions is open."""
        self.obstacles = self.obstacles or list(questions[:MOST_ASKED])

    def plan(self) -> tuple[SheetPlan, list[NewRow]]:
        reading = self.reading
        checked = check_totals(reading.lines, self.names.party, reading.date_order)
        candidates = list(self._candidates(checked))
        absent = match(candidates, self.imported, reading.date_order)
        new = self._new(candidates)
        for candidate in candidates:
            self._give_fate(candidate, is_new=candidate in new)
        agrees = self._compare(checked, candidates)
        self._ask_about_edits([candidate for candidate in candidates if candidate.resembles])
        taken_back, gone = self._vanished(absent, candidates, added=sum(not each.resembles for each in new))
        ends = checked.ends if agrees or self.choices.follow_totals else {}
        purses = Purses(self.state, candidates, new, (self.imports, self.imported), ends)
        new, questions, notes = purses.settle(self.choices)
        self._ask(questions)
        rows = in_affordable_order(self.state, [*taken_back, *new.values()])
        changes = self._changes(rows)
        known = sum(candidate.known_as is not None for candidate in candidates)
        taken = [
            f"{quoted(name)} is taken for {self.names.label(meant)}." for name, meant in reading.names_taken().items()
        ]
        notes = [
            f"{_rows(len(rows))} to add" + (f", and {known:,} in the books already." if known else "."),
            *(["The newest row comes first, so the sheet is read from the bottom."] if checked.is_reversed else []),
            *(["The running total agrees."] if agrees and any(line.amounts for line in checked.lines) else []),
            *([f"The party is {self.words.names(self.names.party)}."] if any(row.among for row in rows) else []),
            *reading.notes,
            *reading.unused_columns(),
            *_some([*taken, *self.notes, *([] if self.obstacles else notes)]),
        ]
        return SheetPlan(
            new=len(rows),
            known=known,
            totals_compared=sum(line.total is not None for line in checked.lines),
            accounts=changes,
            notes=notes,
            warnings=_some(list(dict.fromkeys(self.warnings))),
            obstacles=self.obstacles,
            doubts=reading.doubts.optional if rows else [],
            remember=None if self.obstacles else reading.to_remember(gone),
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
                    self._ask(self.reading.doubts.about_names([line], self.reading.layout))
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
                self.warnings.append(f"{line.place} belongs to nobody here, and is left out.")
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
                new[each] = NewRow.model_construct(**dict(each.row), replaces=wrong)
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
            text = f"{self._whose(row)} {self.words.signed(row.amount)}"
            text = f"{before.text}, {text}"[:200] if before and before.outcome == "new" else text
            fates[number] = Fate("changed", f"Edited: {text}") if candidate.resembles else Fate("new", text)
        elif candidate.known_as and not (before and before.outcome in ("new", "changed")):
            fates[number] = Fate("known", "In the books")

    def _whose(self, row: PastRow) -> str:
        whose = "The party" if row.among else self.words.name(row.account)
        return f"{whose} ({'from' if row.amount > 0 else 'to'} {self.words.name(row.other)})" if row.other else whose

    def _described(self, row: PastRow) -> str:
        parts = self._whose(row), self.words.signed(row.amount), row.date, row.memo and quoted(row.memo)
        return ", ".join(filter(None, parts))

    def _compare(self, checked: Checked, candidates: list[Candidate]) -> bool:
        """Return whether the running total agrees. A row that is in the books has had its say."""
        booked = {each.line for each in candidates if each.is_wanted and not each.line.amounts and each.row.amount}
        booked |= {each.line for each in candidates if each.known_as and not each.is_wanted}
        seen = {each.line for each in candidates if each.known_as}
        accounts = {account for each in candidates for account in each.row.among or [each.row.account]}
        earlier = totals_of([each.row for each in self.imported])
        begun = {each.row.account for each in candidates if each.known_as}

        def is_carried_over(difference: Difference) -> bool:
            holders = accounts if difference.holder in (EVERYBODY, THE_PARTY) else {difference.holder}
            held = sum(map(self.state.coin, holders))
            starts = (held, sum(earlier[holder] for holder in holders))
            return bool(holders & begun) or difference.amount in starts or 0 < held == checked.ends[difference.holder]

        faults = [
            each
            for each in checked.differences
            if each.is_new and each.line not in booked and not (each.is_first and is_carried_over(each))
        ]
        unseen = [each for each in faults if each.line not in seen]
        if self.choices.ignore_totals or self.choices.follow_totals:
            self.warnings += map(self._mismatch, unseen)
        elif not self.obstacles:
            self._ask([self._about_a_total(each) for each in unseen[:MOST_ASKED]])
        return bool(checked.ends) and not faults

    def _mismatch(self, difference: Difference) -> str:
        coin, total = self.words.coin, difference.line.total or 0
        text = f"the running total is {coin(total)}, but the rows give {coin(total - difference.amount)}."
        return f"{difference.line.place}: {text}"

    def _about_a_total(self, difference: Difference) -> Question:
        sheet, is_a_start = difference.line.sheet, difference.is_first and difference.amount > 0
        start = f"Yes, book {self.words.coin(difference.amount)} as the opening balance"
        answers = [
            Answer(label="Go by the amounts", sets={"ignore_totals": True}),
            Answer(label=start if is_a_start else "Go by the running total", sets={"follow_totals": True}),
            *(sheet.role_answer("This column is no running total", at, IGNORE) for at in sheet.having("balance")[:1]),
        ]
        asked = f" Does the sheet start from {self.words.coin(difference.amount)}?" if is_a_start else ""
        return sheet.ask("total", self._mismatch(difference) + asked, [difference.line.row.line], answers)

    def _ask_about_edits(self, edits: list[Candidate]) -> None:
        texts = [
            f"{each.line.place} ({self._described(each.row)}) looks like an edit of an imported row "
            f"({self._described(each.resembles.row)})."
            for each in edits
            if each.resembles
        ]
        if self.choices.changed == "correct":
            self.notes += [f"{text} The old row is taken back." for text in texts]
        elif edits and not self.choices.changed and not self.obstacles:
            answers = [
                Answer(label="Correct the old rows", sets={"changed": "correct"}),
                Answer(label="Keep both", sets={"changed": "add"}),
            ]
            first = edits[0].line
            self._ask([first.sheet.ask("changed", " ".join(_some(texts)), [first.row.line], answers)])

    def _vanished(
        self, absent: list[Imported], candidates: list[Candidate], added: int
    ) -> tuple[list[NewRow], list[str]]:
        """Return the rows that take back what the sheet has lost, and the fingerprints of lost rows that stay.

        A row is lost if others from its entry are still here. Otherwise it came from another file.
        """
        entries = {each.entry for candidate in candidates if (each := candidate.known_as or candidate.resembles)}
        lost, let_go = [each for each in absent if each.entry in entries], Counted(self.reading.memory.gone)
        unsettled = [each for each in lost if not let_go.take(each.fingerprint)]
        missing = self.choices.missing
        # One word can settle a row that was edited beyond recognition, but not the loss of a whole stretch.
        if not missing and (self.choices.changed == "add" or (self.choices.changed and len(unsettled) <= added)):
            missing = "keep" if self.choices.changed == "add" else "remove"
        told = [self._described(each.row) for each in unsettled]
        if missing == "remove":
            self.notes += [f"An imported row ({text}) is no longer in the sheet, and is taken back." for text in told]
            taken_back = [NewRow(account=each.row.account, amount=0, replaces=each.row) for each in unsettled]
            return taken_back, [each.fingerprint for each in lost if each not in unsettled]
        if unsettled and added and not missing:
            text = (
                f"The sheet has new rows, and has lost {_rows(len(told))} that the books have: {'; '.join(told[:5])}"
                f"{'; and more' if told[5:] else ''}. If a row was edited, keeping the old one counts its coin twice."
            )
            answers = [
                Answer(label="Take the lost rows back", sets={"missing": "remove"}),
                Answer(label="Keep them in the books", sets={"missing": "keep"}),
            ]
            self._ask([Question(kind="missing", text=text, answers=answers)])
        elif unsettled:
            self.warnings.append(f"This sheet lacks {_rows(len(told))} imported earlier. Those stay in the books.")
        return [], [each.fingerprint for each in lost if missing or each not in unsettled]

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
                self.warnings.append(f"{name} is {player.status}. The rows go to their purse, and not to an heir's.")
            if held + change < 0:
                text = f"{name} would end {words.coin(-held - change)} short. Is coin that they started with missing?"
                answer = Answer(label=f"Leave the purse at {words.coin(held)}", sets={"purses": {account: "included"}})
                short.append(
                    Question(kind="overdraft", text=f"{text} Put it in the sheet or the purse.", answers=[answer])
                )
        self._ask(short)
        return found


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _some(texts: list[str]) -> list[str]:
    more = [f"There are {len(texts) - MOST_ASKED:,} more like these."] if texts[MOST_ASKED:] else []
    return texts[:MOST_ASKED] + more
