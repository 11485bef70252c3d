"""An interaction becomes a caller, who goes through the API's own handlers and rights."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from sixone_domain.actions.caller import Caller
from sixone_domain.actions.table import ACTIONS
from sixone_domain.books.ids import BY_ID, matches, name_key
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import DISCORD, Campaign
from sixone_domain.reports.narrator import Narrator
from sixone_events.values import WORLD, Sender
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.call import Call
from sixone_functions.api.route import Route
from sixone_functions.api.routes import route_of
from sixone_functions.discord.courier import TOO_SLOW, Courier
from sixone_functions.discord.interaction import Interaction, Member
from sixone_functions.discord.onlooker import Onlooker, route_for, through
from sixone_functions.service.composing import request_of
from sixone_functions.service.ledger import Ledger

_NAMES_LISTED = 8
_MENTION = re.compile("<@!?([0-9]+)>")

Answer = TypeVar("Answer")


class Visit:
    """This is one interaction, from a member of the bound server."""

    def __init__(
        self, ledger: Ledger, state: Campaign, interaction: Interaction, member: Member, courier: Courier
    ) -> None:
        self.interaction, self.member = interaction, member
        self.command, self.given, self.origin = interaction.asking()
        self.caller, self._courier = self._caller_in(state), courier
        # The id alone is the request, so that a repeat gets the first answer even if a name has changed its meaning.
        request = request_of(DISCORD, self.origin, self.origin)
        sender = Sender(key=DISCORD, label=member.name)
        self.call = Call(ledger, self, self.caller, state, True, {"campaign": state.id}, request, sender=sender)
        self.state = self.call.state  # Even the names that it offers come from what the member may see.

    def identify(self, state: Campaign) -> Caller:
        """The ledger asks again before each write, as it does of a key."""
        bound = state.discord_app, state.discord_server
        if bound != (self.state.discord_app, self.state.discord_server) or self._caller_in(state) != self.caller:
            raise Refusal("moved_on", "What you may do changed just now, so nothing was done. Try again.")
        if not self._courier.is_awaited():  # A member who is told that nothing answered will try again.
            raise Refusal("moved_on", TOO_SLOW)
        return self.caller

    def do(self, operation: str, fields: Mapping[str, Any] | None = None, **path: str) -> Any:
        """Send one of the actions that have a row."""
        return self._through(route_of(ROWS[operation]), fields, path)

    def send(self, handler: Callable[..., Answer], fields: Mapping[str, Any] | None = None, **path: str) -> Answer:
        """Call a route that is written by hand."""
        answer: Answer = self._through(route_for(handler), fields, path)
        return answer

    def require_access(self, action: str) -> None:
        """Refuse a member who could never do this, before they are asked for its details."""
        if ACTIONS[action].rights.access == "gm":
            self.require_gm()

    def _through(self, route: Route, fields: Mapping[str, Any] | None, path: dict[str, str]) -> Any:
        if route.access not in ("actors", "readers"):
            self.require_gm()
        return through(route, self.call, fields, path)

    @property
    def onlooker(self) -> Onlooker:
        return Onlooker(self.call.ledger, self.state.id)

    def require_gm(self) -> None:
        if not self.caller.is_gm:
            raise Refusal("forbidden", "Only a GM can do this.", "You may not do that. It takes the GM's role.")

    def entry_written(self) -> int | None:
        """Return the entry that this same command has already written, if there is one."""
        return self.call.ledger.store.find_request(self.state.id, request_of(DISCORD, self.origin, "").key)

    @cached_property
    def narrator(self) -> Narrator:
        return self.call.narrator

    def require_known(self) -> None:
        """Anyone may be in a server, so a member without a character is as one without a key."""
        if not (self.caller.is_gm or self.caller.players):
            raise Refusal("unauthorized", "You have no character in this campaign. Ask for one with /join.")

    def own_characters(self) -> list[str]:
        return self._played_by(self.member.user.id)

    def names(self, accounts: Iterable[str]) -> dict[str, str]:
        return {account: self.narrator.name(account) for account in accounts}

    def choices(self, accounts: Iterable[str]) -> dict[str, str]:
        """A chosen value comes back as if it was typed, so an id that could mean something else is marked."""
        keys = {id_: name_key(self.narrator.own_name(id_)) for id_ in (*self.state.players, *self.state.funds)}
        taken = {"party"} | {key for id_, key in keys.items() if key != id_}
        return {BY_ID + account if account in taken else account: self._label(account) for account in accounts}

    def _label(self, account: str) -> str:
        """Between namesakes, it matters which one is still played."""
        name, player = self.narrator.name(account), self.state.players.get(account)
        return f"{name} ({player.status})" if player and player.status != "active" and name != player.name else name

    def _matching(self, text: str, accounts: Iterable[str]) -> list[str]:
        """Only its whole name means the world, which never pays anything back."""
        names = {account: self.narrator.own_name(account) for account in accounts}
        if mention := _MENTION.fullmatch(text):
            return [player for player in self._played_by(mention[1]) if player in names]
        if text in names:  # Whoever types `cy` may not know that it is the id of an older Cy.
            return [account for account, name in names.items() if text in (account, name_key(name))]
        return (
            matches(text, names, or_start=False)
            or matches(text, self.names(names), or_start=False)
            or [account for account in names if self._label(account) == text]  # A suggestion can come back so.
            or matches(text, {account: name for account, name in names.items() if account != WORLD})
        )

    def one_of(self, text: str, accounts: Iterable[str]) -> str:
        found = self._matching(text, accounts)
        called = "That member" if _MENTION.fullmatch(text) else repr(text[:100])
        if not found and _MENTION.fullmatch(text):
            raise Refusal("not_found", "That member plays no character here.")
        if not found:
            raise Refusal("not_found", f"Nobody here is called {called}.")
        if found[1:]:
            more = f" and {len(found) - _NAMES_LISTED} more" if found[_NAMES_LISTED:] else ""
            listed = ", ".join(f"{self.narrator.own_name(each)[:30]} ({each})" for each in found[:_NAMES_LISTED])
            raise Refusal("ambiguous_name", f"{called} could mean {listed}{more}. Choose one from the list.")
        return found[0]

    def _played_by(self, user: str) -> list[str]:
        """A character who has died or retired counts only if the member has no other."""
        linked = self.state.linked_to(DISCORD, user)
        return [player for player in linked if self.state.players[player].status == "active"] or linked

    def _caller_in(self, state: Campaign) -> Caller:
        is_gm = state.discord_server is not None and state.discord_server.gm_role in self.member.roles
        user = self.member.user.id
        return Caller(key=f"{DISCORD}:{user}", role="gm" if is_gm else "player", players=state.linked_to(DISCORD, user))
