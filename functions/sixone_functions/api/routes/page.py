"""The page's files, and the checker."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from aws_lambda_powertools.event_handler import Response

from sixone_domain.core.refusal import Refusal
from sixone_functions.api.routing import Routes

_BUNDLE = Path(__file__).parents[2] / "web" / "dist"
_MEDIA = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Vary": "Accept-Encoding, Origin",
}

routes = Routes()


@routes.read("/", "open", root=True, media=("text/html",))
def get_page() -> Response[str]:
    """Get the page."""
    html = (_BUNDLE / "index.html").read_text("utf-8").format(assets=f"assets/{_version()}/{_BUNDLE.name}")
    return Response(200, "text/html; charset=utf-8", html, _HEADERS | {"Cache-Control": "no-cache"}, compress=True)


@routes.read(
    "/assets/{version}/{folder}/{file}",
    "open",
    root=True,
    media=tuple(_MEDIA.values()),
    refuses=("not_found",),
    bulky=True,
)
def get_asset(version: str, folder: str, file: str) -> Response[str]:
    """Get one of the page's files. Their names can change in any release."""
    text = _assets().get(f"{folder}/{file}")  # looked up by name, so a request never makes a path
    if text is None:
        raise Refusal("not_found", "The page has no such file. Reload it.")
    keep = "public, max-age=31536000, immutable" if version == _version() else "no-store"
    media = f"{_MEDIA[Path(file).suffix]}; charset=utf-8"
    return Response(200, media, text, _HEADERS | {"Cache-Control": keep}, compress=True)


@routes.read("/checker", "open", root=True, bulky=True, media=("text/html",))
def get_checker() -> Response[str]:
    """Download the checker: one HTML file that checks a `jsonl` export with no network."""
    headers = {"Content-Disposition": 'attachment; filename="sixone-checker.html"', "Cache-Control": "no-cache"}
    html = (_BUNDLE / "checker.html").read_text("utf-8")
    return Response(200, "text/html; charset=utf-8", html, _HEADERS | headers, compress=True)


@cache
def _assets() -> dict[str, str]:
    files = sorted(path for path in _BUNDLE.iterdir() if path.suffix in _MEDIA and not path.name.startswith("."))
    return {f"{path.parent.name}/{path.name}": path.read_text("utf-8") for path in files}


@cache
def _version() -> str:
    """Part of every file's address, so that browsers can keep the files for good and still get each new release."""
    return sha256(repr(_assets()).encode()).hexdigest()[:12]
