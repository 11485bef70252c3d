"""An import's questions are asked at a terminal. Anywhere else, each is refused with the options that answer it."""

import re
import shlex
from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Json
from sixone_functions.formats.tables.questions import answered
from sixone_functions.formats.uploads import quoted
from sixone_functions.local.cli import terminal, typed

_MOST_TOLD = 12

Sheets = Annotated[
    list[str] | None, Option("--sheet", metavar="NAME", help="Read this tab, or the table under this Markdown heading.")
]
Columns = Annotated[
    list[str] | None, Option("--column", metavar="COLUMN=ROLE", help="What a column holds, by its heading or letter.")
]
Skip = Annotated[list[str] | None, Option("--skip", metavar="LINES", help="Leave out these lines, as in 4,7-9.")]
Keep = Annotated[list[str] | None, Option("--keep", metavar="LINES", help="Read these lines, whatever they look like.")]
Headings = Annotated[
    int | None, Option("--headings", metavar="LINE", min=0, help="The line that has the headings, or 0 for none.")
]
Encoding = Annotated[str | None, Option("--encoding", metavar="NAME", help="The file's encoding, such as cp1252.")]


def layout_of(
    sheets: Sheets = None,
    columns: Columns = None,
    skip: Skip = None,
    keep: Keep = None,
    headings: Headings = None,
    encoding: Encoding = None,
) -> Json:
    return {
        "sheets": dict.fromkeys(sheets or [], True),
        "columns": dict(typed.pairs(columns or [], "COLUMN=ROLE")),
        "lines": dict.fromkeys(_lines(skip or []), "skip") | dict.fromkeys(_lines(keep or []), "keep"),
        "headings": headings,
        "encoding": encoding,
    }


def _lines(options: list[str]) -> Iterator[str]:
    """In `Spring!4,7-9`, the tab holds for all of the lines."""
    for option in options:
        tab, mark, places = option.rpartition("!")
        for place in places.replace(" ", "").split(","):
            span = re.fullmatch("([0-9]{1,7})(?:-([0-9]{1,7}))?", place)
            if not span or int(span[1]) > int(span[2] or span[1]):
                raise Refusal("malformed", f"{quoted(option)} names no lines. Write them as in 4,7-9 or Spring!4,7-9.")
            yield tab + mark + place


def settled(body: Json, questions_for: Callable[[Json], list[Json]]) -> Json:
    """Return the request once it leaves no question open. One answer can settle several, so each is previewed."""
    while questions := questions_for(body):
        if not (terminal.interactive() and questions[0]["answers"]):
            raise refusal_for(questions)
        body = answered(body, _ask(questions[0]))
    return body


def refusal_for(questions: list[Json]) -> Refusal:
    told = [f"{question['text']} {advice(question)}".strip() for question in questions[:_MOST_TOLD]]
    more = [f"There are {len(questions) - _MOST_TOLD:,} more questions."] if questions[_MOST_TOLD:] else []
    return Refusal("malformed", " ".join(["Nothing was written.", *told, *more]))


def advice(question: Json) -> str:
    choices = [f"{shlex.join(_options(each['sets']))} ({each['label']})" for each in question["answers"][:_MOST_TOLD]]
    return f"Answer with {', or '.join(choices)}." if choices else ""


def _ask(question: Json) -> Json:
    terminal.warn(question["text"])
    by_number = {str(number): answer for number, answer in enumerate(question["answers"], 1)}
    for number, answer in by_number.items():
        terminal.warn(f"  {number}. {answer['label']}")
    while (number := terminal.prompt("Which is it?")) not in by_number:
        terminal.warn("Type its number.")
    sets: Json = by_number[number]["sets"]
    return sets


def _options(sets: Json) -> Iterator[str]:
    """An option is named as its field is, and one that can be repeated takes the singular."""
    for field, value in sets.items():
        option = "--" + field.replace("_", "-")
        if field == "layout":
            yield from _options(value)
        elif field == "lines":
            yield from (word for lines, choice in value.items() for word in (f"--{choice}", lines))
        elif isinstance(value, dict):
            for name, choice in value.items():
                if choice is not False:
                    yield from (option.removesuffix("s"), name if choice is True else f"{name}={choice}")
        elif isinstance(value, bool):
            yield option if value else f"--no-{option[2:]}"
        else:
            yield from (option, str(value))
