"""`make deploy` itself, with ministack in the place of AWS. It runs the functions and polls the stream on its own."""

import json
import os
import subprocess
import time

import pytest
import yaml

from sixone_functions.service.views import BLOCK, SNAPSHOT
from tests.harness import ROOT, serving
from tests.stack.ministack import client
from tests.stack.runtime_api import BUILD
from tests.stack.samples import Caller

pytestmark = pytest.mark.stack

PATIENCE_SECONDS = 180
PARAMETER = "/sixone/inn/admin-key"
# ministack takes an access key of twelve digits for an account's number.
ELSEWHERE = {"AWS_ACCESS_KEY_ID": "222222222222", "AWS_REGION": "eu-west-1"}


class Project:
    """This runs `make` with the built template, and nothing of the caller's own settings or account."""

    def __init__(self, aws, folder):
        self.aws, self.folder, self.paths = aws, folder, []
        self.home = aws  # The stack is expected in this account and region.
        self.template = yaml.safe_load((BUILD / "template.yaml").read_text())
        for resource in self.template["Resources"].values():
            if code := resource.get("Properties", {}).get("CodeUri"):
                resource["Properties"]["CodeUri"] = str(BUILD / code)
        profile = f"[club]\naws_access_key_id = {ELSEWHERE['AWS_ACCESS_KEY_ID']}\naws_secret_access_key = testing\n"
        (folder / "credentials").write_text(profile)

    def api(self, event, _context=None):
        self.paths.append(event["rawPath"])
        answer = client("lambda", self.home).invoke(FunctionName="inn-api", Payload=json.dumps(event))
        return json.load(answer["Payload"])

    def make(self, *arguments, options="", fails=False):
        """ministack makes no routes, so a server on loopback stands in for the gateway, and is the stack's `Url`."""
        self.template["Outputs"]["Url"]["Value"] = self.url
        template = self.folder / "template.yaml"  # SAM looks for samconfig.toml beside it.
        template.write_text(yaml.safe_dump(self.template))
        variables = self.aws | {
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": str(self.folder / "credentials"),
            "HTTPS_PROXY": self.url,  # A mistake must not reach a real address.
            "SAM_CLI_POLL_DELAY": "0.5",
        }
        variables |= {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        command = ["make", "--silent", "--old-file=build", "STACK=inn", f"ARGS=-t {template} {options}", *arguments]
        result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True, timeout=600)
        assert bool(result.returncode) == fails, result.stdout + result.stderr
        return (result.stderr if fails else result.stdout).strip()

    def stack(self):
        return client("cloudformation", self.home).describe_stacks(StackName="inn")["Stacks"][0]


@pytest.fixture
def project(aws, tmp_path):
    project = Project(aws, tmp_path)
    with serving(project.api) as project.url:
        yield project


def keys_in(aws):
    return [(each["Name"], each["Type"]) for each in client("ssm", aws).describe_parameters()["Parameters"]]


def test_a_deployed_stack_keeps_a_ledger_and_an_upgrade_keeps_its_books_key_and_settings(aws, project):
    make, dynamodb = project.make, client("dynamodb", aws)

    said = make("deploy", "ALARM_EMAIL=gm@example.com", "CORS_ORIGINS=https://a.example, https://b.example")
    admin = Caller(project.api, make("admin-key"))
    assert len(admin.key) >= 40 and admin.key not in said and "#code=" not in said and f"at {project.url}\n" in said
    assert project.paths == ["/health", "/v1/campaigns"]
    gm = admin.new_campaign("night")
    gm("/players", {"name": "Ana"})
    for _ in range(BLOCK):
        gm("/transfers", {"from": "world", "to": "ana", "amount": 2})
    first = project.stack()["StackId"]

    make("deploy", "ALARM_EMAIL=", "REQUESTS_PER_SECOND=5")
    assert make("admin-key") == admin.key and f"at {project.url}\n" in make("sign-in")

    stack = project.stack()
    assert stack["StackId"] == first and project.paths[-1] == "/v1/campaigns/night/balances"
    assert {each["ParameterKey"]: each["ParameterValue"] for each in stack["Parameters"]} == {
        "AlarmEmail": "",
        "CorsOrigins": "https://a.example, https://b.example",
        "RequestsPerSecond": "5",
        "RequestBurst": "500",
        "LogRetentionDays": "30",
    }
    assert gm("/balances")["balances"][0]["purse"] == 2 * BLOCK

    (views,) = (output["OutputValue"] for output in stack["Outputs"] if output["OutputKey"] == "ViewsTable")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not {f"night#{SNAPSHOT.name}", "night#published"} <= {
        item["pk"]["S"] for item in dynamodb.scan(TableName=views)["Items"]
    }:
        assert time.monotonic() < deadline, "the stream never woke the projector"
        time.sleep(0.2)
    assert gm("/audit")["ok"]


def test_the_key_goes_where_the_options_or_samconfig_send_the_stack(aws, project):
    options = "--region eu-west-1 --profile club"
    project.home = aws | ELSEWHERE

    project.make("deploy", options=options)

    assert keys_in(project.home) == [(PARAMETER, "SecureString")] and keys_in(aws) == []
    assert f"no admin key in {PARAMETER} in us-east-1" in project.make("admin-key", fails=True)
    config = 'version = 0.1\n[default.global.parameters]\nregion = "eu-west-1"\n'
    (project.folder / "samconfig.toml").write_text(config + '[default.deploy.parameters]\nprofile = "club"\n')
    kept = client("ssm", project.home).get_parameter(Name=PARAMETER, WithDecryption=True)["Parameter"]["Value"]
    assert project.make("admin-key") == kept
    assert "in eu-west-2" in project.make("admin-key", options="--region eu-west-2", fails=True)


def test_a_failed_first_deploy_is_cleared_a_failed_upgrade_is_not_and_no_table_is_lost(aws, project):
    dynamodb, resources = client("dynamodb", aws), project.template["Resources"]
    taken = {"Name": "/taken", "Type": "String", "Value": "already there"}
    client("ssm", aws).put_parameter(**taken)
    clash = {"Type": "AWS::SSM::Parameter", "DependsOn": "LogTable", "Properties": taken}

    resources["Clash"] = clash
    assert "give the same command again" in project.make("deploy", fails=True)
    failed, tables = project.stack(), set(dynamodb.list_tables()["TableNames"])
    assert failed["StackStatus"] == "ROLLBACK_COMPLETE" and tables

    del resources["Clash"]
    assert "Removing its record" in project.make("deploy")
    working = project.stack()
    assert working["StackId"] != failed["StackId"]

    resources["Clash"] = clash
    project.make("deploy", fails=True)
    assert project.stack()["StackStatus"] == "UPDATE_ROLLBACK_COMPLETE"
    del resources["Clash"]
    project.make("deploy")
    assert project.stack()["StackId"] == working["StackId"]
    assert tables <= set(dynamodb.list_tables()["TableNames"])
