"""An action is a command with its rule and its rights."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic

from sixone_domain.actions.rights import Asking, C, Rights
from sixone_domain.core.draft import Draft
from sixone_domain.core.state import Campaign
from sixone_events.commands import Command
from sixone_events.entry import Record

# A rule gets the draft, the id of whatever the command was sent to, such as a game or an account, and the command.
Rule = Callable[[Draft, str, C], None]


@dataclass(frozen=True)
class Action(Generic[C]):
    command: type[C]
    rule: Rule[C]
    rights: Rights[C]
    # What is too large for one entry goes in parts. This gives the next part, from the books and the first entry.
    rest: Callable[[Campaign, Record], Command | None] = lambda state, first: None
    _: KW_ONLY
    completed: Callable[[Asking, C], C] | None = None  # This fills in defaults that depend on who is asking.


Actions = Mapping[str, Action[Any]]
