"""Each file goes to the reader for its kind, and every character is read or none is."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import islice

from pydantic import Field

from sixone_domain.books.coins import Coins
from sixone_domain.core.refusal import Refusal
from sixone_events.commands import MAX_IMPORT
from sixone_events.layouts import MAX_ROSTER_LAYOUTS, Remembered
from sixone_events.values import Frozen
from sixone_functions.formats.characters.documents import load_json
from sixone_functions.formats.characters.model import Reading, Told
from sixone_functions.formats.characters.roster.read import Found, read_roster
from sixone_functions.formats.characters.sources import ACCEPTED, read_documents
from sixone_functions.formats.characters.yaml_documents import load_yaml
from sixone_functions.formats.tables.grid import Grid
from sixone_functions.formats.tables.questions import Question, encoding_questions
from sixone_functions.formats.uploads import Allowance, Upload, unreadable

MAX_QUESTIONS = 100
MAX_READINGS = 2 * MAX_IMPORT  # A character may be in a file of their own, and in a roster.
_OTHER_KINDS = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<(html|root|pc|character)\b)", re.IGNORECASE)


class FilesRead(Frozen):
    read: list[Reading] = Field(description="Send this back to choose otherwise, or to add more files.")
    questions: list[Question] = Field(description="While there are any, nothing is read. Answer one, and ask again.")
    grid: Grid | None = Field(description="How a roster is read, if the request has a `layout`.")
    may_be_a_money_sheet: bool
    remember: list[Remembered] = Field(default=[], description="Post this to keep the answers for next time.")


def read_characters(
    files: Sequence[tuple[str, bytes]],
    campaign: Coins | None,
    told: Told,
    known: Container[str] = (),
    remembered: Sequence[Remembered] = (),
) -> FilesRead:
    """Read (file name, content) pairs. Without a campaign's coins, each file's own currency is used.

    `known` holds the keys of the campaign's names. A caller that sent no layout may not look for questions, so for
    it the first one is a refusal.
    """
    if not files:
        raise Refusal("malformed", f"There is no file to import: {ACCEPTED}.")
    if told.layout and files[1:]:
        raise Refusal("malformed", "A layout is that of one file. Send each file in a request of its own.")
    readings: list[Reading] = []
    allowance, remember = Allowance(), []
    for name, content in files:
        upload = Upload(name, content, allowance, told.layout.encoding if told.layout else None)
        found = _read_file(upload, campaign, told, known, remembered)
        if upload.encoding_is_a_guess and found.remember and found.remember.encoding:
            with suppress(Refusal):  # If the remembered encoding does not fit, the GM is asked again.
                again = Upload(name, content, allowance, found.remember.encoding)
                upload, found = again, _read_file(again, campaign, told, known, remembered)
        remember += [found.remember] if found.remember else []
        questions = encoding_questions(upload, (each.name for each in found.findings)) + found.questions
        if questions and not told.layout:
            raise Refusal("malformed", f"{questions[0].text} Mend the file, or send `layout` to get the answers.")
        if not (questions or found.findings or found.grid):
            raise unreadable(upload.name, "there are no characters in it")
        if not questions:
            readings += [each.reading(upload.name, position) for position, each in enumerate(found.findings, 1)]
            if len(found.findings) > MAX_IMPORT or len(readings) > MAX_READINGS:
                raise Refusal("too_large", f"{upload.name}: one import takes at most {MAX_IMPORT} characters.")
    if not (questions or readings):
        questions = [Question(kind="empty", text=f"{upload.name}: there are no characters in it.")]
    return FilesRead(
        read=readings,
        questions=questions[:MAX_QUESTIONS],
        grid=found.grid,
        remember=remember[-MAX_ROSTER_LAYOUTS:],
        may_be_a_money_sheet=found.may_be_a_money_sheet,
    )


def _read_file(
    upload: Upload, campaign: Coins | None, told: Told, known: Container[str], remembered: Sequence[Remembered]
) -> Found:
    if upload.is_workbook:
        return read_roster(upload, campaign, told, known, remembered)
    if not upload.is_text or _OTHER_KINDS.match(upload.text):
        raise unreadable(upload.name, f"this kind of file cannot be read; {ACCEPTED}")
    if not upload.text.strip():
        raise unreadable(upload.name, "the file is empty")
    looks_like_yaml = upload.suffix not in ("md", "markdown") and re.search(
        r"(?m)^(system|data|actor): *\r?$", upload.text
    )
    if upload.suffix == "json" or re.match(r"\s*(\[\s*)?\{", upload.text):
        documents = load_json(upload)
    elif upload.suffix in ("yml", "yaml") or looks_like_yaml:
        documents = load_yaml(upload)
    else:
        return read_roster(upload, campaign, told, known, remembered)
    return Found(list(islice(read_documents(upload.name, documents, campaign), MAX_IMPORT + 1)))
