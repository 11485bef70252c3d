"""The `sixone` command."""

import ast
import signal
from collections import ChainMap
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pkgutil import resolve_name
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperGroup
from typer.main import get_group

from sixone_functions.local.cli import terminal

# Each command is given as MODULE:FUNCTION.
COMMANDS: dict[str, dict[str, str]] = {
    "Start here": {"demo": "demo:demo", "serve": "serve:serve", "new": "campaigns:new", "play": "play:play"},
    "Campaign and cast": {
        "add": "players:add",
        "import": "importing:import_characters",
        "import-history": "money_sheets:import_history",
        "players": "players:players",
        "edit": "players:edit",
        "link": "players:link",
        "estate": "players:estate",
        "house-rules": "campaigns:house_rules",
        "campaign": "campaigns:campaign",
        "campaigns": "campaigns:campaigns",
    },
    "Keys": {"invite": "keys:invite", "keys": "keys:keys", "label": "keys:label", "revoke": "keys:revoke"},
    "Games": {
        "open": "games:open_game",
        "buy-in": "games:buy_in",
        "start": "games:start",
        "roll": "games:roll",
        "auto-roll": "games:auto_roll",
        "leave": "games:leave",
        "result": "games:result",
        "status": "games:status",
        "games": "games:games",
    },
    "Money": {
        "pay": "money:pay",
        "repeat": "money:repeat",
        "fund": "funds:fund",
        "lend": "debts:lend",
        "owe": "debts:owe",
        "repay": "debts:repay",
        "forgive": "debts:forgive",
        "pass-debt": "debts:pass_debt",
        "settle": "debts:settle",
        "donate": "money:donate",
    },
    "The books": {
        "balances": "books:balances",
        "funds": "funds:funds",
        "debts": "books:debts",
        "pools": "books:pools",
        "rollovers": "books:rollovers",
        "donations": "books:donations",
        "statement": "books:statement",
        "transactions": "books:transactions",
        "leaderboard": "reports:leaderboard",
        "recap": "reports:recap",
        "close-night": "reports:close_night",
        "nights": "reports:nights",
        "log": "books:log",
    },
    "Disputes and corrections": {
        "rolls": "disputes:rolls",
        "accuse": "disputes:accuse",
        "unseal": "disputes:unseal",
        "case": "disputes:case",
        "rule": "disputes:rule",
        "disputes": "disputes:disputes",
        "luck": "reports:luck",
        "undo": "corrections:undo",
        "reverse": "corrections:reverse",
        "void": "corrections:void",
    },
    "Proof and upkeep": {
        "audit": "upkeep:audit",
        "receipt": "books:receipt",
        "export": "exports:export",
        "verify": "upkeep:verify",
        "restore": "exports:restore",
        "rebuild": "upkeep:rebuild",
    },
}
ODDS: dict[str, str] = {"leviathan": "odds:leviathan", "sw5e": "odds:sw5e", "game": "odds:position"}
# Each group has its panel, its help and its commands.
GROUPS: dict[str, tuple[str, str, dict[str, str]]] = {
    "odds": ("Games", "Work out exact odds, for fair dice.", ODDS),
    "discord": ("Keys", "Play and pay from a Discord server.", {"setup": "discord:setup", "unbind": "discord:unbind"}),
}


class _LoadingWhenNamed(TyperGroup):
    """Only the command that is named gets imported, which halves the time of --help and takes a tenth off a command."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        places = GROUPS[ctx.info_name][2] if ctx.parent else ChainMap(*COMMANDS.values())
        if place := places.get(args[0]):
            register, app = resolve_name(f"{__name__}.options:register"), Typer()
            register(app, args[0], resolve_name(f"{__name__}.{place}"))
            self.commands.update(get_group(app).commands)
        return super().resolve_command(ctx, args)


def build() -> Typer:
    settings = {"help_option_names": ["-h", "--help"]}
    app = Typer(cls=_LoadingWhenNamed, no_args_is_help=True, pretty_exceptions_enable=False, context_settings=settings)
    app.callback()(_sixone)
    for panel, places in COMMANDS.items():
        _list(app, places, panel)
    for name, (panel, about, places) in GROUPS.items():
        _list(group := Typer(cls=_LoadingWhenNamed, no_args_is_help=True, help=about), places)
        app.add_typer(group, name=name, rich_help_panel=panel)
    return app


def _list(app: Typer, places: dict[str, str], panel: str | None = None) -> None:
    for name, place in places.items():
        module, function = place.split(":")
        app.command(name, help=_docstrings(module)[function], rich_help_panel=panel)(lambda: None)


@cache
def _docstrings(module: str) -> dict[str, str | None]:
    """The list of commands needs only their docstrings, which the source gives without an import."""
    tree = ast.parse((files(__name__) / f"{module}.py").read_bytes())
    return {node.name: ast.get_docstring(node) for node in tree.body if isinstance(node, ast.FunctionDef)}


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that stores are closed, and half files removed
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores it
        signal.signal(signal.SIGHUP, _hang_up)
    terminal.prepare()
    build()(prog_name="sixone")


def _hang_up(number: int, frame: object) -> None:
    """A terminal that closes may say so twice, and the second must not cut the stopping short."""
    signal.signal(number, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


def _show_version(asked: bool) -> None:
    if asked:
        terminal.say(f"sixone {version('sixone')}")
        raise Exit


def _sixone(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Six and One referees gambling in your campaign, and keeps the books."""
