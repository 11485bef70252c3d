"""`jsonl` and `backup` copy the stored bytes. They need no sound log, so that a corrupt one can be saved."""

from collections.abc import Iterator
from dataclasses import replace

from sixone_domain.core.state import Campaign
from sixone_domain.reports.opened_seals import FoundSeal, opened_by
from sixone_domain.secrecy.hiding import still_secret
from sixone_events.entry import Corruption, Row, hash_of, parse
from sixone_functions.formats.exports.lines import EndLine, PrivateLine, SealLine, SecretLine
from sixone_functions.formats.exports.parts import Piece, Place
from sixone_functions.service.history import History
from sixone_functions.stores.protocol import Store


def write_log(store: Store, state: Campaign, start: Place, *, private: bool = False) -> Iterator[Piece]:
    for row in store.read(state.id, start.seq, state.seq):
        yield Piece(row.seq, row.line + "\n")
        if private:
            yield Piece(row.seq, PrivateLine(seq=row.seq, private=row.private).line() + "\n")
        elif secret := _revealed(state, row):
            yield Piece(row.seq, SecretLine(seq=row.seq, secret=secret).line() + "\n")
        for seal in _opened(store, state, row):
            yield Piece(row.seq, SealLine(opened_by=row.seq, **seal.model_dump()).line() + "\n")
        if private and row.seq == state.seq:
            yield Piece(row.seq, EndLine(seq=row.seq, hash=hash_of(row.line)).line() + "\n")


def write_backup(store: Store, state: Campaign, start: Place) -> Iterator[Piece]:
    return write_log(store, state, start, private=True)


def _revealed(state: Campaign, row: Row) -> str | None:
    if '"secret":' not in row.line:
        return None
    try:
        record = parse(state.id, row).unveiled()
    except Corruption:
        return None
    return None if record.about is None or still_secret(state, row.seq, record.about) else record.private.secret


def _opened(store: Store, state: Campaign, row: Row) -> list[FoundSeal]:
    if '_unsealed"' not in row.line:  # Parsing every other entry too would make an export three times as slow.
        return []
    try:
        record = parse(state.id, row)
        # Looking back from the unseal, and not from the end of the log, finds its game in a few blocks.
        return opened_by(record, History(store, replace(state, seq=row.seq, hash=record.hash)))
    except Corruption:
        return []
