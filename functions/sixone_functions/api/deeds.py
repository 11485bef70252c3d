"""An action can be named in a request's body, to be previewed."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, WithJsonSchema

from sixone_domain.actions.table import ACTIONS
from sixone_domain.core.labels import bad_field
from sixone_events.commands import Command
from sixone_events.values import Frozen
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.shapes import body_as

_MAX_SUBJECT = 100


def _known(operation: str) -> str:
    if operation not in ROWS:
        raise ValueError(f"it must be one of {', '.join(ROWS)}")
    return operation


class NamedAction(Frozen):
    action: Annotated[str, AfterValidator(_known), WithJsonSchema({"type": "string", "enum": list(ROWS)})] = Field(
        description="The `operationId` of its own route."
    )
    body: dict[str, Any] = Field(description="What that route takes, together with any id from its path.")

    def read(self) -> tuple[Command, str | None]:
        """Return the command, and the game, account, key, dispute or entry that it is sent to."""
        row, fields = ROWS[self.action], dict(self.body)
        subject = None
        if row.subject:
            subject = fields.pop(row.subject, None)
            if not isinstance(subject, str | int) or not 0 < len(subject := str(subject)) <= _MAX_SUBJECT:
                raise bad_field(row.subject, "it is required")
        return body_as(ACTIONS[row.action].command, fields), subject
