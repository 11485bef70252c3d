"""This lists every command with its help, so that `sixone --help` has to import none of them."""

from typing import NamedTuple

from sixone_functions.actions.rows import ROWS, Row


class ByHand(NamedTuple):
    place: str  # This is MODULE:FUNCTION.
    summary: str


class Group(NamedTuple):
    panel: str
    summary: str
    commands: dict[str, ByHand]


_BY_HAND: dict[str, dict[str, ByHand]] = {
    "Campaign and cast": {
        "demo": ByHand(
            "demo:demo", "Watch an evening of both games and a week in town, then the books and their audit."
        ),
        "serve": ByHand("serve:serve", "Serve the page and the API from this machine."),
        "new": ByHand("campaigns:new", "Start a campaign."),
        "play": ByHand("play:play", "Walk through a game at the prompt: the open one, or a new one."),
        "add": ByHand("players:add", "Add a character."),
        "import": ByHand("importing:import_characters", "Add characters from files, or update their sheets."),
        "import-history": ByHand(
            "money_sheets:import_history",
            "Read a campaign's past from a money sheet. Rows that the books have are skipped.",
        ),
        "import-prices": ByHand("price_lists:import_prices", "Read a shop's price list from a spreadsheet."),
        "players": ByHand("players:players", "List the characters and their sheets."),
        "edit": ByHand(
            "players:edit",
            "Rename a character, correct their sheet, or change their status. Rename a fund, or name its keepers.",
        ),
        "link": ByHand(
            "players:link", "Set a character's id in another system, such as discord. An empty id removes it."
        ),
        "house-rules": ByHand("campaigns:house_rules", "Show the house rules, or change them for games to come."),
        "campaign": ByHand("campaigns:campaign", "Show the campaign, rename it, archive it or bring it back."),
        "campaigns": ByHand("campaigns:campaigns", "List the campaigns."),
    },
    "Keys": {
        "invite": ByHand("inviting:invite", "Make a link and a QR code that sign a phone in, or a key for a bot."),
        "redeem": ByHand("inviting:redeem", "Trade an invitation for a key, to play from the command line."),
        "sign-in": ByHand("inviting:sign_in", "Make a link that signs one of your own devices in as the GM."),
        "devices": ByHand("keys:devices", "List your own devices that are signed in as the GM of every campaign."),
        "keys": ByHand("keys:keys", "List the keys that work, and say how to replace the admin key."),
        "revoke": ByHand("keys:revoke", "Revoke a key, an invitation, one of your devices, or all of a player's keys."),
    },
    "Games": {
        "open": ByHand("games:open_game", "Open a game."),
        "start": ByHand("games:start", "Close the buy-ins, and start the deal."),
        "roll": ByHand("games:roll", "Roll for a player, honestly or not. Without dice, the ledger rolls."),
        "auto-roll": ByHand("games:auto_roll", "Have the ledger roll for everyone who has yet to roll in this round."),
        "call": ByHand("betting:call", "Match the highest stake in a pot. Whoever has too little goes all in."),
        "result": ByHand("betting:result", "End a game for a pot, by naming who won, or what each winner gets."),
        "status": ByHand("games:status", "Show the open game, or else the latest."),
        "games": ByHand("games:games", "List the games, newest first."),
    },
    "Money": {
        "pay": ByHand(
            "money:pay", "Move coin between players, funds and the world: pay one, split among many, or charge many."
        ),
        "repeat": ByHand(
            "money:repeat",
            "Make a past payment again, such as the weekly wage. It leaves out the dead and the retired.",
        ),
        "fund": ByHand("funds:fund", "Open a fund: the party's treasury, a shop or a guild."),
        "pass-debt": ByHand("debts:pass_debt", "Pass a debt to another creditor, or to another debtor."),
        "settle": ByHand("debts:settle", "Suggest few payments that clear every debt, or make them."),
    },
    "Requests and shops": {
        "inbox": ByHand(
            "requests:inbox", "List the requests that wait for an answer. To make one, add --ask to `pay`."
        ),
        "shop": ByHand("shops:shop", "List what is for sale, and the jobs that pay."),
        "buy": ByHand("shops:buy", "Buy something at its listed price."),
        "claim": ByHand("shops:claim", "Claim what an offer pays, for a job, a bounty or loot that you sell."),
    },
    "Groups and the calendar": {
        "pass": ByHand("calendar:pass_days", "Let days pass, after a look at all that falls due."),
        "catch-up": ByHand("calendar:catch_up", "Pass a day for each real day since last time. It is safe to repeat."),
        "calendar": ByHand("calendar:calendar", "Show the campaign's day, and what is scheduled."),
        "schedule": ByHand("schedules:schedule", "Have a payment made every so many days, such as upkeep or a wage."),
        "interest": ByHand("schedules:interest", "Have a debt grow every so many days."),
        "edit-schedule": ByHand("schedules:edit_schedule", "Change a schedule, or end it."),
        "groups": ByHand("groups:groups", "List the groups, and who is in them."),
        "edit-group": ByHand("groups:edit_group", "Change who is in a group, rename it, or remove it."),
    },
    "The books": {
        "balances": ByHand("balances:balances", "Show each player's and each fund's purse, debts and net worth."),
        "funds": ByHand("funds:funds", "List the funds, with their balances and keepers."),
        "debts": ByHand("balances:debts", "Show who owes whom, and why."),
        "pools": ByHand("balances:pools", "Show the coin on each table."),
        "rollovers": ByHand("balances:rollovers", "List every rollover."),
        "donations": ByHand("balances:donations", "List the donations, with each church's total."),
        "statement": ByHand("balances:statement", "Show an account's money line by line, with a running balance."),
        "transactions": ByHand("balances:transactions", "Find payments, loans and winnings, newest first."),
        "flows": ByHand("flows:flows", "Chart the coin that came in and went out, to see if the economy inflates."),
        "leaderboard": ByHand("reports:leaderboard", "Rank the players by net worth."),
        "recap": ByHand("reports:recap", "Sum up the night, to paste into chat."),
        "close-night": ByHand(
            "reports:close_night", "Close the night and print its recap. The next recap starts here."
        ),
        "nights": ByHand("reports:nights", "List the nights that were closed, newest first."),
        "log": ByHand("balances:log", "Tell the log. With --json, an entry a line."),
    },
    "Disputes and corrections": {
        "rolls": ByHand("disputes:rolls", "List a game's rolls by number."),
        "unseal": ByHand(
            "disputes:unseal",
            "Make one roll's seal public, or all of an ended game's and its seed. It cannot be undone.",
        ),
        "case": ByHand("disputes:case", "Print a dispute's case file, as Markdown."),
        "rule": ByHand("disputes:rule", "Close a dispute."),
        "disputes": ByHand("disputes:disputes", "List the disputes."),
        "luck": ByHand("reports:luck", "Compare a player's rolls with fair dice."),
        "undo": ByHand("corrections:undo", "Cancel the latest entry that still stands."),
        "reverse": ByHand("corrections:reverse", "Send back a past payment, loan or repayment, however old."),
    },
    "Proof and upkeep": {
        "audit": ByHand(
            "upkeep:audit", "Check the chain, the money, every outcome and the stored views. Exits 1 on any problem."
        ),
        "receipt": ByHand("balances:receipt", "Print SEQ:HASH of the last entry. Kept, it exposes a rewritten log."),
        "export": ByHand("exports:export", "Save the campaign as a file. A backup holds every secret."),
        "verify": ByHand("upkeep:verify", "Audit an export offline. If it is unsound, say where, and exit with 1."),
        "restore": ByHand(
            "exports:restore", "Load a backup, with the same hashes and keys. It verifies first, and can be run again."
        ),
        "rebuild": ByHand("upkeep:rebuild", "Make the stored views again from the log. Play can go on meanwhile."),
    },
}
GROUPS = {
    "odds": Group(
        "Games",
        "Work out exact odds, for fair dice.",
        {
            "leviathan": ByHand(
                "odds:leviathan",
                "Show the chance of a rollover, of each round, and what a nudge is worth. It needs no campaign.",
            ),
            "sw5e": ByHand("odds:sw5e", "Show each seat's expected gain and worst loss, before anyone commits."),
            "game": ByHand("odds:position", "Show each seat's chances in the open game, from where it stands."),
        },
    ),
    "discord": Group(
        "Keys",
        "Play and pay from a Discord server.",
        {
            "setup": ByHand(
                "discord:setup",
                "Bind the campaign to a Discord server, and register its commands. It needs only the bot's token.",
            ),
            "unbind": ByHand(
                "discord:unbind", "Shut the bound server out, at once. Characters keep their links, for a later setup."
            ),
        },
    ),
}
_PANEL_OF_RESOURCE = {
    "campaigns": "Campaign and cast",
    "players": "Campaign and cast",
    "secrets": "Campaign and cast",
    "keys": "Keys",
    "games": "Games",
    "money": "Money",
    "funds": "Money",
    "proposals": "Requests and shops",
    "offers": "Requests and shops",
    "groups": "Groups and the calendar",
    "reports": "The books",
    "disputes": "Disputes and corrections",
    "corrections": "Disputes and corrections",
}
_EVERY_WEEK = (
    *("serve", "play", "pay", "lend", "repay", "balances"),
    *("debts", "statement", "add", "invite", "undo", "close-night"),
)

COMMANDS: dict[str, ByHand | Row] = {
    **{name: command for commands in _BY_HAND.values() for name, command in commands.items()},
    **{row.command: row for row in ROWS.values() if row.command},
}


def panels() -> dict[str, list[str]]:
    """Give the commands under the headings of the help. What a GM needs every week comes first."""
    listed = {panel: list(commands) for panel, commands in _BY_HAND.items()}
    for row in ROWS.values():
        if row.command:
            listed[_PANEL_OF_RESOURCE[row.resource]].append(row.command)
    others = {panel: [name for name in names if name not in _EVERY_WEEK] for panel, names in listed.items()}
    return {"Every week": list(_EVERY_WEEK)} | others
