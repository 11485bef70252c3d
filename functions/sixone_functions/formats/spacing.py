"""Users' text stays on the line that a format puts it on."""

import re

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """Each run of white space and control characters becomes one space."""
    return _BREAKS.sub(" ", text).strip()
