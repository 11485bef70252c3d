"""A file may hold several tables, and only the one that is wanted is kept."""

import re
from itertools import chain, count

from sixone_domain.books.ids import name_key
from sixone_functions.formats.tables.delimited import read_delimited
from sixone_functions.formats.tables.table import Kind, Table
from sixone_functions.formats.uploads import Upload, unreadable

_RULE = re.compile(r"^[> \t|]{0,20}:?-+:?[ \t]{0,20}\|[-:| \t]*\r?$", re.MULTILINE)
_MARKED_ROW = re.compile(r"^ ?\| {0,20}(\*\*|\[\[)", re.MULTILINE)


def read_tables(upload: Upload, kind: Kind) -> list[Table]:
    """Return every table that has rows."""
    tables = [table for table in _tables(upload, kind) if table.rows]
    if not tables:
        raise unreadable(upload.name, "the file is empty")
    taken: set[str] = set()
    for table in tables if tables[1:] else ():
        name = table.name[:100] or "Table"
        names = chain([name], (f"{name} ({number})" for number in count(2)))
        table.name, table.is_one_of_several = next(each for each in names if name_key(each) not in taken), True
        taken.add(name_key(table.name))
    return tables


def _tables(upload: Upload, kind: Kind) -> list[Table]:
    # Importing these two readers' libraries at the top would slow every command by over a tenth.
    if upload.is_workbook:
        from sixone_functions.formats.tables.workbook import read_workbook

        return read_workbook(upload, kind)
    if not upload.is_text:
        raise unreadable(upload.name, f"this is not text; save {kind.noun} as CSV in UTF-8, or as xlsx")
    if (
        _RULE.search(upload.text)
        or _MARKED_ROW.search(upload.text)
        or (upload.suffix in ("md", "markdown") and "|" in upload.text)
    ):
        from sixone_functions.formats.tables.markdown import read_markdown

        return read_markdown(upload)
    return [read_delimited(upload, kind)]
