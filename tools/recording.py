"""The OpenAPI document's examples are what the real handlers answer when the tour is played on a seeded ledger."""

import json
import random
import time
from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from nacl.signing import SigningKey

from sixone_functions.api.app import Api
from sixone_functions.api.route import JSON
from sixone_functions.local.gateway import InProcess
from sixone_functions.service.composing import Entropy
from sixone_functions.stores.sqlite import SqliteStore
from tools.openapi import documented
from tools.tour import CAMPAIGN_ID, DISCORD_KEY, tour

_ADMIN_KEY = "the-admin-key-of-the-examples"
_LINES_SHOWN = 12
_BY_OPERATION = {route.name: route for route in documented()}


def seeded_entropy() -> Entropy:
    source = random.Random(61)
    return Entropy(lambda: source.randbytes(32).hex(), lambda: datetime(2026, 1, 1, 19, tzinfo=UTC))


def request_for(http: httpx.Client, operation: str, given: dict[str, Any], path: dict[str, str]) -> httpx.Request:
    route = _BY_OPERATION[operation]
    url = route.path.format_map({"campaign": CAMPAIGN_ID} | path)
    if route.method == "GET":
        return http.build_request("GET", url, params=given)
    request = http.build_request("POST", url, json=given)
    if route.access == "signed":
        request.headers.update(signed(request.content, int(time.time())))
    return request


def signed(body: bytes, timestamp: int, key: SigningKey = DISCORD_KEY) -> dict[str, str]:
    signature = key.sign(str(timestamp).encode() + body).signature
    return {"X-Signature-Ed25519": signature.hex(), "X-Signature-Timestamp": str(timestamp)}


def recorded_examples() -> dict[str, Any]:
    examples: dict[str, dict[str, Any]] = defaultdict(dict)

    def send(
        operation: str, given: dict[str, Any] | None = None, /, example: str = "", sender: str = "", **path: str
    ) -> Any:
        request = request_for(http, operation, given or {}, path)
        request.headers["Authorization"] = f"Bearer {sender or _ADMIN_KEY}"
        response = http.send(request)
        if not response.is_success:
            raise RuntimeError(f"The tour's {operation} was refused: {response.text}")
        media, answer = response.headers["Content-Type"].partition(";")[0], _shown(response)
        if example or operation not in examples:
            path = {"campaign": CAMPAIGN_ID} | path
            examples[operation][example or "basic"] = {
                "path": path,
                "given": given or {},
                "media": media,
                "answer": answer,
            }
        return answer

    with TemporaryDirectory() as folder, closing(SqliteStore(Path(folder, "tour.db"))) as store:
        api = Api(store, lambda: _ADMIN_KEY, projecting=True, entropy=seeded_entropy())
        http = httpx.Client(transport=InProcess(api), base_url="http://127.0.0.1")
        tour(send)
    return examples


def _shown(response: httpx.Response) -> Any:
    """A file is cut short, and a float rounded, since its last digits can differ between machines."""
    if response.headers["Content-Type"] != JSON:
        return "".join(response.text.splitlines(keepends=True)[:_LINES_SHOWN])
    answer = json.loads(response.text, parse_float=lambda digits: round(float(digits), 6))
    return {"openapi": answer["openapi"], "paths": {}} if "openapi" in answer else answer
