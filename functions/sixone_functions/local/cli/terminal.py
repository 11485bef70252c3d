"""All that is printed goes through here, so that users' text stays text."""

import errno
import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import segno
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

# Control characters, line separators, and the marks that reorder text on the screen.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_PAGE = 100, 24  # the size of a pipe or a file, unless COLUMNS says otherwise
_STYLES = {
    "round_started": "bold",
    "knocked_out": "red",
    "cheat_caught": "bold red",
    "rollover": "bold yellow",
    "payout": "green",
    "donation": "green",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")  # rich would exit 1, which here means a failed check


def prepare() -> None:
    """Characters that the terminal's encoding lacks are escaped, and never stop a command."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def safe(text: object) -> str:
    escaped = _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))
    encoding = sys.stdout.encoding or "utf-8"
    return escaped.encode(encoding, "backslashreplace").decode(encoding)


def say(text: str = "", style: str = "") -> None:
    """On a terminal, a long line breaks between words, and keeps its indent. A link stays whole."""
    if not sys.stdout.isatty():
        print(safe(text), flush=True)
        return
    console, hanging = _console(), "    " if text.startswith(" ") else ""
    lines = textwrap.wrap(
        safe(text), console.width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )
    console.print(Text("\n".join(lines), style), soft_wrap=True)


def say_lines(document: str) -> None:
    """Lines stay as they are, to be copied."""
    print("\n".join(map(safe, document.rstrip("\n").split("\n"))), flush=True)


def narrate(entry: Mapping[str, Any], indent: str = "") -> None:
    """Tell an entry's events, and then whatever the caller may know of its cheats."""
    for event, line in zip(entry["events"], entry["narration"], strict=True):
        say(indent + line, _STYLES.get(event["type"], ""))
    for line in entry.get("confided", []):
        say(f"{indent}In secret: {line}", "italic magenta")
    if public := entry.get("public"):
        say(f"{indent}Everyone else sees: {'. '.join(public)}", "italic magenta")
    for seal in entry.get("seals", []):
        if seal["contents"].get("verdict"):
            say(f"{indent}Under seal, roll {seal['roll']}: {seal['text']}. {seal['sent']}", "italic magenta")
    for seal in entry.get("opened", []):
        of_game = "" if entry.get("subject", seal["game"]) == seal["game"] else f" of game {seal['game']}"
        say(f"{indent}Unsealed, roll {seal['roll']}{of_game}: {seal['text']}. {seal['sent']}", "magenta")


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr, flush=True)


def emit(value: object, *, indent: int | None = 2) -> None:
    print(json.dumps(value, indent=indent), flush=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "") -> None:
    """A heading that starts with `>` is that of a column of figures. `empty` is said if there are no rows."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        figures = heading.startswith(">")
        grid.add_column(Text(safe(heading.removeprefix(">"))), justify="right" if figures else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(Text("" if cell is None else safe(cell)) for cell in row))
    if not grid.row_count:
        say(empty)
    elif sys.stdout.isatty():
        _console().print(grid)
    else:
        with (console := _console()).capture() as captured:
            console.print(grid)
        print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def block() -> str:
    """Return the character that a chart's bars are made of."""
    return "#" if _console().options.ascii_only else "█"


def qr_code(link: str) -> None:
    """Draw the code on a terminal only. Its colours are set, since a camera needs dark on light whatever the theme."""
    if sys.stdout.isatty():
        console, code, drawn = _console(), segno.make_qr(link, error="l"), io.StringIO()
        if console.options.ascii_only:
            code.terminal(sys.stdout, border=2)
        else:
            code.terminal(drawn, border=2, compact=True)
            console.print(Text(drawn.getvalue().rstrip("\n"), "bright_white on black"), soft_wrap=True)


def interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def prompt(question: str) -> str:
    """Ask on stderr, so that stdout holds only the result."""
    print(safe(question), end=" ", file=sys.stderr, flush=True)
    return input().strip()


@contextmanager
def progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """Yield a function of the stage, how much is done, and out of how much. The bar needs stderr to be a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=_Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Working", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage[0].upper() + stage[1:], completed=done, total=total
        )


def _console() -> Console:
    return _Console(markup=False, emoji=False, highlight=False, width=shutil.get_terminal_size(_PAGE).columns)
