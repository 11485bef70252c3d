"""The coins that a file gives a character add up in the campaign's currency. Others need the GM's rate."""

from collections.abc import Mapping

from sixone_domain.books.coins import PRESETS, Coins, currency_of
from sixone_events.values import MAX_AMOUNT, Currency
from sixone_functions.formats.characters.documents import as_number, as_text
from sixone_functions.formats.characters.findings import Findings, Money
from sixone_functions.formats.characters.model import Character, Reading
from sixone_functions.formats.tables.amounts import signed_amount, tidy
from sixone_functions.formats.uploads import quoted, unreadable

METAL_COINS = tuple(PRESETS["gold"].worth)
# Credits come first: an SW5E actor may also carry dnd5e's coins, but never the other way round.
_COIN_KEYS = {"gc": "cr", "credits": "cr"} | {coin: coin for coin in METAL_COINS}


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


def hold_all(findings: Findings, held: object, path: str, where: str, container: str = "") -> None:
    """Note the counts of an object such as {"gp": 4, "sp": 3}, which a character has, or one of their containers."""
    if not isinstance(held, dict):
        return
    for key, count in held.items():
        if key not in _COIN_KEYS and as_number(count):
            findings.warn(f"The unknown coin {quoted(as_text(key))} is left out.")
    for key, coin in _COIN_KEYS.items():
        if container and held.get(key) not in (None, "", "0"):
            hold(findings, coin, held[key], f"in {quoted(container)}", where)
        elif not container and key in held:
            if held[key] in (None, ""):
                findings.warn(f"{path}.{key} is blank, and counts as 0.")
            hold(findings, coin, held[key], f"{path}.{key}", where)


def shown(character: Character | Findings, campaign: Coins | None) -> str:
    coins = campaign or (character.currency and PRESETS[character.currency])
    return coins.display(character.purse) if coins else f"{character.purse:,}"


def settle(findings: Findings, campaign: Coins | None, where: str) -> None:
    """Count the campaign's coins. Without a campaign, count those of the first currency that is not empty."""
    found = [each.coins for each in sorted(findings.money, key=lambda each: not each.amount) if each.coins]
    stated = campaign if campaign in found else next(iter(found), None)
    wanted = campaign or stated
    findings.currency = next((name for name, coins in PRESETS.items() if coins == stated), None)
    counted = [each for each in findings.money if each.coins in (wanted, None)]
    for currency, coins in PRESETS.items():
        other = sum(each.amount for each in findings.money if each.coins == coins)
        if coins != wanted and other > 0:
            findings.other_coins[currency] = other
    findings.purse = sum(each.amount for each in counted)
    owed = [each.source for each in counted if each.amount < 0]
    if findings.purse < 0:
        raise unreadable(where, f"{owed[0]} makes the purse negative; enter a debt as a loan instead")
    if max([findings.purse, *findings.other_coins.values()]) > MAX_AMOUNT:
        raise unreadable(where, f"a purse holds at most {MAX_AMOUNT:,} of the smallest coin")
    for source in owed:
        findings.warn(f"A negative coin is taken off the purse: {source}.")
    if counted:
        findings.sources["purse"] = " + ".join(each.source for each in counted if each.amount) or counted[0].source


def exchanged(reading: Reading, campaign: Coins | None, rates: Mapping[Currency, int]) -> Reading:
    """Add the coins of other currencies to the purse, rounded down, where a rate says what 1 gp or 1 cr is worth."""
    purse, sources, warnings = reading.purse, dict(reading.sources), list(reading.warnings)
    for currency, amount in reading.other_coins.items():
        other = PRESETS[currency]
        if campaign and (rate := rates.get(currency)):
            purse += amount * rate // other.worth[other.usual or other.smallest]
            source = f"{other.display(amount)} at {campaign.display(rate)} for 1 {other.usual}"
            sources["purse"] = f"{sources['purse']} + {source}" if "purse" in sources else source
        else:
            warnings.append(f"{other.display(amount)} is left out: another currency is never converted without a rate.")
    if purse > MAX_AMOUNT:
        raise unreadable(reading.file, f"at this rate, {quoted(reading.name)} has more than a purse can hold")
    return reading.model_copy(update={"purse": purse, "sources": sources, "warnings": warnings})
