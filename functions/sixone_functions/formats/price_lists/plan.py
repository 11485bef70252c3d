"""A price list is compared with what the account offers, so that only the new and the changed are written."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pydantic import Field

from sixone_domain.books.coins import Coins
from sixone_domain.core.limits import MAX_OFFERS
from sixone_domain.core.state import Campaign
from sixone_domain.waiting.offers import listing_key, offers_of, relisted
from sixone_events.values import Frozen
from sixone_events.waiting_commands import Listing
from sixone_events.waiting_events import Offer
from sixone_functions.formats.price_lists.columns import ROLES, likeness, settle_roles
from sixone_functions.formats.price_lists.rows import Listed, Rows
from sixone_functions.formats.tables.grid import Grid, Window, grid_of
from sixone_functions.formats.tables.layout import Layout
from sixone_functions.formats.tables.questions import Answer, Question, encoding_questions
from sixone_functions.formats.tables.read import read_tables
from sixone_functions.formats.tables.table import Kind
from sixone_functions.formats.tables.worksheet import (
    Fate,
    ask_which_tables,
    chosen_tables,
    lay_out,
    remark_on_unused,
)
from sixone_functions.formats.uploads import Upload, quoted

MAX_PRICE_ROWS = MAX_OFFERS + 1000  # This leaves room for titles, and for the headings of sections.
_MOST_QUESTIONS = 50


class PricePlan(Frozen):
    questions: list[Question] = Field(description="Nothing can be imported while there are any.")
    warnings: list[str]
    new: int
    changed: int
    known: int = Field(description="The account has these already, just as they are.")
    changes: list[str] = Field(description="Each new or changed offer, in words.")
    text: str
    grid: Grid | None


def plan(
    state: Campaign, account: str, upload: Upload, layout: Layout, window: Window | None, restock: bool | None
) -> tuple[PricePlan, list[Listing]]:
    """Return what the file would do, and the listings that would do it."""
    coins = state.coins
    kind = Kind("a price list", MAX_PRICE_ROWS, partial(likeness, coins=coins), needs_headings=False)
    tables = read_tables(upload, kind)
    chosen, questions = chosen_tables(tables, layout), list[Question]()
    if not chosen:
        chosen = [max(tables, key=lambda table: kind.score(table.rows))]
        questions += ask_which_tables(
            upload.name, [each.name for each in tables if kind.score(each.rows)], "price lists"
        )
    sheets, listed, warnings = lay_out(chosen, kind, layout), list[Listed](), list[str]()
    for sheet in sheets:
        if open_columns := settle_roles(sheet, coins):
            questions += open_columns
            continue
        rows = Rows(sheet, coins)
        listed += rows.listed
        questions += [*sheet.ask_about_an_earlier_table(kind), *rows.questions]
        warnings += [*sheet.table.warnings, *rows.warnings, *remark_on_unused([sheet])]
    questions += encoding_questions(upload, (f"{each.name} {each.category or ''}".strip() for *_, each in listed))
    listed, repeats = _each_once(listed, coins)
    questions += repeats

    offers, counts, listings, changes = offers_of(state, account), Counter[str](), [], []
    if restock is None:
        questions += _ask_about_stock([each.listing for each in listed], offers)
    for sheet, row, in_file in listed:
        offer = offers.get(listing_key(in_file))
        # An unchanged count is left out too, or it would put back whatever is sold while the GM reads the preview.
        keeps_stock = offer is not None and offer.stock is not None and not restock
        listing = in_file.model_copy(update={"stock": None}) if keeps_stock else in_file
        fate = _fate(offer, listing, coins)
        counts[fate.outcome] += 1
        if fate.outcome != "known":
            listings.append(listing)
            changes.append(f"{listing.name}. {fate.text}")
        if row.line not in sheet.fates or sheet.fates[row.line].outcome == "known":
            sheet.fates[row.line] = fate
    new, changed, known = counts["new"], counts["changed"], counts["known"]
    planned = PricePlan(
        questions=questions[:_MOST_QUESTIONS],
        warnings=warnings,
        new=new,
        changed=changed,
        known=known,
        changes=changes,
        text=f"Offers in the file: {new:,} new, {changed:,} changed and {known:,} unchanged.",
        grid=grid_of(upload, tables, sheets, ROLES, window) if window else None,
    )
    return planned, [] if questions else listings


def _ask_about_stock(listings: list[Listing], offers: dict[tuple[str, bool], Offer]) -> Iterator[Question]:
    """The file cannot know what has been sold since it was written."""
    if differing := [each for each in listings if _recounts(offers.get(listing_key(each)), each)]:
        first, others = differing[0], len(differing) - 1
        text = f"{quoted(first.name)} has {offers[listing_key(first)].stock:,} left, and the file says {first.stock:,}."
        text += f" The stock differs for {others:,} more, too." if others else ""
        answers = [
            Answer(label="Keep the stock as it is now", sets={"restock": False}),
            Answer(label="Restock from the file", sets={"restock": True}),
        ]
        yield Question(kind="stock", text=f"{text} Which counts?", answers=answers)


def _recounts(offer: Offer | None, listing: Listing) -> bool:
    return offer is not None and offer.stock is not None and listing.stock not in (None, offer.stock)


def _each_once(listed: list[Listed], coins: Coins) -> tuple[list[Listed], list[Question]]:
    """A row that repeats another is left out. If they disagree, the GM says which counts."""
    firsts: dict[tuple[str, bool], Listed] = {}
    questions = []
    for each in listed:
        first = firsts.setdefault(listing_key(each.listing), each)
        if first is each:
            continue
        place, own_place = first.sheet.place(first.row.line), each.sheet.place(each.row.line)
        if each.listing.model_copy(update={"name": first.listing.name}) == first.listing:
            each.sheet.leave_out(each.row, f"The same as {place.lower()}")
            continue
        answers = [
            each.sheet.line_answer(f"{place}: {_terms(first.listing, coins)}", "skip", each.row.line),
            first.sheet.line_answer(f"{own_place}: {_terms(each.listing, coins)}", "skip", first.row.line),
        ]
        text = f"{quoted(each.listing.name)} is listed twice, and the two rows differ. Which one counts?"
        questions.append(each.sheet.ask("row", text, [each.row.line], answers))
    return list(firsts.values()), questions


def _fate(offer: Offer | None, listing: Listing, coins: Coins) -> Fate:
    if offer is None:
        return Fate("new", f"New: {_terms(listing, coins)}")
    if (after := relisted(offer, listing)) == offer:
        return Fate("known", "Unchanged")
    return Fate("changed", f"Now {_terms(after, coins)}. It was {_terms(offer, coins)}")


def _terms(offer: Offer | Listing, coins: Coins) -> str:
    parts = [
        f"{'pays ' if offer.pays else ''}{coins.display(offer.price)}",
        offer.stock is not None and f"{offer.stock:,} in stock",
        offer.per_day and f"{offer.per_day:,} a day",
        offer.category and f"under {offer.category}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)
