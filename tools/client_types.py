"""The client's types are written from the OpenAPI document as TypedDicts, so that the client needs no pydantic."""

import json
import keyword
from typing import Any

from tools.json_schema import PYTHON_NAME
from tools.openapi import GENERATED

Schema = dict[str, Any]

_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_HEAD = f'''"""What the client takes and answers. These are plain dicts, and an answer may hold more fields than these.

{GENERATED}
"""
# fmt: off
# ruff: noqa: E501

from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
'''


class Types:
    """It defines each model when that is first named, and so after the models that it holds."""

    def __init__(self, schemas: dict[str, Schema]) -> None:
        self._schemas = schemas
        self._defined: dict[str, str] = {}

    def source(self) -> str:
        return "\n\n".join([_HEAD, *self._defined.values()])

    def resolved(self, schema: Schema) -> Schema:
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def of(self, schema: Schema, prefix: str = "") -> str:
        if "$ref" in schema:
            return prefix + self._define(schema["$ref"].rpartition("/")[2])
        if schema.get("discriminator", {}).get("propertyName") == "type":
            return f"{prefix}Json"  # A later release may add types of event, so no union of them stays true.
        if forms := schema.get("anyOf") or schema.get("oneOf"):
            return " | ".join(dict.fromkeys(self.of(form, prefix) for form in forms))
        if values := [schema["const"]] if "const" in schema else schema.get("enum"):
            return f"Literal[{', '.join(json.dumps(v) if isinstance(v, str) else repr(v) for v in values)}]"
        if schema.get("type") == "array":
            return f"list[{self.of(schema.get('items') or {'anyOf': schema.get('prefixItems')}, prefix)}]"
        if schema.get("type") == "object":
            held = schema.get("additionalProperties")
            return f"dict[str, {self.of(held, prefix)}]" if isinstance(held, dict) else f"{prefix}Json"
        return _PLAIN[schema["type"]] if "type" in schema else "Any"

    def _name(self, model: str) -> str:
        """A view such as `GameView` can take the plain name, and the stored model then becomes `RecordedGame`."""
        if chosen := self._schemas[model].get(PYTHON_NAME):
            return str(chosen)
        name = model.removesuffix("-Output").replace("-", "")
        is_taken = any(schema.get(PYTHON_NAME) == name for schema in self._schemas.values())
        return f"Recorded{name}" if is_taken else name

    def _define(self, model: str) -> str:
        name = self._name(model)
        if model not in self._defined:
            schema = self._schemas[model]
            fields = {
                field: self.of(held) if field in schema.get("required", ()) else f"NotRequired[{self.of(held)}]"
                for field, held in schema["properties"].items()
            }
            if any(map(keyword.iskeyword, fields)):
                lines = "".join(f'    "{field}": {kind},\n' for field, kind in fields.items())
                self._defined[model] = f'{name} = TypedDict("{name}", {{\n{lines}}})\n'
            else:
                lines = "".join(f"    {field}: {kind}\n" for field, kind in fields.items())
                self._defined[model] = f"class {name}(TypedDict):\n{lines}"
        return name
