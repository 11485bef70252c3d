import pytest

from sixone_functions.api.cors import origins_in
from tests.harness import Party, api_over, bearer, http_to

FOUNDRY = "http://localhost:30000"


def preflight(party, origin=FOUNDRY):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    return party.http.options(f"{party.url}/transfers", headers=asked | {"Origin": origin})


def granted(response):
    return {name: value for name, value in response.headers.items() if name.startswith("access-control-")}


@pytest.fixture
def party_with(sqlite_store):
    return lambda setting: Party(http_to(api_over(sqlite_store, origins=origins_in(setting))))


@pytest.mark.parametrize("setting", [FOUNDRY, "https://vtt.example, HTTP://Localhost:30000/"])
def test_a_configured_origin_may_send_a_key(party_with, setting):
    response = preflight(party_with(setting))
    assert response.status_code == 204
    assert response.headers["Access-Control-Allow-Origin"] == FOUNDRY
    assert "POST" in response.headers["Access-Control-Allow-Methods"]
    allowed = set(response.headers["Access-Control-Allow-Headers"].lower().split(", "))
    assert allowed >= {"authorization", "content-type", "idempotency-key", "if-match", "if-none-match"}


def test_no_origin_is_allowed_until_it_is_configured(party):
    assert granted(preflight(party)) == {}
    assert granted(party.fetch("/balances", headers={"Origin": FOUNDRY})) == {}


@pytest.mark.parametrize(
    "origin", ["http://localhost:3000", "https://localhost:30000", "http://localhost:30000.example", "null"]
)
def test_an_origin_that_only_resembles_a_configured_one_is_not_allowed(party_with, origin):
    assert granted(preflight(party_with(FOUNDRY), origin)) == {}


def test_the_origin_can_read_answers_refusals_and_their_headers(party_with):
    party = party_with(FOUNDRY)
    for key, status in (party.key, 200), ("wrong", 401):
        response = party.http.get(f"{party.url}/balances", headers=bearer(key) | {"Origin": FOUNDRY})
        assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (status, FOUNDRY)
        assert response.headers["Vary"] == "Origin"
        exposed = set(response.headers["Access-Control-Expose-Headers"].split(", "))
        assert exposed >= {"ETag", "Link", "Retry-After", "Idempotent-Replayed"}
