"""The command reference is read from the same commands that `sixone --help` shows."""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperGroup
from typer.main import get_group

from sixone_functions.local.cli import build
from tools.markdown import page, table

_SHARED = ("--json", "--db", "--url", "--key", "--campaign")
_INTRODUCTION = """# Commands

`sixone COMMAND --help` says the same in a terminal. [The command line](../gm/cli.md) walks through a first night, and
explains how to type names and amounts, how to [choose a ledger](../gm/cli.md#which-ledger), and the exit codes."""


def command_reference() -> str:
    root = get_group(build())
    panels: dict[str, dict[str, Any]] = {}
    for panel, name, command in _commands(root, root.context_class(root, info_name="sixone")):
        panels.setdefault(panel, {})[name] = command
    contents = [
        (panel, ", ".join(f"[{name}](#sixone-{name.replace(' ', '-')})" for name in commands))
        for panel, commands in panels.items()
    ]
    blocks = [_INTRODUCTION, table(("For", "Commands"), contents)]
    for panel, commands in panels.items():
        blocks.append(f"## {panel}")
        for name, command in commands.items():
            blocks += _entry(name, command)
    return page(*blocks)


def _commands(group: Any, context: Any) -> Iterator[tuple[str, str, Any]]:
    """Give each command's heading in the help, its whole name, and the command. Resolving it loads its options."""
    for name, listed in list(group.commands.items()):
        _, command, _ = group.resolve_command(context, [name])
        if isinstance(command, TyperGroup):
            for _, word, inner in _commands(command, command.context_class(command, context, name)):
                yield listed.rich_help_panel, f"{name} {word}", inner
        else:
            yield listed.rich_help_panel, name, command


def _entry(name: str, command: Any) -> list[str]:
    shown = [parameter for parameter in command.params if not parameter.hidden]
    shared = [f"`{parameter.opts[0]}`" for parameter in shown if parameter.opts[0] in _SHARED]
    own = [parameter for parameter in shown if parameter.opts[0] not in _SHARED]
    return [
        f"### sixone {name}",
        command.help,
        table(("Takes", "Meaning"), [(f"`{_as_typed(parameter)}`", _meaning(parameter)) for parameter in own]),
        f"It also takes {', '.join(shared)}." if shared else "",
    ]


def _as_typed(parameter: Any) -> str:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        words = value if parameter.nargs == 1 else f"{value}..."
        return words if parameter.required else f"[{words}]"
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _meaning(parameter: Any) -> str:
    sentences = [parameter.help or ""]
    if choices := getattr(parameter.type, "choices", None):
        sentences.append(f"One of {', '.join(f'`{choice}`' for choice in choices)}.")
    if parameter.default:
        sentences.append(f"By default `{parameter.default}`.")
    if parameter.param_type_name == "option" and parameter.required:
        sentences.append("Required.")
    if parameter.multiple:
        sentences.append("It can be given several times.")
    return " ".join(sentences)
