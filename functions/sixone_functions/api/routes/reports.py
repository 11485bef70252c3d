"""The leaderboard, net worth over time, and the recap of a night."""

from collections.abc import Iterator
from datetime import UTC, tzinfo
from typing import Annotated, cast

from pydantic import Field

from sixone_domain.core.past import Milestone, Past
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports.leaderboard import Standing, leaderboard
from sixone_domain.reports.net_worth import MAX_POINTS, Point, Series, net_worth_series
from sixone_domain.reports.recap import Night, night, since_entry, since_the_start
from sixone_domain.reports.sealed_games import Seals, nights_dice, sealed_game, sealed_games
from sixone_events.campaign_events import NightClosed
from sixone_events.values import MAX_FIGURE, Frozen, Ordinal
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, PastPage, Read, books_at, page_of, pinned, whole_books_at
from sixone_functions.api.routing import Routes
from sixone_functions.api.written import Written, written_fields
from sixone_functions.api.zones import Zoned
from sixone_functions.formats.recap import recap_text
from sixone_functions.service.composing import Booking
from sixone_functions.service.history import History
from sixone_functions.service.totals import SEALS, WINNINGS, WORTHS
from sixone_functions.service.views import ANNALS

routes = Routes()


class Leaderboard(Listed):
    leaderboard: list[Standing]


class ChartPage(PastPage):
    points: Annotated[int, Field(ge=2, le=MAX_POINTS, description="The most points to give.")] = 200


class NetWorth(Listed):
    points: list[Point] = Field(description="Entries that changed a net worth, oldest first. The same on every page.")
    series: list[Series]


class RecapQuery(Zoned):
    after: Annotated[int, Field(ge=0, le=MAX_FIGURE)] | None = Field(
        default=None,
        description="Start after this entry. By default, after the last night closed.",
    )
    night: Ordinal | None = Field(default=None, description="Sum up this closed night instead.")


class Recap(Night, Read):
    text: str = Field(description="Markdown to paste into chat, in at most 2,000 characters.")


class NightWritten(Written):
    recap: Recap = Field(description="Of the night that this entry closes.")


class ClosedNight(Frozen):
    number: int
    name: str
    seq: int
    time: str


class Nights(Listed):
    nights: list[ClosedNight]


@routes.read("/leaderboard")
def get_leaderboard(call: Call, query: PastPage) -> Leaderboard:
    """List the players by net worth, with what they have won at the tables."""
    state = pinned(call, query)
    rows, next_ = page_of(leaderboard(state, call.ledger.history(state).total(WINNINGS)), state, query)
    return Leaderboard(seq=state.seq, next=next_, leaderboard=rows)


@routes.read("/net-worth")
def get_net_worth(call: Call, query: ChartPage) -> NetWorth:
    """List each player's net worth over the whole campaign, for a chart."""
    state = pinned(call, query)
    players, next_ = page_of(state.shown_players(), state, query)
    points, series = net_worth_series(state, call.ledger.history(state).total(WORTHS), players, query.points)
    return NetWorth(seq=state.seq, next=next_, points=points, series=series)


@routes.read("/recap")
def get_recap(call: Call, query: RecapQuery) -> Recap:
    """Sum up a night: each character's change in coin, the debts, the highlights and a receipt."""
    state, after = call.state, query.after
    if query.night:
        closing = next((found for found in _closings(call.history) if found[1].number == query.night), None)
        if closing is None:
            raise Refusal("not_found", f"Night {query.night} has not been closed.")
        return _recap(call, books_at(call, closing[0].seq), closing[1].after if after is None else after, query.zone)
    return _recap(call, state, state.last_night if after is None else after, query.zone)


@routes.actions
def _written(call: Call, booking: Booking) -> NightWritten:
    closed = cast(NightClosed, booking.record.entry.events[0])
    return NightWritten(**written_fields(booking), recap=_recap(call, booking.state, closed.after, today=booking.state))


@routes.read("/nights")
def list_nights(call: Call, query: Page) -> Nights:
    """List the nights that were closed, newest first."""
    state = pinned(call, query)
    closings, next_ = page_of(_closings(call.ledger.history(state)), state, query)
    nights = [ClosedNight(number=event.number, name=event.name, seq=at.seq, time=at.time) for at, event in closings]
    return Nights(seq=state.seq, next=next_, nights=nights)


def _closings(past: Past) -> Iterator[tuple[Milestone, NightClosed]]:
    return ((each, cast(NightClosed, each.event)) for each in reversed(past.oldest_first(NightClosed)))


def _recap(call: Call, state: Campaign, after: int, zone: tzinfo = UTC, today: Campaign | None = None) -> Recap:
    """The text is for pasting where everyone reads it, so it comes from the public books whoever asks."""
    if after > state.seq:
        raise Refusal("malformed", f"after: the last entry is {state.seq}.")
    today, history = today or call.state, call.ledger.history(state)
    earlier = call.ledger.history(history.state_at(after))
    # A night's games can be unsealed after it was closed, so what is still sealed goes by today.
    seals = (history if today is state else call.ledger.history(today)).total(SEALS)
    summed = for_everyone = _night(earlier, history, today, seals)
    public = whole_books_at(call, state.seq).public if state.veiled else state.public
    if public and public is not state:
        for_everyone = _night(
            earlier.public(), call.ledger.history(public) if state.veiled else history.public(), today, seals
        )
    return Recap(seq=state.seq, **dict(summed), text=recap_text(state.name, for_everyone, zone))


def _night(earlier: History, history: History, today: Campaign, seals: Seals) -> Night:
    before, state, after = earlier.state, history.state, earlier.state.seq
    totals = earlier.total(WINNINGS), history.total(WINNINGS)
    happened = None if after else since_the_start(totals[1], history.total(ANNALS))
    sealed = (sealed_game(today, id_, game) for id_, game in sealed_games(seals, after) if game.seq <= state.seq)
    dice = nights_dice(earlier.total(SEALS), history.total(SEALS), seals)
    return night(before, state, history, happened or since_entry(after, history.indexes), totals, dice, sealed)
