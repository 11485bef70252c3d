"""The artifacts that `make deploy` would upload, run by Lambda's own runtime client against ministack."""

import ast
import base64
import io
import json
import subprocess
import time
import uuid
from types import SimpleNamespace

import openpyxl
import pytest

from examples.bonus_bot import bot
from sixone_functions.local.gateway import invoke
from sixone_functions.service.views import BLOCK, INDEX, MONEY, SNAPSHOT
from tests.apps.servers import site
from tests.functions.discord.stand_in import BINDING, Discord
from tests.harness import ADMIN_KEY, ROOT, serving
from tests.stack.ministack import client
from tests.stack.runtime_api import BUILD, PYTHON, running
from tests.stack.samples import Caller, check_samples
from tests.stack.template import FUNCTIONS, create_tables, environment, read_template
from tools.recording import signed

pytestmark = pytest.mark.stack

PARAMETER = environment("ApiFunction")["SIXONE_ADMIN_KEY_PARAMETER"]
BUS = environment("ProjectorFunction")["SIXONE_EVENT_BUS"]
each_artifact = pytest.mark.parametrize("artifact", [BUILD / name for name in FUNCTIONS], ids=FUNCTIONS)


@pytest.fixture
def stack(aws):
    dynamodb = client("dynamodb", aws)
    create_tables(dynamodb)
    client("events", aws).create_event_bus(Name=BUS)
    client("ssm", aws).put_parameter(Name=PARAMETER, Type="SecureString", Value=ADMIN_KEY)
    with running("ApiFunction", aws) as api, running("ProjectorFunction", aws) as projector:
        admin = Caller(api.invoke, ADMIN_KEY)
        yield SimpleNamespace(aws=aws, dynamodb=dynamodb, api=api, projector=projector, admin=admin)


def feed_projector(stack, failures=0):
    """Do the event source mapping's work: hand over the log's whole stream, a batch at a time."""
    streams = client("dynamodbstreams", stack.aws)
    arn = stack.dynamodb.describe_table(TableName="log")["Table"]["LatestStreamArn"]
    for shard in streams.describe_stream(StreamArn=arn)["StreamDescription"]["Shards"]:
        start = streams.get_shard_iterator(StreamArn=arn, ShardId=shard["ShardId"], ShardIteratorType="TRIM_HORIZON")
        page = streams.get_records(ShardIterator=start["ShardIterator"], Limit=40)
        while page["Records"]:
            for record in page["Records"]:
                change = record["dynamodb"]
                change["ApproximateCreationDateTime"] = change["ApproximateCreationDateTime"].timestamp()
            assert len(stack.projector.invoke({"Records": page["Records"]})["batchItemFailures"]) == failures
            page = streams.get_records(ShardIterator=page["NextShardIterator"], Limit=40)


def views(stack):
    """Without the marks of what was published, whose names have no version."""
    items = stack.dynamodb.scan(TableName="views")["Items"]
    return {(item["pk"]["S"], int(item["sk"]["N"])) for item in items if "." in item["pk"]["S"]}


def listening(stack, pattern):
    """Makes a rule on the bus, and returns a way to take the events that it has matched."""
    events, sqs = client("events", stack.aws), client("sqs", stack.aws)
    name = uuid.uuid4().hex
    queue = sqs.create_queue(QueueName=name)["QueueUrl"]
    arn = sqs.get_queue_attributes(QueueUrl=queue, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
    events.put_rule(Name=name, EventBusName=BUS, EventPattern=json.dumps(pattern))
    events.put_targets(Rule=name, EventBusName=BUS, Targets=[{"Id": "queue", "Arn": arn}])

    def heard():
        found = []
        while messages := sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10, WaitTimeSeconds=1).get(
            "Messages"
        ):
            found += [json.loads(message["Body"]) for message in messages]
        return found

    return heard


def play_leviathan(gm):
    """Ana throws a 12 every time, and Bo a 7, which fails in every round."""
    table = {"players": ["ana", "bo"], "start": True, "house_rules": {"sacrifice": False}}
    answer = gm("/games", {"kind": "leviathan", "buy_in": 100} | table)
    while answer["game"]["phase"] != "finished":
        player = answer["game"]["waiting_for"][0]
        dice = {"black": 6, "red": 6} if player == "ana" else {"black": 3, "red": 4}
        answer = gm(f"/games/{answer['game']['id']}/rolls", {"player": player, "dice": dice})
    assert answer["game"]["winner"] == "ana"
    return answer["seq"]


def test_games_are_played_and_the_stream_brings_views_that_a_new_instance_agrees_with(stack):
    gm = stack.admin.new_campaign("night")
    for name in ("Ana", "Bo"):
        gm("/players", {"name": name, "purse": 10_000})
    games = 1
    while play_leviathan(gm) < 2 * BLOCK:
        games += 1
    assert views(stack) == set()
    books = gm("/balances")
    purses = {row["player"]: row["purse"] for row in books["balances"]}
    assert purses == {"ana": 10_000 + 100 * games, "bo": 10_000 - 100 * games}

    feed_projector(stack)

    assert views(stack) == {(f"night#{view.name}", block) for view in (INDEX, MONEY, SNAPSHOT) for block in (1, 2)}
    with running("ApiFunction", stack.aws) as cold:
        again = Caller(cold.invoke, gm.key, gm.prefix)
        assert again("/balances") == books
        assert len(again("/games")["games"]) == games
        assert again("/audit")["ok"]
    logged = stack.api.output() + stack.projector.output()
    assert '"campaign":"night"' in logged
    assert gm.key not in logged and stack.admin.key not in logged
    assert "LogItemChanged" not in logged


def test_every_entry_reaches_the_bus_and_the_example_bot_pays_its_bonus_once(stack, monkeypatch):
    example = read_template(ROOT / "examples/bonus_bot/template.yaml")
    pattern = example["Resources"]["Bot"]["Properties"]["Events"]["PoolWon"]["Properties"]["Pattern"]
    pattern["detail"]["campaign"] = ["night"]
    everything, wins = listening(stack, {"source": ["sixone"]}), listening(stack, pattern)
    gm = stack.admin.new_campaign("night")
    for name in ("Ana", "Bo"):
        gm("/players", {"name": name, "purse": 1000})
    monkeypatch.setenv("SIXONE_KEY", gm("/keys", {"role": "bot", "grants": ["rewards"]})["key"])
    play_leviathan(gm)

    feed_projector(stack)

    told = sorted((event["detail"] for event in everything()), key=lambda entry: entry["seq"])
    assert [(entry["hash"], entry["events"]) for entry in told] == [
        (entry["hash"], entry["events"]) for entry in gm("/log")["entries"]
    ]
    (won,) = wins()
    with serving(lambda event, _: stack.api.invoke(event)) as url:
        monkeypatch.setenv("SIXONE_URL", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for _ in range(2):
            bot.handler(won, None)
    assert gm("/players/ana")["player"]["purse"] == 1000 + 100 + 20


def test_overwriting_or_deleting_an_entry_raises_the_alarm_metric_and_names_the_entry(stack):
    gm = stack.admin.new_campaign("night")
    gm("/players", {"name": "Ana"})
    first, second = ({"pk": {"S": "night"}, "sk": {"S": f"{seq:016d}"}} for seq in (1, 2))
    stack.dynamodb.put_item(TableName="log", Item=second | {"line": {"S": "{}"}})
    stack.dynamodb.delete_item(TableName="log", Key=first)

    feed_projector(stack, failures=1)  # What is left of entry 2 cannot be published.

    lines = [json.loads(line) for line in stack.projector.output().splitlines()]
    assert [line["LogItemChanged"] for line in lines if "_aws" in line] == [[2]]
    changes = [(line["change"], line["pk"], int(line["sk"])) for line in lines if "change" in line]
    assert changes == [("MODIFY", "night", 2), ("REMOVE", "night", 1)]


def test_a_backup_restored_into_the_stack_is_projected_and_raises_no_alarm(stack, party, tmp_path):
    for _ in range(BLOCK):
        party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1})
    variables = stack.aws | environment("ProjectorFunction") | {"HOME": str(tmp_path)}
    for arguments in (
        ["export", "backup", "before.jsonl", "--db", "ledger.db"],
        ["restore", "before.jsonl"],
        ["export", "backup", "after.jsonl", "--campaign", party.id],
    ):
        subprocess.run([ROOT / ".venv" / "bin" / "sixone", *arguments], env=variables, cwd=tmp_path, check=True)
    assert (tmp_path / "after.jsonl").read_bytes() == (tmp_path / "before.jsonl").read_bytes()
    for partition, block in views(stack):  # a restore stores views of its own
        stack.dynamodb.delete_item(TableName="views", Key={"pk": {"S": partition}, "sk": {"N": str(block)}})
    heard = listening(stack, {"source": ["sixone"]})

    feed_projector(stack)

    assert heard() == []
    assert views(stack) == {(f"{party.id}#{view.name}", 1) for view in (INDEX, MONEY, SNAPSHOT)}
    assert "LogItemChanged" not in stack.projector.output()
    assert Caller(stack.api.invoke, party.key, party.url)("/audit")["ok"]


def test_the_artifact_checks_discords_signatures_and_posts_to_discord(stack):
    gm, discord = stack.admin.new_campaign("night"), Discord()
    member = discord.member("ana_player")
    gm("/discord", BINDING)
    gm("/players", {"name": "Ana", "purse": 100, "outside_ids": {"discord": member.id}})
    gm("/players", {"name": "Bo", "purse": 100})
    gm("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    with site(discord.handler()) as port:
        settings = stack.aws | {"SIXONE_DISCORD_API": f"http://127.0.0.1:{port}/api/v10"}
        with running("ApiFunction", settings) as api:

            def post(body, headers):
                path = f"{gm.prefix}/discord/interactions"
                status, _, answer = invoke(lambda event, _: api.invoke(event), "POST", path, headers.items(), body)
                return status, answer

            discord.post = post
            assert post(b'{"type": 1}', signed(b"another body", int(time.time())))[0] == 401
            assert member.run("pay", to="bo", amount="5").posted.text == "Ana pays Bo 5 cr"
            assert member.press(member.run("gamble").posted, "Roll").told.startswith("Ana tried no trick")
            assert member.id not in api.output() and "token-" not in api.output()


def test_every_sample_runs_through_its_artifact(stack):
    check_samples(stack.api.invoke, stack.projector.invoke, stack.admin.key)


def test_the_artifact_serves_the_page_and_reads_a_workbook(stack):
    assert b"<html" in stack.admin.send("/")
    assert "/v1/campaigns" in stack.admin("/openapi.json")["paths"]
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "purse"], ["Ana", 250]):
        workbook.active.append(row)
    workbook.save(saved)
    files = [{"name": "party.xlsx", "content": base64.b64encode(saved.getvalue()).decode()}]
    (character,) = stack.admin.new_campaign("night")("/imports/preview", {"files": files})["characters"]
    assert (character["name"], character["purse"]) == ("Ana", 250)


def imports_in(node):
    """The import statements that can run, those inside functions included."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield ast.unparse(node)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


@each_artifact
def test_every_import_in_the_shipped_code_is_met_by_the_artifact_alone(artifact):
    """If this fails, add the library to requirements/lambda.in, or mend LAPTOP_ONLY in make/aws.mk."""
    found = {line for path in artifact.glob("sixone_*/**/*.py") for line in imports_in(ast.parse(path.read_bytes()))}
    assert {"yaml", "openpyxl", "segno"} <= {line.split()[1] for line in found}
    program = "\n".join(sorted(line for line in found if "__future__" not in line))
    result = subprocess.run([PYTHON, "-BSE", "-"], input=program, cwd=artifact, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@each_artifact
def test_the_artifact_is_compiled_and_holds_nothing_from_the_laptop(artifact):
    assert list(artifact.glob("sixone_functions/lambdas/__pycache__/api.cpython-313.pyc"))
    unwanted = ["tests", "httpx", "rich", "typer", "uvicorn", "moto", "**/*.db", "**/*.key"]
    unwanted += ["sixone_functions/local", "sixone_functions/client*", "sixone_functions/**/sqlite*"]
    assert [path for pattern in unwanted for path in artifact.glob(pattern)] == []
