"""Talking to the real handler as a client does: in process, or through a live server on loopback."""

import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx

from sixone_functions.api.app import Api
from sixone_functions.local.gateway import InProcess
from sixone_functions.local.server import listen, server_for

ROOT = Path(__file__).parents[1]
ADMIN_KEY = "an-admin-key-for-tests-only"
CAST = ("Ana", "Bo", "Cy")
FAKE_AWS = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


def lambda_context(milliseconds_left=lambda: 120_000):
    return SimpleNamespace(
        function_name="test",
        memory_limit_in_mb=128,
        invoked_function_arn="arn:aws:lambda:us-east-1:000000000000:function:test",
        aws_request_id="test",
        get_remaining_time_in_millis=milliseconds_left,
    )


def api_over(store, *, origins=(), **ledger_options):
    return Api(store, lambda: ADMIN_KEY, origins, **{"projecting": True} | ledger_options)


def http_to(handler):
    return httpx.Client(transport=InProcess(handler), base_url="http://ledger.test")


@contextmanager
def serving(handler, workers=()):
    """Yields the URL of a live server."""
    server, listener = server_for(handler, workers=workers), listen("127.0.0.1", 0)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()
        listener.close()


class Party:
    """One campaign, seen through its API. Requests use the GM's key unless they are given another."""

    def __init__(self, http, cast=CAST, purse=100, **campaign):
        self.http = http
        made = http.post("/v1/campaigns", json={"name": "Test", **campaign}, headers=bearer(ADMIN_KEY))
        assert made.status_code == 201, made.text
        self.id, self.key = made.json()["campaign"]["id"], made.json()["gm_key"]
        self.url = f"/v1/campaigns/{self.id}"
        for name in cast:
            self.do("/players", {"name": name, "purse": purse})

    def post(self, path, body=None, key=None, idempotency_key=None):
        headers = bearer(key or self.key) | ({"Idempotency-Key": idempotency_key} if idempotency_key else {})
        return self.http.post(self.url + path, json=body or {}, headers=headers)

    def do(self, path, body=None, key=None, idempotency_key=None):
        response = self.post(path, body, key, idempotency_key)
        assert response.status_code == 201, response.text
        return response.json()

    def fetch(self, path, key=None, headers=None, **query):
        return self.http.get(self.url + path, params=query, headers=bearer(key or self.key) | (headers or {}))

    def get(self, path, key=None, **query):
        response = self.fetch(path, key, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def rows(self, path, name=None, key=None, **query):
        """Every page of a list."""
        page = self.get(path, key, **query)
        rows = page[name := name or path.strip("/")]
        while page["next"]:
            page = self.get(path, key, **query, cursor=page["next"])
            rows += page[name]
        return rows

    def key_for(self, role, *players):
        return self.do("/keys", {"role": role} | ({"players": list(players)} if players else {}))["key"]

    def purses(self, **query):
        return {row["player"]: row["purse"] for row in self.rows("/balances", **query)}

    def leviathan(self, players=("ana", "bo", "cy"), buy_in=10, **options):
        """The path of a game in round 1, with the first player to roll."""
        body = {"kind": "leviathan", "buy_in": buy_in, "players": list(players), "start": True, **options}
        game = f"/games/{self.do('/games', body)['game']['id']}"
        for seat, player in enumerate(players):
            self.roll(game, player, *((1, 1) if seat else (6, 6)))
        return game

    def rolled_over(self, *paying):
        """The path of a game that is about to start deal 2, into which these have paid."""
        game = self.leviathan()
        for player in "ana", "bo", "cy":
            self.roll(game, player, 3, 4)
        for player in paying:
            self.do(f"{game}/buy-ins", {"player": player})
        return game

    def abandon(self):
        """Ana and Bo leave a pool of 20 waiting on the main table."""
        game = self.leviathan(("ana", "bo"))
        self.roll(game, "ana", 3, 4), self.roll(game, "bo", 3, 4), self.do(f"{game}/start")

    def roll(self, game, player, black, red, **more):
        return self.do(f"{game}/rolls", {"player": player, "dice": {"black": black, "red": red}, **more})


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def refusal(response):
    return response.status_code, response.json().get("code")
