"""YAML is loaded within limits, and its numbers are left as text."""

from typing import ClassVar

import yaml

from sixone_functions.formats.uploads import Limit, Upload, quoted, unreadable

MAX_DEPTH = 64
VALUES = Limit(500_000, "YAML values, with their aliases written out")


class _Loader(yaml.CSafeLoader):
    # YAML 1.1 would turn the name "No" into false, and an id of digits into an octal number.
    yaml_implicit_resolvers: ClassVar[dict[str, list[tuple[str, object]]]] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


def load_yaml(upload: Upload) -> list[object]:
    file, text = upload.name, upload.text
    try:
        _check_size(upload)
        return [document for document in yaml.load_all(text, _Loader) if document is not None]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{file}, line {mark.line + 1}, column {mark.column + 1}" if mark else file
        raise unreadable(where, f"this is not valid YAML ({error.problem})") from None
    # A value that does not suit its tag, such as `!!bool maybe`, raises whatever its conversion raises.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError, OverflowError, RecursionError) as error:
        raise unreadable(file, f"this is not valid YAML ({quoted(str(error))})") from None


def _check_size(upload: Upload) -> None:
    """Count values as if every alias were written out, before anything is built."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(upload.text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        size = sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        count += size
        upload.spend(VALUES, size)
        if len(opened) > MAX_DEPTH:
            raise unreadable(upload.name, "it is nested too deeply")
