"""Statements, and the search of all transactions."""

from datetime import date, time
from itertools import islice
from typing import Annotated

from pydantic import AwareDatetime, Field, PlainValidator, TypeAdapter

from sixone_domain.core.past import Past
from sixone_domain.reports.money_lines import money_lines
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.statement import StatementLine, statement
from sixone_domain.reports.transactions import Search, Transaction, transaction
from sixone_domain.secrecy.hiding import require_shown
from sixone_events.game_events import GameVoided
from sixone_events.values import MAX_NAME, WORLD, Id, Ordinal
from sixone_functions.api.call import Call
from sixone_functions.api.conditions import Ref, entry_with
from sixone_functions.api.paging import (
    After,
    Listed,
    Page,
    PastPage,
    books_at,
    cursor_of,
    page_of,
    pinned,
    read_cursor,
    whole_books_at,
)
from sixone_functions.api.routing import Routes
from sixone_functions.api.zones import Zoned

routes = Routes()


def _day_or_moment(given: object) -> object:
    """Left to itself, pydantic reads a moment at midnight as a bare day, and drops its offset."""
    return (
        _MOMENT.validate_python(given)
        if isinstance(given, str) and "T" in given.upper()
        else _DAY.validate_python(given)
    )


_DAY, _MOMENT = TypeAdapter(date), TypeAdapter(AwareDatetime)
DayOrMoment = Annotated[
    date | AwareDatetime, PlainValidator(_day_or_moment, json_schema_input_type=date | AwareDatetime)
]


class StatementPage(PastPage):
    after: After = 0


class Statement(Listed):
    player: str
    lines: list[StatementLine]


class TransactionSearch(Page, Zoned):
    q: Annotated[str, Field(max_length=MAX_NAME)] | None = Field(
        default=None, description="Words from memos, in-world dates and names."
    )
    account: Id | None = None
    entry: Ordinal | None = Field(default=None, description="Only the entry with this `seq`.")
    ref: Ref | None = Field(default=None, description="Only the payment that was sent with this `ref`.")
    since: DayOrMoment | None = Field(default=None, description="The first real day, or a moment with its offset.")
    until: DayOrMoment | None = Field(default=None, description="The last day or moment.")


class Transactions(Listed):
    transactions: list[Transaction]


@routes.read("/players/{player}/statement", refuses=("forbidden",))
def get_statement(call: Call, query: StatementPage) -> Statement:
    """List a player's money line by line, oldest first, with a running balance."""
    return _statement(call, query, call.path["player"])


@routes.read("/accounts/{account}/statement", refuses=("forbidden",))
def get_account_statement(call: Call, query: StatementPage) -> Statement:
    """List the money of a player, a fund or `world` line by line, oldest first, with a running balance."""
    return _statement(call, query, call.path["account"])


@routes.read("/transactions")
def list_transactions(call: Call, query: TransactionSearch) -> Transactions:
    """Find movements of coin and debt, newest first. Undone entries are left out."""
    state = pinned(call, query)
    state.require_accounts(*filter(None, [query.account]))
    entry = entry_with(call, query.ref) if query.ref else query.entry
    if query.ref and (entry is None or query.entry not in (None, entry)):
        return Transactions(seq=state.seq, next=None, transactions=[])
    since, until = query.moment(query.since, time.min), query.moment(query.until, time.max)
    narrator, search = Narrator(state), Search(query.q or "", query.account, since, until, entry)
    books = whole_books_at(call, state.seq)
    history, sight = call.ledger.history(books), call.sight_of(books)
    # To others, a hidden account's lines are the world's, or go by an alias.
    by_another_name = not sight.sees_all and not (query.account in books.players or query.account in books.funds)
    cancelled, money = history.cancelled(entry or 1), history.money(None if by_another_name else query.account)
    if entry:
        money = (line for record in history.records(entry, entry) for line in reversed(money_lines(record)))
    lines = (line for line in sight.lines(money) if line.seq not in cancelled)
    found, next_ = page_of((line for line in lines if search.finds(narrator, line)), state, query)
    void = _void_games(history)
    listed = [transaction(narrator, line, void, secret=sight.is_secret(line)) for line in found]
    return Transactions(seq=state.seq, next=next_, transactions=listed)


def _void_games(past: Past) -> set[str]:
    return {milestone.event.game for milestone in past.quarrels() if isinstance(milestone.event, GameVoided)}


def _statement(call: Call, query: StatementPage, account: str) -> Statement:
    seq, after, skip = read_cursor(call, query.cursor, query.after, 0)
    state = books_at(call, query.at if query.at and not query.cursor else seq)
    state.require_accounts(account)
    require_shown(state, account)
    # The world's balance in the whole books would give away the sum of the hidden purses.
    books = state if account == WORLD else whole_books_at(call, state.seq)
    history, after = call.ledger.history(books), min(after, state.seq)
    money, cancelled = call.sight_of(books).lines(history.money(account, after=after)), history.cancelled(after)
    lines = statement(Narrator(state), account, history.state_at(after), money, cancelled, _void_games(history))
    read = list(islice(lines, skip + query.limit + 1))
    next_ = None
    if len(read) > skip + query.limit:  # an entry can have several lines, so a page may end inside one
        following = read.pop().seq
        next_ = cursor_of(state.seq, following - 1, sum(line.seq == following for line in read))
    return Statement(seq=state.seq, next=next_, player=account, lines=read[skip:])
