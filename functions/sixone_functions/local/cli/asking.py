"""Questions for whoever is at the terminal."""

from collections.abc import Mapping, Sequence

import typer

from sixone_domain.core.refusal import Refusal
from sixone_functions.local.cli import terminal, typed
from sixone_functions.local.cli.failures import INTERRUPTED


class Quit(Exception):
    """The user has had enough."""


def pick(question: str, labels: Sequence[str]) -> int:
    """Ask for one of the labels, by its number or its start. Enter takes the first."""
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    listed = ", ".join(f"{number} for {label}" for number, label in zip(numbers, labels, strict=True))
    while answer := labels[1:] and unless_quit(f"{question}: {listed}? [1]").lower():
        for index, label in enumerate(labels):
            if answer == numbers[index] or f" {answer}" in f" {label.lower()}":
                return index
        terminal.warn(f"Type {' or '.join(numbers)}.")
    return 0


def unless_quit(question: str) -> str:
    if (answer := terminal.prompt(question)).lower() == "quit":
        raise Quit
    return answer


def which(what: str, choices: Mapping[str, str], advice: str = "Use the id") -> str:
    """Return the only choice, or else the one that the user picks. Each id comes with its description."""
    if len(choices) == 1:
        return next(iter(choices))
    listed = [f"{id_} ({about})" for id_, about in choices.items()]
    if not terminal.interactive():
        raise Refusal("ambiguous_name", f"Which {what}? {advice}: {typed.some(listed)}.")
    by_number = {str(place): id_ for place, id_ in enumerate(choices, 1)}
    for place, line in enumerate(listed, 1):
        terminal.warn(f"  {place}. {line}")
    while (answer := terminal.prompt(f"Which {what}?")) not in by_number and answer not in choices:
        terminal.warn("Type its number or its id.")
    return by_number.get(answer, answer)


def agrees(question: str, *, default: bool = False) -> bool:
    answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
    while (answer := terminal.prompt(f"{question} {'[Y/n]' if default else '[y/N]'}").lower()) not in answers:
        terminal.warn("Type y or n.")
    return answers[answer]


def confirm(question: str) -> None:
    if not agrees(question):
        terminal.warn("Nothing was written.")
        raise typer.Exit(INTERRUPTED)
