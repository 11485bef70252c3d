"""These are the tools whose character files can be read. To add one, write its reader and list it here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sixone_domain.books.coins import Coins
from sixone_functions.formats.characters.dnd_beyond import is_beyond_character, read_beyond_character
from sixone_functions.formats.characters.documents import as_text, at
from sixone_functions.formats.characters.findings import Findings
from sixone_functions.formats.characters.foundry.derive import is_actor, read_actor
from sixone_functions.formats.characters.pathfinder import (
    is_pathbuilder_character,
    is_pathfinder_actor,
    read_pathbuilder_character,
    read_pathfinder_actor,
)
from sixone_functions.formats.characters.purse import settle
from sixone_functions.formats.characters.roll20 import is_roll20_character, read_roll20_character
from sixone_functions.formats.characters.sw5e_builder import is_builder_character, read_builder_character
from sixone_functions.formats.uploads import quoted, unreadable


class Source(NamedTuple):
    title: str
    recognises: Callable[[object], bool]
    read: Callable[[str, object], Findings]


SOURCES = (
    Source("Foundry VTT", is_pathfinder_actor, read_pathfinder_actor),
    Source("Foundry VTT", is_actor, read_actor),
    Source("D&D Beyond", is_beyond_character, read_beyond_character),
    Source("Roll20", is_roll20_character, read_roll20_character),
    Source("Pathbuilder 2e", is_pathbuilder_character, read_pathbuilder_character),
    Source("the sw5e.com builder", is_builder_character, read_builder_character),
)
_TITLES = list(dict.fromkeys(source.title for source in SOURCES))
ACCEPTED = (
    f"use a character's JSON from {', '.join(_TITLES[:-1])} or {_TITLES[-1]}, or a roster in CSV, TSV, Markdown or xlsx"
)
_WRAPPERS = ("actor", "data", "character", "build")


def read_documents(file: str, documents: list[object], campaign: Coins | None) -> Iterator[Findings]:
    """A document is a character or a list of them, either of which may be wrapped."""
    found: list[object] = []
    for document in documents:
        content = at(document, "actors") or at(document, "characters") or document
        found += content if isinstance(content, list) else [content]
    for position, document in enumerate(found, 1):
        where = file if len(found) == 1 else f"{file}, character {position}"
        findings = _read(where, document)
        if not findings.money:
            findings.warn("The file has no coins, so the purse is empty.")
        settle(findings, campaign, where)
        yield findings


def _read(where: str, document: object) -> Findings:
    for candidate in (document, *(at(document, wrapper) for wrapper in _WRAPPERS)):
        for source in SOURCES:
            if source.recognises(candidate):
                return source.read(where, candidate)
    if at(document, "success") is False:
        said = quoted(as_text(at(document, "message")))
        raise unreadable(where, f"this is an error from D&D Beyond ({said}); make the character public, and save again")
    raise unreadable(where, f"this kind of file cannot be read; {ACCEPTED}")
