"""One table of slash commands serves their registration, their suggestions and their answers."""

from collections.abc import Callable

from sixone_domain.core.refusal import Refusal
from sixone_events.values import MAX_NOTE
from sixone_functions.actions.rows import ROWS
from sixone_functions.discord import joining, money, naming, playing, replies
from sixone_functions.discord.generated import slash_for
from sixone_functions.discord.interaction import TYPING
from sixone_functions.discord.replies import Json, Reply
from sixone_functions.discord.slash import AN_AMOUNT, Option, Slash, among, starting_so
from sixone_functions.discord.visit import Visit

_STRING = 3
_FORBIDDEN = "You may not do that. It takes the GM's role, or a character of your own."

_AMOUNT = Option("amount", AN_AMOUNT, required=True)
_MEMO = Option("memo", "What it is for", most=MAX_NOTE)

COMMANDS = {
    "join": Slash(
        "Ask to play a character",
        joining.join,
        (Option("character", "The character", among(joining.unclaimed), required=True),),
        require=lambda visit: None,
    ),
    "balance": Slash(
        "See your purse", money.balance, (Option("character", "Somebody else's, or a fund's", among(naming.holders)),)
    ),
    "pay": Slash(
        "Pay a character, a fund, the party or the world",
        money.pay,
        (
            Option("to", "Who is paid", among(naming.payees), required=True),
            _AMOUNT,
            _MEMO,
            Option("from", "Who pays, if not your only character", among(naming.payers)),
        ),
    ),
    "debts": Slash(
        "See what you owe and are owed",
        money.debts,
        (Option("character", "Somebody else's", among(naming.characters)),),
    ),
    "history": Slash(
        "See your latest payments", money.history, (Option("account", "Somebody else's", among(naming.accounts)),)
    ),
    "gamble": Slash(
        "Post the open game's table, or open a game as a GM",
        playing.gamble,
        (
            Option("game", "The game to open", lambda visit, typed: starting_so(typed, playing.kinds(visit))),
            Option("stake", "Its buy-in or rate"),
            Option("table", "The table's name, if there are several"),
            Option("name", "What you call a game for a pot, such as Poker"),
        ),
    ),
    "loot": Slash(
        "As a GM, split coin from the world among the party",
        money.loot,
        (_AMOUNT, Option("to", "Who takes it all, if not the party", among(naming.accounts)), _MEMO),
        require=Visit.require_gm,
    ),
    "recap": Slash("As a GM, post the night's recap", money.recap, require=Visit.require_gm),
} | {row.slash: slash_for(row) for row in ROWS.values() if row.slash}
_BUTTONS: dict[str, Callable[..., Reply]] = {
    "approve": joining.approve,
    "decline": joining.decline,
    "table": playing.press,
}


def registration() -> list[Json]:
    return [
        {"name": name, "type": 1, "description": slash.about, "options": list(map(_registered, slash.options))}
        for name, slash in COMMANDS.items()
    ]


def reply_to(visit: Visit) -> Reply:
    """A refusal is for the member alone, so that the channel never learns of a move that was not made."""
    try:
        return _dispatch(visit)
    except Refusal as refusal:
        if visit.interaction.type == TYPING:
            return replies.suggested({})
        said = refusal.plain or (_FORBIDDEN if refusal.code == "forbidden" else refusal.detail)
        if refusal.code == "moved_on" and visit.interaction.is_on_a_message:
            return replies.private(said, "Press Refresh to see the table as it stands.")
        return replies.private(said)


def _dispatch(visit: Visit) -> Reply:
    target, *arguments = visit.interaction.target.split(" ")
    if target in _BUTTONS:
        return _BUTTONS[target](visit, *arguments)
    if not (slash := COMMANDS.get(target.removeprefix("/"))):
        raise Refusal("not_found", "The ledger does not know this command. A GM can run sixone discord setup again.")
    slash.require(visit)
    if visit.interaction.type == TYPING:
        option = next((each for each in slash.options if each.name == visit.interaction.focused), None)
        return replies.suggested(
            option.suggest(visit, visit.given.get(option.name, "")) if option and option.suggest else {}
        )
    if missing := [option.name for option in slash.options if option.required and option.name not in visit.given]:
        raise Refusal("malformed", f"Give {' and '.join(map(repr, missing))} too.")
    return slash.answer(visit)


def _registered(option: Option) -> Json:
    return {
        "type": _STRING,
        "name": option.name,
        "description": option.about,
        "required": option.required,
        "autocomplete": option.suggest is not None,
        "max_length": option.most,
    }
