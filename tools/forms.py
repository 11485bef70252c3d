"""The page draws an action's form from its row and its fields."""

import json
from pathlib import Path

from sixone_functions.actions.fields import fields_of
from sixone_functions.actions.rows import ROWS

FORMS = Path(__file__).parents[1] / "functions" / "sixone_functions" / "web" / "generated" / "forms.json"


def forms_file() -> dict[Path, str]:
    forms = {
        row.operation: {
            "label": row.label,
            "path": row.path,
            "asks_first": row.asks_first,
            "fields": [{name: value for name, value in field._asdict().items() if value} for field in fields_of(row)],
        }
        for row in ROWS.values()
    }
    return {FORMS: json.dumps(forms, indent=1) + "\n"}
