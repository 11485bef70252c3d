"""A worksheet is a table under a layout: its headings, the role of each column, and the fate of each row."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.layout import IGNORE, Layout
from sixone_functions.formats.tables.questions import Answer, Question, layout_answer
from sixone_functions.formats.tables.table import MAX_COLUMNS, Kind, Row, Table, letter_of
from sixone_functions.formats.uploads import quoted, unreadable

_MOST_OFFERED = 10

Outcome = Literal["heading", "new", "known", "changed", "left_out", "question"]


class Fate(NamedTuple):
    outcome: Outcome
    text: str


class Worksheet:
    """It starts with what the layout says. A kind of import proposes the other roles, and gives each row its fate."""

    def __init__(self, table: Table, kind: Kind, layout: Layout) -> None:
        self.table, self.name = table, table.name
        told = _told_lines(table, layout)
        self.kept = {line for line, choice in told.items() if choice == "keep"}
        self.skipped = [row for row in table.rows if told.get(row.line) == "skip"]
        rows = [row for row in table.rows if told.get(row.line) != "skip"]
        self.header = _header(rows, kind, layout)
        self.above = [row for row in rows if row.line < self.header.line]
        below = [row for row in rows if row.line > self.header.line and not row.is_a_ruled_line]
        self.rows = [row for row in below if row.cells != self.header.cells]
        self.fates = {row.line: Fate("left_out", "Above the headings") for row in self.above}
        self.fates |= {row.line: Fate("left_out", "You left it out") for row in self.skipped}
        self.fates |= {row.line: Fate("heading", "Headings") for row in rows if row.cells == self.header.cells}
        self.width = min(max((row.width for row in table.rows), default=0), MAX_COLUMNS)
        self.roles = {at: role for column, role in layout.columns.items() for at in self.positions(column)}

    def heading(self, at: int) -> str:
        return self.header.cell(at)

    @cached_property
    def _heading_keys(self) -> list[str]:
        return [name_key(self.heading(at)) for at in range(self.width)]

    def positions(self, column: str) -> list[int]:
        """Return the columns that have this heading, or else this letter. `Spring!F` names a column of one tab."""
        for name in column, column.removeprefix(f"{self.name}!"):
            if headed := [at for at, key in enumerate(self._heading_keys) if key and key == name_key(name)]:
                return headed
        return [at for at in range(self.width) if letter_of(at) == name.strip().upper()]

    def key(self, at: int) -> str:
        """Return what a layout calls this column."""
        heading = self.heading(at)
        return heading if 0 < len(heading) <= 100 and self.positions(heading) == [at] else self._own(letter_of(at))

    def own_key(self, at: int) -> str:
        """Return a key that leaves alone the other tabs' columns of the same heading."""
        return self._own(letter_of(at)) if self.table.is_one_of_several else self.key(at)

    def column_place(self, at: int) -> str:
        return f"C{self.called(at)[1:]}" + (f" of {quoted(self.name)}" if self.table.is_one_of_several else "")

    def called(self, at: int) -> str:
        return f"column {letter_of(at)}" + (f" ({quoted(self.heading(at))})" if self.heading(at) else "")

    def require_roles(self, roles: Collection[str]) -> None:
        if unknown := set(self.roles.values()) - set(roles):
            raise unreadable(self.table.file, f"{quoted(min(unknown))} is no role for a column; use {', '.join(roles)}")

    def having(self, *roles: str) -> list[int]:
        return sorted(at for at, role in self.roles.items() if role in roles)

    def unused(self) -> list[str]:
        """Return what the columns are called that are passed over. A heading that starts with # asks for that."""
        ignored = [at for at in self.having(IGNORE) if not self.heading(at).startswith("#")]
        return [self.called(at) for at in ignored if any(row.cell(at) for row in self.rows)]

    def line_key(self, first: int, last: int | None = None) -> str:
        return self._own(f"{first}-{last}" if last and last != first else str(first))

    def _own(self, place: str) -> str:
        return f"{self.name}!{place}" if self.table.is_one_of_several else place

    def place(self, first: int, last: int | None = None) -> str:
        lines = f"Lines {first} to {last}" if last and last != first else f"Line {first}"
        return f"{lines} of {quoted(self.name)}" if self.table.is_one_of_several else lines

    def leave_out(self, row: Row, why: str) -> None:
        self.fates[row.line] = Fate("left_out", why)

    def ask(self, kind: str, text: str, lines: list[int], answers: Iterable[Answer]) -> Question:
        """Return a question about these lines, which wait for its answer."""
        self.fates |= dict.fromkeys(lines, Fate("question", "Waits for your answer"))
        return Question(kind=kind, text=text, answers=list(answers), sheet=self.name, line=min(lines, default=None))

    def ask_about_an_earlier_table(self, kind: Kind) -> list[Question]:
        """A title is left out, but an earlier table with other headings must not be."""
        for row in self.above:
            if sum(map(bool, row.cells)) > 1 and kind.score([row]) > 1:
                text = f"{self.table.file}, {self.table.line(row)}: this may start another table."
                answers = [
                    self.line_answer("The later one", "skip", row.line, self.above[-1].line),
                    self.line_answer("Only this one", "skip", self.header.line, self.table.rows[-1].line),
                    layout_answer("It is all one table", headings=row.line),
                ]
                return [self.ask("row", f"{text} Which one is to be read?", [row.line], answers)]
        return []

    def line_answer(self, label: str, choice: Literal["skip", "keep"], first: int, last: int | None = None) -> Answer:
        return layout_answer(label, lines={self.line_key(first, last): choice})

    def role_answer(self, label: str, at: int, role: str) -> Answer:
        return layout_answer(label, columns={self.key(at): role})


def chosen_tables(tables: list[Table], layout: Layout) -> list[Table]:
    """Return the tables that the layout says to read, in the file's order. If it names none, there are none."""
    wanted = {name_key(name): name for name, is_read in layout.sheets.items() if is_read}
    if missing := wanted.keys() - {name_key(table.name) for table in tables}:
        names = ", ".join(quoted(table.name) for table in tables[:20] if table.name) or "only one, without a name"
        raise Refusal("malformed", f"The file has no tab or table {quoted(wanted[min(missing)])}. It has {names}.")
    return [table for table in tables if name_key(table.name) in wanted]


def ask_which_tables(file: str, alike: list[str], plural: str) -> list[Question]:
    if len(alike) < 2:
        return []
    answers = [layout_answer("All of them", sheets=dict.fromkeys(alike, True))]
    answers += [layout_answer(f"Only {quoted(name)}", sheets={name: True}) for name in alike[:_MOST_OFFERED]]
    names = ", ".join(map(quoted, alike[:_MOST_OFFERED]))
    text = f"{file}: {len(alike)} tables look like {plural} ({names}). Which are to be read?"
    return [Question(kind="sheet", text=text, answers=answers)]


def lay_out(tables: list[Table], kind: Kind, layout: Layout) -> list[Worksheet]:
    """Put the layout over the tables that are to be read. A slip in it is refused, so that it cannot pass unseen."""
    for table in tables:
        if len(table.rows) > kind.most_rows:
            raise Refusal("too_large", f"{table.file}: it has over {kind.most_rows:,} rows, too many for {kind.noun}.")
    sheets = [Worksheet(table, kind, layout) for table in tables]
    for column in layout.columns:
        if not any(sheet.positions(column) for sheet in sheets) and not _is_of_another_tab(column, tables):
            headings = ", ".join(quoted(cell) for cell in sheets[0].header.cells[:20] if cell) or "none"
            raise unreadable(tables[0].file, f"there is no column {quoted(column)}; its headings are {headings}")
    for lines in layout.lines if tables[1:] else ():
        span = _span(lines) if "!" not in lines else range(0)
        holders = [table for table in tables if span and any(row.line in span for row in table.rows)]
        if holders[1:]:
            cause = f"several tabs have line {lines}; name the tab too, as in {quoted(f'{holders[-1].name}!{lines}')}"
            raise unreadable(tables[0].file, cause)
    return sheets


def remark_on_unused(sheets: list[Worksheet]) -> list[str]:
    unused = list(dict.fromkeys(called for sheet in sheets for called in sheet.unused()))
    return [f"Not used: {', '.join(unused[:20])}."] if unused else []


def _is_of_another_tab(column: str, tables: list[Table]) -> bool:
    return "!" in column and not any(column.startswith(f"{table.name}!") for table in tables)


def _span(lines: str) -> range:
    first, _, last = lines.rpartition("!")[2].partition("-")
    return range(int(first), int(last or first) + 1)


def _told_lines(table: Table, layout: Layout) -> dict[int, str]:
    """A choice for one line counts over that for a stretch around it."""
    tabs = ("", name_key(table.name))
    spans = [(_span(key), choice) for key, choice in layout.lines.items() if name_key(key.rpartition("!")[0]) in tabs]
    lines = [row.line for row in table.rows]
    told: dict[int, str] = {}
    for span, choice in sorted(spans, key=lambda pair: -len(pair[0])):
        told |= dict.fromkeys(lines[bisect_left(lines, span.start) : bisect_left(lines, span.stop)], choice)
    return told


def _header(rows: list[Row], kind: Kind, layout: Layout) -> Row:
    if layout.headings is None:
        return kind.header(rows) if rows and (kind.needs_headings or kind.score(rows)) else Row(0, [])
    return next((row for row in rows if row.line == layout.headings), Row(layout.headings, []))
