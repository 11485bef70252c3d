"""The tables in a Markdown note are read with each cell as it would be shown."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt

from sixone_functions.formats.tables.table import TABLES, Table, counted
from sixone_functions.formats.uploads import Limit, Upload

MARKED_UP = Limit(100_000, "characters in Markdown cells that have markup")
MAX_MARKED_CELL = 500

_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_MARKUP = re.compile(r"[*_`\[<~\\&=]")
_PORTRAIT = re.compile(r"!\[\[[^\[\]|]*\.(?:png|jpe?g|webp|gif|svg|avif)(?:\|[^\[\]|]*)?\]\]", re.IGNORECASE)
# A link stands for its alias, or else for its note, without the folder and the section.
_WIKI_LINK = re.compile(
    r"!?\[\[(?:[^\[\]|]*\|([^\[\]|]*)|(?:[^\[\]|#]*/)?([^\[\]|#/]+)(?:#[^\[\]|]*)?|#([^\[\]|]*))\]\]"
)
_HEADING = re.compile(r" {0,3}#{1,6}[ \t](.*)")
_FOOTNOTE = re.compile(r"\[\^[^\[\]]*\]|<sup>[^<]*</sup>")
# A bar separates cells, unless it is escaped or inside a wiki link.
_BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")


def read_markdown(upload: Upload) -> list[Table]:
    """A table is a run of lines with bars. That is laxer than any renderer, as typed tables are seldom exact."""
    lines = enumerate(re.split(r"\r\n?|\n", upload.text), 1)
    tables, heading = [], ""
    for has_bars, run in groupby(lines, key=lambda numbered: "|" in numbered[1]):
        if has_bars:
            upload.spend(TABLES)
            tables.append(_table(upload, run, heading))
        else:
            headings = [found[1] for _, line in run if (found := _HEADING.match(line))]
            heading = _shown(upload, headings[-1].strip(" #")) if headings else heading
    return tables


def _table(upload: Upload, lines: Iterator[tuple[int, str]], heading: str) -> Table:
    table = Table(upload.name, [], name=heading)
    for number, line in lines:
        if not line.strip("|-: >\t"):
            continue
        cells = [cell.strip() for cell in _BAR.split(line.lstrip("> \t").removeprefix("|"))]
        if re.fullmatch(r"~~[^~]+~~", cells[0]):
            table.warnings.append(f"Line {number} is struck out, and is left out.")
        elif row := counted(upload, number, cells):
            table.rows.append(row._replace(cells=[_shown(upload, cell) for cell in cells]))
    table.rows = [row for row in table.rows if any(row.cells)]
    return table


def _shown(upload: Upload, cell: str) -> str:
    if len(cell) > MAX_MARKED_CELL or not _MARKUP.search(cell):
        return cell
    plain = _FOOTNOTE.sub("", _WIKI_LINK.sub(r"\1\2\3", _PORTRAIT.sub("", cell.replace("\\|", "|"))))
    if not _MARKUP.search(plain):
        return plain.strip()
    upload.spend(MARKED_UP, len(plain))
    parts, struck = [], 0
    for token in _INLINE.parseInline(re.sub(r"==(.+?)==", r"\1", plain))[0].children or []:
        struck += {"s_open": 1, "s_close": -1}.get(token.type, 0)
        if token.type in ("text", "code_inline") and not struck:
            parts.append(token.content)
        elif token.type == "html_inline" and token.content.startswith("<br"):
            parts.append(" ")
    return "".join(parts).strip()
