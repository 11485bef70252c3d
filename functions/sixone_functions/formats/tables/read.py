"""A file may hold several tables, and only the one that is wanted is kept."""

import re
from itertools import chain, count

from sixone_domain.books.ids import name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.delimited import read_delimited
from sixone_functions.formats.tables.table import Kind, Table
from sixone_functions.formats.uploads import Upload, quoted, unreadable

_RULE = re.compile(r"^[> \t|]{0,20}:?-+:?[ \t]{0,20}\|[-:| \t]*\r?$", re.MULTILINE)
_MARKED_ROW = re.compile(r"^ ?\| {0,20}(\*\*|\[\[)", re.MULTILINE)
_MOST_NAMED = 5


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


def read_table(upload: Upload, kind: Kind, tab: str = "") -> Table:
    """Return the table that looks most like this kind. It has rows, but its headings may still be missing.

    A workbook's sheet that is called `tab` comes first, if it is of this kind at all.
    """
    tables = read_tables(upload, kind)
    scores = [kind.score(table.rows) for table in tables]
    wanted = name_key(f"the sheet {quoted(tab)}")
    best, _ = max(
        zip(tables, scores, strict=True), key=lambda pair: (pair[1] > 0 and name_key(pair[0].title) == wanted, pair[1])
    )
    if len(best.rows) > kind.most_rows:
        raise Refusal("too_large", f"{best.file}: it has over {kind.most_rows:,} rows, too many for {kind.noun}.")
    if others := [table.title for table, score in zip(tables, scores, strict=True) if score and table is not best]:
        more = " and others" if others[_MOST_NAMED:] else ""
        best.warnings.append(f"Only {best.title} is read, not {', '.join(others[:_MOST_NAMED])}{more}.")
    return best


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
