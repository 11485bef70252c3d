"""Discord is told of the commands in these shapes."""

from sixone_functions.discord.commands import COMMANDS
from sixone_functions.discord.replies import Json, clipped
from sixone_functions.discord.slash import Option

MANAGE_SERVER = 1 << 5  # Whoever adds an application to a server has this permission.
FOR_GMS = ("gm", "loot", "recap")
_COMMAND, _GROUP, _STRING = 1, 2, 3
_MAX_ABOUT = 100


def registration() -> list[Json]:
    """Discord hides a GM's commands from the players. The ledger still checks the role, whoever can see them."""
    commands: list[Json] = []
    for name, make in COMMANDS.items():
        *groups, last = name.split()
        slash, siblings = make(), commands
        for group in groups:
            if not (found := next((each for each in siblings if each["name"] == group), None)):
                kind = _COMMAND if siblings is commands else _GROUP
                siblings.append(found := _described(kind, group, f"The {group} commands") | {"options": []})
            siblings = found["options"]
        siblings.append(_described(_COMMAND, last, slash.about) | {"options": list(map(_option, slash.options))})
    return [
        each | {"default_member_permissions": MANAGE_SERVER} if each["name"] in FOR_GMS else each for each in commands
    ]


def _option(option: Option) -> Json:
    rules = {"required": option.required, "autocomplete": option.suggest is not None, "max_length": option.most}
    return _described(_STRING, option.name, option.about) | rules


def _described(kind: int, name: str, about: str) -> Json:
    return {"type": kind, "name": name, "description": clipped(about, _MAX_ABOUT, markdown=False)}
