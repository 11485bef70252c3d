"""A `jsonl` or `backup` export is read a line at a time, however Windows or an editor saved it."""

import codecs
import io
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from sixone_domain.core.refusal import Refusal
from sixone_events.entry import Corruption, Record, Row, parse
from sixone_functions.formats.exports.lines import TYPED, EndLine, PrivateLine, SealLine, SecretLine, TypedLine

MAX_LINE = 1_000_000  # The largest private part fits, even if every character of it is escaped.
_FIRST_LINES = 10  # A file with no entry among these is some other file.
_ENTRY = '{"format":'
_OTHER_FILES = {
    ("seq,time,", '"seq","time"', "seq;time;"): "It is a CSV export.",
    (";",): "It is an hledger journal.",
    ("SQLite format",): "It is a database.",
    ("PK\x03\x04", "\x1f\ufffd"): "It is compressed, so unpack it first.",
    ('{"type": "about:blank"', '{"message":'): "It is an error that the server sent in place of the export.",
    ("{", "["): "If a program has reformatted the JSON, the hashes no longer fit it.",
}


class Unreadable(NamedTuple):
    why: str
    was_entry: bool = False


class NoExport(NamedTuple):
    """This stands for the whole of a file that has no entry where an export has its first."""

    why: str


Line = Record | SealLine | PrivateLine | SecretLine | EndLine | Unreadable | NoExport


def read_export(path: Path, progress: Callable[[int, int], None]) -> Iterator[tuple[int, Line]]:
    """Yield each line that is not blank, with its number. `progress` hears the bytes read, and the file's size."""
    lines = _text_lines(path, progress)
    first = list(islice(lines, _FIRST_LINES))
    if not any(text.lstrip().startswith(_ENTRY) for _, text in first):
        start = first[0][1] if first else ""
        cause = next((cause for starts, cause in _OTHER_FILES.items() if start.startswith(starts)), "")
        cause = (cause or "It does not start with an entry.") if first else "It is empty."
        yield 1, NoExport(f"{path.name} is not a jsonl or backup export. {cause} Export the campaign as one.")
        return
    for some in first, lines:
        for number, text in some:
            yield number, _parsed(text)


def _text_lines(path: Path, progress: Callable[[int, int], None]) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # A pipe's is 0.
            wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            decoded = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", errors="replace")
            for number, line in enumerate(iter(lambda: decoded.readline(MAX_LINE + 1), ""), 1):
                if len(text := line.removesuffix("\n")) > MAX_LINE:
                    yield number, text
                    return  # The line may have no end.
                if text.strip():
                    yield number, text
                if size and number % 100 == 0:
                    progress(file.tell(), size)
    except OSError as error:
        raise Refusal("not_found", f"{path} cannot be read: {error.strerror}.") from None


def _parsed(text: str) -> Line:
    if len(text) > MAX_LINE:
        return Unreadable(f"it is over {MAX_LINE:,} characters, and no export's line is. Nothing after it was read.")
    if not text.isascii():
        return Unreadable("it has a character outside ASCII, and no export has.")
    if text != text.strip():
        return Unreadable("it has spaces before or after it, which an editor may have added.")
    if not text.startswith(TYPED):
        try:
            return parse("", Row(0, text, ""))
        except Corruption as error:
            why = error.detail if text.endswith("}") else "it is cut short, or is not JSON."
            return Unreadable(why, text.startswith(_ENTRY))
    try:
        typed = _typed_lines().validate_json(text)
    except ValidationError:
        return Unreadable("it is not a whole seal, private part, secret part or end line.")
    return typed if typed.line() == text else Unreadable("it is not spelled as it was exported.")


@cache
def _typed_lines() -> TypeAdapter[TypedLine]:
    return TypeAdapter(TypedLine)
