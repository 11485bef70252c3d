"""`sixone play`: a game at the prompt."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from sixone_domain.books.ids import matches
from sixone_domain.core.refusal import Refusal
from sixone_functions import client_types
from sixone_functions.local.cli import asking, betting, failures, games, terminal, typed
from sixone_functions.local.cli.asking import Quit
from sixone_functions.local.cli.options import Game
from sixone_functions.local.cli.session import Session, names_of
from sixone_functions.local.cli.terminal import prompt, say
from sixone_functions.local.cli.turns import ran_common_word, take_turn


def play(session: Session, game: Game = None) -> None:
    if session.as_json:
        raise Refusal("malformed", "`play` is for people. Scripts use `open`, `buy-in`, `start` and `roll`.")
    try:
        if game or session.overview["games"]:
            game = session.game(game)["id"]
            say(f"Going on with game {game}.", "bold")
        else:
            game = _open(session)
        say("On a turn, press Enter to have the ledger roll, or type the dice. Type help for more, or quit.", "dim")
        while True:
            session.refresh()
            position = session.ledger.game(game)
            with _forgiving():
                _step(session, position)
    except (Quit, EOFError):
        say("Everything so far is in the books.", "dim")


def _step(session: Session, game: client_types.Game) -> None:
    if game["waiting_for"]:
        take_turn(session, game)
    elif game["phase"] in ("initiative", "rolling"):
        _own_move(session, game)
    elif game["phase"] != "buying_in":
        if answer := prompt("The game is over. Press Enter to finish, or type undo:"):
            _require_common_word(session, game, answer)
        else:
            raise Quit
    elif game["deal"] > 1:
        _buy_in_again(session, game)
    else:
        _seat(session, game)


def _open(session: Session) -> str:
    if session.overview["caller"]["role"] != "gm":
        raise Refusal("forbidden", "No game is open, and only a GM can open one.")
    if sum(player["status"] == "active" for player in session.cast.values()) < 2:
        raise Refusal("too_few_players", "A game needs two players. Add them with `sixone add NAME --purse AMOUNT`.")
    kinds = session.overview["kinds"]
    info = kinds[asking.pick("Which game", [info["title"] for info in kinds])]
    while True:
        with _forgiving():
            buy_in = session.amount(asking.unless_quit(f"What is the {info['stake']}?"))
            return session.tell(session.ledger.open_game(cast(Any, info["kind"]), buy_in))["game"]["id"]


def _own_move(session: Session, game: client_types.Game) -> None:
    """The game waits for no roll, so it waits for a move of its own."""
    move = next(iter(game["actions"]["moves"]), None)
    if game["actions"]["bet"]:
        games.show_seats(session, game)
        say(f"The pot holds {game['display']['pool']}. Type bet NAME AMOUNT, call NAME or fold NAME.", "dim")
    if move:
        unequal = ", or NAME=AMOUNT for each" if move["shares"] else ""
        answer = prompt(f"{move['question']} Give names with commas between{unequal}:")
    else:
        answer = prompt("The game waits for the GM. Press Enter to look again:")
    if not answer or ran_common_word(session, game, answer):
        return
    if game["actions"]["bet"] and betting.ran_betting_word(session, game, answer):
        return
    if not move:
        terminal.warn(f"{answer!r} does nothing here. Type help.")
        return
    body: client_types.Json = {"stage": game["stage"]}
    if move["shares"] and "=" in answer:
        body[move["shares"]] = betting.shares_in(session, answer)
    else:
        body[move["field"]] = _named(session, answer)
    session.write(f"/games/{game['id']}/{move['route']}", body)  # The game itself says where its move goes.


def _seat(session: Session, game: client_types.Game) -> None:
    free = game["actions"]["buy_in"]
    if game["actions"]["start"]:
        if game["deal"] > 1 and free:
            say(f"Starting now leaves out for good: {', '.join(map(session.name, free))}", "yellow")
        answer = prompt("Press Enter to start, or name who else buys in:")
    else:
        say(f"Not yet seated: {typed.some([session.name(player) for player in free]) or 'nobody'}", "dim")
        answer = prompt("Who buys in? Give names in seat order with commas between, or all:")
    if not answer:
        if game["actions"]["start"]:
            session.tell(games.start_as_seated(session, game))
    elif answer.lower() == "all" or not ran_common_word(session, game, answer):
        for player in free if answer.lower() == "all" else _named(session, answer):
            with _forgiving():
                _buy_in(session, game, player)


def _named(session: Session, answer: str) -> list[str]:
    """Spaces will do between names, unless the whole answer is one name."""
    whole = matches(answer, names_of(session.cast))
    names = [answer] if whole else answer.split("," if "," in answer else None)
    return [session.player(name.strip()) for name in names if name.strip()]


def _buy_in_again(session: Session, game: client_types.Game) -> None:
    for player in game["actions"]["buy_in"]:
        answer = prompt(f"Does {session.name(player)} pay {game['display']['buy_in']} again? [Y/n]")
        if answer.lower() in ("", "y", "yes"):
            _buy_in(session, game, player)
        elif answer.lower() not in ("n", "no"):
            _require_common_word(session, game, answer)
            return
    _seat(session, session.ledger.game(game["id"]))


def _buy_in(session: Session, game: client_types.Game, player: str) -> None:
    lender, purse = None, session.cast[player]["purse"]
    if "lender" in game["board"]["seat_options"] and purse is not None and purse < game["buy_in"]:
        if not (
            answer := asking.unless_quit(
                f"{session.name(player)} has {session.coin(purse)}. Who lends the rest? [nobody]"
            )
        ):
            return
        lender = session.account(answer)
    session.tell(session.ledger.buy_in(game["id"], player, lender=lender, stage=game["stage"]))
    session.refresh()


def _require_common_word(session: Session, game: client_types.Game, answer: str) -> None:
    if not ran_common_word(session, game, answer):
        terminal.warn(f"{answer!r} does nothing here. Type help.")


@contextmanager
def _forgiving() -> Iterator[None]:
    """A slip is told, and play goes on."""
    try:
        yield
    except Exception as error:
        code, detail = failures.explain(error)
        if code in ("unauthorized", "corrupt_log"):
            raise
        terminal.warn(detail)
