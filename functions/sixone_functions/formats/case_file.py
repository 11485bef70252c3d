"""A case file is written as Markdown."""

from collections.abc import Iterable, Iterator
from datetime import UTC, tzinfo

from sixone_domain.reports.case_file import MAX_CASE_ROWS, CaseFile, CaseRoll
from sixone_functions.formats.days import day_of
from sixone_functions.formats.markdown import inert

_PRIVATE = "> **PRIVATE. Do not share this copy.** It shows seals that the table has not seen."
_PUBLIC = "This copy holds only what the whole table may see."


def case_file_markdown(case: CaseFile, zone: tzinfo | None = UTC) -> str:
    return "\n\n".join(block for block in _blocks(case, zone) if block) + "\n"


def _blocks(case: CaseFile, zone: tzinfo | None) -> Iterator[str]:
    yield f"# {'PRIVATE: ' if case.private else ''}{inert(case.title)}"
    yield _PRIVATE if case.private else _PUBLIC
    yield ("When it was ruled on: " if case.ruling else "") + inert(case.finding)
    if case.later_finding:
        yield 'The seals show more today. See "Since the ruling", below.'
    yield "## What happened"
    yield _steps(case, zone, later=False)
    if case.has_dice:
        yield from ("## Rolls and checks", _rolls(case, later=False) or "Nobody rolled.")
    if changes := list(_changes(case, later=False)):
        yield from ("## What cheating changed", *changes)
    yield "## Money"
    yield _money(case, later=False) or "None has moved."
    yield "## Ruling"
    yield _list(case.ruling) or ("None: the game is void." if case.phase == "void" else "None yet.")
    since = [
        inert(case.later_finding or ""),
        *_headed("What happened", _steps(case, zone, later=True)),
        *_headed("Rolls and checks", _rolls(case, later=True)),
        *_headed("What cheating changed", *_changes(case, later=True)),
        *_headed("Money", _money(case, later=True)),
    ]
    if any(since):
        yield from ("## Since the ruling", "The ruling came before any of this was in the file.", *since)
    yield from _proof(case)
    if case.left_out:
        yield f"Each list stops at {MAX_CASE_ROWS} rows, which leaves out {case.left_out:,}. The log has them all."
    if case.private:
        yield _PRIVATE


def _headed(heading: str, *blocks: str) -> tuple[str, ...]:
    return (f"### {heading}", *blocks) if any(blocks) else ()


def _steps(case: CaseFile, zone: tzinfo | None, *, later: bool) -> str:
    return _list(f"{s.text} (entry {s.seq}, {day_of(s.time, zone)})" for s in case.steps if s.after_ruling == later)


def _money(case: CaseFile, *, later: bool) -> str:
    return _list(f"{line.text} (entry {line.seq})" for line in case.money if line.after_ruling == later)


def _changes(case: CaseFile, *, later: bool) -> Iterator[str]:
    if effects := _list(effect.text for effect in case.effects if effect.after_ruling == later):
        yield effects
    if (without := case.payouts_without) and without.after_ruling == later:
        yield "Had the accused kept their first throw:"
        yield _list(payout.text for payout in without.payouts) or "No money would have moved."
        yield "Each player's result:"
        yield _list(difference.text for difference in without.differences)


def _rolls(case: CaseFile, *, later: bool) -> str:
    """A roll whose seal was opened after the ruling stands in both tables: first sealed, and then open."""
    since = (roll for roll in case.rolls if roll.after_ruling or roll.opened_after_ruling or roll.lasting_after_ruling)
    shown = since if later else (roll for roll in case.rolls if not roll.after_ruling)
    return _table(("Roll", "Entry", "At the table", "Under the seal"), (_roll_row(roll, later) for roll in shown))


def _roll_row(roll: CaseRoll, later: bool) -> tuple[str, ...]:
    number = f"**{roll.number}, disputed**" if roll.disputed else str(roll.number)
    under = "Sealed"
    if roll.opened and (later or not roll.opened_after_ruling):
        marks = ("" if roll.unsealed else "**Private:** ") + ("" if roll.matches else "**Does not match its hash:** ")
        under = marks + inert(f"{roll.opened.text}. {roll.opened.sent}")
    if roll.lasting and (later or not roll.lasting_after_ruling):
        under += f". {inert(roll.lasting)}"
    return f"{number}, undone" if roll.undone else number, str(roll.seq), inert(roll.text), under


def _proof(case: CaseFile) -> Iterator[str]:
    shown = [roll for roll in case.rolls if roll.disputed or (roll.opened and roll.opened.contents.attempt.cheat)]
    hashes = {cited.seq: cited.hash for rows in (case.steps, shown, case.money) for cited in rows}
    yield "## Proof"
    yield (
        f"An entry's hash is the SHA-256 of its line in the public log of `{case.campaign}`, newline included. "
        "Each line holds the hash of the one before, so the receipt of the last entry vouches for them all. "
        "Export the log as `jsonl`, and check it offline:"
    )
    yield _shell(f"sixone verify {case.campaign}.jsonl --receipt {case.receipt}")
    yield _table(("Entry", "Hash"), ((str(seq), f"`{hashes[seq]}`") for seq in sorted(hashes)))
    if case.has_dice:
        yield from _proof_of_dice(case, shown)


def _proof_of_dice(case: CaseFile, shown: Iterable[CaseRoll]) -> Iterator[str]:
    yield f"When it opened, game {case.dispute.game} committed to a seed for its dice with the hash `{case.seed_hash}`."
    if case.seed:
        yield "The seed is public, and this prints that hash:"
        yield _shell(f"printf %s {case.seed} | sha256sum")
    else:
        yield "The seed stays secret until the GM unseals the whole game."
    for roll in shown:
        sealed = f"Roll {roll.number} was sealed in entry {roll.seq} with the hash `{roll.seal}`."
        yield sealed + (
            f" Its key was {inert(str(roll.by))}. Compare the hash with what this prints:" if roll.by else ""
        )
        if roll.opened:
            quoted = roll.opened.sealed.replace("'", r"'\''")
            yield _shell(f"printf %s '{quoted}' | sha256sum")


def _list(texts: Iterable[str]) -> str:
    return "\n".join(f"- {inert(text)}" for text in texts)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, ("---",) * len(headings), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def _shell(command: str) -> str:
    return f"```sh\n{command}\n```"
