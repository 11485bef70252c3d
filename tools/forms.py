"""The page finds each route by its name, and draws an action's form from its row and its fields."""

import json
from pathlib import Path
from typing import Any

from sixone_functions.actions.fields import fields_of
from sixone_functions.actions.rows import ROWS

FOLDER = Path(__file__).parents[1] / "functions" / "sixone_functions" / "web" / "generated"
_CAMPAIGN = "/v1/campaigns/{campaign}"


def page_files(described: dict[str, Any]) -> dict[Path, str]:
    files = {"forms.json": _forms(), "routes.json": _routes(described)}
    return {FOLDER / name: json.dumps(content, indent=1) + "\n" for name, content in files.items()}


def _forms() -> dict[str, Any]:
    return {
        row.operation: {
            "label": row.label,
            "asks_first": row.asks_first,
            "fields": [{name: value for name, value in field._asdict().items() if value} for field in fields_of(row)],
        }
        for row in ROWS.values()
    }


def _routes(described: dict[str, Any]) -> dict[str, Any]:
    """On the page, a path with a leading slash lies under the campaign."""
    return {
        operation["operationId"]: {
            "method": method,
            "path": path.removeprefix(_CAMPAIGN) if path.startswith(_CAMPAIGN) else path.removeprefix("/"),
            "appends": "201" in operation["responses"],
        }
        for path, methods in described["paths"].items()
        for method, operation in methods.items()
    }
