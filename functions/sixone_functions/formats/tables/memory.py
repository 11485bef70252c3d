"""A campaign remembers a layout by digests, since its log is public and a file may hold what was not imported."""

from collections.abc import Iterable

from sixone_domain.books.ids import name_key
from sixone_events.layouts import Remembered
from sixone_events.seals import digest
from sixone_functions.formats.tables.layout import Layout
from sixone_functions.formats.tables.table import Table
from sixone_functions.formats.tables.worksheet import Worksheet

NOTHING = Remembered(shape="0" * 12)


def fingerprint(parts: Iterable[object]) -> str:
    return digest(ascii([name_key(str(part)) for part in parts]))[:12]


def recalled_tabs(tables: list[Table], memory: Remembered) -> dict[str, bool]:
    keys = {table.name: fingerprint([table.name]) for table in tables}
    return {name: memory.sheets[key] for name, key in keys.items() if key in memory.sheets}


def recalled_roles(sheet: Worksheet, memory: Remembered) -> dict[int, str]:
    """What was said about one tab's column counts over what was said about its heading."""
    found = {at: [memory.columns.get(key) for key in _keys(sheet, at)] for at in range(sheet.width)}
    return {at: role for at, (own, shared) in found.items() if (role := own or shared)}


def roles_to_remember(sheet: Worksheet, layout: Layout, memory: Remembered) -> dict[str, str]:
    """Call this before any role is proposed."""
    of_this_tab = {
        at for column in layout.columns if column.startswith(f"{sheet.name}!") for at in sheet.positions(column)
    }
    roles = {}
    for at, role in sheet.roles.items():
        own, shared = _keys(sheet, at)
        roles[own if at in of_this_tab or own in memory.columns else shared] = role
    return roles


def _keys(sheet: Worksheet, at: int) -> tuple[str, str]:
    return fingerprint([sheet.name, sheet.key(at)]), fingerprint([sheet.key(at)])
