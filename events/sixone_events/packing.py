"""An entry with a secret holds its events twice, so the secret copy is stored compressed, and the entry still fits."""

import zlib
from base64 import b64decode, b64encode
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, ValidationInfo

MAX_SECRET_PART = 480_000  # Once revealed it is one line of an export, even if every character has to be escaped.


def _packed(text: str) -> str:
    return b64encode(zlib.compress(text.encode())).decode()


def _unpacked(stored: object, info: ValidationInfo) -> object:
    if info.mode != "json" or not isinstance(stored, str):
        return stored
    try:
        return zlib.decompressobj().decompress(b64decode(stored), MAX_SECRET_PART).decode()
    except zlib.error:
        raise ValueError("it cannot be unpacked") from None


Packed = Annotated[str, BeforeValidator(_unpacked), PlainSerializer(_packed, when_used="json")]
