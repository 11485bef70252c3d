"""The options that several commands share, and the way that a function becomes a command."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer
from typer.core import TyperCommand

from sixone_functions.local.cli.connecting import destination
from sixone_functions.local.cli.failures import reported
from sixone_functions.local.cli.session import Session

A_PLAYER = "A name, the start of one, or an id."
AN_ACCOUNT = "A player, a fund, or `world`, which is everything else."
AN_AMOUNT = "Such as 150, 1,500 cr or 3gp 5sp."
_PANEL = "Which ledger"

Db = Annotated[Path | None, Option(metavar="FILE", rich_help_panel=_PANEL, help="A ledger file. Also SIXONE_DB.")]
Url = Annotated[str | None, Option(rich_help_panel=_PANEL, help="An address, or a sign-in link. Also SIXONE_URL.")]
Key = Annotated[str | None, Option(rich_help_panel=_PANEL, help="The key to act with. Also SIXONE_KEY.")]
Campaign = Annotated[str | None, Option(rich_help_panel=_PANEL, help="An id or a name. Also SIXONE_CAMPAIGN.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]
Game = Annotated[str | None, Option(metavar="ID", help="Which game, if several are open.")]
At = Annotated[int | None, Option(metavar="SEQ", min=1, help="As it stood after this entry.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, Option("--dry-run", help="Only show what would happen.")]
Player = Annotated[str, Argument(help=A_PLAYER)]
Account = Annotated[str, Argument(help=AN_ACCOUNT)]
Entry = Annotated[int, Argument(metavar="SEQ", min=1, help="The entry's number, as `sixone transactions` shows it.")]
Memo = Annotated[str | None, Option(help="What it is for.")]
Date = Annotated[str | None, Option(help="The date in the campaign's world, such as 3 Ches 1492.")]
Keepers = Annotated[str | None, Option(metavar="NAMES", help="Who may spend from a fund, with commas between.")]
Amount = Annotated[list[str], Argument(help=AN_AMOUNT)]
WholeDebt = Annotated[list[str] | None, Argument(help="The whole debt, when left out.")]

Rules = Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A house rule, such as sacrifice=off.")]

Command = Callable[..., None]


class _TakingAmounts(TyperCommand):
    """A word such as -5 is refused as a negative amount, and every other unknown option is refused by its name."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = {name for param in self.params if not getattr(param, "is_flag", True) for name in param.opts}
        loose = (word for before, word in pairwise(["", *args]) if before not in valued)
        ctx.ignore_unknown_options = any(re.match(r"-[^-\w]?[0-9]", word) for word in loose)
        return super().parse_args(ctx, args)


def register(app: Typer, name: str, about: str, command: Command) -> None:
    """A command whose first parameter is `session` gets the options that say which ledger, and `--json`."""
    own = inspect.signature(command).parameters
    shared = inspect.signature(_session).parameters if "session" in own else {}

    @wraps(command)
    def run(**given: Any) -> None:
        with reported(as_json=given.get("as_json", False)):
            if not shared:
                command(**given)
                return
            with _session(**{option: given.pop(option) for option in shared}) as session:
                command(session, **given)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for name, each in {**own, **shared}.items() if name != "session"]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(name, help=about, cls=_TakingAmounts if own.keys() & {"amount", "buy_in"} else None)(run)


def _session(
    as_json: AsJson = False, db: Db = None, url: Url = None, key: Key = None, campaign: Campaign = None
) -> Session:
    return Session(destination(db, url, key, campaign), as_json=as_json)
