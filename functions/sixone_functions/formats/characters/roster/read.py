"""A roster is read under a layout: what the GM has said about it, and what the ledger proposes for the rest."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product

from sixone_domain.books.coins import PRESETS, Coins
from sixone_events.layouts import Remembered, Switch
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.model import Told
from sixone_functions.formats.characters.roster.columns import Columns, likeness
from sixone_functions.formats.characters.roster.reader import RowReader
from sixone_functions.formats.characters.roster.roles import ABILITIES, NUMBERS, roles_in
from sixone_functions.formats.characters.roster.rows import Rows
from sixone_functions.formats.money_sheets.headings import is_money_sheet
from sixone_functions.formats.tables.grid import Grid, Window, grid_of
from sixone_functions.formats.tables.layout import Layout
from sixone_functions.formats.tables.memory import (
    NOTHING,
    fingerprint,
    recalled_roles,
    recalled_tabs,
    roles_to_remember,
)
from sixone_functions.formats.tables.questions import Answer, Question
from sixone_functions.formats.tables.read import read_tables
from sixone_functions.formats.tables.table import MAX_COLUMNS, MAX_TITLE_ROWS, Kind, Table
from sixone_functions.formats.tables.worksheet import (
    ask_which_tables,
    chosen_tables,
    lay_out,
    remark_on_unused,
)
from sixone_functions.formats.uploads import Limit, Upload, unreadable

MAX_ROWS = 1000
HEADINGS = Limit(2000, "headings")


@dataclass
class Found:
    """This is what one file holds."""

    findings: list[Findings] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    grid: Grid | None = None
    may_be_a_money_sheet: bool = False
    remember: Remembered | None = None


def read_roster(
    upload: Upload, campaign: Coins | None, told: Told, known: Container[str], remembered: Sequence[Remembered]
) -> Found:
    kind = Kind("a roster", MAX_ROWS, partial(likeness, campaign=campaign))
    memory, tables = _recall(read_tables(upload, kind), kind, told.across, remembered)
    layout = told.layout or Layout()
    layout = layout.model_copy(update={"headings": memory.headings}) if layout.headings is None else layout
    logs = [table for table in tables if _is_a_log(table, campaign)]
    found, chosen, tabs = Found(), chosen_tables(tables, layout), recalled_tabs(tables, memory)
    if not chosen:
        rosters = [table for table in tables if table not in logs] or tables
        best = max(rosters, key=lambda table: kind.score(table.rows))
        # Names alone may be those of places, so such a tab counts only beside another like it.
        least = max(min(kind.score(best.rows), kind.likeness(["Name", "Gold"])), 1)
        alike = [table.name for table in rosters if kind.score(table.rows) >= least]
        chosen = [table for table in tables if tabs.get(table.name) and tabs.keys() >= set(alike)]
        if not chosen:
            chosen, found.questions = [best], ask_which_tables(upload.name, alike, "rosters")
    sheets, roles = lay_out(chosen, kind, layout), roles_in(campaign)
    columns, skipped = dict[str, str](), list[str]()
    for sheet in sheets:
        upload.spend(HEADINGS, sheet.width)
        if sheet.header.width > MAX_COLUMNS:
            raise unreadable(sheet.table.file, f"a roster has at most {MAX_COLUMNS} columns")
        sheet.require_roles([*roles, *ABILITIES])
        sheet.roles = {at: role for at, role in recalled_roles(sheet, memory).items() if role in roles} | sheet.roles
        columns |= roles_to_remember(sheet, layout, memory)
        found.questions += Columns(sheet, campaign, told.abilities, memory.switches.get("scores")).questions
        found.questions += sheet.ask_about_an_earlier_table(kind)
        if sheet.having("name"):
            rows = Rows(RowReader(sheet, campaign), known, memory.skipped)
            remarks = (*remark_on_unused([sheet]), *sheet.table.warnings, *rows.remarks)
            for findings, remark in product(rows.found, remarks):
                findings.warn(remark)
            found.findings += rows.found
            found.questions += rows.questions
            skipped += rows.to_remember
    if logs and not (told.kind or memory.switches.get("roster") or any(sheet.having(*NUMBERS) for sheet in sheets)):
        found.may_be_a_money_sheet = True
        if any(table in logs for table in chosen):
            text = f"{upload.name}: this is a money sheet, by its headings. Use `sixone import-history` for one."
            answers = [Answer(label="It is a roster", sets={"kind": "roster"})]
            found.questions = [Question(kind="kind", text=text, answers=answers)]
    if told.layout:
        found.grid = grid_of(upload, tables, sheets, roles, told.window or Window())
    switches: dict[Switch, bool | None] = {
        "across": told.across,
        "roster": told.kind and True,
        "scores": told.abilities and told.abilities == "scores",
    }
    answered = Remembered(
        shape=_shape(chosen[0], kind),
        sheets={fingerprint([table.name]): table in chosen for table in tables if layout.sheets or tabs},
        headings=layout.headings,
        columns=dict(list(columns.items())[:MAX_COLUMNS]),
        switches=memory.switches | {name: value for name, value in switches.items() if value is not None},
        encoding=layout.encoding or memory.encoding,
        skipped=skipped[:MAX_COLUMNS],
    )
    found.remember = None if answered == Remembered(shape=answered.shape) and memory is NOTHING else answered
    return found


def _recall(
    tables: list[Table], kind: Kind, across: bool | None, remembered: Sequence[Remembered]
) -> tuple[Remembered, list[Table]]:
    """Return what is remembered of a roster with these headings, and the tables with a row for each character."""

    @cache
    def upright(across: bool | None) -> tuple[list[Table], set[str]]:
        turned = [_upright(table, kind, across) for table in tables]
        return turned, {_shape(table, kind) for table in turned}

    for memory in remembered:
        turned, shapes = upright(memory.switches.get("across") if across is None else across)
        if memory.shape in shapes:
            return memory, turned
    return NOTHING, upright(across)[0]


def _shape(table: Table, kind: Kind) -> str:
    header = kind.header(table.rows)
    return fingerprint(header.cells[: header.width])


def _upright(table: Table, kind: Kind, across: bool | None) -> Table:
    """A game master's screen often has a column for each character."""
    turned = table.turned()
    if across is None:
        across = kind.score(turned.rows[:2]) > kind.score(table.rows) + 3
    return turned if across else table


def _is_a_log(table: Table, campaign: Coins | None) -> bool:
    rows = table.rows[:MAX_TITLE_ROWS]
    return any(is_money_sheet(row.cells[:MAX_COLUMNS], campaign or PRESETS["gold"]) for row in rows)
