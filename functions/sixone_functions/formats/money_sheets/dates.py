"""A sheet's dates are stored as they are written. They are looked into only to order rows, and to know them again."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b")


def spelling(date: str) -> str:
    return re.sub(r"\b0+(?=[0-9])", "", date.casefold())


def style(date: str) -> str:
    """Return what all dates of one format have in common."""
    return re.sub(r"[^\W\d]+", "a", re.sub("[0-9]+", lambda number: "0" * (1 + (len(number[0]) > 2)), date))


def day_of_serial(date: str) -> str | None:
    """A spreadsheet counts days from the end of 1899, and shows that count in a column that has lost its format."""
    return str(datetime(1899, 12, 30) + timedelta(int(date)))[:10] if re.fullmatch("4[0-9]{4}", date) else None


def figures(date: str) -> tuple[object, ...]:
    """Return what a date keeps when a spreadsheet saves it in another format."""
    date = day_of_serial(date) or date
    text = re.sub(r"[ t]0?0:00(:00)?$", "", _month_numbered(date))
    numbers = [int(number) % 100 for number in re.findall("[0-9]+", text)]
    return (*sorted(numbers), *re.findall(r"[^\W\d]+", text)) if len(numbers) == 3 else (spelling(date),)


def run_backwards(dates: Sequence[str]) -> bool:
    """Tell whether the newest comes first, by one order of day and month, and no order says otherwise."""
    plain = map(_month_numbered, dates)
    numbers = [found for date in plain if (found := [int(number) for number in re.findall("[0-9]+", date)])]
    if all(len(found) == 1 for found in numbers):
        # These are sessions, unless their words differ, as in "3 Ches" and "1 Tarsakh".
        readings = [numbers] if len({re.sub("[0-9]", "", date) for date in dates if date}) == 1 else []
    elif any(len(found) < 3 for found in numbers):
        readings = []
    elif all(found[0] > 31 for found in numbers):
        readings = [[found[:3] for found in numbers]]
    else:
        both = [[[found[2], found[month], found[1 - month]] for found in numbers] for month in (0, 1)]
        readings = [days for days in both if all(day[1] <= 12 for day in days)]
    steps = [[(later > earlier) - (later < earlier) for earlier, later in pairwise(days)] for days in readings]
    return any(-1 in each and 1 not in each for each in steps) and all(-1 in each for each in steps)


def _month_numbered(date: str) -> str:
    return _MONTH.sub(lambda month: str(_MONTHS.index(month[1]) + 1), date.casefold())
