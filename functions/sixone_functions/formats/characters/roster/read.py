"""A roster is read under a layout: what the GM has said about it, and what the ledger proposes for the rest."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import partial

from sixone_domain.books.coins import PRESETS, Coins
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.model import Told
from sixone_functions.formats.characters.roster.columns import Columns, likeness
from sixone_functions.formats.characters.roster.reader import RowReader
from sixone_functions.formats.characters.roster.roles import ABILITIES, NUMBERS, roles_in
from sixone_functions.formats.characters.roster.rows import Rows
from sixone_functions.formats.money_sheets.headings import is_money_sheet
from sixone_functions.formats.tables.grid import Grid, Window, grid_of
from sixone_functions.formats.tables.layout import IGNORE, Layout
from sixone_functions.formats.tables.questions import Answer, Question, layout_answer
from sixone_functions.formats.tables.read import read_tables
from sixone_functions.formats.tables.table import MAX_COLUMNS, MAX_TITLE_ROWS, Kind, Table
from sixone_functions.formats.tables.worksheet import Worksheet, chosen_tables, lay_out
from sixone_functions.formats.uploads import Limit, Upload, quoted, unreadable

MAX_ROWS = 1000
HEADINGS = Limit(2000, "headings")
_MOST_OFFERED = 10


@dataclass
class Found:
    """This is what one file holds."""

    findings: list[Findings] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    grid: Grid | None = None
    may_be_a_money_sheet: bool = False


def read_roster(upload: Upload, campaign: Coins | None, told: Told, known: Container[str]) -> Found:
    layout, kind = told.layout or Layout(), Kind("a roster", MAX_ROWS, partial(likeness, campaign=campaign))
    tables = [_upright(table, kind, told.across) for table in read_tables(upload, kind)]
    logs = [table for table in tables if _is_a_log(table, campaign)]
    found, chosen = Found(), chosen_tables(tables, layout)
    if not chosen:
        rosters = [table for table in tables if table not in logs] or tables
        chosen = [max(rosters, key=lambda table: kind.score(table.rows))]
        found.questions += _ask_about_tabs(upload, chosen[0], rosters, kind)
    sheets = lay_out(chosen, kind, layout)
    for sheet in sheets:
        upload.spend(HEADINGS, sheet.width)
        _check(sheet, campaign)
        found.questions += Columns(sheet, campaign, told.abilities).questions
        found.questions += _ask_about_rows_above(sheet, kind)
        if sheet.having("name"):
            rows = Rows(RowReader(sheet, campaign), known)
            found.findings += _with_remarks(sheet, rows)
            found.questions += rows.questions
    if logs and not told.kind and not any(sheet.having(*NUMBERS) for sheet in sheets):
        found.may_be_a_money_sheet = True
        if any(table in logs for table in chosen):
            text = f"{upload.name}: this is a money sheet, by its headings. Use `sixone import-history` for one."
            answers = [Answer(label="It is a roster", sets={"kind": "roster"})]
            found.questions = [Question(kind="kind", text=text, answers=answers)]
    if told.layout:
        found.grid = grid_of(upload, tables, sheets, roles_in(campaign), told.window or Window())
    return found


def _upright(table: Table, kind: Kind, across: bool | None) -> Table:
    """A game master's screen often has a column for each character."""
    turned = table.turned()
    if across is None:
        across = kind.score(turned.rows[:2]) > kind.score(table.rows) + 3
    return turned if across else table


def _is_a_log(table: Table, campaign: Coins | None) -> bool:
    rows = table.rows[:MAX_TITLE_ROWS]
    return any(is_money_sheet(row.cells[:MAX_COLUMNS], campaign or PRESETS["gold"]) for row in rows)


def _check(sheet: Worksheet, campaign: Coins | None) -> None:
    if sheet.header.width > MAX_COLUMNS:
        raise unreadable(sheet.table.file, f"a roster has at most {MAX_COLUMNS} columns")
    roles = roles_in(campaign)
    if unknown := set(sheet.roles.values()) - {*roles, *ABILITIES}:
        raise unreadable(sheet.table.file, f"{quoted(min(unknown))} is no role for a column; use {', '.join(roles)}")


def _ask_about_tabs(upload: Upload, best: Table, tables: list[Table], kind: Kind) -> list[Question]:
    """Names alone may be those of places, so such a tab counts only beside another like it."""
    least = max(min(kind.score(best.rows), kind.likeness(["Name", "Gold"])), 1)
    alike = [table.name for table in tables if kind.score(table.rows) >= least]
    if len(alike) < 2:
        return []
    answers = [layout_answer("All of them", sheets=dict.fromkeys(alike, True))]
    answers += [layout_answer(f"Only {quoted(name)}", sheets={name: True}) for name in alike[:_MOST_OFFERED]]
    names = ", ".join(map(quoted, alike[:_MOST_OFFERED]))
    text = f"{upload.name}: {len(alike)} tables look like rosters ({names}). Which are to be read?"
    return [Question(kind="sheet", text=text, answers=answers)]


def _ask_about_rows_above(sheet: Worksheet, kind: Kind) -> list[Question]:
    """A title is left out, but an earlier roster with other headings must not be."""
    for row in sheet.above:
        if sum(map(bool, row.cells)) > 1 and kind.score([row]):
            text = (
                f"{sheet.table.file}, {sheet.table.line(row)}: this may start another table. Which one is to be read?"
            )
            answers = [
                sheet.line_answer("The later one", "skip", row.line, sheet.above[-1].line),
                sheet.line_answer("Only this one", "skip", sheet.header.line, sheet.table.rows[-1].line),
                layout_answer("It is all one table", headings=row.line),
            ]
            return [sheet.ask("row", text, [row.line], answers)]
    return []


def _with_remarks(sheet: Worksheet, rows: Rows) -> list[Findings]:
    unused = [
        quoted(sheet.heading(at)) if sheet.heading(at) else sheet.called(at)
        for at in sheet.having(IGNORE)
        if not sheet.heading(at).startswith("#") and any(row.cell(at) for row in sheet.rows)
    ]
    remarks = [f"Columns that are not used: {', '.join(unused)}."] if unused else []
    for findings in rows.found:
        for remark in (*remarks, *sheet.table.warnings, *rows.remarks):
            findings.warn(remark)
    return rows.found
