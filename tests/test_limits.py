"""Each limit can be reached and not passed, and docs/internals/limits.md tells the truth about it.

A campaign's own limits are in domain/test_limits.py one by one, and in faults/test_crowd.py all at once.
"""

import asyncio
import json
import re
from importlib import import_module

import pytest

from sixone_events.commands import MAX_IMPORT, MAX_KEY_PLAYERS
from sixone_events.values import MAX_AMOUNT, MAX_NAME, MAX_NOTE, MAX_ONLOOKERS, MAX_SEATS, SHEET_FIELDS
from sixone_functions.api.checks import MAX_IDEMPOTENCY_KEY
from sixone_functions.api.routes.imports import MAX_UPLOAD
from sixone_functions.api.shapes import MAX_BODY, MAX_NESTING, MAX_VALUES
from sixone_functions.formats.exports import parts
from sixone_functions.local.server import LOOPBACK_RATE, MAX_REQUEST, NETWORK_RATE, Adapter, Allowance
from tests.faults.network import Clock
from tests.harness import ROOT, bearer, refusal

GIFT = {"from": "world", "to": "ana", "amount": 1}
GAME = {"kind": "sw5e", "buy_in": 1}


def constants():
    """The module of each, without those that docs/gm/import.md and docs/gm/odds.md state."""
    for top in "events", "domain", "functions", "client":
        for path in (ROOT / top).rglob("*.py"):
            parts = path.relative_to(ROOT / top).with_suffix("").parts
            if not {"characters", "tables", "uploads", "odds", "luck"} & set(parts):
                for name in re.findall(r"^([A-Z][A-Z_]+) = ", path.read_text(encoding="utf-8"), re.MULTILINE):
                    yield name, ".".join(parts)


def test_the_documented_limits_are_those_of_the_source():
    row = r"^\|[^|]+\| (?:about )?([\d,]+)[^|]*\|[^|]+\| `([A-Z_]+)` \|$"
    rows = re.findall(row, (ROOT / "docs/internals/limits.md").read_text(encoding="utf-8"), re.MULTILINE)
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    limits = [(name, module) for name, module in constants() if name.startswith("MAX_") or name in stated]

    assert sorted(stated.items()) == sorted((name, getattr(import_module(module), name)) for name, module in limits)


@pytest.mark.parametrize(
    ("path", "most", "body"),
    [
        ("/players", MAX_NAME, lambda size: {"name": "🎲" * size}),
        ("/games", MAX_NAME, lambda size: GAME | {"table": "李" * size}),
        ("/keys", MAX_NAME, lambda size: {"role": "reader", "label": "x" * size}),
        ("/players", 64, lambda size: {"name": "Di", "id": "x" * size}),
        ("/players", 128, lambda size: {"name": "Di", "outside_ids": {"discord": "1" * size}}),
        ("/players", 50, lambda size: {"name": "Di", "sheet": {"int_mod": -size}}),
        ("/transfers", MAX_NOTE, lambda size: GIFT | {"memo": "🎲" * size}),
        ("/transfers", MAX_AMOUNT, lambda size: GIFT | {"amount": size}),
        ("/games", MAX_ONLOOKERS, lambda size: GAME | {"onlookers": ["cy"] * size}),
        ("/keys", MAX_KEY_PLAYERS, lambda size: {"role": "player", "players": ["cy"] * size}),
        ("/imports", MAX_IMPORT, lambda size: {"characters": [{"name": f"p{n}"} for n in range(size)]}),
    ],
)
def test_a_field_can_reach_its_limit_and_not_pass_it(party, path, most, body):
    answer = party.post(path, body(most + 1))

    assert refusal(answer) == (422, "malformed") and len(answer.text) < 500
    assert party.do(path, body(most))["seq"] == 5


def test_an_idempotency_key_can_reach_its_limit_and_not_pass_it(party):
    assert refusal(party.post("/transfers", GIFT, idempotency_key="k" * (MAX_IDEMPOTENCY_KEY + 1))) == (
        422,
        "malformed",
    )
    party.do("/transfers", GIFT, idempotency_key="k" * MAX_IDEMPOTENCY_KEY)


def send(party, path, text):
    return party.http.post(party.url + path, content=text, headers=bearer(party.key))


@pytest.mark.parametrize(
    ("path", "body", "most", "status"),
    [
        ("/transfers", GIFT, MAX_BODY, 201),
        ("/imports/preview", {"files": [{"name": "a.csv", "content": "bmFtZQpEaQ=="}]}, MAX_UPLOAD, 200),
    ],
)
def test_a_body_can_reach_its_size_and_not_pass_it(party, path, body, most, status):
    assert refusal(send(party, path, json.dumps(body).ljust(most + 1))) == (413, "too_large")
    assert send(party, path, json.dumps(body).ljust(most)).status_code == status


def test_nesting_is_refused_one_level_past_its_limit(party):
    def nested(depth):
        return send(party, "/transfers", '{"a":' * depth + "1" + "}" * depth).json()["detail"]

    assert "nested" in nested(MAX_NESTING + 1) and "nested" not in nested(MAX_NESTING)


@pytest.mark.parametrize(
    "body",
    [
        dict.fromkeys(map(str, range(MAX_VALUES + 1)), 0),
        {"chains": [{"players": [0] * 2000}] * (MAX_VALUES // 2000)},
    ],
    ids=["unknown fields", "wrong items"],
)
def test_a_body_of_countless_faults_is_refused_before_they_are_listed(party, body):
    assert refusal(party.post("/settlements", body)) == (413, "too_large")


def test_the_fullest_realistic_import_fits_one_entry_and_so_do_its_repeat_and_its_undos(party):
    characters = [
        {
            "name": f"{n:03} Князь Святослав Игоревич Третий",
            "purse": 123_456,
            "npc": True,
            "sheet": dict.fromkeys(SHEET_FIELDS, 10) | {"gaming_set": "proficient"},
            "outside_ids": {"foundry": f"{n:016}", "discord": str(800356270543470622 + n)},
        }
        for n in range(MAX_IMPORT)
    ]
    written = [party.do("/imports", {"characters": characters})["seq"] for _ in range(2)]
    assert len(party.purses()) == 3 + MAX_IMPORT
    party.do("/undo", {"seq": written[1], "reason": "я" * MAX_NOTE})
    party.do("/undo", {"seq": written[0], "reason": "я" * MAX_NOTE})
    assert len(party.purses()) == 3


def test_an_export_that_is_slow_to_start_still_fills_its_part(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(parts, "time", clock)

    def pieces():
        clock.now += 60
        yield from (parts.Piece(seq, "line ") for seq in (1, 2, 3))

    assert parts.part_of(pieces(), parts.Place(), seconds=2) == ("line line line ", None)


def test_a_game_cannot_open_with_more_players_than_seats(party):
    assert refusal(party.post("/games", GAME | {"players": ["ana"] * (MAX_SEATS + 1)})) == (422, "malformed")


@pytest.mark.parametrize(("address", "rate"), [("192.0.2.7", NETWORK_RATE), ("127.0.0.1", LOOPBACK_RATE)])
def test_a_device_gets_a_burst_and_then_its_rate_and_slows_nobody_else(address, rate):
    now = 0
    allowance = Allowance(lambda: now)

    assert sum(allowance.admits(address) for _ in range(11 * rate)) == pytest.approx(10 * rate, abs=1)
    assert allowance.admits("192.0.2.8")
    now = 1
    assert sum(allowance.admits(address) for _ in range(2 * rate)) == pytest.approx(rate, abs=1)


def answer_to_an_endless_body(allowance):
    """The status, the headers and the bytes that were read. There is no handler, so reaching it fails."""
    sent, read = [], []

    async def receive():
        read.append(65_536)
        return {"type": "http.request", "body": bytes(read[-1]), "more_body": True}

    async def respond(message):
        sent.append(message)

    scope = {"client": ("192.0.2.7", 1), "headers": [(b"origin", b"https://a.test")]}
    asyncio.run(Adapter(None, allowance, ["https://a.test"])(scope, receive, respond))
    return sent[0]["status"], dict(sent[0]["headers"]), sum(read)


def test_the_laptop_stops_reading_an_endless_body():
    status, headers, read = answer_to_an_endless_body(Allowance())

    assert status == 413 and MAX_REQUEST < read <= MAX_REQUEST + 65_536
    assert headers[b"Access-Control-Allow-Origin"] == b"https://a.test"


def test_a_device_that_is_too_fast_is_refused_without_reading_its_body():
    allowance = Allowance(lambda: 0)
    while allowance.admits("192.0.2.7"):
        pass

    status, headers, read = answer_to_an_endless_body(allowance)

    assert (status, headers[b"Retry-After"], read) == (429, b"1", 0)
    assert b"Retry-After" in headers[b"Access-Control-Expose-Headers"]
