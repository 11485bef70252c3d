"""Lists, a page at a time. A cursor pins the entry that its list was read at."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, TypeVar

from pydantic import Field

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events.values import MAX_FIGURE, Frozen, Ordinal
from sixone_functions.api.call import Call
from sixone_functions.api.shapes import CURSOR_PATTERN

T = TypeVar("T")

After = Annotated[int, Field(ge=0, le=MAX_FIGURE, description="Start after this entry.")]
Limit = Annotated[int, Field(ge=1, le=1000)]
Cursor = Annotated[str, Field(pattern=CURSOR_PATTERN, description="The `next` of the page before.")]


class Page(Frozen):
    limit: Limit = 100
    cursor: Cursor | None = None


class PastPage(Page):
    at: Ordinal | None = Field(default=None, description="Answer as it stood after this entry.")


class Read(Frozen):
    seq: int = Field(description="The last entry that this answer reflects.")


class Listed(Read):
    next: str | None = Field(description="The cursor of the next page, or null at the end.")


def cursor_of(seq: int, *place: int) -> str:
    return ".".join(map(str, (seq, *place)))


def read_cursor(call: Call, cursor: str | None, *start: int) -> list[int]:
    """Return the pinned entry and the place in the list. Without a cursor, they are the last entry and `start`."""
    if cursor is None:
        return [call.state.seq, *start]
    numbers = [int(part) for part in cursor.split(".")]
    if len(numbers) != len(start) + 1 or not 1 <= numbers[0] <= call.state.seq:
        raise Refusal("malformed", "cursor: it is not from this list. Use the `next` of the page before.")
    return numbers


def books_at(call: Call, seq: int) -> Campaign:
    """Return the books after this entry, as the caller may see them."""
    if seq == call.books.seq:
        return call.state
    books = whole_books_at(call, seq)
    return call.sight_of(books).state()


def whole_books_at(call: Call, seq: int) -> Campaign:
    """These hold every secret, so whatever is read from them goes through the caller's `Sight`."""
    if seq > call.books.seq:
        raise Refusal("malformed", f"at: the last entry is {call.books.seq}.")
    return call.books if seq == call.books.seq else call.ledger.history(call.books).state_at(seq)


def pinned(call: Call, query: Page) -> Campaign:
    """Return the books that this page is read from."""
    seq, _ = read_cursor(call, query.cursor, 0)
    at = query.at if isinstance(query, PastPage) else None
    if at and query.cursor and at != seq:
        raise Refusal("malformed", f"at: this cursor was made at entry {seq}.")
    return books_at(call, at or seq)


def page_of(rows: Iterable[T], state: Campaign, query: Page) -> tuple[list[T], str | None]:
    """Return the rows of this page, and the cursor of the next."""
    first = int(query.cursor.split(".")[1]) if query.cursor else 0
    page = list(islice(rows, first, first + query.limit + 1))
    return page[: query.limit], cursor_of(state.seq, first + query.limit) if len(page) > query.limit else None
