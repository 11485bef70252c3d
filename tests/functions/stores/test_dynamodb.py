"""How DynamoDB's failures are read, and how many requests the ledger makes."""

import json

import boto3
import pytest
from botocore.exceptions import NoCredentialsError, ReadTimeoutError
from botocore.stub import Stubber

from sixone_events.entry import Row, hash_of
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.projector import project
from sixone_functions.stores.dynamodb import DynamoStore
from sixone_functions.stores.protocol import StoreFailed, Taken, Unavailable
from tests.faults.network import store_behind
from tests.faults.tables import Tables
from tests.harness import Party, api_over, http_to


@pytest.mark.parametrize(
    ("code", "reasons", "expected"),
    [
        ("TransactionCanceledException", ["ConditionalCheckFailed", "None"], Taken),
        ("TransactionCanceledException", ["TransactionConflict", "ConditionalCheckFailed"], Taken),
        ("TransactionCanceledException", ["TransactionConflict", "ThrottlingError"], Unavailable),
        ("ProvisionedThroughputExceededException", [], Unavailable),
        ("AccessDeniedException", [], StoreFailed),
    ],
)
def test_a_failed_transaction_is_taken_passing_or_lasting(code, reasons, expected):
    client = boto3.client("dynamodb")
    with Stubber(client) as stub:
        fields = {"CancellationReasons": [{"Code": reason} for reason in reasons]} if reasons else None
        stub.add_client_error("transact_write_items", code, modeled_fields=fields)
        with pytest.raises((Taken, StoreFailed)) as caught:
            DynamoStore("log", "views", client).append("a", Row(1, "line", "private"), "key")

    assert caught.type is expected


@pytest.mark.parametrize(
    ("error", "expected"), [(ReadTimeoutError(endpoint_url=""), Unavailable), (NoCredentialsError(), StoreFailed)]
)
def test_no_answer_is_passing_and_a_wrong_setting_is_not(dynamodb, dynamo_store, error, expected):
    def fail(**_):
        raise error

    dynamodb.meta.events.register("before-call.dynamodb", fail)
    with pytest.raises(StoreFailed) as caught:
        list(dynamo_store.read("a", 1))

    assert caught.type is expected


def test_credentials_from_aws_login_are_read_and_a_lapsed_login_gets_botocores_advice(tmp_path, monkeypatch):
    config = tmp_path / "config"
    config.write_text("[profile gm]\nlogin_session = arn:aws:iam::111111111111:user/gm\n")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(config))
    monkeypatch.setenv("AWS_LOGIN_CACHE_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", boto3.Session(profile_name="gm"))
    boto3.DEFAULT_SESSION.events.register("before-send", lambda **_: pytest.fail("nothing may be sent"))

    with pytest.raises(StoreFailed, match="aws login"):
        list(DynamoStore("log", "views").read("a", 1))


def test_a_refused_parameter_is_not_quoted(dynamo_store):
    with pytest.raises(StoreFailed) as caught:
        dynamo_store.append("a", Row(1, "line", ["the secret seed"]))

    assert "ParamValidationError" in str(caught.value) and "secret" not in str(caught.value)


def test_warm_commands_and_reads_take_one_request_and_a_cold_command_three(dynamodb, dynamo_store):
    party = Party(http_to(api_over(dynamo_store, projecting=False)))
    for _ in range(55):
        party.do("/transfers", {"from": "world", "to": "ana", "amount": 1})
    project(dynamo_store, party.id)
    ana = party.key_for("player", "ana")
    game = "/games/" + party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["bo"]})["game"]["id"]
    calls = []
    dynamodb.meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))

    def requests_of(path, body, key=ana):
        calls.clear()
        party.do(path, body, key, idempotency_key=path + str(body))
        return calls

    one = ["TransactWriteItems"]
    assert requests_of(f"{game}/buy-ins", {"player": "ana"}) == one
    assert requests_of(f"{game}/start", {}, party.key) == one
    assert requests_of(f"{game}/rolls", {"player": "bo"}, party.key) == one
    assert requests_of(f"{game}/rolls", {"player": "ana"}) == one  # the roll that ends the game
    assert requests_of("/transfers", {"from": "ana", "to": "bo", "amount": 1}) == one
    calls.clear()
    party.get("/balances", ana)
    assert calls == ["Query"]

    party.http = http_to(api_over(dynamo_store, projecting=False))
    assert requests_of("/transfers", {"from": "ana", "to": "bo", "amount": 2}) == ["Query", "Query", *one]


def test_an_idle_poll_reads_one_unit_after_a_large_entry_and_still_notices_another_log():
    sizes, tables = [], [Tables()]

    def serve(operation, request):
        answer = tables[0].serve(operation, request)
        sizes.append(len(json.dumps(answer)))
        return answer

    store = store_behind(serve)
    party, other = Party(http_to(api_over(store))), Ledger(store)
    many = [party.do("/players", {"name": f"Guest {number}"})["player"]["id"] for number in range(40)]
    seq = party.do("/payments", {"from": ["world"], "to": many, "each": 1, "memo": "wages " * 20})["seq"]
    assert len(next(store.read(party.id, seq)).line) > 8000
    assert party.get("/news")["seq"] == other.current(party.id).seq == seq
    sizes.clear()
    assert party.get("")["seq"] == other.current(party.id).seq == seq
    assert len(sizes) == 2 and max(sizes) < 200

    party.do("/transfers", {"from": "world", "to": "ana", "amount": 1})
    assert other.current(party.id).seq == seq + 1 and party.get("/audit")["ok"]
    rows = list(store.read(party.id, 1))
    assert [row.seq for row in rows] == list(range(1, seq + 2))

    tables[0] = Tables()  # The table is put back to an earlier moment.
    for row in rows[: seq - 1]:
        store.append(party.id, row)
    assert store.after(party.id, seq, hash_of(rows[seq - 1].line)) is None
