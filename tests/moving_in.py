"""Money sheets go through the API as the page and the command line send them."""

import base64
import io

from openpyxl import Workbook


def ask(party, content, name="past.csv", **choices):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "content": base64.b64encode(content).decode()}
    return party.post("/history/preview", {"file": file, **choices})


def preview(party, content, **choices):
    answer = ask(party, content, **choices)
    assert answer.status_code == 200, answer.text
    return answer.json()


def write(party, previewed, parts=None):
    follows = previewed["follows"]
    for number, rows in enumerate(previewed["parts"][:parts], 1):
        remember = previewed["remember"] if number == previewed["entries"] else None
        follows = party.do("/history", {"follows": follows, "rows": rows, "remember": remember})["seq"]
    return previewed


def workbook(tabs):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()
