"""One table of slash commands serves their registration, their suggestions and their answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sixone_events.values import MAX_NOTE
from sixone_functions.actions.rows import ROWS
from sixone_functions.discord import cases, economy, joining, money, naming, playing, requests, running
from sixone_functions.discord.generated import slash_for
from sixone_functions.discord.kinds import KINDS, SIDE
from sixone_functions.discord.slash import AN_AMOUNT, Option, Slash, among, starting_so
from sixone_functions.discord.visit import Visit

_AMOUNT = Option("amount", AN_AMOUNT, required=True)
_MEMO = Option("memo", "What it is for", most=MAX_NOTE)
_CATEGORY = Option("category", "Its heading in the report of where the money goes, such as wages")
_SECRET = Option("secret", "Yes, so that only the two sides and the GM can read the memo", money.SECRET.suggest)
_for_gms = partial(Slash, require=Visit.require_gm)

_BY_HAND = {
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
            Option("to", "Who is paid", SIDE.suggest, required=True),
            _AMOUNT,
            _MEMO,
            Option("from", "Who pays, if not your only character", among(naming.payers)),
            _CATEGORY,
            _SECRET,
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
    "shop": Slash(
        "See what is for sale and which jobs pay, or take one",
        economy.shop,
        (
            Option("item", "What to buy or claim, or a few letters to search", KINDS["offer"].suggest),
            Option("count", "How many, if not one"),
            Option("shop", "Only this one's offers", among(economy.shops)),
            Option("character", "Who takes it, if not your only character", among(naming.payers)),
        ),
    ),
    "more ask": Slash(
        "Ask to be paid: a wage, a withdrawal from a fund, or a friend's share of the bill",
        money.ask,
        (
            Option("from", "Who would pay. For a wage, the world", among(naming.accounts), required=True),
            _AMOUNT,
            _MEMO,
            Option("to", "Who would be paid, if not your only character", among(naming.accounts)),
            _CATEGORY,
            _SECRET,
        ),
    ),
    "more requests": Slash("See the requests that wait for you, and the answers to your own", requests.inbox),
    "more calendar": Slash("See what day it is, and what falls due", economy.calendar),
    "more groups": Slash("See who is in each group", economy.list_groups),
    "more flows": Slash(
        "See where the money comes from, and where it goes",
        economy.money_flows,
        (Option("by", "Month, night, category or sender", economy.BY.suggest),),
    ),
    "more case": Slash(
        "List the disputes, or read the case file of one",
        cases.case,
        (Option("dispute", "The dispute to read", KINDS["dispute"].suggest),),
    ),
    "loot": _for_gms(
        "Split coin from the world among the party",
        money.loot,
        (_AMOUNT, Option("to", "Who takes it, if not the party", SIDE.suggest), _MEMO, _CATEGORY, _SECRET),
    ),
    "recap": _for_gms("Post the night's recap", running.recap),
    "gm close-night": _for_gms(
        "Close the night, and post its recap", running.close_night, (Option("name", "What to call the night"),)
    ),
    "gm undo": _for_gms(
        "Take back the latest entry, after a preview",
        running.undo,
        (
            Option("game", "Take back this game's latest move instead", KINDS["game"].suggest),
            Option("reason", "Why, for the log", most=MAX_NOTE),
        ),
    ),
    "gm debt settle": _for_gms("Settle every debt that can be paid now, after a preview", running.settle),
    "gm character free": _for_gms(
        "Take a character away from the member who plays them",
        running.free,
        (Option("character", "The character", among(naming.characters), required=True),),
    ),
}
_BORROW = replace(ROWS["lend"], about="Ask for a loan.", slash=None, mine="borrower", theirs="lender")
_SEE_DICE = replace(ROWS["unseal"], about="Ask the GM to unseal a game's dice, or one roll.", slash=None)

# A name with spaces lies in a group. Each is made when it is used, since a cold start has only three seconds.
COMMANDS: dict[str, Callable[[], Slash]] = {
    **{name: partial(_BY_HAND.__getitem__, name) for name in _BY_HAND},
    "gm character add": running.adding,
    "gm days": economy.passing,
    "more borrow": partial(slash_for, _BORROW, to_ask=True),
    "more dice": partial(slash_for, _SEE_DICE, to_ask=True),
    **{row.slash: partial(slash_for, row) for row in ROWS.values() if row.slash},
}
