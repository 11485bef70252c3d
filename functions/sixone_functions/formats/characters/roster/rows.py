"""People put more than characters in a roster. What surely is none is left out, and what may be is asked about."""

import re
from collections.abc import Container

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.likeness import sounds_like_a_fund
from sixone_functions.formats.characters.purse import shown
from sixone_functions.formats.characters.roster.reader import RowReader
from sixone_functions.formats.characters.roster.roles import suggested_by
from sixone_functions.formats.tables.amounts import tidy
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.memory import fingerprint
from sixone_functions.formats.tables.questions import Answer, Question
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Fate
from sixone_functions.formats.uploads import quoted

_TOTAL = re.compile(r"((grand|party|group) )?((sub ?)?totals?|sum|average|avg|summe|gesamt|итого|всего|合計)\W*")
_NO_NAME = re.compile(
    r"each|all|every(one|body)|(split|share|(last )?updated|as of|per (player|person|head|character|pc))\b.*"
)
_GONE = ("dead", "deceased", "retired", "inactive")
_NOTE = re.compile(r"[*†‡¹²³](?!\*)|//|# |\[\^?\w{1,3}\]|(foot)?notes?:")


class Rows:
    """This gives each row its fate. A name that the campaign knows is never doubted."""

    def __init__(self, reader: RowReader, known: Container[str], skipped_before: Container[str]) -> None:
        self.reader, self.sheet, self.known = reader, reader.sheet, known
        self.found: list[Findings] = []
        self.questions: list[Question] = []
        self.remarks: list[str] = []
        self._used = [at for at, role in self.sheet.roles.items() if role not in ("name", IGNORE)]
        self._plain = {*self.sheet.having("name", "total"), *reader.money}
        self._lines = {row.line for row in self.sheet.table.rows if not row.is_a_ruled_line}
        ticks = self.sheet.having("npc", "pc")  # A blank there means no.
        self._has_details = any(row.cell(at) for row in self.sheet.rows for at in self._used if at not in ticks)
        self._amounts: list[int] = []
        self._under_a_total = False
        self._skipped_before, self._last_left_out = skipped_before, 0
        self.to_remember: list[str] = []
        skipped = [row for row in self.sheet.skipped if row.line > self.sheet.header.line]
        for row in sorted([*self.sheet.rows, *skipped]):
            self._settle(row)

    def _settle(self, row: Row) -> None:
        name, amount = self.reader.name_in(row), self.reader.coin_in(row)
        label = name_key(name or next(filter(None, row.cells))).strip("_")[:100]
        is_the_sum = len(self._amounts) > 1 and amount == sum(self._amounts)
        is_a_total = bool(_TOTAL.fullmatch(label.strip("*"))) or ("total" in label.split() and is_the_sum)
        if row.line in self.sheet.fates:  # The GM left it out, or it waits with a row above it.
            self._under_a_total |= is_the_sum or is_a_total
            self.to_remember.append(fingerprint([label]))
        elif row.line in self.sheet.kept or name_key(name) in self.known:
            self._read(row, amount)
        elif fingerprint([label]) in self._skipped_before:
            self._leave_out(row, "One that you left out last time")
            self.to_remember.append(fingerprint([label]))
            self._last_left_out = row.line
        elif is_a_total:
            self._leave_out(row, "A total")
            self._under_a_total = "sub" not in label
        elif _NOTE.match(label) and not amount:
            self._leave_out(row, "A note")
        elif not name and all(tidy(row.cell(at)) in ("", "0", "false") for at in self._used):
            self.sheet.leave_out(row, "No name")
        elif self._starts_a_table(row, label):
            self._ask_about_the_rest(row)
        elif name and (doubt := self._doubt(row, name, is_the_sum)):
            self._ask(row, doubt)
            self._under_a_total |= is_the_sum
        else:
            self._read(row, amount)

    def _starts_a_table(self, row: Row, label: str) -> bool:
        if row.line - 1 in self._lines or not self.found or any(re.match(r"\W?[0-9]", cell) for cell in row.cells):
            return False
        return label in ("item", "items", "loot", "date") or suggested_by(label, self.reader.campaign) is not None

    def _doubt(self, row: Row, name: str, is_the_sum: bool) -> str | None:
        """A row that has more than a name and coins, such as a class, is a character's."""
        details = [cell for at, cell in enumerate(row.cells) if cell and at not in self._plain]
        if is_the_sum and not any(re.search(r"[^\W\d]", cell) for cell in details) and len(details) < 3:
            return "holds the sum of the rows above it"
        if self._last_left_out and row.line == self._last_left_out + 1:
            return "stands under a row that you left out"
        if gone := next((cell for cell in details if tidy(cell) in _GONE), None):
            return f"is marked {quoted(gone)}, but would come in as active and share the loot"
        if details:
            return None
        if "total" in name_key(name).split():
            return "may be a total"
        if self._under_a_total and not sounds_like_a_fund(name):
            return "stands under a total"
        if _NO_NAME.fullmatch(name_key(name)) or (len(set(self._amounts)) > 1 and self._is_a_share(row)):
            return "may be a share or a remark"
        if name_key(name) in ("name", "character", "characters", "pcs", "npcs"):
            return "reads like a heading"
        words = name.split()
        # A long name ends in a capital, as Kira the Bold does, and a sentence does not.
        if name.endswith(":") or (len(words) > 2 and words[-1].islower() and not name.islower()):
            return None if sounds_like_a_fund(name) else "reads like a note"
        if self._has_details and not any(map(row.cell, self._used)):
            return "has nothing but a name"
        return None

    def _is_a_share(self, row: Row) -> bool:
        """By chance, a character may have just the average. So the row must also stand apart."""
        return row.line - 1 not in self._lines and self.reader.coin_in(row) == sum(self._amounts) // len(self._amounts)

    def _read(self, row: Row, amount: int) -> None:
        try:
            findings = self.reader.read(row)
        except Refusal as refusal:
            answers = [self.sheet.line_answer("Leave it out", "skip", row.line), *self._from_here(row)]
            self.questions.append(self.sheet.ask("row", refusal.detail, [row.line], answers))
            return
        self.found.append(findings)
        self._amounts += [amount] if amount else []
        purse = shown(findings, self.reader.campaign) if "purse" in findings.sources else "Read"
        self.sheet.fates[row.line] = Fate("known" if name_key(findings.name) in self.known else "new", purse)

    def _leave_out(self, row: Row, why: str) -> None:
        self.sheet.leave_out(row, why)
        self.remarks.append(f"{self.sheet.table.line(row).capitalize()} is {why.lower()}, and is left out.")

    def _from_here(self, row: Row) -> list[Answer]:
        last = self.sheet.rows[-1]
        return (
            [] if row is last else [self.sheet.line_answer("Leave out all from here on", "skip", row.line, last.line)]
        )

    def _ask(self, row: Row, doubt: str) -> None:
        text = f"{self._cited(row)} {doubt}. Is it a character or a fund?"
        answers = [
            self.sheet.line_answer("No, leave it out", "skip", row.line),
            *self._from_here(row),
            self.sheet.line_answer("Yes, read it", "keep", row.line),
        ]
        self.questions.append(self.sheet.ask("row", text, [row.line], answers))

    def _ask_about_the_rest(self, row: Row) -> None:
        lines = [each.line for each in self.sheet.rows if each.line >= row.line]
        answers = [
            self.sheet.line_answer("Leave out that table", "skip", row.line, lines[-1]),
            self.sheet.line_answer("It goes on with the roster, under the first headings", "skip", row.line),
        ]
        self.questions.append(
            self.sheet.ask("row", f"{self._cited(row)} may start another table. Does it?", lines, answers)
        )

    def _cited(self, row: Row) -> str:
        table = self.sheet.table
        return f"{table.file}, {table.line(row)}: {quoted(self.reader.name_in(row) or next(filter(None, row.cells)))}"
