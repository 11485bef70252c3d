"""A search's work is counted, since no test is timed."""

import re
from types import SimpleNamespace

from sixone_domain.reports import transactions


def test_a_memos_numbers_are_read_once_however_many_words_are_sought_and_however_many_were_paid(party, monkeypatch):
    def findall(pattern, text):
        read.append(text)
        return re.findall(pattern, text)

    read, memo = [], " ".join(map(str, range(200)))
    party.do("/payments", {"from": ["world"], "to": ["the party"], "each": 1, "memo": memo})
    monkeypatch.setattr(transactions, "re", SimpleNamespace(findall=findall))

    found = party.get("/transactions", q=" ".join(map(str, range(60))) + " 007 bo")["transactions"]

    assert [each["to"] for each in found] == ["bo"]
    assert sum(memo in text for text in read) == 1
