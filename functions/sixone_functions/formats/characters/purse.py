"""The coins that a file gives a character add up in the campaign's currency, and in no other."""

from sixone_domain.books.coins import PRESETS, Coins, currency_of
from sixone_events.values import MAX_AMOUNT
from sixone_functions.formats.characters.documents import as_number
from sixone_functions.formats.characters.findings import Findings, Money
from sixone_functions.formats.characters.model import Character
from sixone_functions.formats.tables.amounts import signed_amount, tidy
from sixone_functions.formats.uploads import quoted, unreadable

METAL_COINS = tuple(PRESETS["gold"].worth)


def hold(findings: Findings, coin: str, count: object, field: str, where: str) -> None:
    """Note a count of one preset coin in a character's file. A sheet that keeps it as text has it as it was typed."""
    coins, text = PRESETS[currency_of(coin)], tidy("" if count is None else str(count)) or "0"
    try:
        number = as_number(text)
        amount = signed_amount(text, coins, coin) if number is None else number * coins.worth[coin]
    except ValueError as cause:
        raise unreadable(f"{where}, {field}", str(cause)) from None
    if amount != int(amount):
        raise unreadable(where, f"{field} ({quoted(text)}) must be a whole number of coins")
    findings.money.append(Money(coins, int(amount), f"{text} {coin} ({field})"))


def shown(character: Character, campaign: Coins | None) -> str:
    coins = campaign or (character.currency and PRESETS[character.currency])
    return coins.display(character.purse) if coins else f"{character.purse:,}"


def settle(findings: Findings, campaign: Coins | None, where: str) -> None:
    """Count the campaign's coins. Without a campaign, count those of the first currency that is not empty."""
    found = [each.coins for each in sorted(findings.money, key=lambda each: not each.amount) if each.coins]
    stated = campaign if campaign in found else next(iter(found), None)
    wanted = campaign or stated
    findings.currency = next((name for name, coins in PRESETS.items() if coins == stated), None)
    counted = [each for each in findings.money if each.coins in (wanted, None)]
    for each in findings.money:
        if each.coins and wanted and each.coins != wanted and each.amount:
            findings.warn(
                f"{each.coins.display(each.amount)} is left out: the purse is in {wanted.name}, "
                "and currencies are never converted."
            )
    findings.purse = sum(each.amount for each in counted)
    owed = [each.source for each in counted if each.amount < 0]
    if findings.purse < 0:
        raise unreadable(where, f"{owed[0]} makes the purse negative; enter a debt as a loan instead")
    if findings.purse > MAX_AMOUNT:
        raise unreadable(where, f"a purse holds at most {MAX_AMOUNT:,} of the smallest coin")
    for source in owed:
        findings.warn(f"A negative coin is taken off the purse: {source}.")
    if counted:
        findings.sources["purse"] = " + ".join(each.source for each in counted if each.amount) or counted[0].source
