"""The API's description of itself."""

from pathlib import Path

from aws_lambda_powertools.event_handler import Response

from sixone_functions.api.route import JSON
from sixone_functions.api.routing import Routes

DOCUMENT = Path(__file__).parents[1] / "generated" / "openapi.json"

routes = Routes()


@routes.read("/openapi.json", "open", root=True, bulky=True)
def get_openapi() -> Response[str]:
    """Get this API's OpenAPI document."""
    return Response(200, JSON, DOCUMENT.read_text("utf-8"))
