"""Small files to read, and ways to change them."""

import io
import json
from pathlib import Path

from openpyxl import Workbook

from sixone_domain.books.coins import PRESETS
from sixone_functions.formats.characters.model import Told
from sixone_functions.formats.characters.read import read_characters

FIXTURES = Path(__file__).parent / "fixtures"
PARTY = (FIXTURES / "party.csv").read_text(encoding="utf-8")


def bard(changes=None):
    return sample("bard", changes)


def sample(name, changes=None):
    """A sample character, with values set by dotted path."""
    actor = json.loads((FIXTURES / f"{name}.json").read_bytes())
    for path, value in (changes or {}).items():
        *parents, last = path.split(".")
        holder = actor
        for key in parents:
            holder = holder[int(key)] if isinstance(holder, list) else holder.setdefault(key, {})
        holder[int(last) if isinstance(holder, list) else last] = value
    return actor


def look(name, content, campaign=None, known=(), **told):
    """`campaign` is the name of a preset, or coins of its own."""
    coins = PRESETS[campaign] if isinstance(campaign, str) else campaign
    file = name, content.encode() if isinstance(content, str) else content
    return read_characters([file], coins, Told(**told), known)


def read(name, content, campaign=None, **told):
    return look(name, content, campaign, **told).read


def read_actor(actor, currency=None):
    (character,) = read("actor.json", json.dumps(actor), currency)
    return character


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
