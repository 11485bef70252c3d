"""Bringing in a price list: check the whole file, then write its new and changed offers in parts."""

from collections.abc import Iterator

from pydantic import Field

from sixone_domain.waiting.offers import listing_key, offers_of
from sixone_events.values import AccountId, Frozen
from sixone_events.waiting_commands import MAX_PRICE_LIST, ImportOffers, Listing
from sixone_events.waiting_events import Offer
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.routes.imports import MAX_UPLOAD, File, decoded
from sixone_functions.api.routing import Routes
from sixone_functions.formats.price_lists.plan import PricePlan, plan
from sixone_functions.formats.tables.grid import Window
from sixone_functions.formats.tables.layout import Layout
from sixone_functions.formats.uploads import Allowance, Upload
from sixone_functions.service.composing import Order

_ENTRY_BYTES = 300_000  # of an entry, which leaves room for its sender and for its undo
_EVENT_BYTES = 300  # This is what an offer's event takes beyond the listing, and beyond the offer that it changes.

routes = Routes()


class PriceUpload(Frozen):
    file: File
    account: AccountId = Field(description="Who sells, or pays.")
    layout: Layout | None = None
    restock: bool | None = Field(default=None, description="Whether the file's stock replaces what an offer has left.")
    window: Window | None = Field(default=None, description="The part of the file to show as a `grid`.")


class PricePreview(PricePlan, Read):
    parts: list[list[Listing]] = Field(description="Post each as the `offers` of `/price-lists`.")


@routes.compute("/price-lists/preview", "gm", refuses=("not_found", "archived", "limit_reached"), max_body=MAX_UPLOAD)
def preview_prices(call: Call, body: PriceUpload) -> PricePreview:
    """Read a price list, and find the offers that are new or changed. Nothing is written."""
    state, layout = call.state, body.layout or Layout()
    state.require_accounts(body.account)
    upload = Upload(body.file.name, decoded(body.file), Allowance(), layout.encoding)
    planned, listings = plan(state, body.account, upload, layout, body.window, body.restock)
    parts, after = list(_parts(listings, offers_of(state, body.account))), state
    # Each part is decided on the books that the last would leave, so no limit can stop the import halfway.
    for part in parts:
        command = ImportOffers(account=body.account, offers=part)
        after = call.ledger.preview(after, Order(command, caller=call.caller.key)).state
    return PricePreview(**dict(planned), seq=state.seq, parts=parts)


def _parts(listings: list[Listing], offers: dict[tuple[str, bool], Offer]) -> Iterator[list[Listing]]:
    part: list[Listing] = []
    size = 0
    for listing in listings:
        # A listing is stored in the command and in the event, and an offer as it was and as it will be.
        twice = filter(None, (listing, offers.get(listing_key(listing))))
        stored = _EVENT_BYTES + 2 * sum(len(each.model_dump_json(ensure_ascii=True)) for each in twice)
        if len(part) == MAX_PRICE_LIST or size + stored > _ENTRY_BYTES:
            yield part
            part, size = [], 0
        part.append(listing)
        size += stored
    if part:
        yield part
