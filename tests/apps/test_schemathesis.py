"""Requests made from the OpenAPI file, valid and not, against a campaign in mid-evening.

FUZZ_EXAMPLES=300 pytest tests/apps/test_schemathesis.py runs it at length.
"""

import json
import os
from collections import Counter
from itertools import product
from random import Random

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode, checks

from tests.apps.files import OPENAPI, operations
from tests.apps.servers import live_ledger
from tests.harness import ADMIN_KEY, Party, bearer

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 3))  # for each route, valid and invalid
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
CHARACTER_FIELDS = (
    "player from to lender borrower debtor creditor new_creditor new_debtor accuser accused winner payer payee"
)
REAL_IDS = dict.fromkeys(CHARACTER_FIELDS.split(), ("ana", "bo", "cy")) | {
    "game": ("g1", "g2", "g3", "g4"),
    "dispute": ("d1", "d2"),
    "key": ("k2",),
}


def mid_evening(http):
    """Debts, disputes, and a game in each phase."""
    party = Party(http, purse=10**6)
    party.key_for("reader")
    party.do("/loans", {"lender": "ana", "borrower": "bo", "amount": 5000})
    finished = party.leviathan()
    party.roll(finished, "ana", 6, 1)
    party.roll(finished, "bo", 3, 4)
    party.roll(finished, "cy", 3, 4, cheat={"method": "nudge", "sleight": 1, "perception": {"ana": 20}})
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    party.leviathan()
    party.do("/games", {"kind": "sw5e", "buy_in": 2, "players": ["ana", "bo", "cy"], "start": True})
    party.do("/games", {"kind": "leviathan", "buy_in": 1, "table": "back", "players": ["ana", "bo"]})
    return party


def with_real_ids(fields, rng):
    """A random id names nothing, so most of them give way to real ones."""
    if not isinstance(fields, dict):
        return fields
    return {
        name: rng.choice(REAL_IDS[name])
        if name in REAL_IDS and isinstance(value, str) and rng.random() < 0.9
        else with_real_ids(value, rng)
        for name, value in fields.items()
    }


def fuzz(operation, mode, party, session):
    rng, statuses = Random(operation.label), Counter()

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        case.path_parameters = with_real_ids(dict(case.path_parameters), rng)
        for fields, name in product((case.query, case.headers), ("cursor", "at", "Idempotency-Key", "If-Match")):
            if rng.random() < 0.8:  # a random one is nearly always refused, before anything else is looked at
                fields.pop(name, None)
        case.body = with_real_ids(case.body, rng)
        response = case.call(base_url=str(party.http.base_url), session=session, headers=bearer(ADMIN_KEY))
        case.validate_response(response, checks=CHECKS)
        statuses[response.status_code] += 1

    send()
    return statuses


def within(campaign):
    """The document with the campaign and the key fixed, so that no request is wasted on a 401."""
    document = json.loads(OPENAPI.read_text().replace("{campaign}", campaign))
    del document["security"]
    for _, _, operation in operations(document):
        operation["parameters"] = [taken for taken in operation["parameters"] if taken.get("name") != "campaign"]
    return document


def test_no_request_gets_a_5xx_or_an_answer_that_breaks_the_schema(sqlite_store):
    valid, invalid = Counter(), Counter()
    with live_ledger(sqlite_store) as (_, http), requests.Session() as session:
        session.trust_env = False
        party = mid_evening(http)
        schema = schemathesis.openapi.from_dict(document := within(party.id))
        for method, path, described in operations(document):
            valid += fuzz(schema[path][method], GenerationMode.POSITIVE, party, session)
            if method == "POST" or any(taken.get("in") == "query" for taken in described["parameters"]):
                invalid += fuzz(schema[path][method], GenerationMode.NEGATIVE, party, session)
        assert party.get("/audit", ADMIN_KEY)["ok"]
    assert valid[200] + valid[201] + valid[409] > valid.total() / 2, f"too few requests reach the rules: {valid}"
    assert invalid[422] > invalid.total() / 4
