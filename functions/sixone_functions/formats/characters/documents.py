"""A document is loaded from JSON, and any of its values may have any shape.

Numbers are loaded as the text that was written, so no coin passes through a float.
"""

import json
import re
from fractions import Fraction

from sixone_functions.formats.uploads import Upload, quoted, unreadable

Document = dict[str, object]


def load_json(upload: Upload) -> list[object]:
    file, text = upload.name, upload.text
    try:
        return [json.loads(text, parse_int=str, parse_float=str, parse_constant=str)]
    except json.JSONDecodeError as error:
        where = f"{file}, line {error.lineno}, column {error.colno}"
        raise unreadable(where, f"this is not valid JSON ({error.msg})") from None
    except RecursionError:
        raise unreadable(file, "it is nested too deeply") from None


def at(value: object, path: str) -> object:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def list_at(value: object, path: str) -> list[object]:
    found = at(value, path)
    return found if isinstance(found, list) else []


def documents_at(value: object, path: str) -> list[Document]:
    return [each for each in list_at(value, path) if isinstance(each, dict)]


def as_text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def as_number(value: object) -> Fraction | None:
    text = str(int(value)) if isinstance(value, bool) else as_text(value)
    return Fraction(text) if re.fullmatch(r"[+-]?(?=\.?[0-9])[0-9]{0,20}(\.[0-9]{1,20})?", text) else None


def as_integer(value: object) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and number.denominator == 1 else None


def integer_at(where: str, value: object, path: str) -> int | None:
    """Return None for a blank. Anything else that is not a whole number is refused, so that it cannot pass for 0."""
    found = at(value, path)
    if found not in (None, "") and as_integer(found) is None:
        raise unreadable(where, f"{quoted(path)} must be a whole number, not {quoted(str(found))}")
    return as_integer(found)


def is_true(value: object) -> bool:
    return as_text(value).lower() == "true" or bool(as_number(value))


def is_false(value: object) -> bool:
    """A value that is left out is neither true nor false."""
    return value is not None and not is_true(value)
