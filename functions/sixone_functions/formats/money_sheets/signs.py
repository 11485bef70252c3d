"""An amount without a sign is taken for a gain only where nothing in the sheet speaks against that."""

import re
from collections.abc import Iterator

from sixone_domain.books.ids import name_key
from sixone_events.layouts import Direction
from sixone_functions.formats.money_sheets.headings import COSTS, GAINS, Meaning, says_it_is_a_change
from sixone_functions.formats.money_sheets.names import PARTY_WORDS
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.questions import Question, layout_answer
from sixone_functions.formats.tables.table import Row
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted

# These words need no question in a column that says which way the coin went.
DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys((*GAINS, "credit", "loot", "reward", "sale", "sell", "sold"), "in"),
    **dict.fromkeys((*COSTS, "purchase", "buy", "bought", "payment"), "out"),
}
_MOST_WORDS = 30
_BUYING = re.compile(r"(\w+ )?(bought|buys?|spent|purchased?)\b", re.IGNORECASE)
_SPENDING = re.compile(r"\b(bought|buys?|spen[dt]\w*|purchase\w*|paid(?! by)|expenses?|costs?|lost)\b", re.IGNORECASE)
# A word that is missing here costs a question, and never a wrong purse.
_GAINING = re.compile(
    r"\b(loot(ed)?|rewards?|bounty|hoard|treasure|salvage|found|sold|sale|won|winnings|earned|income|share|start(ing)?"
    r"|opening)\b",
    re.IGNORECASE,
)


def is_plain(row: Row, columns: list[int]) -> bool:
    return any(re.match("[^-−–—(+]*[1-9]", row.cell(at)) for at in columns)


def has_a_minus(rows: list[Row], columns: list[int]) -> bool:
    return any(re.match(r"[^0-9]*[-−–—(].*[1-9]", row.cell(at)) for row in rows for at in columns)


class Signs:
    """`others` are the tabs that are read with this one."""

    def __init__(
        self, sheet: Worksheet, others: list[Worksheet], meanings: list[Meaning | None], told: set[int]
    ) -> None:
        self.sheet, self.meanings, self.told, self.columns = sheet, meanings, told, sheet.having("amount")
        self.plain = [row for row in sheet.rows if is_plain(row, self.columns)]
        alike = [row for each in (sheet, *others) if each.header.cells == sheet.header.cells for row in each.rows]
        self.has_minus = has_a_minus(alike, self.columns)

    def settle(self, numbers: list[int]) -> list[Question]:
        """Find the column that gives the signs, or ask if they are in doubt."""
        sheet = self.sheet
        if not self.plain or sheet.having("sign", "from", "to"):
            return []
        for at in self._may_give_signs(numbers):
            sheet.roles[at] = "sign"
            return []
        if self.told >= set(self.columns) or sheet.having("balance"):
            return []
        return [self._question(why) for why in [next(self._doubts(), "")] if why]

    def _may_give_signs(self, numbers: list[int]) -> Iterator[int]:
        """Yield the likeliest first: a column with a word for spending, and then any that sorts the rows into kinds."""
        sheet = self.sheet
        free = [at for at in sheet.having("category", "note", IGNORE) if at not in (*self.told, *numbers)]
        words = {at: {name_key(cell) for cell in {row.cell(at) for row in self.plain}} - {""} for at in free}
        few = [at for at in words if 0 < len(words[at]) <= _MOST_WORDS and not sheet.heading(at).startswith("#")]
        for at in few:
            # Among signed amounts, a word such as Payment or Paid may well stand beside a gain.
            said = words[at] - {"payment", "paid"} if self.has_minus else words[at]
            if any(DIRECTIONS.get(word) == "out" for word in said):
                yield at
        for at in few if not self.has_minus and not sheet.having("balance") else ():
            are_kinds = all(word.count(" ") < 2 for word in words[at]) and len(words[at]) > 1
            may_be_a_kind = self.meanings[at] in (None, Meaning("note", 1))
            is_a_kind = self.meanings[at] == Meaning("category") or (may_be_a_kind and are_kinds)
            if is_a_kind and not all(DIRECTIONS.get(word) == "in" for word in words[at]):
                yield at

    def _doubts(self) -> Iterator[str]:
        sheet, notes, names = self.sheet, self.sheet.having("note"), self.sheet.having("account")
        unread = [at for at in sheet.having(IGNORE) if at not in self.told and not sheet.heading(at).startswith("#")]
        titles = [sheet.name, *(cell for row in sheet.above for cell in row.cells)]
        if not has_a_minus(sheet.rows, self.columns):
            yield from (f"has no minus, and stands under {quoted(each)}" for each in titles if _SPENDING.search(each))
        has_plus = any(row.cell(at).startswith("+") for row in sheet.rows for at in self.columns)
        may_be_purses = not has_plus and not any(says_it_is_a_change(sheet.heading(at)) for at in self.columns)
        seen: set[str] = set()
        for row in sheet.rows:
            note, whose = " ".join(map(row.cell, notes)).strip(), name_key(" ".join(map(row.cell, names)))
            note = next(filter(_BUYING.match, map(row.cell, unread)), note)
            if not is_plain(row, self.columns):
                seen |= {whose} if any(map(row.cell, self.columns)) else set()
                continue
            # Nobody can spend before their first row, and that row is the same as a gain and as a purse.
            is_open = (
                bool(seen)
                and (whose in seen or not whose or bool({whose, *seen} & set(PARTY_WORDS)))
                and not self.has_minus
            )
            is_spent = _BUYING.match(note) if self.has_minus else _SPENDING.search(note)
            if is_open and may_be_purses:
                yield "never has a minus, so it may show each purse after the row"
            elif is_spent or (is_open and note and not _GAINING.search(note)):
                yield f"has no minus on line {row.line}, though {quoted(note)} may be spending"
            elif has_plus and not self.has_minus and not note:
                yield f"has a plus on some rows, but no sign on line {row.line}"
            seen.add(whose)

    def _question(self, why: str) -> Question:
        sheet = self.sheet
        roles = {"amount": "Gains, unless there is a minus", "out": "Spending", "balance": "What is in the purse"}
        answers = [
            layout_answer(label, columns={sheet.own_key(at): role for at in self.columns})
            for role, label in roles.items()
        ]
        answers += [
            sheet.role_answer(f"Both gains and spending, and {sheet.called(at)} says which", at, "sign")
            for at in sheet.having("note")
        ]
        return sheet.ask("column", f"{sheet.column_place(self.columns[0])} {why}. What does it hold?", [], answers)
