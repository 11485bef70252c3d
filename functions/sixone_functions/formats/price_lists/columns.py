"""The headings of a price list propose what each column holds. Where they leave it open, the GM is asked."""

import re
from collections.abc import Iterator, Sequence

from sixone_domain.books.coins import Coins
from sixone_functions.formats.tables.amounts import Named, coin_called
from sixone_functions.formats.tables.headings import MAX_HEADING, folded, ranked_spellings, the_coin
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.questions import Question, layout_answer
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted

ROLES = {
    "name": "Name",
    "price": "Price",
    "pays": "What it pays",
    "coin": "The price's coin",
    "stock": "Stock",
    "per_day": "Most in a day",
    "category": "Category",
    IGNORE: "Not used",
}
MONEY = ("price", "pays")

_HEADINGS = {
    "name": "name, item, item name, product, job; items, goods, ware, wares, service, offer, task, weapon, armor, "
    "armour, potion, equipment, gear; description",
    "price": "price, prices, cost, unit price, unit cost, base price, price each, cost each; value, worth",
    "pays": "pays, pay, wage, wages, reward, bounty",
    "coin": "coin, currency, denomination",
    "stock": "stock, in stock; quantity, qty, available",
    "per_day": "per day, daily limit, limit per day",
    "category": "category; type, item type, kind",
}
_SPELLINGS = {
    spelling: (role, rank) for role, headings in _HEADINGS.items() for spelling, rank in ranked_spellings(headings)
}
_MOST_OFFERED = 12


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+|[£$€¥]", folded(heading[:MAX_HEADING]))


def coin_of(heading: str, coins: Coins) -> Named | None:
    """Return the coin that a heading such as "Cost (gp)" names."""
    words = _words(heading)
    return the_coin(words, coins) or next(filter(None, (coin_called(word, coins) for word in words[::-1])), None)


def _meaning(heading: str, coins: Coins) -> tuple[str, int] | None:
    """Return the role that a heading proposes, and its rank. A lower rank is the better claim."""
    words = _words(heading)
    if known := _SPELLINGS.get("".join(words)):
        return known
    if words and the_coin(words, coins):
        return "price", 0
    rest = [word for word in words if word not in ("in", "pieces") and not coin_called(word, coins)]
    if (known := _SPELLINGS.get("".join(rest))) and known[0] in MONEY:
        return known
    # "Sell price" beside "Price" may be either side's, so it ranks the same and is asked about.
    return ("price", 0) if len(words) <= 4 and {"price", "cost"} & set(words) else None


def likeness(cells: Sequence[str], coins: Coins) -> int:
    roles = {meaning[0] for cell in cells if (meaning := _meaning(cell, coins))}
    return len(roles) if roles & set(MONEY) else 0


def settle_roles(sheet: Worksheet, coins: Coins) -> list[Question]:
    """Give each column that the layout leaves out a role, and return what is still in question."""
    sheet.require_roles(ROLES)
    open_columns = [at for at in range(sheet.width) if at not in sheet.roles]
    meanings = {at: meaning for at in open_columns if (meaning := _meaning(sheet.heading(at), coins))}
    for role in set(_HEADINGS) - set(sheet.roles.values()):
        ranks = {at: rank for at, (meant, rank) in meanings.items() if meant == role}
        sheet.roles |= {at: role for at, rank in ranks.items() if rank == min(ranks.values())}
    unheaded = [at for at in open_columns if at >= sheet.header.width > 0 and any(row.cell(at) for row in sheet.rows)]
    sheet.roles |= {at: IGNORE for at in open_columns if at not in sheet.roles and at not in unheaded}
    return [*_lacking(sheet), *_doubled(sheet, coins)] or [_unheaded(sheet, at) for at in unheaded]


def _lacking(sheet: Worksheet) -> Iterator[Question]:
    free = [at for at in range(sheet.width) if sheet.roles.get(at) in (None, IGNORE)]
    filled = [at for at in free if any(row.cell(at) for row in sheet.rows)][:_MOST_OFFERED]
    for roles, what in (("name",), "the names"), (MONEY, "the prices"):
        if not sheet.having(*roles):
            answers = [sheet.role_answer(_sampled(sheet, at), at, roles[0]) for at in filled]
            yield sheet.ask("column", f"{sheet.table.file}: which column has {what}?", [], answers)


def _sampled(sheet: Worksheet, at: int) -> str:
    return f"In {sheet.called(at)}, such as {quoted(next(row.cell(at) for row in sheet.rows if row.cell(at)))}"


def _doubled(sheet: Worksheet, coins: Coins) -> Iterator[Question]:
    """Columns such as gp, sp and cp make up one price. Of any others with one role, only one can count."""
    for role in _HEADINGS:
        columns = sheet.having(role)
        named = {coin.symbol for at in columns if (coin := the_coin(_words(sheet.heading(at)), coins))}
        if len(columns) < 2 or (role in MONEY and len(named) == len(columns)):
            continue
        ignored = {sheet.key(at): IGNORE for at in columns}
        answers = [
            layout_answer(f"Only {sheet.called(at)}", columns=ignored | {sheet.key(at): role})
            for at in columns[:_MOST_OFFERED]
        ]
        text = f"{sheet.table.file}: {len(columns)} columns could be {quoted(ROLES[role])}. Which is to be read?"
        yield sheet.ask("column", text, [], answers)


def _unheaded(sheet: Worksheet, at: int) -> Question:
    """In CSV, a price of 1,500 without quotation marks falls into two cells, and pushes the last past the headings."""
    row = next(row for row in sheet.rows if row.cell(at))
    text = (
        f"{sheet.table.where(row, at)}: {quoted(row.cell(at))} has no heading. "
        "If a name or a price has a comma in it, put it in quotation marks, and choose the file again."
    )
    return sheet.ask("column", text, [row.line], [sheet.role_answer("That column is not used", at, IGNORE)])
