"""Amounts, as people type them."""

from pydantic import Field

from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routing import Routes

routes = Routes()


class TypedAmount(Frozen):
    text: str = Field(description="Such as `3gp 5sp` or `1,500 cr`. A number alone counts credits, or gold pieces.")


class ParsedAmount(Read):
    amount: int
    display: str


@routes.read("/amounts")
def read_amount(call: Call, query: TypedAmount) -> ParsedAmount:
    """Turn an amount, as a person typed it, into the campaign's smallest coin."""
    amount = call.state.coins.parse(query.text)
    return ParsedAmount(seq=call.state.seq, amount=amount, display=call.state.coins.display(amount))
