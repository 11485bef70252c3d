"""These commands show the books and move coin. What is shown is private, and a payment is told to the channel."""

from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.limits import MAX_FUNDS
from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.balances import Wallet
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import WORLD
from sixone_functions.api.routes import funds, players, reports, statements
from sixone_functions.discord import replies
from sixone_functions.discord.naming import accounts, ask_whose, characters, holders, whose
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit

_HISTORY_LINES = 15
_MOST_SHOWN = 50


def balance(visit: Visit) -> Reply:
    named = _named(visit, holders(visit))
    if named in visit.state.funds:
        found = visit.send(funds.list_funds, {"limit": MAX_FUNDS}).funds
        return replies.private(*(fund.text for fund in found if fund.id == named))
    wallets, more = _wallets(visit, named)
    return replies.private(*([wallet.text for wallet in wallets] or ["The party has no characters yet."]), *more)


def debts(visit: Visit) -> Reply:
    wallets, more = _wallets(visit, _named(visit, characters(visit)))
    texts = dict.fromkeys(debt.text for wallet in wallets for debt in wallet.debts)
    return replies.private(*(texts or ["Nothing is owed."]), *more)


def history(visit: Visit) -> Reply:
    if not (account := whose(visit, "account")):
        return ask_whose(visit, "account", "Whose history?")
    found = visit.send(statements.list_transactions, {"account": account, "limit": _HISTORY_LINES}).transactions
    if not found:
        return replies.private(f"No coin has moved for {visit.narrator.name(account)}.")
    return replies.dated([(each.time, f"Entry {each.seq}: {each.text}") for each in found])


def pay(visit: Visit) -> Reply:
    target, amount = _payee(visit), visit.state.coins.parse(visit.given["amount"])
    if not (source := whose(visit, "from")):
        return ask_whose(visit, "from", "Who pays?")
    return _split(visit, source, target, amount)


def loot(visit: Visit) -> Reply:
    return _split(visit, WORLD, _payee(visit), visit.state.coins.parse(visit.given["amount"]))


def recap(visit: Visit) -> Reply:
    return replies.posted(replies.message(visit.send(reports.get_recap).text))


def _payee(visit: Visit) -> str:
    """The party is not taken for a fund whose name only starts so, such as the Party Chest."""
    text = visit.given.get("to", THE_PARTY)
    is_a_name = matches(text, visit.names(holders(visit)), or_start=False)
    if text == THE_PARTY or (name_key(text) in ("party", THE_PARTY) and not is_a_name):
        return THE_PARTY
    if text == "party":
        raise Refusal("ambiguous_name", "'party' could mean the whole party, or one account. Choose from the list.")
    return visit.one_of(text, accounts(visit))


def _split(visit: Visit, source: str, target: str, amount: int) -> Reply:
    payment = {"from": [source], "to": [target], "split": amount, "memo": visit.given.get("memo")}
    return replies.public(*visit.do("pay_many", payment).narration)


def _named(visit: Visit, among: list[str]) -> str | None:
    return visit.one_of(visit.given["character"], among) if "character" in visit.given else None


def _wallets(visit: Visit, named: str | None) -> tuple[list[Wallet], list[str]]:
    """Return those of the named character, or else the member's own, or else the party's, and a note of any more."""
    party = [player.id for player in visit.state.players.values() if player.status == "active" and not player.npc]
    wanted = [named] if named else visit.caller.players or party
    found = [visit.send(players.find_wallets, {"name": player}).wallets[0] for player in wanted[:_MOST_SHOWN]]
    return found, [f"Only the first {_MOST_SHOWN} characters are shown."] if len(wanted) > _MOST_SHOWN else []
