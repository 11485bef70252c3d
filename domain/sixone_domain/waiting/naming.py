"""Offers, groups and schedules go by ids that are made from their names."""

from collections.abc import Container, Iterable

from sixone_domain.books.ids import free_id, name_key
from sixone_domain.core.refusal import Refusal


def require_new_name(name: str, others: Iterable[str], what: str) -> None:
    """This also keeps two GMs from each setting up the same thing."""
    if name_key(name) in map(name_key, others):
        raise Refusal("already_exists", f"There is already {what} called {name}. Change that one, or use another name.")


def new_id(wanted: str | None, name: str, kind: str, taken: Container[str]) -> str:
    return free_id(wanted, name, kind, taken.__contains__)
