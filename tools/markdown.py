"""The two generated references share their notice and their tables."""

from collections.abc import Iterable, Sequence

NOTICE = "<!-- `make schemas` writes this file. Do not edit it. -->"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table without rows is left out."""
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in rows]
    if not lines:
        return ""
    return "\n".join(["| " + " | ".join(headings) + " |", "|---" * len(headings) + "|", *lines])


def page(*blocks: str) -> str:
    return "\n\n".join(block for block in (NOTICE, *blocks) if block) + "\n"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")
