"""Each file goes to the reader for its kind, and every character is read or none is."""

import re
from collections.abc import Iterator, Sequence

from sixone_domain.books.coins import Coins
from sixone_domain.core.refusal import Refusal
from sixone_events.commands import MAX_IMPORT
from sixone_functions.formats.characters.documents import load_json
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.model import Abilities, Reading
from sixone_functions.formats.characters.roster.rows import read_roster
from sixone_functions.formats.characters.sources import ACCEPTED, read_documents
from sixone_functions.formats.characters.yaml_documents import load_yaml
from sixone_functions.formats.uploads import Allowance, Upload, unreadable

MAX_READINGS = 2 * MAX_IMPORT  # A character may be in a file of their own, and in a roster.
_OTHER_KINDS = re.compile(r"\s*(%PDF|\{\\rtf|<[?!]|<(html|root|pc|character)\b)", re.IGNORECASE)


def read_characters(
    files: Sequence[tuple[str, bytes]], campaign: Coins | None = None, abilities: Abilities | None = None
) -> list[Reading]:
    """Read (file name, content) pairs. Without a campaign's coins, each file's own currency is used."""
    if not files:
        raise Refusal("malformed", f"There is no file to import: {ACCEPTED}.")
    readings: list[Reading] = []
    allowance = Allowance()
    for name, content in files:
        upload, position = Upload(name, content, allowance), 0
        for position, findings in enumerate(_read_file(upload, campaign, abilities), 1):
            if position > MAX_IMPORT or len(readings) == MAX_READINGS:
                raise Refusal("too_large", f"{upload.name}: one import takes at most {MAX_IMPORT} characters.")
            if doubt := upload.doubt_about(findings.name):
                findings.warn(doubt)
            readings.append(findings.reading(upload.name, position))
        if not position:
            raise unreadable(upload.name, "there are no characters in it")
    return readings


def _read_file(upload: Upload, campaign: Coins | None, abilities: Abilities | None) -> Iterator[Findings]:
    if upload.is_workbook:
        return read_roster(upload, campaign, abilities)
    if not upload.is_text or _OTHER_KINDS.match(upload.text):
        raise unreadable(upload.name, f"this kind of file cannot be read; {ACCEPTED}")
    if not upload.text.strip():
        raise unreadable(upload.name, "the file is empty")
    if upload.suffix == "json" or re.match(r"\s*(\[\s*)?\{", upload.text):
        return read_documents(upload.name, load_json(upload), campaign)
    looks_like_yaml = upload.suffix not in ("md", "markdown") and re.search(
        r"(?m)^(system|data|actor): *\r?$", upload.text
    )
    if upload.suffix in ("yml", "yaml") or looks_like_yaml:
        return read_documents(upload.name, load_yaml(upload), campaign)
    return read_roster(upload, campaign, abilities)
