"""The audit of an export, offline, and of the receipts that players kept."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Literal

from pydantic import Field, computed_field

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.answers import Answer, Counts, Coverage, answers, coverage
from sixone_domain.fairness.audit_entry import Problem
from sixone_domain.fairness.unproved import Unproved
from sixone_events.entry import hash_of
from sixone_functions.formats.exports.reader import read_export
from sixone_functions.integrity.audit_store import audit, fingerprint
from sixone_functions.integrity.file_helpers import Help, ends_of, helping
from sixone_functions.integrity.intake import Intake
from sixone_functions.integrity.scratch import Scratch

MAX_PROBLEMS = 1000
MIN_RECEIPT_DIGITS = 16

Stage = Literal["reading", "auditing", "writing"]
Progress = Callable[[Stage, int, int], None]  # how much of the stage is done, and how much there is


class Report(Counts):
    ok: bool
    campaign: str
    format: Literal["jsonl", "backup"]
    head: str = Field(description="The receipt, SEQ:HASH, of the last entry read.")
    seals: int = Field(description="Rolls whose seals were checked: the unsealed ones, or in a backup all.")
    seeds: int = Field(description="Games whose seeds were checked: the unsealed ones, or in a backup all.")
    secrets: int = Field(description="Entries with a secret part, such as a hidden NPC's payments.")
    secrets_proved: int = Field(
        description="Of those, the ones that are revealed, and unchanged since they were written."
    )
    receipts: int = Field(description="The receipts that the log bears out.")
    problems: list[Problem] = Field(description=f"In order of entry, and at most {MAX_PROBLEMS}.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def dice(self) -> Coverage:
        return coverage(self.checked_rolls, self.rolls)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def answers(self) -> list[Answer]:
        return answers(self, {problem.about for problem in self.problems})


def verify(path: Path | str, receipts: Iterable[str] = (), progress: Progress | None = None) -> Report:
    """Audit a `jsonl` or `backup` export. A malformed receipt, or a file that cannot be opened, is a `Refusal`."""
    with closing(Scratch()) as scratch:
        return verify_into(scratch, Path(path), receipts, progress)[0]


def verify_into(
    scratch: Scratch, path: Path, receipts: Iterable[str], progress: Progress | None
) -> tuple[Report, Campaign]:
    """Return the report and the books. The entries stay in `scratch`."""
    kept = sorted({_receipt(text) for text in receipts})
    with helping(path) as help_:
        return _verify(scratch, path, kept, help_, progress or (lambda stage, done, total: None))


def _verify(
    scratch: Scratch, path: Path, kept: list[tuple[int, str]], help_: Help, tell: Progress
) -> tuple[Report, Campaign]:
    hashes = dict.fromkeys((seq for seq, _ in kept), "")
    intake = Intake(scratch)
    problems: list[Problem] = []
    for found in intake.take(read_export(path, lambda done, total: tell("reading", done, total))):
        if isinstance(found, Problem):
            problems.append(found)
            if len(problems) == MAX_PROBLEMS:
                kept = [(seq, start) for seq, start in kept if hashes[seq]]  # the rest of the file goes unread
                break
        elif found.seq in hashes:
            hashes[found.seq] = found.hash
    unmet = [_unmet(seq, hashes[seq], intake.seq) for seq, start in kept if not hashes[seq].startswith(start)]

    books, unproved, faults = _audit(scratch, intake, help_, tell)
    problems += faults
    problems = sorted(unmet + problems, key=lambda problem: problem.seq)[:MAX_PROBLEMS]
    rolls, seals, seeds = scratch.counts(books.seq)
    report = Report(
        ok=not problems,
        campaign=intake.campaign,
        format="backup" if intake.is_backup else "jsonl",
        entries=books.seq,
        head=f"{intake.seq}:{intake.hash}",
        rolls=rolls,
        seals=rolls if intake.is_backup else seals,
        seeds=books.games_opened if intake.is_backup else seeds,
        checked_rolls=unproved.checked_rolls,
        physical_rolls=unproved.physical_rolls,
        cheat_rolls=unproved.cheat_rolls,
        unchecked_rolls=unproved.unchecked_rolls,
        unshared_rolls=unproved.unshared_rolls,
        typed_rolls=unproved.typed_rolls,
        secrets=intake.secrets,
        secrets_proved=intake.secrets_proved,
        on_trust=intake.secrets if books.veiled else 0,
        receipts=len(kept) - len(unmet),
        receipted=max((seq for seq, start in kept if hashes[seq].startswith(start)), default=0),
        problems=problems,
    )
    return report, books


def _audit(scratch: Scratch, intake: Intake, help_: Help, tell: Progress) -> tuple[Campaign, Unproved, list[Problem]]:
    books, unproved = intake.empty_books(), Unproved()

    def problems_up_to(last: int, shown_as: int) -> Iterator[Problem]:
        for found in audit(scratch, books, last, None if intake.is_backup else scratch.disclose, unproved):
            tell("auditing", books.seq, shown_as)
            yield from found

    own_share = ends_of(intake.stored, help_.processes)[0]
    if own_share < intake.stored:
        if next(problems_up_to(own_share, own_share), None):
            books, unproved = intake.empty_books(), Unproved()
        for stretch in help_.stretches if books.seq else ():
            if stretch is None or stretch.starts != fingerprint(books) or not _ends_as_read(scratch, stretch.books):
                break
            books, unproved = stretch.books, stretch.unproved
    return books, unproved, list(islice(problems_up_to(intake.stored, intake.stored), MAX_PROBLEMS))


def _ends_as_read(scratch: Scratch, books: Campaign) -> bool:
    """The file could have been replaced before a helper read it."""
    return [hash_of(row.line) for row in scratch.read(books.id, books.seq, books.seq)] == [books.hash]


def _receipt(text: str) -> tuple[int, str]:
    found = re.fullmatch(rf"#?0*([1-9][0-9]{{0,15}}) ?: ?([0-9a-f]{{{MIN_RECEIPT_DIGITS},64}})", text.strip().lower())
    if found is None:
        wanted = f"an entry's number, a colon, and {MIN_RECEIPT_DIGITS} to 64 digits from the start of its hash"
        raise Refusal("malformed", f"The receipt {text[:100]!r} is not SEQ:HASH. Give {wanted}.")
    return int(found[1]), found[2]


def _unmet(seq: int, found: str, last: int) -> Problem:
    if found:
        fault = "its hash is not the one on the receipt. Either the receipt is wrong, or the log was rewritten."
    elif seq > last:
        fault = f"there is a receipt for it, but the file ends at entry {last}."
        fault += " The log was shortened, the file is old, or the receipt is wrong."
    else:
        fault = "there is a receipt for it, but it is not in the file."
    return Problem(seq=seq, detail=f"Entry {seq}: {fault}")
