"""These commands show the books and move coin. What is shown is private, and a payment is told to the channel."""

from sixone_domain.core.limits import MAX_FUNDS
from sixone_domain.reports.balances import Wallet
from sixone_domain.secrecy.hiding import require_shown
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import WORLD
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.routes import funds, players, statements
from sixone_functions.discord import replies
from sixone_functions.discord.generated import act
from sixone_functions.discord.kinds import SWITCH, choice
from sixone_functions.discord.naming import accounts, characters, holders, side, whose
from sixone_functions.discord.questions import Question
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit

_HISTORY_LINES = 15
_MOST_SHOWN = 50
SECRET = choice("Secret", SWITCH)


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
    account = whose(visit, "account", "Whose history?")
    found = visit.send(statements.list_transactions, {"account": account, "limit": _HISTORY_LINES}).transactions
    if not found:
        return replies.private(f"No coin has moved for {visit.narrator.name(account)}.")
    times = [f"{each.day}T12:00:00Z" if each.day else each.time for each in found]  # A sheet's row has its own day.
    return replies.dated([(time, f"Entry {each.seq}: {each.text}") for time, each in zip(times, found, strict=True)])


def pay(visit: Visit) -> Reply:
    targets, amount = side(visit, visit.given["to"]), visit.state.coins.parse(visit.given["amount"])
    source = whose(visit, "from", "Who pays?")
    if len(targets) == 1 and (repaid := _repayment(visit, source, targets[0], amount)):
        memo = None if _is_secret(visit) else visit.given.get("memo")
        repayment = {"debtor": source, "creditor": targets[0], "amount": repaid, "memo": memo}
        return act(visit, ROWS["repay"], repayment)
    return _split(visit, source, targets, amount)


def ask(visit: Visit) -> Reply:
    source, amount = visit.one_of(visit.given["from"], accounts(visit)), visit.state.coins.parse(visit.given["amount"])
    return _split(visit, source, [whose(visit, "to", "Who would be paid?")], amount, to_ask=True)


def loot(visit: Visit) -> Reply:
    targets = side(visit, visit.given.get("to", THE_PARTY))
    return _split(visit, WORLD, targets, visit.state.coins.parse(visit.given["amount"]))


def _repayment(visit: Visit, debtor: str, creditor: str, amount: int) -> int:
    """Return how much to repay, or 0 for a plain payment. That would leave a debt standing, so the member is asked."""
    if "repay" in visit.given:
        return int(visit.given["repay"])
    if not (visit.caller.spends_from(visit.state, debtor) and (owed := visit.state.debt(debtor, creditor))):
        return 0
    name, coin = visit.narrator.name, visit.narrator.coin
    answers = {
        str(min(amount, owed)): f"Repay {coin(amount)}" if amount <= owed else f"Repay only {coin(owed)}",
        "0": f"Pay {coin(amount)}, and still owe {coin(owed)}",
    }
    lines = [f"{name(debtor)} owes {name(creditor)} {coin(owed)}. Is this a repayment?"]
    if _is_secret(visit):
        lines.append("A repayment has no secret memo, so yours would be left out.")
    raise Question(visit, lines, "repay", answers)


def _is_secret(visit: Visit) -> bool:
    return bool(SECRET.read(visit, visit.given.get("secret", "no")))


def _split(visit: Visit, source: str, targets: list[str], amount: int, *, to_ask: bool = False) -> Reply:
    payment = {
        "from": [source],
        "to": targets,
        "split": amount,
    }
    payment |= {name: visit.given[name] for name in ("memo", "category") if name in visit.given}
    if _is_secret(visit):
        payment["secret"] = True
    return act(visit, ROWS["pay_many"], payment, to_ask=to_ask, previewed=False)


def _named(visit: Visit, among: list[str]) -> str | None:
    return visit.one_of(visit.given["character"], among) if "character" in visit.given else None


def _wallets(visit: Visit, named: str | None) -> tuple[list[Wallet], list[str]]:
    """Return those of the named character, or else the member's own, or else the party's, and a note of any more."""
    party = [player.id for player in visit.state.players.values() if player.status == "active" and not player.npc]
    if named:
        require_shown(visit.state, named)
    wanted = [named] if named else visit.caller.players or party
    found = [visit.send(players.find_wallets, {"name": player}).wallets[0] for player in wanted[:_MOST_SHOWN]]
    return found, [f"Only the first {_MOST_SHOWN} characters are shown."] if len(wanted) > _MOST_SHOWN else []
