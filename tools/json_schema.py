"""JSON Schemas describe the models as requests give them, as answers show them, and as the log stores them."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, NoDefault
from pydantic_core import core_schema

PYTHON_NAME = "x-python-name"  # This is what the Python client calls a route or a model.


class StoredSchema(GenerateJsonSchema):
    """This says what is really written: a field with a default is always there, unless the model leaves it out."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        if self.mode == "serialization":
            return field.get("serialization_exclude_if") is None
        return super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def get_default_value(self, schema: core_schema.WithDefaultSchema) -> Any:
        default = super().get_default_value(schema)
        return NoDefault if default is None or self.mode == "serialization" else default

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        described = super().dict_schema(schema)
        # `patternProperties` would allow every other name, with any value.
        for pattern, value in described.pop("patternProperties", {}).items():
            described |= {"propertyNames": {"pattern": pattern}, "additionalProperties": value}
        return described


class ApiSchema(StoredSchema):
    """A request takes no unknown field, but an answer may gain fields in a later release."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        del described["title"]  # Client generators prefer it to the component's name, which alone is unique.
        if title := schema["cls"].model_config.get("title"):
            described[PYTHON_NAME] = title
        if self.mode == "serialization":
            described.pop("additionalProperties", None)
        return described


class BodySchema(ApiSchema):
    """openapi-typescript takes a field that has a `default` to be required, so a body gives its defaults in words."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for field in described.get("properties", {}).values():
            if (default := field.pop("default", None)) not in (None, "", [], {}):
                field["description"] = f"{field.get('description', '')} By default `{json.dumps(default)}`.".lstrip()
        return described
