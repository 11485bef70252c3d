"""`/gamble` posts a table, and its buttons make moves. The game view says who may, and the ledger decides."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from sixone_domain.books.ids import BY_ID, matches
from sixone_domain.core.draft import find_game
from sixone_domain.core.refusal import Refusal
from sixone_domain.games.board import Move
from sixone_domain.games.play import require_stage
from sixone_domain.games.registry import rulebooks
from sixone_domain.secrecy.warnings import purses_at_risk
from sixone_events.commands import DEFAULT_TABLE
from sixone_events.seals import digest
from sixone_functions.actions.rows import ROWS, Row
from sixone_functions.api.routes import campaigns, games
from sixone_functions.api.written import own_seals
from sixone_functions.discord import replies
from sixone_functions.discord.questions import confirm
from sixone_functions.discord.replies import Json, Reply
from sixone_functions.discord.table import highest_stake, table_message
from sixone_functions.discord.visit import Visit


def kinds(visit: Visit) -> dict[str, str]:
    return {info.kind: info.title for info in visit.send(campaigns.get_campaign).kinds}


def gamble(visit: Visit) -> Reply:
    game_id = _opened(visit) if {"game", "stake", "name"} & visit.given.keys() else _open_game(visit)
    return _table(visit, game_id, replies.posted)._replace(aside=_warnings(visit, game_id))


def press(visit: Visit, game_id: str, stage: str, move: str, *detail: str) -> Reply:
    """A repeat is answered before anything is chosen, since the move itself has changed who could make it."""
    if move == "refresh":
        return _table(visit, game_id, replies.updated)
    visit.require_known()
    if visit.entry_written() is None:
        if move != "accuse":  # An accusation is about the whole game.
            require_stage(visit.state, find_game(visit.state, visit.call.history, game_id), stage)
        if question := _MOVES[move](_Press(visit, game_id, stage), *detail):
            return question
    aside = _own_roll(visit) if move in ("roll", "cheat") else None
    if move in ("buy_in", "start"):
        aside = _warnings(visit, game_id)
    return _table(visit, game_id, replies.updated)._replace(aside=aside)


class _Press:
    """Each move returns a form if it needs to know more, and otherwise sends itself."""

    def __init__(self, visit: Visit, game_id: str, stage: str) -> None:
        self.visit, self.stage, self.game = visit, stage, visit.send(games.get_game, game=game_id).game

    def buy_in(self) -> Reply | None:
        return self._for_one("buy_in", self.game.actions.buy_in, "Who takes a seat?")

    def start(self) -> Reply | None:
        """Whoever misses a later deal is out for good, so the GM must name each of them who could still pay."""
        visit, game = self.visit, self.game
        able = game.actions.buy_in if game.actions.start and game.deal > 1 else []
        unpaid = [player for player in able if visit.state.coin(player) >= game.buy_in]
        if unpaid and "without" not in visit.given:
            return self._ask("Not everyone has paid", self._menu("without", "Start without whom?", unpaid, many=True))
        named = self._named("without", [seat.player for seat in game.seats])
        if waiting := [player for player in unpaid if player not in named]:
            raise Refusal("wrong_phase", f"The deal did not start. It still waits for {visit.narrator.names(waiting)}.")
        self._send("start_game")
        return None

    def roll(self, method: str | None = None) -> Reply | None:
        """The salt comes from Discord's delivery, so the ledger does not choose it."""
        salt = digest(self.visit.interaction.id + self.visit.interaction.token)[:32]
        cheat = method and {"method": method}
        player = self._who(self.game.actions.roll, "Who rolls?")
        if isinstance(player, Reply):
            return player
        self.visit.send(
            games.roll, {"player": player, "salt": salt, "cheat": cheat, "stage": self.stage}, game=self.game.id
        )
        return None

    def auto_roll(self, who: str) -> None:
        self._send("auto_roll", who=who)

    def leave(self) -> Reply | None:
        """It always asks, so that a slip of the thumb forfeits nothing."""
        if "player" not in self.visit.given and self.game.actions.leave:
            return self._ask(
                "Leave, and forfeit the stakes?", self._menu("player", "Who leaves?", self.game.actions.leave)
            )
        return self._for_one("leave_game", self.game.actions.leave, "Who leaves?")

    def call(self, highest: str) -> Reply | None:
        """The button names the stake that it matches, so nobody calls a raise that they have not seen."""
        if int(highest) != highest_stake(self.game):
            raise Refusal("moved_on", "The stakes have changed, so you have not called.")
        player = self._who(self.game.actions.bet, "Who calls?")
        if isinstance(player, Reply):
            return player
        seat = next((seat for seat in self.game.seats if seat.player == player), None)
        if seat and player in self.game.actions.bet and not seat.to_call:
            raise Refusal("wrong_phase", f"{self.visit.narrator.name(player)} has nothing to call.")
        due = (seat and seat.to_call) or 1  # For anyone who is not in the pot, the rules say so.
        all_they_have = self.visit.state.coin(player) or due
        self._send("bet", player=player, amount=min(due, all_they_have), put_in=seat and seat.put_in)
        return None

    def bet(self) -> Reply | None:
        visit, able = self.visit, self.game.actions.bet
        if able and "amount" not in visit.given:
            who = [self._menu("player", "Who bets?", able)] if self._must_choose(able) else []
            amount = replies.text_field("amount", "How much do you add to the pot?", required=True)
            return self._ask("Bet or raise", *who, amount)
        return self._for_one("bet", able, "Who bets?", amount=visit.state.coins.parse(visit.given.get("amount", "1")))

    def fold(self) -> Reply | None:
        """It always asks, as leaving does."""
        if "player" not in self.visit.given and self.game.actions.bet:
            return self._ask("Fold, and give up this pot?", self._menu("player", "Who folds?", self.game.actions.bet))
        return self._for_one("fold", self.game.actions.bet, "Who folds?")

    def share(self, route: str) -> Reply | None:
        visit, (row, move) = self.visit, self._own_move(route)
        if "shares" not in visit.given:
            blanks = "\n".join(f"{name}: " for name in visit.names(move.among).values())
            label = f"Who gets how much of {self.game.display.pool}?"
            return self._ask("Share the pot", replies.text_field("shares", label, blanks, required=True, most=4000))
        shares: Counter[str] = Counter()
        for line in filter(str.strip, visit.given["shares"].splitlines()):
            name, colon, amount = line.rpartition(":")
            if not colon:
                raise Refusal("malformed", f"Write each share on its own line, as in Ana: 30. Not {line[:100]!r}.")
            if amount.strip() not in ("", "0"):
                shares[visit.one_of(name.strip(), visit.state.players)] += visit.state.coins.parse(amount)
        if not shares:
            raise Refusal("malformed", "Write what each winner gets after their name, as in Ana: 30.")
        self._send(row.operation, **{move.shares or "": dict(shares)})
        return None

    def _own_move(self, route: str) -> tuple[Row, Move]:
        row = next(row for row in ROWS.values() if row.path == f"/games/{{game}}/{route}")
        self.visit.require_access(row.action)
        return row, next(move for move in self.game.actions.moves if move.route == route)

    def own_move(self, route: str) -> Reply | None:
        row, move = self._own_move(route)
        if move.field not in self.visit.given:
            return self._ask(move.label, self._menu(move.field, move.question, move.among, many=True))
        self._send(row.operation, **{move.field: self._named(move.field, move.among)})
        return None

    def accuse(self) -> Reply | None:
        visit, seated = self.visit, [seat.player for seat in self.game.seats]
        accusers = list(dict.fromkeys([*visit.own_characters(), *filter(visit.caller.acts_for, seated)]))
        if not seated[1:]:
            raise Refusal("not_in_game", "The game has nobody to accuse.")
        if "accused" not in visit.given:
            others = [player for player in seated if [player] != accusers]
            accuser = [self._menu("accuser", "Who accuses?", accusers)] if len(accusers) > 1 else []
            reason = replies.text_field("reason", "Why? Everyone will read it")
            return self._ask("Accuse", *accuser, self._menu("accused", "Whom?", others), reason)
        charge = {
            "game": self.game.id,
            "accuser": visit.one_of(visit.given.get("accuser", BY_ID + accusers[0]), visit.state.players),
            "accused": visit.one_of(visit.given["accused"], seated),
            "reason": visit.given.get("reason"),
        }
        visit.do("accuse", charge)
        return None

    def _for_one(self, operation: str, able: list[str], question: str, **fields: Any) -> Reply | None:
        player = self._who(able, question)
        if isinstance(player, Reply):
            return player
        self._send(operation, player=player, **fields)
        return None

    def _who(self, able: list[str], question: str) -> str | Reply:
        """If no character of theirs is able, the move is sent for one all the same, so that the rules say why not."""
        visit, own = self.visit, self.visit.own_characters()
        if "player" in visit.given:
            player = visit.one_of(visit.given["player"], dict.fromkeys([*able, *own]))
        elif self._must_choose(able):
            return self._ask(question, self._menu("player", question, sorted(able, key=lambda each: each not in own)))
        elif not (player := next(iter([*able, *own, *visit.state.players]), "")):
            raise Refusal("not_found", "The campaign has no characters yet.")
        return player

    def _must_choose(self, able: list[str]) -> bool:
        return len(able) > 1 or (len(able) == 1 and able[0] not in self.visit.own_characters())

    def _named(self, field: str, among: Sequence[str]) -> list[str]:
        lines = self.visit.given.get(field, "").splitlines()
        return [self.visit.one_of(line.strip(), among) for line in lines if line.strip()]

    def _send(self, operation: str, **fields: Any) -> None:
        self.visit.do(operation, fields | {"stage": self.stage}, game=self.game.id)

    def _ask(self, title: str, *fields: Json) -> Reply:
        return replies.form(self.visit.command, title, fields)

    def _menu(self, name: str, label: str, players: Sequence[str], *, many: bool = False) -> Json:
        return replies.choice_field(name, label, self.visit.choices(players), many=many)


_MOVES: dict[str, Callable[..., Reply | None]] = {
    "buy_in": _Press.buy_in,
    "start": _Press.start,
    "roll": _Press.roll,
    "cheat": _Press.roll,
    "auto_roll": _Press.auto_roll,
    "move": _Press.own_move,
    "share": _Press.share,
    "call": _Press.call,
    "bet": _Press.bet,
    "fold": _Press.fold,
    "leave": _Press.leave,
    "accuse": _Press.accuse,
}


def _own_roll(visit: Visit) -> Json:
    """An honest roll gets this private message too, so that a cheat takes the same steps in the same order."""
    ledger, seq = visit.call.ledger, visit.entry_written() or 0
    (record,) = ledger.history(ledger.current(visit.state.id)).records(seq, seq)
    seals = own_seals(visit.narrator, record, visit.caller)
    return replies.private_message(*([seal.text for seal in seals] or ["The roll is made."]))


def _warnings(visit: Visit, game_id: str) -> Json | None:
    """Only a GM is told what the game could give away."""
    books = visit.call.ledger.current(visit.state.id)
    game = books.games.get(game_id)
    warnings = purses_at_risk(books, game) if game and visit.caller.is_gm else []
    return replies.private_message(*warnings) if warnings else None


def _opened(visit: Visit) -> str:
    visit.require_access(games.OpenGame.action)
    if not {"game", "stake"} <= visit.given.keys():
        raise Refusal("malformed", "To open a game, give both game and stake.")
    titles = kinds(visit)
    if len(found := matches(visit.given["game"], titles)) != 1:
        raise Refusal("not_found", f"Choose one of these games: {', '.join(titles.values())}.")
    stake = visit.state.coins.parse(visit.given["stake"])
    opening = {"kind": found[0], "buy_in": stake, "table": visit.given.get("table"), "name": visit.given.get("name")}
    table = opening["table"] or DEFAULT_TABLE
    twins = [game.id for game in visit.state.games.values() if (game.kind, game.table) == (found[0], table)]
    # The ledger itself refuses a second game for a table's pool.
    if twins and not rulebooks()[found[0]].info.has_pool and visit.entry_written() is None:
        told = f"Game {twins[-1]} of {titles[found[0]]} is still open at table {table}."
        confirm(visit, "Open another", [f"{told} To post it again, use /gamble table:{twins[-1]}."], opening)
    return visit.send(games.open_game, opening).game.id


def _open_game(visit: Visit) -> str:
    tables = {game.id: game.table for game in visit.send(campaigns.get_campaign).games}
    found = matches(visit.given["table"], tables) if "table" in visit.given else list(tables)
    if not found:
        raise Refusal("not_found", "No game is open there. A GM opens one with /gamble, a game and a stake.")
    if found[1:]:
        listed = ", ".join(f"{game_id} at {tables[game_id]}" for game_id in found)
        raise Refusal("ambiguous_name", f"Several games are open. Give a table or a game's id as table: {listed}.")
    return found[0]


def _table(visit: Visit, game_id: str, answer: Callable[[Json], Reply]) -> Reply:
    onlooker = visit.onlooker
    return answer(table_message(onlooker, game_id))._replace(shows=(game_id, onlooker.state.seq))
