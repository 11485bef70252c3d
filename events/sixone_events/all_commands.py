"""A stored entry names its command by its action."""

from sixone_events import commands, economy_commands, history_commands
from sixone_events.commands import Command, TakenBackBy

BY_ACTION: dict[str, type[Command]] = {
    model.action: model
    for module in (commands, economy_commands, history_commands)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, Command) and "action" in vars(model)
}
# A command that does not say how it is taken back fails here, as soon as anything is imported.
_TAKEN_BACK_BY = {action: model.taken_back_by for action, model in BY_ACTION.items()}


def taken_back_by(action: str) -> TakenBackBy:
    """An action of a later release counts as the latest entry, so that no undo reaches past it."""
    return _TAKEN_BACK_BY.get(action, "undo")
