"""Each column that the GM has given no role is proposed one, or else asked about."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sixone_domain.books.coins import Coins
from sixone_functions.formats.characters.model import Abilities
from sixone_functions.formats.characters.roster import cells
from sixone_functions.formats.characters.roster.roles import (
    ABILITIES,
    NUMBERS,
    Suggestion,
    coin_roles,
    roles_in,
    suggested_by,
)
from sixone_functions.formats.tables.amounts import coin_in, tidy
from sixone_functions.formats.tables.layout import IGNORE
from sixone_functions.formats.tables.questions import Answer, Question, layout_answer
from sixone_functions.formats.tables.worksheet import Worksheet
from sixone_functions.formats.uploads import quoted

_LIKELY_MODIFIER = 5  # A bare number up to this could be a modifier. One above it is surely a score.
_PASSIVE_RANGE = range(5, 36)
_MOST_ASKED = 20
_A_KIND = re.compile(r"(n?pc|non.player( character)?|fund)( ?\(.*\))?\.?")
_CORNERS = ("", "stat", "stats", "attribute")


def suggestions_for(headings: Sequence[str], campaign: Coins | None) -> dict[int, Suggestion]:
    """People often leave the corner over the names blank."""
    found = {at: each for at, heading in enumerate(headings) if (each := suggested_by(heading, campaign))}
    if len(found) > 1 and headings[0].lower() in _CORNERS and all(each.role != "name" for each in found.values()):
        found[0] = Suggestion("name", 1)
    return found


def likeness(headings: Sequence[str], campaign: Coins | None) -> int:
    """A roster has names. A title such as Characters stands alone."""
    said = {cell.lower() for cell in headings}
    if "pc" in said and ("npc" in said or any(map(cells.is_integer, said))):  # There it is a kind, and no heading.
        headings = [cell for cell in headings if cell.lower() != "pc"]
    roles = {each.role for each in suggestions_for(headings, campaign).values()} - {IGNORE}
    return 3 * len(roles) + (sum(map(bool, headings)) > 1) if "name" in roles else 0


class Columns:
    """This fills in a sheet's roles. A column that is left without one has a question."""

    def __init__(
        self, sheet: Worksheet, campaign: Coins | None, abilities: Abilities | None, were_scores: bool | None
    ) -> None:
        self.sheet, self.campaign, self.labels = sheet, campaign, roles_in(campaign)
        self.coins = coin_roles(campaign)
        suggested = suggestions_for(sheet.header.cells[: sheet.width], campaign)
        self.suggested = {at: each for at, each in suggested.items() if at not in sheet.roles}
        self.questions: list[Question] = []
        self.unclear: dict[int, list[str]] = {}
        self._propose_by_cells()
        self._propose_by_headings()
        self._settle_abilities(abilities, were_scores)
        self.questions += islice(self._ask_about_the_rest(), _MOST_ASKED)

    def _cells(self, at: int) -> list[str]:
        return [text for row in self.sheet.rows if (text := tidy(row.cell(at)))]

    def _propose_by_cells(self) -> None:
        """Whatever its heading is, a column that says NPC tells who is one."""
        for at in range(self.sheet.width):
            texts, role = set(self._cells(at)), self.suggested.get(at, Suggestion("")).role
            if at in self.sheet.roles or self.sheet.heading(at).startswith("#"):
                continue
            if tidy(self.sheet.heading(at)).strip("?").removeprefix("is ") == "pc" and all(
                map(cells.is_yes_or_no, texts)
            ):
                self.suggested[at] = Suggestion("pc")
            elif role in ("", IGNORE) and any(map(_A_KIND.fullmatch, texts)):
                self.suggested[at] = Suggestion("kind")

    def _propose_by_headings(self) -> None:
        sheet, plain = self.sheet, {each.role for each in self.suggested.values() if not each.is_a_total}
        present = plain | set(sheet.roles.values())
        has_money = bool(present & {"purse", *self.coins})
        taken = {_thing(role): Suggestion(role, -1) for role in sheet.roles.values()}
        for at, found in sorted(self.suggested.items(), key=lambda pair: (pair[1].rank, pair[0])):
            better = taken.get(_thing(found.role))
            is_outdone = better and (found.role == "name" or 0 <= better.rank < found.rank)
            if found.is_a_total and has_money:
                sheet.roles[at] = "total"
            elif found.role == IGNORE or is_outdone or (found.role == "level" and "proficiency_bonus" in present):
                sheet.roles[at] = IGNORE
            elif readings := [found.role] if better else self._two_ways(at, found.role, present):
                self.unclear[at] = readings
            else:
                sheet.roles[at], taken[_thing(found.role)] = found.role, found

    def _two_ways(self, at: int, role: str, present: set[str]) -> list[str]:
        """Return the roles that a column could have, if its heading does not settle it."""
        heading, texts = self.sheet.heading(at).lower(), self._cells(at)
        others = (present & set(self.coins)) - {role}
        as_if_passive = all(text.isdecimal() and len(text) < 3 and int(text) in _PASSIVE_RANGE for text in texts)
        if "passive_perception" not in present and as_if_passive:
            if heading == "pp" and not others & {"sp", "ep", "cp"}:
                return ["pp", "passive_perception"]
            if role == "perception" and all(int(text) >= cells.HIGHEST_MODIFIER for text in texts):
                return ["perception", "passive_perception"]
        fights = any(cell.lower() in ("ac", "hp") for cell in self.sheet.header.cells)
        if (heading == "cr" and (others or fights)) or (heading in ("p", "s", "c") and role != heading and not others):
            return [role]
        if role == "total" and not (others or "purse" in present):
            return ["purse"]
        if role == "purse" and others:
            return ["purse", "total"]
        if role == "purse" and self.campaign and not self.campaign.usual:
            return [] if all(coin_in(text, self.campaign) for text in texts) else list(self.campaign.worth)
        return []

    def _settle_abilities(self, told: Abilities | None, were_scores: bool | None) -> None:
        """Bare headings such as WIS all hold scores, or all hold modifiers."""
        bare = self.sheet.having(*ABILITIES)
        texts = [text for at in bare for text in self._cells(at) if cells.is_integer(text)]
        unsigned = [cells.integer(text) for text in texts if text[0] not in "+-"]
        if len(unsigned) < len(texts) or 0 in unsigned:
            unit = told or ("modifiers" if all(value <= _LIKELY_MODIFIER for value in unsigned) else None)
        else:
            unit = told or ("scores" if all(value > _LIKELY_MODIFIER for value in unsigned) else None)
        if not unit and were_scores is not None:
            unit = "scores" if were_scores else "modifiers"
        for at in bare:
            ability = self.sheet.roles.pop(at)
            if unit:
                self.sheet.roles[at] = ability + ("_score" if unit == "scores" else "_mod")
            else:
                self.unclear[at] = []
        if not unit:
            lowest = min(texts, key=cells.integer)
            at = next(at for at in bare if lowest in self._cells(at))
            answers = [
                Answer(label="Scores, such as 14", sets={"abilities": "scores"}),
                Answer(label="Modifiers, such as +2", sets={"abilities": "modifiers"}),
            ]
            self.questions.append(self._question(at, f"is {lowest} a score or a modifier?", answers))

    def _ask_about_the_rest(self) -> Iterator[Question]:
        sheet = self.sheet
        rest = [at for at in range(sheet.width) if at not in sheet.roles]
        if not sheet.having("name"):
            answers = [
                sheet.role_answer(f"The names are in {sheet.called(at)}", at, "name") for at in rest[:_MOST_ASKED]
            ]
            yield sheet.ask(
                "column",
                f"{sheet.table.file}: no column is headed Name or Character. Which has the names?",
                [],
                answers,
            )
            return
        numeric = [at for at in rest if any(re.match(r"\W{0,2}[0-9]", text) for text in self._cells(at))]
        sheet.roles |= {at: IGNORE for at in rest if at not in numeric and not (at in self.unclear and self._cells(at))}
        unknown = [at for at in numeric if at not in self.unclear]
        for at in rest:
            if at not in sheet.roles and self.unclear.get(at) != []:
                yield self._ask_about(at, unknown)

    def _ask_about(self, at: int, unknown: list[int]) -> Question:
        sheet, text = self.sheet, f"what does this column hold, such as {quoted(self._cells(at)[0])}?"
        roles = self.unclear.get(at) or ["purse", *(self.campaign.worth if self.campaign else ()), *NUMBERS]
        if at in self.unclear:
            text += f" It could be {' or '.join(quoted(self.labels[role]) for role in roles)}, or something else."
        elif not sheet.heading(at):
            text += " It has no heading. If a cell holds a comma, put it in quotation marks."
        answers = [sheet.role_answer(self.labels[IGNORE], at, IGNORE)]
        if at in unknown and unknown[1:]:
            label = f"None of the {len(unknown)} columns of unknown numbers is used"
            answers.append(layout_answer(label, columns={sheet.key(each): IGNORE for each in unknown}))
        return self._question(at, text, answers + [sheet.role_answer(self.labels[role], at, role) for role in roles])

    def _question(self, at: int, text: str, answers: list[Answer]) -> Question:
        sheet = self.sheet
        return sheet.ask("column", f"{sheet.table.where(sheet.header, at, sheet.heading(at))}: {text}", [], answers)


def _thing(role: str) -> str:
    """A score and a modifier give one number."""
    return role.removesuffix("_score").removesuffix("_mod")
