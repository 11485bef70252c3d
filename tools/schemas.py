"""`python -m tools.schemas FOLDER` writes the generated files."""

import json
import sys
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode

from sixone_events.all_commands import BY_ACTION
from sixone_events.entry import AnyEvent, Entry
from sixone_events.seals import Seal
from sixone_functions.api.routes.description import DOCUMENT
from tools.client_methods import client_files
from tools.command_reference import command_reference
from tools.forms import page_files
from tools.json_schema import StoredSchema
from tools.openapi import GENERATED, document
from tools.recording import recorded_examples
from tools.route_reference import route_reference

REFERENCE = Path(__file__).parent.parent / "docs" / "reference"


def generated(folder: Path) -> dict[Path, str]:
    """Give each file's text. The package gets the client's methods and types, and a compact document to serve."""
    described = document(recorded_examples())
    files = {folder / "openapi.json": described, folder / "entry.json": _schema(Entry)}
    for event in get_args(AnyEvent):
        files[folder / "events" / f"{event.model_fields['type'].default}.json"] = _schema(event)
    for action, command in BY_ACTION.items():
        files[folder / "commands" / f"{action}.json"] = _schema(command, "validation")
    files[folder / "seal.json"] = _schema(Seal, "validation")
    texts = {path: json.dumps(content, indent=1) + "\n" for path, content in files.items()}
    texts[REFERENCE / "routes.md"] = route_reference(described)
    texts[REFERENCE / "commands.md"] = command_reference()
    return texts | {DOCUMENT: json.dumps(described) + "\n"} | client_files(described) | page_files(described)


def write(folder: Path) -> None:
    for path, text in generated(folder).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")


def _schema(model: type[BaseModel], mode: JsonSchemaMode = "serialization") -> dict[str, Any]:
    """Commands and seals are stored without their empty fields, so they are described as they are read."""
    schema = model.model_json_schema(mode=mode, schema_generator=StoredSchema)
    return {"$comment": GENERATED, "$schema": StoredSchema.schema_dialect} | schema


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python -m tools.schemas FOLDER")
    write(Path(sys.argv[1]))
