"""Of a file's tabs or tables, some are read. One that looks like more of the same is never passed over in silence."""

from collections.abc import Mapping, Sequence
from functools import partial

from sixone_domain.books.ids import name_key
from sixone_domain.books.wording import listed
from sixone_domain.core.refusal import Refusal
from sixone_events.values import WORLD
from sixone_functions.formats.money_sheets.cells import is_number
from sixone_functions.formats.money_sheets.dates import ORDERS, day_in
from sixone_functions.formats.money_sheets.headings import meanings_of
from sixone_functions.formats.money_sheets.names import Names
from sixone_functions.formats.money_sheets.propose import account_heading
from sixone_functions.formats.tables.questions import Answer, Question, layout_answer
from sixone_functions.formats.tables.table import MAX_TITLE_ROWS, Kind, Table
from sixone_functions.formats.uploads import quoted

MAX_LINES = 10_000
_MOST_NAMED = 10
_SAMPLE = 40


def money_sheet(names: Names) -> Kind:
    return Kind("a money sheet", MAX_LINES + 2 * MAX_TITLE_ROWS, partial(_likeness, names=names), needs_headings=False)


def _roles(cells: Sequence[str], names: Names) -> set[str]:
    coins = names.state.coins
    roles = {meaning.role for meaning in meanings_of(cells, coins) if meaning}
    return roles | {"amount" for cell in cells if cell and roles and account_heading(cell, names, coins)}


def _likeness(cells: Sequence[str], names: Names) -> int:
    """Headings are two or more words side by side, with no number among them."""
    filled = [cell for cell in cells if cell]
    if any(is_number(cell, names.state.coins) for cell in filled):
        return 0
    roles = _roles(cells, names)
    return 2 * len(roles) + min(len(filled) - 1, 1) if filled else 0


class Tabs:
    def __init__(self, tables: list[Table], names: Names) -> None:
        self.tables, self._names, kind = tables, names, money_sheet(names)
        self._scores = {table.name: kind.score(table.rows) for table in tables}
        self.headings = {
            table.name: [name_key(cell) for cell in kind.header(table.rows).cells if cell]
            if self._scores[table.name]
            else []
            for table in tables
        }
        self._roles = {table.name: _roles(kind.header(table.rows).cells, names) for table in tables}

    def owner(self, table: Table) -> str | None:
        """A tab that is named after an account, and has no column of names, is that account's own."""
        is_own = table.name and self._names.is_known(table.name) and not self._roles[table.name] & {"account", "from"}
        account = self._names.account(table.name) if is_own else None
        return account if account != WORLD else None

    def has_the_shape_of(self, table: Table, main: Table) -> bool:
        """A table without headings may be the rest of another."""
        if self.headings[table.name]:
            return self.headings[table.name] == self.headings[main.name]
        has_numbers = any(is_number(cell, self._names.state.coins) for cell in table.rows[0].cells)
        return has_numbers and table.rows[0].width > 1 and table.rows[0].width <= max(row.width for row in main.rows)

    def _has_numbers(self, table: Table) -> bool:
        return any(is_number(cell, self._names.state.coins) for row in table.rows[:_SAMPLE] for cell in row.cells)

    def _lists_payments(self, table: Table) -> bool:
        """A list of names with their coin is a roster or a summary."""
        roles, cells = self._roles[table.name], (cell for row in table.rows[:_SAMPLE] for cell in row.cells if cell)
        if roles & {"date", "from", "in", "out"} or {"amount", "note"} <= roles:
            return self._has_numbers(table)
        return sum(any(day_in(cell, order) for order in ORDERS) for cell in cells if not cell.isdigit()) > 1

    def proposed(self, decided: Mapping[str, bool], account: str | None) -> tuple[list[Table], list[Question]]:
        """Return the tables to read, given what was decided about some of them before."""
        owned = [table for table in self.tables if self.owner(table) and self._scores[table.name] > 2]
        if account and (own := [table for table in owned if self.owner(table) == account]):
            return own, []
        free = [table for table in self.tables if table.name not in decided]
        sure = [table for table in self.tables if decided.get(table.name)]
        sure += [table for table in free if table in owned and self._lists_payments(table) and not account]
        if not (sure or free):
            raise Refusal("malformed", "Choose at least one tab to read.")
        main = max(sure or free, key=lambda table: (self._lists_payments(table), self._scores[table.name]))
        sure, others = sure or [main], [table for table in free if table is not main and table not in sure]
        same = [table for table in others if self.has_the_shape_of(table, main)]
        may_be_more = self._lists_payments if self._lists_payments(main) else self._has_numbers
        unsure = [table for table in others if table in same or may_be_more(table)]
        read = [table for table in self.tables if table in sure or table in same]
        return read, [self._question(sure, same, unsure)] if unsure else []

    def _question(self, sure: list[Table], same: list[Table], unsure: list[Table]) -> Question:
        asked = [table for table in self.tables if table in sure or table in unsure]

        def answer(chosen: list[Table]) -> Answer:
            label = f"Read {'only ' if chosen != asked else ''}{_named(chosen)}"
            return layout_answer(label, sheets={table.name: table in chosen for table in asked})

        alike = [table for table in asked if table in sure or table in same]
        singles = [[table] for table in unsure[:_MOST_NAMED]] if len(sure) == 1 else []
        shapes = [[table for table in asked if table is one or self.has_the_shape_of(table, one)] for (one,) in singles]
        answers = {each.label: each for each in map(answer, (alike, asked, sure, *shapes, *singles))}
        text = f"Besides {_named(sure)}, the file has rows in {_named(unsure)}. Which tabs or tables should be read?"
        return Question(kind="sheet", text=text, answers=list(answers.values()), sheet=unsure[0].name)

    def unread(self, read: list[Table]) -> list[str]:
        others = [table for table in self.tables if table not in read]
        return [f"Not read: {_named(others)}."] if others else []


def _named(tables: list[Table]) -> str:
    more = [f"{len(tables) - _MOST_NAMED} more"] if tables[_MOST_NAMED:] else []
    return listed([*(quoted(table.name) for table in tables[:_MOST_NAMED]), *more])
