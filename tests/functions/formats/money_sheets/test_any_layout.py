"""A random history is written in a random layout. Each import is right or asks, and is right once answered."""

import csv
import io
from collections import Counter
from datetime import date, timedelta
from random import Random

from sixone_functions.formats.tables.questions import answered
from tests.harness import Party
from tests.moving_in import preview, workbook, write

NAMES = ["Ana", "Bo", "Cy"]
HEADINGS = {
    "date": ["Date", "When", "Päivä"],
    "account": ["Character", "Who", "Hahmo"],
    "note": ["Note", "Why"],
    "amount": ["Amount", "Credits", "How much"],
    "in": ["In", "Won", "Tulot"],
    "out": ["Out", "Lost", "Menot"],
    "balance": ["Balance", "Jäljellä"],
    "sign": ["Type", "Transaction", "Laji"],
    "from": ["From"],
    "to": ["To"],
} | {f"id:{name.lower()}": [name] for name in NAMES}
STYLES = {
    "signed": ["account", "amount"],
    "checked": ["account", "amount", "balance"],
    "two columns": ["account", "in", "out"],
    "words": ["account", "sign", "amount"],
    "balances": ["account", "balance"],
    "sides": ["from", "to", "amount"],
    "own columns": [f"id:{name.lower()}" for name in NAMES],
}
WORDS = {"Loot": "in", "Gift": "in", "Purchase": "out", "Toll": "out"}


class Group:
    """It keeps a sheet in one way, and knows the truth about it."""

    def __init__(self, rng):
        self.rng, self.style = rng, rng.choice(list(STYLES))
        self.roles = ["date", *rng.sample([*STYLES[self.style], "note"], len(STYLES[self.style]) + 1)]
        self.headings = [rng.choice(HEADINGS[role]) for role in self.roles]
        self.date_format = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
        self.form, self.tabs = rng.choice(["csv", "md", "xlsx"]), rng.choice([1, 2])
        self.tabs = 1 if self.form == "csv" else self.tabs
        self.totals = rng.choice([None, "one", "each"]) if self.style != "balances" else None
        self.label, self.gap = rng.choice(["Total", "Yhteensä", ""]), self.form != "md" and rng.random() < 0.5
        self.has_a_side_table, self.has_a_title = rng.random() < 0.3, rng.random() < 0.3
        self.fills_down = "account" in self.roles and rng.random() < 0.3
        self.purses, self.rows, self.day = Counter(), [], date(2024, 1, 1)
        for _ in range(rng.randint(6, 14)):
            self.play()
        self.first_tab = len(self.rows) // 2 if self.tabs > 1 else 0

    def play(self):
        rng, name = self.rng, self.rng.choice(NAMES)
        held, self.day = self.purses[name], self.day + timedelta(rng.choice([0, 7, 14]))
        amount = -rng.randint(1, held) if held and rng.random() < 0.4 else rng.randint(1, 300)
        other = rng.choice([None, *sorted(set(NAMES) - {name})])
        other = other if self.style == "sides" and amount < 0 else None
        self.purses[name] += amount
        self.purses.update({other: -amount} if other else {})
        cells = self.cells(name, amount, other) | {"date": self.day.strftime(self.date_format)}
        self.rows.append(cells | {"note": rng.choice(["Wreck", "Inn", "A bet", ""]), "balance": self.purses[name]})

    def cells(self, name, amount, other=None):
        way = "in" if amount > 0 else "out"
        payer, payee = ("World", name) if amount > 0 else (name, other or "World")
        return {
            "account": name,
            "amount": abs(amount) if self.style in ("words", "sides") else amount,
            way: abs(amount),
            "sign": self.rng.choice([word for word in WORDS if WORDS[word] == way]),
            "from": payer,
            "to": payee,
            f"id:{name.lower()}": amount,
        }

    def total_rows(self):
        purses = {name: purse for name, purse in self.purses.items() if purse}
        if self.style == "own columns":
            return [{f"id:{name.lower()}": purse for name, purse in purses.items()} | {"note": self.label}]
        purses = {"": sum(purses.values())} if self.totals == "one" else purses
        return [
            {"account": name, "to": name, "amount": purse, "in": purse, "note": self.label}
            for name, purse in purses.items()
        ]

    def table(self, rows, is_last):
        lines, above = [list(self.headings)], {}
        for row in rows:
            same = [role for role in ("date", "account") if self.fills_down and row[role] == above.get(role)]
            lines.append(["" if role in same else row.get(role, "") for role in self.roles])
            above = row
        if self.has_a_side_table:
            side = [["Name", "Purse"], *([name, self.purses[name]] for name in NAMES[:2])]
            lines = [[*line, "", *(side[at] if at < len(side) else ["", ""])] for at, line in enumerate(lines)]
        totals = (
            [[row.get(role, "") for role in self.roles] for row in self.total_rows()] if self.totals and is_last else []
        )
        title = [["Our gold"], []] if self.has_a_title and self.form != "md" else []
        return [*title, *lines, *([[]] if self.gap else []), *totals], len(totals)

    def file(self):
        """Return its content, and the layout that is true of it."""
        parts = {"Spring": self.rows[: self.first_tab], "Summer": self.rows[self.first_tab :]}
        tables = {name: self.table(rows, name == "Summer") for name, rows in parts.items() if rows}
        tabs, (last, totals) = {name: table for name, (table, _) in tables.items()}, tables["Summer"]
        end = len(last)
        if self.form == "xlsx":
            content = workbook({"Balances": [["Character", "Credits"], *map(list, self.purses.items())]} | tabs)
        elif self.form == "md":
            blocks = [
                [f"# {name}", *("|" + "|".join(map(str, row)) + "|" for row in rows)] for name, rows in tabs.items()
            ]
            lines = [line for block in blocks for line in (*block[:2], "|-|-|", *block[2:])]
            content, end = "\n".join(lines), len(lines)
        else:
            text, width = io.StringIO(), max(map(len, last))
            csv.writer(text).writerows([*row, *[""] * (width - len(row))] for row in last)
            content = text.getvalue()
        return content, {"sheets": set(tabs), "totals": range(end - totals + 1, end + 1)}

    def answer(self, question, truth):
        """Take the offered answer that is true."""
        roles = dict(zip(self.headings, self.roles, strict=True))

        def is_true(layout):
            if sheets := layout.get("sheets"):
                return {name for name, is_read in sheets.items() if is_read} == truth["sheets"]
            if lines := layout.get("lines"):
                [(key, choice)] = lines.items()
                first, _, last = key.rpartition("!")[2].partition("-")
                span = range(int(first), int(last or first) + 1)
                are_totals = {line in truth["totals"] and not key.startswith("Spring") for line in span}
                return are_totals == {choice == "skip"}
            said = layout.get("words", {}).items() or layout.get("columns", {}).items()
            if said:
                said = [(key, "note" if value == "category" else value) for key, value in said]
                return all((WORDS | roles).get(key, "ignore") == value for key, value in said)
            return layout in ({"fill_down": True}, {"balances": False})

        true = [each["sets"] for each in question["answers"] if is_true(each["sets"].get("layout", {}))]
        assert true, question
        return true[0]


def move_in(party, group):
    """Return how many questions it took."""
    (content, truth), told, asked = group.file(), {}, 0
    while questions := (previewed := preview(party, content, name=f"past.{group.form}", **told))["obstacles"]:
        told, asked = answered(told, group.answer(questions[0], truth)), asked + 1
        assert asked < 20, questions
    write(party, previewed)
    assert party.purses() == {name.lower(): group.purses[name] for name in NAMES}
    return asked


def test_any_history_in_any_layout_is_right_or_asks(party):
    first, later = [], []
    for seed in range(40):
        group, campaign = Group(Random(seed)), Party(party.http, purse=0, id=f"c{seed}")
        print(seed, group.table(group.rows, is_last=True))
        first.append(move_in(campaign, group))
        for _ in range(3):
            group.play()
        later.append(move_in(campaign, group))
    assert 0 in first and max(first) > 2
    assert later.count(0) > 0.8 * len(later)  # A new word, or a row that happens to equal a sum, is still asked about.
