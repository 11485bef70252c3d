"""Runs in a program's own environment, and prints its commands, settings and Python names as one JSON Schema.

The arguments are the paths of the Lambda handlers to look for.
"""

import ast
import inspect
import json
import pkgutil
import re
import sys
import typing
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch

import typer

import sixone_functions


def holding(parts, required=()):
    return {"type": "object", "properties": parts, "required": list(required)}


def command_line():
    [entry] = entry_points(group="console_scripts", name="sixone")
    with patch.object(typer.Typer, "__call__", autospec=True) as run, patch.object(sys, "argv", ["sixone"]):
        entry.load()()
    return command(typer.main.get_command(run.call_args.args[0]))


def command(found, parent=None):
    """An argument is known by its place, since nobody types its name."""
    context = typer.Context(found, parent, info_name=found.name, **found.context_settings)
    parts, required, place = {}, [], 0
    for parameter in found.get_params(context):
        names = [*parameter.opts, *parameter.secondary_opts]
        if parameter.param_type_name == "argument":
            names = [f"argument {(place := place + 1)}"]
        value = {"type": "boolean" if getattr(parameter, "is_flag", False) else "string"}
        if choices := getattr(parameter.type, "choices", None):
            value["enum"] = list(choices)
        if parameter.multiple or parameter.nargs != 1:
            value = {"anyOf": [value, {"type": "array"}]}
        parts |= dict.fromkeys(names, value)
        required += names[:1] if parameter.required else []
    if hasattr(found, "list_commands"):
        parts |= {
            name: command(found.resolve_command(context, [name])[1], context) for name in found.list_commands(context)
        }
    return holding(parts, required)


def settings():
    """A setting is a whole string in the code, so one that only a help text mentions does not count."""
    files = (file for folder in sixone_functions.__path__ for file in Path(folder).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return holding({name: {} for name in sorted(strings) if re.fullmatch("(SIXONE|XDG)_[A-Z_]+", name)})


def module(found):
    names = getattr(found, "__all__", None) or [name for name in dir(found) if not hasattr(typing, name)]
    return holding({name: member(getattr(found, name)) for name in names if not name.startswith("_")})


def member(found):
    if typing.is_typeddict(found):
        return holding({name: {} for name in found.__annotations__})
    if inspect.isclass(found):
        names = [name for name in dir(found) if name == "__init__" or not name.startswith("_")]
        return holding({name: member(getattr(found, name)) for name in names})
    return function(found) if inspect.isfunction(found) else {}


def function(found):
    """A caller may give a parameter by name or by place, so both are kept."""
    parts, required = {}, []
    for place, parameter in enumerate(inspect.signature(found).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            parts[parameter.kind.description] = {}
            continue
        parts[parameter.name] = holding({} if parameter.kind == parameter.KEYWORD_ONLY else {f"place {place}": {}})
        required += [parameter.name] if parameter.default is parameter.empty else []
    return holding(parts, required)


def importable(paths, describe):
    parts = {}
    for path in paths:
        with suppress(ImportError, AttributeError):  # what is left out is reported as gone
            parts[path] = describe(pkgutil.resolve_name(path))
    return parts


if __name__ == "__main__":
    handlers = importable(sys.argv[1:], lambda found: {"const": "callable" if callable(found) else "not callable"})
    client = importable(["sixone_functions.client", "sixone_functions.client_types"], module)
    print(json.dumps(holding({"sixone": command_line(), "settings": settings()} | client | handlers)))
