"""A command that must know more asks with buttons, and a press runs it again with that answer.

Nothing is stored meanwhile: the question's small print holds the command, and Discord sends it back with the press.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_events.seals import digest
from sixone_functions.api.previews import Preview
from sixone_functions.api.routes import previews
from sixone_functions.discord import replies
from sixone_functions.discord.interaction import ANSWER, small_print
from sixone_functions.discord.replies import BLUE, GREY, Reply
from sixone_functions.discord.visit import Visit
from sixone_functions.formats.chat import length

CANCEL = "cancel"
MAX_ANSWERS = 24  # A message has room for these and for Cancel.
_AGREED = "agreed"
MAX_SMALL_PRINT = 2048


class Question(Exception):
    def __init__(self, visit: Visit, lines: Sequence[str], option: str, answers: Mapping[str, str]) -> None:
        """`answers` are the values that `option` can take, each with the label of its button."""
        kept = small_print(visit.command, {name: text for name, text in visit.given.items() if name != option})
        if length(kept) > MAX_SMALL_PRINT:
            raise Refusal("too_large", "That is too much text for Discord to hold. Shorten it, and try again.")
        buttons = [
            replies.button(label, BLUE, ANSWER, visit.origin, option, value)
            for value, label in list(answers.items())[:MAX_ANSWERS]
        ]
        buttons.append(replies.button("Cancel", GREY, ANSWER, visit.origin, CANCEL, "yes"))
        shown = replies.message(replies.fitted(lines), buttons, embeds=[{"footer": {"text": kept}}])
        self.reply: Reply = replies.posted(shown | {"flags": replies.PRIVATE})


def confirm(visit: Visit, label: str, lines: Sequence[str], deed: object) -> None:
    """Return only if the member has agreed to this very deed and these very lines. The books must then stay put."""
    seen = digest(json.dumps([visit.state.id, lines, deed]))[:16]
    if visit.given.get(_AGREED) != seen:
        changed = ["The books have changed, so nothing was done. Look again."] if _AGREED in visit.given else []
        raise Question(visit, [*changed, *lines], _AGREED, {seen: label})
    visit.call.if_match = [(visit.state.seq, visit.state.hash[:16])]


def confirm_action(visit: Visit, label: str, operation: str, body: Mapping[str, Any]) -> None:
    confirm(visit, label, outcome(preview_of(visit, operation, body)), [operation, body])


def confirm_namesake(visit: Visit, body: Mapping[str, Any]) -> None:
    """A second character or fund of one name is most often a command that was given twice, or by two GMs."""
    for what, holders in ("character", visit.state.players), ("fund", visit.state.funds):
        if any(name_key(each.name) == name_key(body["name"]) for each in holders.values()):
            confirm(visit, "Add another", [f"The campaign already has a {what} called {body['name']}."], body)
            return


def preview_of(visit: Visit, operation: str, body: Mapping[str, Any]) -> Preview:
    return visit.send(previews.preview_action, {"action": operation, "body": dict(body)})


def outcome(preview: Preview) -> list[str]:
    after = [each.text for each in preview.balances] + [each.text for each in preview.debts]
    public = ["Everyone else would see:", *preview.public] if preview.public else []
    # A long message is cut short, so the warnings come first.
    lines = [*preview.warnings, "This would happen:", *preview.narration, *public]
    return [*lines, "Afterwards:", *after] if after else lines
