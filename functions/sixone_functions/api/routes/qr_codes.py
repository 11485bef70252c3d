"""QR codes, for signing a phone in."""

from typing import Annotated

import segno
from pydantic import Field

from sixone_events.values import Frozen
from sixone_functions.api.call import Call
from sixone_functions.api.routing import Routes

MAX_LINK = 500

routes = Routes()


class Link(Frozen):
    link: Annotated[str, Field(max_length=MAX_LINK, pattern=r"^[!-~]+$")]


class QrCode(Frozen):
    image: str = Field(description="An SVG image, as a `data:` URL.")


@routes.compute("/qr-codes", "gm")
def draw_qr_code(call: Call, body: Link) -> QrCode:
    """Draw a link as a QR code. The link goes in the body, because it may hold a key."""
    return QrCode(image=segno.make_qr(body.link, error="m").svg_data_uri(light="#fff", omitsize=True))
