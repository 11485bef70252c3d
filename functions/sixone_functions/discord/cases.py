"""A dispute's case file is shown to one member, with the seals that they may see."""

from sixone_domain.reports.case_file import CaseFile
from sixone_functions.api.routes import evidence
from sixone_functions.discord import replies
from sixone_functions.discord.kinds import KINDS, disputes
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit


def case(visit: Visit) -> Reply:
    if "dispute" not in visit.given:
        return replies.private(*(disputes(visit).values() or ["Nobody has been accused."]))
    dispute = str(KINDS["dispute"].read(visit, visit.given["dispute"]))
    found = visit.send(evidence.get_case_file, {"view": "private"}, dispute=dispute)
    assert isinstance(found, CaseFile)  # It is Markdown only when that is asked for.
    return replies.private(*_lines(found))


def _lines(case: CaseFile) -> list[str]:
    """What decides the case comes first, since a long file is cut short."""
    lines = [case.title]
    if case.private:
        lines.append("This shows seals that the table has not seen. Do not share it.")
    if case.finding:
        lines.append(case.finding)
    if case.later_finding:
        lines.append(f"Since the ruling: {case.later_finding}")
    lines += case.ruling or ["There is no ruling yet."]
    lines += [step.text for step in case.steps if step.text not in case.ruling]
    for roll in case.rolls:
        if roll.disputed:
            under = f"{roll.opened.text}. {roll.opened.sent}" if roll.opened else "It is still sealed."
            faults = " Its seal does not match its hash." if roll.matches is False else ""
            lines.append(f"Roll {roll.number}{', undone' if roll.undone else ''}: {roll.text}. {under}{faults}")
    return [*lines, *(effect.text for effect in case.effects), *(line.text for line in case.money)]
