"""`sixone serve`."""

import errno
import os
import re
import socket
import sys
from contextlib import ExitStack, closing, suppress
from typing import Annotated

from typer import Option

from sixone_domain.core.refusal import Refusal
from sixone_events.entry import Corruption
from sixone_functions.api.cors import origins_in
from sixone_functions.local.addresses import DEFAULT_PORT, LOOPBACK, lan_addresses, sign_in_link
from sixone_functions.local.bot.applications import file_beside
from sixone_functions.local.bot.running import Bot
from sixone_functions.local.cli.failures import log_fault
from sixone_functions.local.cli.options import Db
from sixone_functions.local.cli.terminal import say, warn
from sixone_functions.local.copies import folder_of
from sixone_functions.local.lanes import WORKERS
from sixone_functions.local.server import listen, server_for, wake
from sixone_functions.local.storage import Storage
from sixone_functions.local.worker import Projector, Setup, Worker
from sixone_functions.service.devices import devices_log, invite_device
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.projector import project
from sixone_functions.stores.protocol import Store, StoreFailed

_EXPOSURE = (
    "Anyone on this network can now reach the server. They need a key to read or change the books.",
    "It is plain HTTP: whoever can watch the network's traffic can read keys and seals. Use a network that you trust.",
)


def serve(
    db: Db = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    lan: Annotated[bool, Option("--lan", help="Open it to phones on this network.")] = False,
    cors: Annotated[
        list[str] | None, Option(metavar="ORIGIN", help="A web origin that may call the API. Repeat for more.")
    ] = None,
) -> None:
    origins, storage = _origins(cors or []), Storage.chosen(db)
    with ExitStack() as running:
        listener = running.enter_context(_listener("0.0.0.0" if lan else LOOPBACK, port))
        store = running.enter_context(storage.opened(warn, serving=True))
        next(store.campaigns(), None)  # a wrong table shows now, and not at the first request
        if not storage.tables:
            _catch_up(store)
        key = storage.admin_key()
        setup = Setup(storage, storage.identity(), key, origins, log_fault)
        workers = [running.enter_context(closing(Worker(setup))) for _ in range(WORKERS)]
        api = setup.api(store)
        # The first worker has the quick reads, and the second is the last to be given slow ones.
        api.ledger.on_block = running.enter_context(closing(Projector(workers[1])))
        bot = Bot(api, file_beside(storage.path), say)
        server = server_for(bot, origins, workers)
        bot.on_write = lambda campaign: wake(server, campaign)
        with suppress(KeyboardInterrupt):  # uvicorn raises the signal again, once it has drained
            say(f"Six and One keeps its books in {storage}", "bold")
            if not storage.tables:
                say(f"Checked, dated copies go in {folder_of(storage.path)}")
            _greet(listener.getsockname()[1], _invitation(store, key), lan=lan)
            running.enter_context(bot)
            server.run([listener])


def _catch_up(store: Store) -> None:
    """After an upgrade, a long campaign lacks all its views, and no screen or roll should wait while they are made."""
    for campaign in store.campaigns():
        with suppress(StoreFailed, Corruption):  # The other campaigns are served, and this one's requests say why not.
            if project(store, campaign, out_of_time=lambda: True):
                say(f"Bringing the views of {campaign} up to date. A long log can take a minute, this once.")
                project(store, campaign)


def _invitation(store: Store, admin_key: str) -> str | None:
    """Output that is not a terminal may be a log that others read, so it gets none."""
    if not sys.stdout.isatty():
        return None
    try:
        return invite_device(Ledger(store, projecting=True), devices_log(admin_key)).key
    except (StoreFailed, Corruption) as error:  # Whoever is signed in can still read the books.
        warn(f"No link to sign in could be made. {error}")
        return None


def _greet(port: int, code: str | None, *, lan: bool) -> None:
    host, *others = (lan_addresses() if lan else []) or [LOOPBACK]
    base = f"http://{host}:{port}"
    say(f"Serving at {base}")
    if code:
        say("Open this link to sign in as the GM. It works once, within an hour, and `sixone sign-in` makes another:")
        say(f"  {sign_in_link(base, code=code)}", "bold cyan")
    else:
        say(f"For a link that signs you in as the GM, run `sixone sign-in --address {base}` in a terminal.")
    if not lan:
        say("Only this machine can reach it. To let phones join, add --lan.")
    else:
        if host == LOOPBACK:
            say("This machine has no network address yet, so phones cannot join. Connect it, and start again.")
        if others:
            say(f"If phones cannot reach {host}, try {' or '.join(others)}.")
        for line in _EXPOSURE:
            say(line, "yellow")
    say("Press Ctrl+C to stop.")


def _origins(given: list[str]) -> list[str]:
    origins = origins_in(" ".join([*given, os.environ.get("SIXONE_CORS_ORIGINS", "")]))
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#@]+", origin):
            raise Refusal("malformed", f"{origin!r} is not an origin. Write it like http://localhost:30000.")
    return origins


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        cause = "is in use, perhaps by another `sixone serve`" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise Refusal("malformed", f"Port {port} {cause}. Choose another with --port.") from None
