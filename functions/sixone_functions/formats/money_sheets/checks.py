"""A sheet's rows are checked against its own running total, and against the rows that the books have."""

from collections.abc import Sequence

from sixone_domain.books.wording import Wording
from sixone_events.economy_commands import THE_PARTY
from sixone_events.history_commands import NewRow, PastRow
from sixone_functions.formats.money_sheets.doubts import MOST_ASKED
from sixone_functions.formats.money_sheets.matching import Candidate, Imported
from sixone_functions.formats.money_sheets.memory import Counted
from sixone_functions.formats.money_sheets.purses import totals_of
from sixone_functions.formats.money_sheets.reading import Reading
from sixone_functions.formats.money_sheets.totals import EVERYBODY, Checked, Difference
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.questions import Answer, Question
from sixone_functions.formats.uploads import quoted


class Checks:
    """It gathers the questions, notes and warnings of one plan."""

    def __init__(self, reading: Reading, imported: list[Imported]) -> None:
        self.reading, self.imported = reading, imported
        self.state, self.choices, self.words = reading.state, reading.choices, Wording(reading.state)
        self.obstacles = list(reading.doubts.questions)
        self.notes: list[str] = []
        self.warnings = [warning for sheet in reading.sheets for warning in sheet.table.warnings]

    def ask(self, questions: Sequence[Question]) -> None:
        """Each check rests on those before it, so it keeps quiet while one of their questions is open."""
        self.obstacles = self.obstacles or list(questions[:MOST_ASKED])

    def whose(self, row: PastRow) -> str:
        whose = "The party" if row.among else self.words.name(row.account)
        return f"{whose} ({'from' if row.amount > 0 else 'to'} {self.words.name(row.other)})" if row.other else whose

    def _described(self, row: PastRow) -> str:
        parts = self.whose(row), self.words.signed(row.amount), row.date, row.memo and quoted(row.memo)
        return ", ".join(filter(None, parts))

    def total_agrees(self, checked: Checked, candidates: list[Candidate]) -> bool:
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
            self.ask([self._about_a_total(each) for each in unseen[:MOST_ASKED]])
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

    def ask_about_edits(self, edits: list[Candidate]) -> None:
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
            self.ask([first.sheet.ask("changed", " ".join(some(texts)), [first.row.line], answers)])

    def vanished(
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
                f"The sheet has new rows, and has lost {rows_in_words(len(told))} that the books have: "
                f"{'; '.join(told[:5])}{'; and more' if told[5:] else ''}. "
                "If a row was edited, keeping the old one counts its coin twice."
            )
            answers = [
                Answer(label="Take the lost rows back", sets={"missing": "remove"}),
                Answer(label="Keep them in the books", sets={"missing": "keep"}),
            ]
            self.ask([Question(kind="missing", text=text, answers=answers)])
        elif unsettled:
            self.warnings.append(
                f"This sheet lacks {rows_in_words(len(told))} imported earlier. Those stay in the books."
            )
        return [], [each.fingerprint for each in lost if missing or each not in unsettled]


def rows_in_words(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def some(texts: list[str]) -> list[str]:
    more = [f"There are {len(texts) - MOST_ASKED:,} more like these."] if texts[MOST_ASKED:] else []
    return texts[:MOST_ASKED] + more
