import json
from random import Random
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from sixone_domain.core.refusal import Refusal
from sixone_events.commands import Roll
from sixone_events.entry import AnyEvent
from sixone_events.waiting_commands import Propose
from sixone_functions.api.errors import ErrorCode
from sixone_functions.api.routes import all_routes
from sixone_functions.api.routes.proposals import Asked
from tests.apps.files import OPENAPI, SCHEMAS, operations, read
from tests.domain.table import Ledger
from tests.harness import bearer
from tests.random_play import MARKET_DAY, random_move
from tools.openapi_errors import MEANINGS, codes_of
from tools.schemas import generated


@pytest.fixture(scope="module")
def document():
    return read(OPENAPI)


@pytest.fixture(scope="module")
def checker(document):
    root = Draft202012Validator(document)
    return lambda schema: root.evolve(schema=schema)


def body_of(document, path):
    return document["paths"][f"/v1/campaigns/{{campaign}}{path}"]["post"]["requestBody"]


def test_the_committed_files_are_current():
    files = generated(SCHEMAS)
    stale = [path.name for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    assert not stale, "run `make schemas`"
    assert set(SCHEMAS.rglob("*.json")) <= set(files)


def test_the_served_document_is_the_committed_one_and_needs_no_key(party, document):
    assert party.http.get("/openapi.json").json() == document, "run `make schemas`"


def test_the_document_is_valid_openapi(document):
    OpenAPIV31SpecValidator(document).validate()


def test_only_the_page_is_left_out(document):
    listed = {(method, path) for method, path, _ in operations(document)}
    left_out = {route.resource for route in all_routes() if (route.method, route.path) not in listed}
    assert left_out == {"page", "browser"}


def test_no_two_models_share_a_name(document):
    """Pydantic would tell them apart by their modules, and a generated client would have classes named so."""
    assert [name for name in document["components"]["schemas"] if "__" in name] == []


def test_every_operation_has_examples_that_fit_its_schemas(document, checker):
    for _, _, operation in operations(document):
        name, responses = operation["operationId"], operation["responses"]
        bodies = [operation["requestBody"]] if "requestBody" in operation else []
        contents = [part["content"] for part in [*bodies, responses.get("200") or responses["201"]]]
        required = [parameter for parameter in operation["parameters"] if parameter.get("required")]
        for shown in [*required, *(media for content in contents for media in content.values())]:
            assert shown.get("examples"), f"{name} lacks an example: add it to the tour"
        for shown in [*operation["parameters"], *(media for content in contents for media in content.values())]:
            for example in shown.get("examples", {}).values():
                checker(shown["schema"]).validate(example["value"])


def test_every_error_has_a_meaning_and_an_example_that_fits(document, checker):
    assert set(MEANINGS) == set(get_args(ErrorCode))
    by_the_rules = [operation["responses"].get("409") for _, _, operation in operations(document)]
    for response in filter(None, [*by_the_rules, *document["components"]["responses"].values()]):
        problem = response["content"]["application/problem+json"]
        assert checker(problem["schema"]).is_valid(problem["example"])
        assert not checker(problem["schema"]).is_valid(problem["example"] | {"code": "method_not_allowed"})


@pytest.mark.parametrize(
    ("path", "body", "valid"),
    [
        ("/transfers", {"from": "ana", "to": "bo", "amount": 1}, True),
        ("/transfers", {"source": "ana", "target": "bo", "amount": 1}, False),
        ("/transfers", {"from": "ana", "to": "bo", "amount": "1"}, False),
        ("/players", {"name": "Di", "outside_ids": {"discord": "800356270543470622"}}, True),
        ("/players", {"name": "Di", "outside_ids": {"discord": 800356270543470622}}, False),
        ("/players", {"name": "Di", "outside_ids": {"Not an id": "1"}}, False),
    ],
)
def test_the_schemas_and_the_api_agree_about_a_body(party, document, checker, path, body, valid):
    assert checker(body_of(document, path)["content"]["application/json"]["schema"]).is_valid(body) is valid
    assert party.post(path, body).status_code == (201 if valid else 422)


@pytest.mark.parametrize(("path", "status"), [("/rebuild", 200), ("/house-rules", 201), ("/transfers", 422)])
def test_a_body_is_required_only_if_one_of_its_fields_is(party, document, path, status):
    assert party.http.post(party.url + path, headers=bearer(party.key)).status_code == status
    assert body_of(document, path)["required"] is (status == 422)


def test_an_errors_title_is_the_same_on_every_python(party):
    assert party.post("/transfers").json()["title"] == "Unprocessable Content"
    assert party.post("/transfers", {"memo": "x" * 10**6}).json()["title"] == "Content Too Large"


def test_an_event_always_has_its_type(document):
    for event in get_args(AnyEvent):
        assert "type" in document["components"]["schemas"][event.__name__]["required"]


@pytest.fixture(scope="module")
def random_play():
    """The entries of some random evenings, and each command that was refused, with its code."""
    records, refused = [], set()
    for seed, weights in enumerate((None, None, None, MARKET_DAY)):
        ledger, rng = Ledger(seed), Random(seed)
        for _ in range(400 if weights else 1000):
            move = random_move(rng, ledger.state, weights)
            try:
                ledger.send(*move)
            except Refusal as refusal:
                refused.add((type(move.command), refusal.code))
        records += ledger.log.records
    return records, refused


def test_every_refusal_in_random_play_is_among_its_routes_errors(random_play):
    _, refused = random_play
    assert (Roll, "not_in_game") in refused
    for command, code in refused:
        takes = Asked if command is Propose else command  # Its route names the action as a preview does.
        routes = [route for route in all_routes() if route.kind == "write" and issubclass(route.takes, takes)]
        assert routes and all(code in codes_of(route) for route in routes), (command, code)


def test_stored_commands_and_seals_fit_their_schemas(random_play):
    records, _ = random_play
    of_commands = {path.stem: Draft202012Validator(read(path)) for path in (SCHEMAS / "commands").iterdir()}
    of_seal = Draft202012Validator(read(SCHEMAS / "seal.json"))
    seals = [json.loads(text) for record in records for _, text in record.sealed()]
    for record in records:
        stored = json.loads(record.private.secret if record.entry.secret else record.row.line)
        of_commands[stored["action"]].validate(stored["command"])
    for seal in seals:
        of_seal.validate(seal)
    assert any("verdict" in seal for seal in seals)
    assert not of_seal.is_valid(seals[0] | {"unknown": 1}) and not of_commands["roll"].is_valid({})


def test_stored_entries_and_every_type_of_event_fit_their_schemas(random_play):
    records, _ = random_play
    of_events = {path.stem: Draft202012Validator(read(path)) for path in (SCHEMAS / "events").iterdir()}
    of_entry, seen = Draft202012Validator(read(SCHEMAS / "entry.json")), set()
    for record in records:
        entry = json.loads(record.row.line)
        for event in entry["events"]:
            of_events[event["type"]].validate(event)
        if not seen.issuperset(types := [event["type"] for event in entry["events"]]):
            of_entry.validate(entry)
            assert not of_entry.is_valid(entry | {"events": [entry["events"][0] | {"unknown": 1}]})
            seen.update(types)
    assert seen == set(of_events)
    for validator in of_entry, *of_events.values():
        Draft202012Validator.check_schema(validator.schema)
