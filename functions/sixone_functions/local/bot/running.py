"""The bot runs inside the laptop's server. It answers what the gateway brings, and keeps its messages up to date."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any, Self

from sixone_events.entry import Corruption
from sixone_functions.api.app import Api
from sixone_functions.discord import replies
from sixone_functions.discord.courier import Courier
from sixone_functions.discord.dispatch import FAILED, respond
from sixone_functions.discord.following import changes_in, follow
from sixone_functions.discord.interaction import TYPING, Interaction
from sixone_functions.discord.notes import keep
from sixone_functions.local.bot import applications
from sixone_functions.stores.protocol import StoreFailed

if TYPE_CHECKING:
    from sixone_functions.local.bot.connection import Connection

LOOK_SECONDS = 1  # Discord takes about one edit a second in a channel.
_LOOK_BACK = 200  # At the start, so many entries are searched for what changed while the server was off.
_COURIERS = 32
_DISCORD_EPOCH = 1_420_070_400


class Bot:
    """Serve requests through it as a handler, since the two share one ledger, which takes one thread at a time."""

    def __init__(self, api: Api, file: Path, tell: Callable[[str], None]) -> None:
        self._api, self._ledger, self._file, self._tell, self._turn = api, api.ledger, file, tell, Lock()
        self.on_write: Callable[[str], None] = lambda campaign: None
        self._applications: dict[str, applications.Application] = {}
        self._connections: dict[str, Connection] = {}
        self._seen: dict[str, int] = {}
        self._changes: dict[str, dict[str, int]] = {}
        self._trouble = ""
        self._couriers, self._stopping = ThreadPoolExecutor(_COURIERS), Event()
        self._thread = Thread(target=self._watch, daemon=True)

    def __call__(self, event: dict[str, Any], context: Any) -> dict[str, Any]:
        with self._turn:
            return self._api.resolve(event, context)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()
        for connection in self._connections.values():
            connection.close()
        self._couriers.shutdown()

    def _watch(self) -> None:
        while not self._stopping.is_set():
            try:
                self._take_up_the_setup()
                for application in self._applications.values():
                    for campaign in application.campaigns:
                        with suppress(Corruption):  # Its own requests say so, and the others are still followed.
                            self._follow(campaign, application.token)
            except Exception as error:
                self._report(error)
            self._stopping.wait(LOOK_SECONDS)

    def _take_up_the_setup(self) -> None:
        """`sixone discord setup` can run while the server does."""
        self._applications = applications.read(self._file)
        wanted = {each.token for each in self._applications.values() if each.token}
        for token in self._connections.keys() - wanted:
            self._connections.pop(token).close()
        for token in wanted - self._connections.keys():
            # Importing hikari only here spares every server without Discord half a second.
            from sixone_functions.local.bot.connection import Connection

            self._connections[token] = Connection(token, self._hear, self._tell)

    def _follow(self, campaign: str, token: str | None) -> None:
        with self._turn:
            state = self._ledger.current(campaign)
            first = max(self._seen.get(campaign, 0), state.seq - _LOOK_BACK) + 1
            records = self._ledger.history(state).records(first, state.seq) if first <= state.seq else []
            changes = self._changes.pop(campaign, {}) | changes_in(records)
            self._seen[campaign] = state.seq
        left = follow(self._ledger, campaign, changes, token, self._turn)
        with self._turn:
            self._changes[campaign] = left | self._changes.get(campaign, {})

    def _hear(self, payload: Mapping[str, Any]) -> None:
        self._couriers.submit(partial(self._answer, payload, time.time()))

    def _answer(self, payload: Mapping[str, Any], arrived: float) -> None:
        courier = None
        try:
            interaction = Interaction.model_validate(dict(payload))
            # An id holds the time at which it was made. After a break, the gateway brings whatever was missed.
            made = _DISCORD_EPOCH + (int(interaction.id) >> 22) / 1000
            courier = Courier(interaction, time.time() - arrived, max(0, arrived - made))
            self._respond(interaction, courier)
        except Exception as error:
            self._report(error)
            if courier:
                courier.post(replies.suggested({}) if interaction.type == TYPING else replies.private(FAILED))

    def _respond(self, interaction: Interaction, courier: Courier) -> None:
        application = self._applications.get(interaction.application_id)
        with self._turn:
            campaigns = [self._ledger.current(each) for each in (application.campaigns if application else ())]
            campaign, reply = respond(self._ledger, campaigns, interaction, courier)
        if campaign and interaction.type != TYPING:
            self.on_write(campaign)
        courier.post(reply)
        if note := courier.note(reply):
            with self._turn:
                keep(self._ledger.store, campaign, note)
                # A slow answer may have drawn over a newer move.
                self._changes.setdefault(campaign, {})[note.subject] = self._ledger.current(campaign).seq

    def _report(self, error: Exception) -> None:
        """Any other error's message is left out, because it could quote a seal or a token."""
        known = isinstance(error, StoreFailed | Corruption)
        trouble = f"Discord: {error}" if known else f"Discord: the bot failed with {type(error).__name__}."
        if trouble != self._trouble:
            self._tell(trouble)
        self._trouble = trouble
