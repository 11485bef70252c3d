"""Cross-origin access, for the origins that are configured."""

from collections.abc import Collection

_EXPOSED = "ETag, Link, Retry-After, Idempotent-Replayed, Content-Disposition, Preference-Applied"
_ANSWER = {"Access-Control-Expose-Headers": _EXPOSED}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Prefer",
    "Access-Control-Allow-Private-Network": "true",  # a hosted Foundry may call a laptop
    "Access-Control-Max-Age": "7200",
}


def origins_in(setting: str) -> list[str]:
    """Return the origins as a browser sends them, from a list as people type it."""
    return [origin.rstrip("/").lower() for origin in setting.replace(",", " ").split()]


def cors_headers(origins: Collection[str], origin: str | None, *, preflight: bool) -> dict[str, str]:
    headers = {"Vary": "Origin"} if origins else {}
    if origin and (origin in origins or "*" in origins):
        headers["Access-Control-Allow-Origin"] = origin if origin in origins else "*"
        headers |= _PREFLIGHT if preflight else _ANSWER
    return headers
