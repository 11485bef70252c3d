"""A decision in the making: the events so far, and a private copy of the state that already shows them."""

from typing import NamedTuple, Protocol

from sixone_domain.core.evolve import evolve
from sixone_domain.core.past import Past
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.games.position import replay
from sixone_events.entry import AnyEvent, GameSecret
from sixone_events.game import Game
from sixone_events.values import DiceSource, DiscordServer, Faces, Pair


class Throw(NamedTuple):
    """This is the public result of a roll: the faces that count, or the id of the watcher who caught the cheat."""

    result: Pair | Faces | str
    source: DiceSource
    seal: str
    salt: str


class Chance(Protocol):
    """A decision gets here what it may not see: sealed at the table, and read back from the log in an audit."""

    def commit(self, game_id: str) -> str:
        """Return the hash of a new game's seed."""

    def check_cheat(self, state: Campaign, game: Game, player: str) -> None:
        """Make the checks on a cheat that come before those of seat and turn."""

    def throw(self, state: Campaign, game: Game, player: str, salt: str) -> Throw:
        """Resolve a roll. Under `fair_dice`, the salt that was asked for may not be the one that is used."""


class Draft:
    def __init__(self, state: Campaign, past: Past, chance: Chance, version: int, sender: str) -> None:
        self.state, self.past, self.chance, self.version = state.copy(), past, chance, version
        self.sender = sender  # This is the id of the key that the entry will name.
        self.events: list[AnyEvent] = []
        self.games: dict[str, Game] = {}
        self.unstored: set[str] = set()  # The entry leaves out these fields of its command.
        # For the entry's private part.
        self.secrets: dict[str, GameSecret] = {}
        self.outside_ids: dict[str, dict[str, str]] = {}
        self.discord_server: DiscordServer | None = None
        self.outside_ids_before: dict[str, dict[str, str]] = {}

    def emit(self, event: AnyEvent) -> None:
        evolve(self.state, event)
        self.events.append(event)

    def game(self, game_id: str) -> Game:
        """Return the game, ended or not. An unfinished one follows the events as they are emitted."""
        if game_id not in self.games:
            self.games[game_id] = find_game(self.state, self.past, game_id)
        return self.games[game_id]


def game_if_any(state: Campaign, past: Past, game_id: str) -> Game | None:
    return state.games.get(game_id) or replay(game_id, past.game_records(game_id))


def find_game(state: Campaign, past: Past, game_id: str) -> Game:
    game = game_if_any(state, past, game_id)
    if game is None:
        raise Refusal("not_found", f"There is no game {game_id!r}. Use an id from the list of games.")
    return game
