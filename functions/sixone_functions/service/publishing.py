"""New entries are announced outside the ledger, each at least once. Only the public line is ever read for that."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from sixone_events.entry import Corruption, hash_of
from sixone_functions.service.views import View
from sixone_functions.stores.protocol import Store

BATCH = 10  # EventBridge takes so many events in one call,
MAX_FACTS = 25_000  # and 256 KB for them all.

Facts = dict[str, Any]


class Mark(View[int]):
    """This is the number of one entry, kept among a campaign's views."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind, int)
        self.name = kind  # It is no fold of the log, so it outlasts a new version of the views.

    def get(self, store: Store, campaign: str) -> int | None:
        return next((seq for _, seq in self.stored(store, campaign)), None)

    def set(self, store: Store, campaign: str, seq: int) -> None:
        self.save(store, campaign, 1, seq)


PUBLISHED = Mark("published")  # Whatever was due up to this entry has gone out.
RESTORED = Mark("restored")  # The entries up to this one came from a backup, so they are no news.


def publish(
    store: Store,
    campaign: str,
    seqs: list[int],
    send: Callable[[list[Facts]], None],
    out_of_time: Callable[[], bool] = lambda: False,
) -> bool:
    """Send these new entries, after any that an earlier call left unsent. The result is False if time ran out."""
    done = PUBLISHED.get(store, campaign)
    first = min(seqs) if done is None else min(*seqs, done + 1)
    first = max(first, (RESTORED.get(store, campaign) or 0) + 1)
    if first > max(seqs):
        return True
    if done != first - 1:  # Should this call fail for good, the campaign's next entry starts from here again.
        PUBLISHED.set(store, campaign, first - 1)
    rows: Iterator[tuple[int, str]] = ((row.seq, row.line) for row in store.read(campaign, first, max(seqs)))
    while batch := list(islice(rows, BATCH)):
        if out_of_time():
            return False
        send([facts_in(campaign, seq, line) for seq, line in batch])
        PUBLISHED.set(store, campaign, max(batch[-1][0], done or 0) if batch[-1][0] == max(seqs) else batch[-1][0])
    return True


def facts_in(campaign: str, seq: int, line: str) -> Facts:
    """The line is not parsed as an entry, so that one from a newer API goes out too while the stack is upgraded."""
    try:
        entry = json.loads(line)
        types = list(dict.fromkeys(event["type"] for event in entry["events"]))
        facts = {name: entry.get(name) for name in ("campaign", "seq", "time", "action", "subject", "by")}
    except (ValueError, LookupError, TypeError):
        raise Corruption(campaign, seq, "it cannot be read.") from None
    facts |= {"hash": hash_of(line), "types": types}
    whole = facts | {"events": entry["events"]}
    return whole if len(json.dumps(whole)) <= MAX_FACTS else facts
