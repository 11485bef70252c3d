"""A check of the log answers three questions apart. The page's `proof/answers.ts` does so in the same words."""

from collections.abc import Container
from typing import Literal

from pydantic import Field

from sixone_events.values import Frozen

About = Literal["log", "money", "dice"]
Coverage = Literal["checked", "partly", "unchecked"]
Status = Literal["yes", "no", "partly", "unproved", "unchecked", "uncheckable"]

QUESTIONS: dict[About, str] = {
    "log": "Is the log unchanged?",
    "money": "Does the money add up?",
    "dice": "Were the dice fair?",
}
LABELS: dict[Status, str] = {
    "yes": "Yes",
    "no": "No",
    "partly": "Partly checked",
    "unproved": "Checked, but not proved",
    "unchecked": "Not checked yet",
    "uncheckable": "Nothing to check",
}


class Answer(Frozen):
    about: About
    status: Status = Field(description="Only `yes` means that all was checked, and that nothing is left in doubt.")
    text: str


class Counts(Frozen):
    entries: int = Field(description="Checked against the rules: all of them, or those before the first break.")
    receipted: int = Field(description="The latest entry whose receipt the log bears out, or 0.")
    on_trust: int = Field(
        description="Entries that were not checked against the rules. Until every secret is revealed, none with one is."
    )
    rolls: int
    checked_rolls: int = Field(description="Ledger rolls that were worked out again from their seed, and were right.")
    unchecked_rolls: int = Field(description="Ledger rolls whose seed is not published. A backup has every seed.")
    physical_rolls: int = Field(description="Rolls with real dice.")
    unshared_rolls: int = Field(description="Of the checked rolls, those in which no player's salt had a share.")
    typed_rolls: int = Field(description="Ledger rolls whose open seal shows a cheat with typed numbers.")
    cheat_rolls: int = Field(description="Rolls whose open seal shows a cheat.")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def real_dice(rolls: int) -> str:
    return f"Real dice were used for {counted(rolls, 'roll')}, which no program can check." if rolls else ""


def coverage(checked_rolls: int, rolls: int) -> Coverage:
    return "unchecked" if not checked_rolls else "checked" if checked_rolls == rolls else "partly"


def answers(counts: Counts, wrong: Container[About]) -> list[Answer]:
    if "log" in wrong:
        unjudged = "That cannot be judged until you have the true log."
        return [
            _answer("log", "no", "It is damaged, or it is not the log that was kept before."),
            _answer("money", "unchecked", unjudged),
            _answer("dice", "unchecked", unjudged),
        ]
    return [
        _log(counts),
        _answer("money", "no", "An entry breaks the rules.") if "money" in wrong else _money(counts),
        _answer("dice", "no", "The dice were tampered with.") if "dice" in wrong else _dice(counts),
    ]


def _answer(about: About, status: Status, *sentences: str) -> Answer:
    return Answer(about=about, status=status, text=" ".join(filter(None, sentences)))


def _log(counts: Counts) -> Answer:
    fits = f"Its {counted(counts.entries, 'entry fits', 'entries fit')} together."
    if not counts.receipted:
        return _answer("log", "partly", fits, "Only a receipt that you kept can show that it was not all rewritten.")
    since = f"Nothing up to entry {counts.receipted:,} has been rewritten since its receipt was kept."
    return _answer("log", "yes", fits, since)


def _money(counts: Counts) -> Answer:
    if not counts.on_trust:
        return _answer("money", "yes", "No coin appeared or vanished, and no purse went below zero.")
    return _answer(
        "money",
        "partly",
        "All the coin that you can see adds up.",
        f"Taken on trust until the GM reveals more: {counted(counts.on_trust, 'entry', 'entries')} with a secret part,",
        "and what hidden purses hold.",
    )


def _dice(counts: Counts) -> Answer:
    checked, sealed = counts.checked_rolls, counts.unchecked_rolls
    if not counts.rolls:
        return _answer("dice", "uncheckable", "No dice were rolled.")
    doubts = []
    if counts.unshared_rolls:
        unshared = counted(counts.unshared_rolls, "roll")
        doubts.append(f"No player's phone added chance to {unshared}, so the host could have picked those dice.")
    if counts.typed_rolls:
        doubts.append(f"The numbers for a cheat were typed in on {counted(counts.typed_rolls, 'roll')}.")
    status: Status
    if checked == counts.rolls:
        status = "unproved" if doubts else "yes"
    else:
        status = "partly" if checked else "uncheckable" if counts.physical_rolls == counts.rolls else "unchecked"
    return _answer(
        "dice",
        status,
        f"{checked:,} of {counted(counts.rolls, 'roll')} checked, and none was tampered with." if checked else "",
        f"Nobody can check {counted(sealed, 'roll')} until the GM unseals the dice." if sealed else "",
        real_dice(counts.physical_rolls),
        *doubts,
        f"A character tried to cheat on {counted(counts.cheat_rolls, 'roll')}." if counts.cheat_rolls else "",
    )
