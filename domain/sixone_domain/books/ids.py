"""A name gives an id, and a key by which its spellings are matched."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator, Mapping
from functools import lru_cache
from itertools import count

from sixone_domain.core.refusal import Refusal
from sixone_events.values import WORLD

BY_ID = "id:"  # This marks an id that could be read as something else, as `party` could.
# Latin letters that Unicode does not split into a plain letter and a mark.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼʻ`´′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def ids_from(name: str, fallback: str) -> Iterator[str]:
    """Return the ids to try for a name, in order: `boris`, `boris-2`, `boris-3`..."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))
    stem = (
        re.sub(r"[^a-z0-9]+", "-", re.sub("['’]", "", letters.translate(_PLAIN))).strip("-")[:58].rstrip("-")
        or fallback
    )
    if stem != WORLD:
        yield stem
    for number in count(2):
        yield f"{stem}-{number}"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what two spellings of one name have in common, whatever a keyboard did to its punctuation."""
    return spelling_key(unicodedata.normalize("NFKC", name.translate(_TYPOGRAPHY)))


def spelling_key(name: str) -> str:
    """Stored imports were matched by this, and the audit matches them again, so it must never change."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def matches(text: str, names: Mapping[str, str], *, or_start: bool = True) -> list[str]:
    """Return the ids that the text could mean: an id itself, else those of that name, else those that begin like it."""
    wanted, keys = name_key(text), {id_: name_key(name) for id_, name in names.items()}
    if text in names or not wanted:
        return [text] if wanted else []
    if text.startswith(BY_ID):  # A name can be spelled so too, and then both fit.
        return [id_ for id_, name in keys.items() if BY_ID + id_ == text or name == wanted]
    exact = [id_ for id_, name in keys.items() if name == wanted] or [id_ for id_ in keys if id_ == wanted]
    if exact or not or_start:
        return exact
    return [id_ for id_, name in keys.items() if f" {wanted}" in f" {name}" or id_.startswith(wanted)]


def free_id(
    wanted: str | None, name: str, fallback: str, taken: Callable[[str], bool], avoid: Container[str | None] = ()
) -> str:
    """Return the id that is wanted, or else the first that the name gives."""
    if wanted and taken(wanted):
        raise Refusal("already_exists", f"The id {wanted!r} is taken. Choose another, or leave it out.")
    return wanted or next(made for made in ids_from(name, fallback) if not taken(made) and made not in avoid)
