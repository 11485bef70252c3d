"""Each of these reads one cell, or raises ValueError with the cause."""

import re

from sixone_functions.formats.characters.findings import modifier_of, modifier_working
from sixone_functions.formats.uploads import quoted

MAX_SCORE = MAX_LEVEL = 30
HIGHEST_MODIFIER = 10
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "✅", "☑", "[x]", "ja", "oui", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "✗", "❌", "☐", "[ ]", "nein", "non", "falsch", "faux")
_TRAINING = {
    **dict.fromkeys((*_NO, "none", "not proficient", "untrained"), "none"),
    **dict.fromkeys((*_YES, "proficient", "proficiency", "prof", "p", "trained"), "proficient"),
    **dict.fromkeys(("expertise", "expert", "e", "2"), "expertise"),
}
_SCORE_AND_MODIFIER = re.compile(r"([0-9]{1,2}) ?[(/]([^()]+)\)?")


def is_integer(text: str) -> bool:
    return re.fullmatch(r"[+-]? ?[0-9]{1,6}([.,]0{1,2})?", text) is not None


def integer(text: str) -> int:
    if not is_integer(text):
        raise ValueError(f"{quoted(text)} is not a whole number")
    return int(re.split("[.,]", text)[0].replace(" ", ""))


def ability(text: str, *, is_a_score: bool) -> tuple[int, str]:
    """Return the modifier, and the arithmetic behind it."""
    text = re.sub(r"^([+-][0-9]+) ?\(([0-9]+)\)$", r"\2 (\1)", text)
    both = _SCORE_AND_MODIFIER.fullmatch(text)
    if not both and not is_a_score:
        return integer(text), ""
    score = integer(both[1] if both else text)
    if text.startswith("+") or not 1 <= score <= MAX_SCORE:
        raise ValueError(f"{quoted(text)} is not an ability score, which runs from 1 to {MAX_SCORE}")
    if both and integer(both[2].strip()) != modifier_of(score):
        raise ValueError(f"a score of {score} does not give the modifier {both[2]}")
    return modifier_of(score), f": {modifier_working(score)}"


def level(text: str) -> int:
    """The levels of several classes, as in "Rogue 3 / Bard 2", add up."""
    parts = [
        re.fullmatch(r"[a-z. ]*([0-9]{1,2})(?:st|nd|rd|th)?[a-z ]*", part.strip()) for part in re.split("[/+,]", text)
    ]
    total = integer(text) if is_integer(text) or not all(parts) else sum(int(part[1]) for part in parts if part)
    if not 1 <= total <= MAX_LEVEL:
        raise ValueError(f"a level runs from 1 to {MAX_LEVEL}")
    return total


def gaming_set(text: str) -> str:
    if text not in _TRAINING:
        raise ValueError(f"{quoted(text)} must be none, proficient or expertise")
    return _TRAINING[text]


def is_yes_or_no(text: str) -> bool:
    return text in _YES or text in _NO


def kind(text: str, role: str) -> str | None:
    """Return pc, npc or fund. A column of kinds may also hold words that say none of them."""
    for word, pattern in ("npc", r"npc\b|non.player"), ("pc", r"pc\b|player"), ("fund", r"(party )?fund$"):
        if re.match(pattern, text):
            return word
    if role == "kind":
        return None
    if not is_yes_or_no(text):
        raise ValueError(f"{quoted(text)} must be yes or no")
    if text in _YES:
        return role
    return "pc" if role == "npc" else "npc"


def discord_id(text: str) -> str | None:
    """Return None for what cannot be an id. A spreadsheet keeps 15 digits of a number, and pads it with zeros."""
    digits = text.strip('<@!>="')
    return digits if re.fullmatch(r"[0-9]{17,20}", digits) and digits[15:].ljust(3, "x").strip("0") else None
