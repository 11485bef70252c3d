"""Users' text stays text in Markdown, as GitHub and Discord read it."""

import re

from sixone_functions.formats.spacing import one_line

_DIRECTION_CHANGES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(
    r"""
    [\\`*_~|\[\]<>#&$]      # anywhere
    | :(?=\S)               # links and emoji
    | \.(?=[^\W\d])         # bare domain names
    | ^[-+=]                # lists and rules
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?= |$)")


def inert(text: str) -> str:
    """Return one line with no formatting, link or mention in it."""
    line = one_line(_DIRECTION_CHANGES.sub("", text))
    escaped = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")  # A backslash does not stop Discord from notifying.
