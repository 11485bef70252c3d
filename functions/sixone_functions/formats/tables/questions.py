"""What the ledger cannot vouch for becomes a question, which carries the answers that would settle it."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import Field

from sixone_events.values import Frozen
from sixone_functions.formats.uploads import ENCODINGS, Upload, quoted

# Windows' code pages agree on these marks. Any other sign may be a letter in another one, as ³ is ł.
_DEPENDS_ON_ENCODING = re.compile("[^\x00-\x7f\xa0‘’“”„–—…•€]")


class Answer(Frozen):
    label: str
    sets: dict[str, Any] = Field(description="Merge this into the request, object by object, and preview again.")


class Question(Frozen, title="Obstacle"):
    kind: str = Field(description="What it is about, such as `column`, `sum`, `sheet` or `name`.")
    text: str
    answers: list[Answer] = Field(default=[], description="Without any, the file has to be mended.")
    name: str | None = Field(default=None, description="The name in the sheet that is in question.")
    sheet: str | None = Field(default=None, description="The tab that it is about.")
    line: int | None = Field(default=None, description="The first line that it is about.")


def layout_answer(label: str, **layout: object) -> Answer:
    return Answer(label=label, sets={"layout": layout})


def answered(request: dict[str, Any], sets: dict[str, Any]) -> dict[str, Any]:
    """Return the request with an answer merged into it."""
    return request | {
        key: answered(request.get(key) or {}, value) if isinstance(value, dict) else value
        for key, value in sets.items()
    }


def encoding_questions(upload: Upload, texts: Iterable[str]) -> list[Question]:
    """Ask about the first of these texts whose spelling rests on a guess. Excel's plain "CSV" names no encoding."""
    text = next((text for text in texts if _DEPENDS_ON_ENCODING.search(text)), None)
    if text is None or not upload.encoding_is_a_guess:
        return []
    written = text.encode(upload.encoding, "replace")
    spellings = {written.decode(encoding, "replace"): encoding for encoding in reversed(ENCODINGS)}
    spellings.setdefault(text, upload.encoding)
    answers = [
        layout_answer(f"{quoted(spelling)} ({ENCODINGS[encoding]})", encoding=encoding)
        for spelling, encoding in sorted(spellings.items(), key=lambda pair: list(ENCODINGS).index(pair[1]))
        if "\ufffd" not in spelling
    ]
    question = f"{upload.name} does not say which encoding it has, so {quoted(text)} is a guess. How is it spelled?"
    return [Question(kind="encoding", text=question, answers=answers)]
