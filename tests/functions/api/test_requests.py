"""The conventions that every route shares."""

import sys

import pytest

from sixone_functions.local.gateway import invoke
from tests.harness import ADMIN_KEY, api_over, bearer, http_to, refusal

PAY = b'{"from": "ana", "to": "bo", "amount": %s}'


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        *(("/transfers", PAY % amount, "amount: ") for amount in (b"1.0", b"true", b'"5"', b"0", b"1000000000001")),
        ("/transfers", PAY % b"NaN", "NaN"),
        ("/transfers", PAY % (b"9" * 5000), "too long"),
        ("/transfers", PAY % b'1, "amount": 2', "amount: it is given twice"),
        ("/transfers", PAY % b'1, "tip": 2', "tip: there is no such field"),
        ("/transfers", PAY % b'1, "\\ud800": 2', "unicode"),
        ("/transfers", b'{"from": "ana", "to": "ana", "amount": 1}', "from and to must differ"),
        ("/transfers", b'{"source": "ana", "to": "bo", "amount": 1}', "from: it is required"),
        ("/transfers", b"\xff\xfe", "UTF-8"),
        ("/transfers", b"{", "line 1, column 2"),
        ("/transfers", b"[]", "object"),
        ("/transfers", b'{"a":' * 17 + b"1" + b"}" * 17, "nested"),
        ("/transfers", b"[" * 100_000, "nested"),
        ("/players", b'{"name": "\\ud800"}', "name: "),
        ("/players", b'{"name": " "}', "name: it must not be blank"),
        ("/players", b'{"name": "Di", "sheet": {"proficiency_bonus": -1}}', "sheet.proficiency_bonus: "),
        ("/games", b'{"kind": "poker", "buy_in": 1}', "kind: "),
        ("/games", b'{"kind": "sw5e", "buy_in": 1, "players": [{"player": 5}]}', "players.0.player: "),
        ("/games", b'{"kind": "sw5e", "buy_in": 1, "players": ["Ana"]}', "players.0: it must be an id"),
        ("/games/g1/rolls", b'{"player": "ana", "dice": {"black": 1}}', "dice.red: it is required."),
        ("/games/g1/rolls", b'{"player": "ana", "dice": {"faces": ["1"]}}', "dice.faces.0: "),
        ("/games/g1/rolls", b'{"player": "ana", "cheat": {"method": "nudge", "sleight": "x"}}', "cheat.sleight: "),
        ("/games/g1/rolls", b'{"player": "ana", "cheat": {"method": "bribe"}}', "'method' must be one of 'nudge'"),
        ("/games/g1/rolls", '{"player": "ana", "salt": "é"}'.encode(), "salt: it must be ASCII"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_request_names_its_fault_and_writes_nothing(party, path, body, named):
    response = party.http.post(party.url + path, content=body, headers=bearer(party.key))

    assert refusal(response) == (422, "malformed")
    assert response.headers["Content-Type"] == "application/problem+json"
    assert named in response.json()["detail"]
    assert party.get("")["seq"] == 4


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "limit=x", "at=0", "att=1", "cursor=9.0", "at=1&at=2"])
def test_a_malformed_query_names_its_field(party, query):
    response = party.http.get(f"{party.url}/balances?{query}", headers=bearer(party.key))

    assert refusal(response) == (422, "malformed")
    assert response.json()["detail"].startswith(query.partition("=")[0] + ": ")


def test_checks_run_in_order_key_shape_rights_existence(party):
    reader, roll = party.key_for("reader"), {"player": "nobody"}

    assert party.post("/games/g9/rolls", {"player": 1}, "wrong").status_code == 401
    assert party.post("/games/g9/rolls", {"player": 1}, reader).status_code == 422
    assert party.post("/games/g9/rolls", roll, reader).status_code == 403
    assert party.post("/games/g9/rolls", roll).status_code == 404


def test_a_field_of_the_other_game_is_malformed_whatever_the_phase(party):
    leviathan = party.leviathan()
    sw5e = "/games/" + party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana"]})["game"]["id"]

    for path, body in (
        (f"{leviathan}/buy-ins", {"player": "ana", "ability": "int"}),
        (f"{leviathan}/rolls", {"player": "bo", "cheat": {"method": "reroll"}}),
        (f"{sw5e}/buy-ins", {"player": "ana", "lender": "bo"}),
        (f"{sw5e}/rolls", {"player": "ana", "cheat": {"method": "nudge"}}),
    ):
        assert refusal(party.post(path, body)) == (422, "malformed")


def test_an_idempotency_key_may_hold_a_name_in_any_script(party, sqlite_store):
    def add(key):
        event = "POST", f"{party.url}/players", [*bearer(party.key).items(), ("Idempotency-Key", key)], b'{"name": "x"}'
        status, headers, _ = invoke(api, *event)
        return status, headers.get("Idempotent-Replayed")

    api, as_it_arrives = api_over(sqlite_store), "Borís-李".encode().decode("latin-1")

    assert [add(as_it_arrives), add(as_it_arrives), add("a\tb")] == [(201, None), (201, "true"), (422, None)]
    assert party.get("/requests", idempotency_key="Borís-李")["entry"] == 5


def test_only_the_admin_learns_that_a_campaign_does_not_exist(party):
    for campaign in "nowhere", "Not%20An%20Id", "test%23requests":
        url = f"/v1/campaigns/{campaign}/balances"
        assert party.http.get(url, headers=bearer(party.key)).status_code == 401
        assert party.http.get(url, headers=bearer(ADMIN_KEY)).status_code == 404


def test_an_unknown_route_and_a_wrong_method_are_told_apart(party):
    wrong_method = party.http.delete(f"{party.url}/players", headers=bearer(party.key))

    assert (*refusal(wrong_method), wrong_method.headers["Allow"]) == (405, "method_not_allowed", "GET, POST")
    assert refusal(party.fetch("/nothing")) == (404, "not_found")
    assert party.http.post("/openapi-json").status_code == 404
    assert party.http.head(f"{party.url}/players/a\\b", headers=bearer(party.key)).status_code == 404


def test_a_cursor_pins_its_entry(party):
    first = party.get("/balances", limit=2)
    party.do("/transfers", {"from": "cy", "to": "ana", "amount": 5})
    party.do("/players", {"name": "Di"})

    second = party.get("/balances", limit=2, cursor=first["next"])

    assert (second["seq"], second["next"]) == (first["seq"], None)
    assert [(row["player"], row["purse"]) for row in second["balances"]] == [("cy", 100)]


def test_an_unchanged_log_answers_304(party):
    seen = {"If-None-Match": "W/" + party.fetch("/log", after=4).headers["ETag"]}
    assert party.fetch("/log", headers=seen, after=4).status_code == 304

    party.do("/players", {"name": "Di"})

    assert [entry["seq"] for entry in party.fetch("/log", headers=seen, after=4).json()["entries"]] == [5]


@pytest.mark.parametrize(
    ("first", "second"),
    [("/log?after=4", "/log?after=2"), ("/balances", "/debts"), ("/players/ana", "/players/bo"), ("", "/log")],
)
def test_a_tag_answers_only_for_its_own_question(party, first, second):
    def read(path, **headers):
        return party.http.get(
            f"/v1/campaigns/{party.id}{path}", headers={"Authorization": f"Bearer {party.key}"} | headers
        )

    seen = {"If-None-Match": read(first).headers["ETag"]}

    assert (read(first, **seen).status_code, read(second, **seen).status_code) == (304, 200)


def pay_if(party, tag, http=None, **headers):
    headers |= bearer(party.key) | {"If-Match": tag}
    return (http or party.http).post(f"{party.url}/transfers", content=PAY % b"5", headers=headers)


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_a_write_with_if_match_is_made_only_on_the_books_that_were_read(party, form):
    tag, once = form.format(party.fetch("/balances").headers["ETag"]), {"Idempotency-Key": "once"}

    assert pay_if(party, tag, **once).status_code == 201
    assert pay_if(party, tag, **once).headers["Idempotent-Replayed"] == "true"
    assert refusal(pay_if(party, tag)) == (412, "precondition_failed")
    assert party.purses()["ana"] == 95


def test_if_match_goes_by_the_log_and_not_by_what_one_server_last_saw(party, sqlite_store):
    other, stale = http_to(api_over(sqlite_store)), party.fetch("").headers["ETag"]
    assert pay_if(party, stale, other).status_code == 201

    assert refusal(pay_if(party, stale)) == (412, "precondition_failed")
    assert pay_if(party, "*").status_code == 201
    assert pay_if(party, party.fetch("").headers["ETag"], other).status_code == 201


def test_an_if_match_that_names_no_state_of_the_campaign_is_never_ignored(party):
    for tag in "", "4", '"4"', '"4-0000000000000000-k1-0"':
        assert refusal(pay_if(party, tag)) == (412, "precondition_failed")
    founding = party.http.post("/v1/campaigns", json={"name": "New"}, headers=bearer(ADMIN_KEY) | {"If-Match": "*"})
    assert refusal(founding) == (422, "malformed")


def test_routes_that_failed_to_load_once_are_not_lost(sqlite_store, monkeypatch):
    handler = api_over(sqlite_store)
    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, "sixone_functions.api.routes.money", None)
        with pytest.raises(ImportError):
            invoke(handler, "GET", "/v1/campaigns/test/debts", [], b"")

    assert invoke(handler, "POST", "/v1/campaigns/test/transfers", [], b"{}")[0] == 401


def test_the_admin_lists_the_campaigns(party):
    party.http.post("/v1/campaigns", json={"name": "Another"}, headers=bearer(ADMIN_KEY))

    first = party.http.get("/v1/campaigns?limit=1", headers=bearer(ADMIN_KEY)).json()
    second = party.http.get(f"/v1/campaigns?cursor={first['next']}", headers=bearer(ADMIN_KEY)).json()

    assert first["campaigns"] + second["campaigns"] == [
        {"id": "another", "name": "Another"},
        {"id": "test", "name": "Test"},
    ]
