"""What can be typed at the prompt of `sixone play`."""

import re
from typing import Literal

from sixone_domain.books.ids import matches
from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Game, Json
from sixone_functions.local.cli import asking, balances, corrections, games, odds, terminal, typed
from sixone_functions.local.cli.asking import Quit, agrees
from sixone_functions.local.cli.session import Session
from sixone_functions.local.cli.terminal import prompt

_HELP = """\
  Enter         the ledger rolls for the player named in the prompt
  6 1           physical dice: one face for each die, such as Black then Red
  Bo 6 1        roll for somebody else, where the order is free
  all, npcs     the ledger rolls the rest of the round, or the NPCs' turns
  cheat [NAME]  try a trick on this roll
  leave [NAME]  leave the game, and forfeit the stakes
  bet Bo 10     add to a pot; also call Bo, and fold Bo
  undo          take back this game's last move
  table, odds, books, help, quit"""


def take_turn(session: Session, game: Game) -> None:
    player = (game["actions"]["roll"] or game["waiting_for"])[0]
    answer = prompt(f"{session.name(player)} to roll >")
    word, _, rest = answer.partition(" ")
    if answer.lower() in ("all", "npcs"):
        who: Literal["npcs", "everyone"] = "npcs" if answer.lower() == "npcs" else "everyone"
        session.tell(session.ledger.auto_roll(game["id"], who=who, stage=game["stage"]))
    elif word.lower() == "cheat":
        _cheat(session, game, session.player(rest) if rest else player)
    elif answer.lower() == "leave":
        _leave(session, game, player)
    elif not ran_common_word(session, game, answer):
        name, thrown = _name_and_dice(answer, {seat["player"]: seat["name"] for seat in game["seats"]})
        if name or game["actions"]["roll"]:  # otherwise Enter only looks again
            player = session.player(name) if name else player
            session.tell(games.send_roll(session, game, player, typed.dice(game, player, thrown)))


def ran_common_word(session: Session, game: Game, answer: str) -> bool:
    """Act on a word that is good at any point in a game. False if it is not one."""
    match answer.lower().split():
        case ["quit" | "exit" | "q"]:
            raise Quit
        case ["help" | "?"]:
            terminal.say_lines(_HELP)
        case ["table"]:
            games.show_game(session, game)
        case ["odds"]:
            odds.position(session, game["id"])
        case ["books"]:
            balances.balances(session)
        case ["leave", _, *_]:
            _leave(session, game, session.player(answer.split(maxsplit=1)[1]))
        case ["undo"]:
            seq = corrections.preview_undo(session, game["id"])["undoes"]
            if agrees("Undo it?", default=True):
                undone = session.tell(session.ledger.undo_in_game(game["id"], seq))["events"]
                if any(event["type"] == "game_withdrawn" and event["game"] == game["id"] for event in undone):
                    raise Quit
        case _:
            return False
    return True


def _name_and_dice(answer: str, seated: dict[str, str]) -> tuple[str, str]:
    """A name may itself end in a number, as Guard 2 does."""
    words = answer.split()
    shortest = max((count for count, word in enumerate(words, 1) if re.search("[^0-9,]", word)), default=0)
    for count in range(len(words), shortest, -1) if shortest else ():
        if matches(" ".join(words[:count]), seated, or_start=False):
            return " ".join(words[:count]), " ".join(words[count:])
    if (name := " ".join(words[:shortest])) and not matches(name, seated):
        raise Refusal("malformed", f"{answer!r} is neither dice nor somebody at this table. Type help.")
    return name, " ".join(words[shortest:])


def _leave(session: Session, game: Game, player: str) -> None:
    if agrees(f"{session.name(player)} cannot return. Leave?"):
        session.tell(session.ledger.leave_game(game["id"], player, stage=game["stage"]))


def _cheat(session: Session, game: Game, player: str) -> None:
    if not (tricks := game["board"]["tricks"]):
        raise Refusal("malformed", f"{game['board']['title']} has no tricks.")
    if player not in game["actions"]["cheat"]:
        raise Refusal("wrong_phase", f"{session.name(player)} cannot cheat now: only on their own roll, in a round.")
    trick = tricks[asking.pick("Which trick", [trick["label"] for trick in tricks])]
    cheat: Json = {"method": trick["method"]}
    dice = None
    if game["actions"]["enter_dice"]:
        terminal.say("Press Enter at any of these, and the ledger rolls it.", "dim")
        terminal.say("The log tells physical dice from the ledger's, so throw as you have been throwing.", "dim")
        dice = typed.dice(game, player, prompt("The dice as thrown:"))
        if sleight := prompt("Sleight of Hand total:"):
            cheat["sleight"] = typed.number(sleight)
        if (more := trick["dice"])["physical"] and not more["partial"]:
            thrown = typed.dice(game, player, prompt(f"The {more['label']}:"))
            cheat[more["field"]] = thrown and thrown.get("faces", thrown)
        if trick["watched"] and session.overview["caller"]["role"] == "gm":
            totals = prompt("Perception totals, as in Bo=14, Cy=9:")
            watchers = typed.pairs(re.findall(r"[^\s,=][^=]*=\s*[^\s,]*|[^\s,]+", totals))
            cheat["perception"] = {session.player(name): typed.number(total) for name, total in watchers} or None
    session.tell(games.send_roll(session, game, player, dice, cheat))
