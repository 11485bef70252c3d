"""The payloads in events/samples, and a client that sends requests in the same shape."""

import base64
import json
import uuid

from tests.harness import ROOT

FOLDER = ROOT / "events" / "samples"
PLACEHOLDER = "PUT-YOUR-ADMIN-KEY-HERE"


def sample(name, key=""):
    return json.loads((FOLDER / f"{name}.json").read_text().replace(PLACEHOLDER, key))


def check_samples(api, projector, admin_key):
    """Run every sample through its handler, in order of names. Each handler is a function of the event."""
    results = {
        path.stem: (api if path.stem.startswith("api-") else projector)(sample(path.stem, admin_key))
        for path in sorted(FOLDER.iterdir())
    }
    assert {name: result.get("statusCode", result) for name, result in results.items()} == {
        "api-1-health": 200,
        "api-2-create-campaign": 201,
        "api-3-add-players": 201,
        "api-4-start-game": 201,
        "api-5-roll": 201,
        "api-6-balances": 200,
        "stream-1-new-campaign": {"batchItemFailures": []},
        "stream-2-entry-changed": {"batchItemFailures": []},
    }
    balances = json.loads(results["api-6-balances"]["body"])["balances"]
    assert {row["player"]: row["purse"] for row in balances} == {"ana": 900, "bo": 900}


class Caller:
    def __init__(self, api, key, prefix=""):
        self.api, self.key, self.prefix = api, key, prefix

    def send(self, path, body=None, request_key=None):
        """The body of an answer that must be a success. A request with a body is a POST."""
        event = sample("api-2-create-campaign", self.key)
        path, _, query = (self.prefix + path).partition("?")
        event |= {"rawPath": path, "rawQueryString": query, "body": None if body is None else json.dumps(body)}
        event["requestContext"]["http"] |= {"path": path, "method": "GET" if body is None else "POST"}
        if body is None and path in ("/openapi.json", "/checker"):  # The gateway has a route of its own for these.
            event["routeKey"] = f"GET {path}"
        event["headers"]["idempotency-key"] = request_key or uuid.uuid4().hex
        result = self.api(event)
        assert result["statusCode"] in (200, 201), result
        return base64.b64decode(result["body"]) if result["isBase64Encoded"] else result["body"].encode()

    def __call__(self, path, body=None, request_key=None):
        return json.loads(self.send(path, body, request_key))

    def new_campaign(self, campaign):
        """Its GM."""
        key = self("/v1/campaigns", {"id": campaign, "name": campaign})["gm_key"]
        return Caller(self.api, key, f"/v1/campaigns/{campaign}")
