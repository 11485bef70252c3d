"""Finding out what became of a write whose answer was lost."""

from typing import Annotated

from pydantic import Field

from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.checks import MAX_IDEMPOTENCY_KEY
from sixone_functions.api.paging import Read
from sixone_functions.api.routing import Routes
from sixone_functions.service.composing import request_of

routes = Routes()


class SentRequest(Frozen):
    idempotency_key: Annotated[str, Field(min_length=1, max_length=MAX_IDEMPOTENCY_KEY)]


class RequestOutcome(Read):
    entry: int | None = Field(description="The entry that it wrote. Null means not yet: it may still be on its way.")
    narration: list[str] = Field(description="That entry's events in plain words.")


@routes.read("/requests")
def find_request(call: Call, query: SentRequest) -> RequestOutcome:
    """Learn whether one of this key's own writes is in the log, without sending it again."""
    # A header loses the spaces around it, and one in UTF-8 arrives as Latin-1. A browser sends Latin-1 itself.
    key = query.idempotency_key.strip(" ")
    requests = (request_of(call.caller.key, sent, "") for sent in dict.fromkeys([key, key.encode().decode("latin-1")]))
    seq = next(filter(None, (call.ledger.store.find_request(call.state.id, each.key) for each in requests)), None)
    if seq is None or seq > call.state.seq:
        return RequestOutcome(seq=call.state.seq, entry=None, narration=[])
    (record,) = call.history.records(seq, seq)
    return RequestOutcome(seq=call.state.seq, entry=seq, narration=call.narrator.tell_all(record.entry.events))
