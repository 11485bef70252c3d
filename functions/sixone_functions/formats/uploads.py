"""Every reader of people's files shares their decoding, the limits of one request, and the wording of a fault."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from sixone_domain.core.refusal import Refusal

MAX_FILE_BYTES = 5_000_000
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "mac-roman": "older Macs",
}


class Limit(NamedTuple):
    most: int
    what: str


class Allowance:
    """This counts the work of one request, so that many small files cost no more than one large one."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, file: str, limit: Limit, count: int) -> None:
        self._spent[limit] += count
        if self._spent[limit] > limit.most:
            raise Refusal(
                "too_large", f"{file}: the files of one request may have at most {limit.most:,} {limit.what}."
            )


class Upload:
    """This is one file of a request."""

    def __init__(self, name: str, content: bytes, allowance: Allowance, encoding: str | None = None) -> None:
        self.name = name if name.isprintable() else quoted(name)
        self.suffix = name.lower().rpartition(".")[2]
        self.content, self._allowance, self._told = content, allowance, encoding
        if len(content) > MAX_FILE_BYTES:
            raise Refusal("too_large", f"{self.name}: a file may have at most {MAX_FILE_BYTES // 10**6} MB.")

    def spend(self, limit: Limit, count: int = 1) -> None:
        self._allowance.spend(self.name, limit, count)

    @cached_property
    def encoding(self) -> str:
        """This is the layout's, or else the library's proposal. It is empty for a file that is not text."""
        from chardet import detect  # At the top, it would slow every command by a tenth of a second.

        if self._told:
            return self._told
        # With every encoding on offer, the library takes some short files for rare code pages.
        likely = ["ascii", "utf-8", "utf-16", "cp1252", "cp1251", "cp932"]
        found = detect(
            self.content, max_bytes=MAX_FILE_BYTES, include_encodings=likely, no_match_encoding=None, compat_names=False
        )
        return found["encoding"] or ""

    @property
    def encoding_is_a_guess(self) -> bool:
        return not (self._told or self.is_workbook) and self.encoding.startswith("cp")

    @property
    def is_text(self) -> bool:
        return bool(self.encoding)

    @cached_property
    def text(self) -> str:
        try:
            return self.content.decode(self.encoding).replace("\ufeff", "")
        except (LookupError, UnicodeError):
            cause = f"it cannot be read as {quoted(self.encoding)}; name its encoding, such as utf-8 or cp1252"
            raise unreadable(self.name, cause) from None

    @property
    def is_workbook(self) -> bool:
        """An archive lists its members' names as they are, so an xlsx can be told from a docx without opening it."""
        if self.content.startswith(b"\xd0\xcf\x11\xe0"):
            raise unreadable(self.name, "this is an old or password-protected Excel file; save it as plain xlsx or CSV")
        return self.content.startswith(b"PK\x03\x04") and (b"xl/" in self.content or self.suffix == "xlsx")


def unreadable(where: str, cause: str) -> Refusal:
    return Refusal("malformed", f"{where}: {cause.removesuffix('.')}.")


def quoted(text: str) -> str:
    """Return somebody's text, short and with its control characters escaped."""
    return repr(text if len(text) <= 60 else text[:60] + "…")
