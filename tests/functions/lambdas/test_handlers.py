"""Both handlers on moto, with the tables and the environment that template.yaml gives them."""

import ast
import json
from collections import defaultdict

import boto3
import pytest
from botocore import xform_name
from botocore.client import BaseClient
from botocore.stub import Stubber
from moto import mock_aws

from sixone_functions.lambdas import api, event_bus, projector, wiring
from sixone_functions.service.views import BLOCK
from tests.harness import ROOT, lambda_context
from tests.stack.samples import Caller, check_samples, sample
from tests.stack.template import FUNCTIONS, TABLES, create_tables, environment, grants

ADMIN_KEY = "an admin key for these tests alone"
PARAMETERS = "arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter"
SERVICES = ("dynamodb", "events", "ssm")
ARNS = {table: f"{resource}.Arn" for resource, table in TABLES.items()}
# IAM has no action for a transaction: it checks those inside it.
IN_TRANSACTIONS = {"Put": "PutItem", "Update": "UpdateItem", "Delete": "DeleteItem"}


def rights_needed(service, operation, request):
    if operation == "TransactWriteItems":
        actions = [action for item in request["TransactItems"] for action in item.items()]
        return set().union(*(rights_needed(service, IN_TRANSACTIONS[kind], each) for kind, each in actions))
    if operation == "PutEvents":
        return {("events:PutEvents", f"{event['EventBusName']}.Arn") for event in request["Entries"]}
    assert "IndexName" not in request, "an index is a resource of its own"
    resource = PARAMETERS + request["Name"] if service == "ssm" else ARNS[request["TableName"]]
    return {(f"{service}:{operation}", resource)}


class Functions:
    """Invokes the handlers, and records the operations that they call and the rights that each needs."""

    def __init__(self, monkeypatch):
        self.rights, self.operations, self._running = defaultdict(set), set(), None
        make_api_call = BaseClient._make_api_call

        def recorded(client, operation, request):
            self.operations.add(xform_name(operation))
            self.rights[self._running] |= rights_needed(client.meta.service_model.service_name, operation, request)
            return make_api_call(client, operation, request)

        monkeypatch.setattr(BaseClient, "_make_api_call", recorded)

    def api(self, event):
        self._running = "ApiFunction"
        return api.handler(event, lambda_context())

    def projector(self, event):
        self._running = "ProjectorFunction"
        return projector.handler(event, lambda_context())


def cold_start():
    api.api.cache_clear()
    wiring.store.cache_clear()
    wiring.parameters.cache_clear()
    event_bus.client.cache_clear()


@pytest.fixture
def functions(monkeypatch):
    variables = environment("ApiFunction") | environment("ProjectorFunction")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with mock_aws(config={"core": {"reset_boto3_session": False}}):
        create_tables(boto3.client("dynamodb"))
        boto3.client("events").create_event_bus(Name=variables["SIXONE_EVENT_BUS"])
        name = variables["SIXONE_ADMIN_KEY_PARAMETER"]
        boto3.client("ssm").put_parameter(Name=name, Type="SecureString", Value=ADMIN_KEY)
        cold_start()
        yield Functions(monkeypatch)
        cold_start()


def operations_in_the_source():
    """Every method call, in a module that imports boto3, that bears the name of an operation of these services."""
    known = {name for service in SERVICES for name in boto3.client(service).meta.method_to_api_mapping}
    found = set()
    for path in (ROOT / "functions").rglob("*.py"):
        if "local" not in path.relative_to(ROOT).parts and "boto3" in (source := path.read_text(encoding="utf-8")):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                    found.add(node.func.attr)
                    if node.func.attr == "client":
                        assert node.args[0].value in SERVICES, f"{path} uses another service"
    assert not found & {"resource", "get_paginator"}, "these would hide operations from this search"
    return found & known


def test_every_sample_runs_through_its_handler(functions):
    check_samples(functions.api, functions.projector, ADMIN_KEY)


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        ("ParameterNotFound", "store_failed", "/sixone/test/admin-key, does not exist"),
        ("AccessDeniedException", "store_failed", "role"),
        ("ThrottlingException", "unavailable", "ThrottlingException"),
    ],
)
def test_an_unreadable_admin_key_names_its_cause_and_only_a_passing_one_says_to_send_again(
    functions, answer, code, words
):
    event = sample("api-2-create-campaign", ADMIN_KEY)
    with Stubber(wiring.parameters().client) as stub:
        stub.add_client_error("get_parameter", answer)
        problem = json.loads(functions.api(event)["body"])

    assert problem["code"] == code and words in problem["detail"]
    assert ("again" in problem["detail"]) == (code == "unavailable")
    assert functions.api(event)["statusCode"] == 201


def test_the_template_grants_every_call_that_the_handlers_make_and_nothing_more(functions):
    admin = Caller(functions.api, ADMIN_KEY)
    gm = admin.new_campaign("sample")
    gm("/players", {"name": "Ana"}, request_key="sent twice")
    gm("/players", {"name": "Ana"}, request_key="sent twice")
    for _ in range(BLOCK):
        gm("/transfers", {"from": "world", "to": "ana", "amount": 1})
    assert functions.projector(sample("stream-1-new-campaign")) == {"batchItemFailures": []}
    cold_start()
    assert gm("/rebuild", {})["next"] is None
    assert gm("/audit")["ok"]
    admin("/v1/campaigns")

    assert functions.operations - {"get_parameter"} == operations_in_the_source(), (
        "the requests above must reach every call"
    )
    for function in FUNCTIONS:
        assert functions.rights[function] == grants(function, "Handler")
