"""A sheet's dates are stored as they are written. One that is a real date also gives its row a day."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from sixone_events.layouts import DateOrder

# A year before this, or a day that is yet to come, belongs to the campaign's world.
FIRST_REAL_YEAR = 1974
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_OTHER: dict[DateOrder, DateOrder] = {"dmy": "mdy", "mdy": "dmy"}

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = re.compile(rf"(?<![a-z])({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])")
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b")
_CLOCK = re.compile(r"[ t,]+[0-9]{1,2}:[0-9]{2}.*")
_FILLERS = re.compile(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b|[年月日]")


def spelling(text: str) -> str:
    return re.sub(r"\b0+(?=[0-9])", "", text.casefold())


def style(text: str) -> str:
    """Return what all dates of one format have in common."""
    return re.sub(r"[^\W\d]+", "a", re.sub("[0-9]+", lambda number: "0" * (1 if len(number[0]) < 3 else 2), text))


def day_in(text: str, order: DateOrder | None) -> str | None:
    """Without an order, return the day only if the text can mean just one."""
    days = {_day(text, each) for each in ([order] if order else ORDERS)} - {None}
    if order and not days:
        return day_in(text, None)
    day = days.pop() if len(days) == 1 else None
    is_real = day and day.year >= FIRST_REAL_YEAR and day <= datetime.now(UTC).date() + timedelta(1)
    return str(day) if is_real else None


def reads_two_ways(text: str) -> bool:
    return len({day_in(text, order) for order in ORDERS} - {None}) > 1


def only_order(texts: Sequence[str]) -> DateOrder | None:
    """Return the only order in which all of these dates exist."""
    impossible = {order for text in texts for order in ORDERS if not _day(text, order) and _day(text, _OTHER[order])}
    return _OTHER[impossible.pop()] if len(impossible) == 1 else None


def likely_order(texts: Sequence[str]) -> DateOrder | None:
    """Return the only order in which these dates follow each other. No country writes the month first with points."""
    unclear = [text for text in dict.fromkeys(texts) if _day(text, "dmy") != _day(text, "mdy")]
    if unclear and all("." in text for text in unclear):
        return "dmy"
    readings = {order: [day for text in texts if (day := _day(text, order))] for order in ORDERS}
    in_line = [order for order, days in readings.items() if days in (sorted(days), sorted(days, reverse=True))]
    return in_line[0] if len(in_line) == 1 else None


def run_backwards(texts: Sequence[str], order: DateOrder | None) -> bool:
    """Tell whether the newest comes first, by one order of day and month, and no order says otherwise."""
    texts = [text for text in texts if re.search("[0-9]", text)]
    readings: list[Sequence[int]] = []
    for each in [order] if order else ORDERS:
        days = [_day(text, each) or _day(f"{text} 2000", each) for text in texts]
        if all(days):
            readings.append([day.toordinal() for day in days if day])
    # These are sessions, unless their words differ, as in "3 Ches" and "1 Tarsakh".
    if not readings and len({re.sub("[0-9]+", "0", text, count=1) for text in texts}) == 1:
        readings.append([int(re.findall("[0-9]+", text)[0]) for text in texts])
    steps = [[later - earlier for earlier, later in pairwise(days) if later != earlier] for days in readings]
    return any(each and max(each) < 0 for each in steps) and all(each and min(each) < 0 for each in steps)


@lru_cache(maxsize=32_768)
def _day(text: str, order: DateOrder) -> date | None:
    if re.fullmatch(r"4[0-9]{4}(\.[0-9]+)?", text):  # A column that has lost its format counts days from 1899.
        return date(1899, 12, 30) + timedelta(int(text[:5]))
    text = _FILLERS.sub(" ", _WEEKDAY.sub(" ", _CLOCK.sub("", text.casefold())))
    named = _MONTH.search(text)
    figures = re.findall("[0-9]+", text)
    if re.search(r"[^\W\d_]", _MONTH.sub("", text, count=1)) or len(figures) != (2 if named else 3):
        return None
    if named:
        month = str(_MONTHS.index(named[1]) + 1)
        year, day = figures if len(figures[0]) > 2 else figures[::-1]
    elif len(figures[0]) > 2:
        year, month, day = figures
    else:
        day, month, year = figures if order == "dmy" else (figures[1], figures[0], figures[2])
    with suppress(ValueError, OverflowError):
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    return None
