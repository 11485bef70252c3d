"""A file becomes the lines of its money sheet, under the GM's layout, what the campaign remembers, and proposals."""

from collections.abc import Sequence

from sixone_domain.books.ids import BY_ID, name_key
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.economy_commands import THE_PARTY
from sixone_events.layouts import MAX_REMEMBERED, Remembered
from sixone_events.values import WORLD
from sixone_functions.formats.money_sheets import dates, memory
from sixone_functions.formats.money_sheets.cells import Amounts
from sixone_functions.formats.money_sheets.choices import EVERY, ROLES, SheetChoices
from sixone_functions.formats.money_sheets.doubts import Doubts
from sixone_functions.formats.money_sheets.lines import BadCell, Line, LineReader, word_in
from sixone_functions.formats.money_sheets.names import Names
from sixone_functions.formats.money_sheets.propose import Proposer
from sixone_functions.formats.money_sheets.sums import Suspect, suspects
from sixone_functions.formats.money_sheets.tabs import MAX_LINES, Tabs, money_sheet
from sixone_functions.formats.tables.memory import (
    NOTHING,
    fingerprint,
    recalled_roles,
    recalled_tabs,
    roles_to_remember,
)
from sixone_functions.formats.tables.read import read_tables
from sixone_functions.formats.tables.table import MAX_TITLE_ROWS, Row
from sixone_functions.formats.tables.worksheet import Worksheet, chosen_tables, lay_out
from sixone_functions.formats.uploads import Allowance, Upload, quoted, unreadable


class Reading:
    """`remembered` has the latest first."""

    def __init__(
        self, state: Campaign, file: str, content: bytes, choices: SheetChoices, remembered: Sequence[Remembered] = ()
    ) -> None:
        self.state, self.choices = state, choices
        recalled = {name: account for each in reversed(remembered) for name, account in each.names.items()}
        recalled = {
            name: account for name, account in recalled.items() if self._exists(account) and name not in choices.add
        }
        self.names = Names(state, recalled | choices.names)
        self._open(file, content, remembered)
        told, self.doubts = choices.layout, Doubts(self.names)
        self.layout = told.model_copy(update=self._recalled_settings())
        tables = chosen_tables(self.tabs.tables, told)
        if not tables:
            tables, self.doubts.questions = self.tabs.proposed(
                recalled_tabs(self.tabs.tables, self.memory) | told.sheets, choices.account
            )
        self.sheets = lay_out(tables, money_sheet(self.names), self.layout)
        self.notes = self.tabs.unread(tables)
        self._rows = [row for sheet in self.sheets for row in sheet.rows]
        self._require_few(len(self._rows) - MAX_TITLE_ROWS)  # Some may be totals.
        if not self._rows and not told.lines:
            raise unreadable(tables[0].file, "there are no rows under the headings")
        owner = choices.account or memory.owner_of(self.upload.name, self._rows, remembered)
        self.owner = owner if owner and self._exists(owner) else None
        self._skipped, self._kept = memory.Counted(self.memory.skipped), memory.Counted(self.memory.kept)
        self._told_roles: dict[str, str] = {}
        self._left_out: list[tuple[Worksheet, Row]] = []
        self.lines = self._without_sums([line for sheet in self.sheets for line in self._read(sheet)])
        self._require_few(len({(line.sheet, line.row.line) for line in self.lines}))
        self._give_days()
        self.doubts.about_lines(self.upload, self.sheets, self.lines, self.layout)

    def _require_few(self, rows: int) -> None:
        if rows > MAX_LINES:
            raise Refusal("too_large", f"{self.upload.name}: it has over {MAX_LINES:,} rows. Import it in parts.")

    def _exists(self, account: str) -> bool:
        return account == THE_PARTY or self.state.has_account(account)

    def _open(self, file: str, content: bytes, remembered: Sequence[Remembered]) -> None:
        """Find the file's tables, and what is remembered of a sheet with their headings."""
        told = self.choices.layout.encoding
        encodings = [told]
        if Upload(file, content, Allowance(), told).encoding_is_a_guess:
            encodings = [*[each.encoding for each in remembered if each.encoding][:1], None]
        for encoding in encodings:
            self.upload = Upload(file, content, Allowance(), encoding)
            try:
                self.tabs = Tabs(read_tables(self.upload, money_sheet(self.names)), self.names)
            except Refusal:
                if encoding == told:
                    raise
                continue
            shapes = {fingerprint(headings) for headings in self.tabs.headings.values()}
            self.memory = next((each for each in remembered if each.shape in shapes), NOTHING)
            self._encoding = encoding
            if encoding == self.memory.encoding:
                return

    def _recalled_settings(self) -> dict[str, object]:
        told, recalled = self.choices.layout, self.memory
        settings = {
            "headings": recalled.headings,
            "dates": recalled.dates,
            **{str(k): v for k, v in recalled.switches.items()},
        }
        return {name: value for name, value in settings.items() if getattr(told, name) is None}

    def _role(self, role: str) -> str | None:
        if role.lower() in ROLES:
            return role.lower()
        account = THE_PARTY if name_key(role) == THE_PARTY else self.names.account(role)
        return BY_ID + account if account and account != WORLD else None

    def _give_roles(self, sheet: Worksheet, amounts: Amounts) -> None:
        for at, role in sheet.roles.items():
            if not (found := self._role(role)):
                raise Refusal(
                    "malformed", f"{quoted(role)} is no role and no account. The roles are {', '.join(ROLES)}."
                )
            sheet.roles[at] = found
        recalled = {at: self._role(role) for at, role in recalled_roles(sheet, self.memory).items()}
        sheet.roles = {at: role for at, role in recalled.items() if role} | sheet.roles
        self._told_roles |= roles_to_remember(sheet, self.layout, self.memory)
        first = self.sheets[0]
        if not sheet.header.cells and sheet is not first:  # A table without headings goes on from the first.
            sheet.roles = {at: role for at, role in first.roles.items() if at < sheet.width} | sheet.roles
        told = set(sheet.roles)
        questions = Proposer(sheet, amounts, self.names, self.state.coins).propose(self.sheets)
        self.doubts.about_columns(sheet, questions, told)

    def _read(self, sheet: Worksheet) -> list[Line]:
        amounts = Amounts(sheet, self.state.coins)
        self._give_roles(sheet, amounts)
        words = {word_in(sheet, row) for row in sheet.rows} if self.memory.words else set()
        recalled = {word: way for word in sorted(words) if (way := self.memory.words.get(fingerprint([word])))}
        self.layout = self.layout.model_copy(update={"words": recalled | self.layout.words})
        reader = LineReader(sheet, amounts, self.names, self.layout, self.tabs.owner(sheet.table) or self.owner)
        self._left_out += [(sheet, row) for row in sheet.skipped]
        for row in sheet.skipped:
            self._skipped.take(memory.whole_row(sheet, row))
        lines = []
        for row in *sheet.above, *sheet.rows:
            if self._kept and self._kept.take(memory.whole_row(sheet, row)):
                sheet.kept.add(row.line)
            if self._skipped and row.line not in sheet.kept and self._skipped.take(memory.whole_row(sheet, row)):
                self._leave_out_again(sheet, row)
            elif row.line < sheet.header.line:
                lines += reader.above_the_headings(row)
            else:
                try:
                    self.doubts.refuse_overflow(sheet, row)
                    self.doubts.refuse_the_unpaid(sheet, row)
                    lines += reader.lines(row)
                except BadCell as fault:
                    self.doubts.about_a_cell(sheet, row, fault)
        return lines

    def _leave_out_again(self, sheet: Worksheet, row: Row) -> None:
        sheet.leave_out(row, "Left out, as last time")
        self._left_out.append((sheet, row))

    def _without_sums(self, lines: list[Line]) -> list[Line]:
        labels, found = memory.Counted(self.memory.sums), list(suspects(lines, self.names))
        unsure: list[Suspect] = []
        for suspect in found:
            sheet, row = suspect.lines[0].sheet, suspect.lines[0].row
            label = memory.label_of(sheet, row)
            if suspect.adds_up and suspect.is_labelled:
                sheet.leave_out(row, "A total")
            elif labels.take(label) or (suspect.adds_up and label in labels):
                self._leave_out_again(sheet, row)
            else:
                unsure.append(suspect)
        self.doubts.about_sums(unsure)
        sums = {line for suspect in found for line in suspect.lines}
        if count := sum(any(line.amounts for line in suspect.lines) for suspect in found) - len(unsure):
            self.notes.append(f"{count:,} {'rows of totals are' if count > 1 else 'row of totals is'} left out.")
        return [line for line in lines if line not in sums]

    def _give_days(self) -> None:
        """What the dates prove counts over what is remembered, since a spreadsheet can save them in another order."""
        texts = [text for line in self.lines for text in line.dates]
        told, recalled = self.choices.layout.dates, self.memory.dates
        self.date_order = told or dates.only_order(texts) or recalled or dates.likely_order(texts)
        days = {text: dates.day_in(text, self.date_order) for line in self.lines for text in line.dates}
        for line in self.lines:
            line.day = next(filter(None, map(days.get, line.dates)), None)
        if not self.date_order:
            self.doubts.about_dates(self.lines)
        if self.layout.fill_down is None:
            self.doubts.about_blank_dates(self.lines)

    def to_remember(self, gone: list[str]) -> Remembered:
        layout, read = self.layout, [sheet.table for sheet in self.sheets]
        # A tab of the same shape that the GM did not mention is asked about again.
        others = [table for table in self.tabs.tables if not self.tabs.has_the_shape_of(table, read[0])]
        sheets = dict.fromkeys([table.name for table in others if layout.sheets], False) | recalled_tabs(
            self.tabs.tables, self.memory
        )
        if any(layout.sheets.values()):
            sheets = {name: False for name, is_read in sheets.items() if not is_read} | layout.sheets
        written = {name for line in self.lines for name in line.names if name}
        told = {name_key(name) for name in self.choices.names}
        names = {name: self.names.account(name) for name in sorted(written) if told & {name_key(name), EVERY}}
        kept = [(sheet, row) for sheet in self.sheets for row in sheet.table.rows if row.line in sheet.kept]
        return Remembered(
            shape=fingerprint(self.tabs.headings[read[0].name]),
            sheets={fingerprint([name]): is_read for name, is_read in sheets.items()} if self.tabs.tables[1:] else {},
            headings=layout.headings,
            columns=dict(list(self._told_roles.items())[:MAX_REMEMBERED]),
            words=dict([(fingerprint([word]), way) for word, way in layout.words.items()][-MAX_REMEMBERED:]),
            switches={
                name: value for name in ("fill_down", "balances") if (value := getattr(layout, name)) is not None
            },
            encoding=self._encoding,
            dates=layout.dates,
            names={name: account for name, account in names.items() if account},
            account=self.owner,
            source=memory.source_of(self.upload.name, self._rows) if self.owner else None,
            rows=len(self._rows) if self.owner else 0,
            skipped=[memory.whole_row(*each) for each in self._left_out[-MAX_REMEMBERED:]],
            sums=[memory.label_of(*each) for each in self._left_out[-MAX_REMEMBERED:]],
            kept=[memory.whole_row(*each) for each in kept[-MAX_REMEMBERED:]],
            gone=gone[-MAX_REMEMBERED:],
        )

    def names_taken(self) -> dict[str, str]:
        written = dict.fromkeys(name for line in self.lines for name in line.names if name)
        meant = {name: self.names.account(name) for name in written if not self.names.is_spelled_out(name)}
        return {name: account for name, account in meant.items() if account}
