"""Betting in a pot, and sharing it out. `bet` and `fold` come from their rows."""

import re
from collections import Counter
from typing import Annotated

from typer import Argument

from sixone_domain.books.ids import matches
from sixone_domain.core.refusal import Refusal
from sixone_functions import client_types
from sixone_functions.local.cli.games import tell_move
from sixone_functions.local.cli.options import Game, Player
from sixone_functions.local.cli.session import Session

_SHARES = "Give every winner an amount, as in ana=30 bo=10. For equal shares, give only names."


def call(session: Session, player: Player, game: Game = None) -> None:
    tell_move(session, _call(session, session.game(game), session.player(player)))


def result(
    session: Session,
    winners: Annotated[list[str], Argument(help="Names for equal shares, or NAME=AMOUNT for each, as in ana=30gp.")],
    game: Game = None,
) -> None:
    found = session.game(game)
    if any("=" in winner for winner in winners):
        shares = shares_in(session, " ".join(winners))
        session.tell(session.ledger.name_winners(found["id"], shares=shares, stage=found["stage"]))
    else:
        players = [session.player(winner) for winner in winners]
        session.tell(session.ledger.name_winners(found["id"], winners=players, stage=found["stage"]))


def ran_betting_word(session: Session, game: client_types.Game, answer: str) -> bool:
    """Act on `bet`, `call` or `fold` at the prompt. False if it is none of them."""
    seated = {seat["player"]: seat["name"] for seat in game["seats"]}
    if matches(answer, seated, or_start=False):  # A character may be called Bet.
        return False
    word, *rest = answer.split()
    match word.lower():
        case "bet" | "call" | "fold" if not rest:
            raise Refusal("malformed", "Say who, as in `bet ana 10`, `call bo` or `fold cy`.")
        case "bet":
            name, amount = _name_and_amount(rest, seated)
            session.tell(_bet(session, game, session.player(name), session.amount(amount)))
        case "call":
            session.tell(_call(session, game, session.player(" ".join(rest))))
        case "fold":
            session.tell(session.ledger.fold(game["id"], session.player(" ".join(rest)), stage=game["stage"]))
        case _:
            return False
    return True


def shares_in(session: Session, text: str) -> dict[str, int]:
    """Read `Ana=3gp 5sp, Bo the Bold=1gp`. Whoever is named twice, as for a pot and a side pot, gets both."""
    name, *between, last = text.split("=")
    shares = Counter[str]()
    for piece in between:
        amount, next_name = _amount_and_name(session, piece)
        shares[session.player(name.strip())] += amount
        name = next_name
    if not _is_amount(session, last):
        raise Refusal("malformed", f"{last.strip()!r} is not an amount. {_SHARES}")
    shares[session.player(name.strip())] += session.amount(last)
    return dict(shares)


def _amount_and_name(session: Session, text: str) -> tuple[int, str]:
    """Both can have spaces, and an amount can have commas, so the amount is the longest start that reads as one."""
    for gap in reversed(list(re.finditer(r"[,\s]+", text := text.strip()))):
        if _is_amount(session, text[: gap.start()]):
            return session.amount(text[: gap.start()]), text[gap.end() :]
    raise Refusal("malformed", f"{text!r} is not an amount and then a name. {_SHARES}")


def _is_amount(session: Session, text: str) -> bool:
    try:
        session.amount(text)
    except Refusal:
        return False
    return True


def _name_and_amount(words: list[str], seated: dict[str, str]) -> tuple[str, str]:
    """A name may itself end in a number, as Guard 2 does."""
    whole = [count for count in range(1, len(words) + 1) if matches(" ".join(words[:count]), seated, or_start=False)]
    before_a_number = [count for count in range(1, len(words)) if re.search("[0-9]", words[count])]
    count = max([*whole, min(before_a_number, default=len(words))])
    if count == len(words):
        raise Refusal("malformed", "Say who bets and how much, as in `bet ana 10`.")
    return " ".join(words[:count]), " ".join(words[count:])


def _call(session: Session, game: client_types.Game, player: str) -> client_types.GameWritten:
    """Whoever cannot match the highest stake goes all in."""
    due = next((seat["to_call"] for seat in game["seats"] if seat["player"] == player), None)
    if not due:
        raise Refusal("wrong_phase", f"{session.name(player)} has nothing to call in game {game['id']}.")
    return _bet(session, game, player, min(due, session.cast[player]["purse"] or 0) or due)


def _bet(session: Session, game: client_types.Game, player: str, amount: int) -> client_types.GameWritten:
    """It holds only for the stake that was shown, in case the player has just bet from their phone."""
    put_in = next((seat["put_in"] for seat in game["seats"] if seat["player"] == player), None)
    return session.ledger.bet(game["id"], player, amount, stage=game["stage"], put_in=put_in)
