"""A program that follows the user docs of the promised release works with today's code."""

import ast
import inspect
import re

import pytest
from typer.testing import CliRunner

from sixone_functions import client_types
from sixone_functions.api.route import CAMPAIGN
from sixone_functions.api.routes import all_routes
from sixone_functions.client import Client
from sixone_functions.local.cli import build
from tests.apps.test_docs import follow_guide
from tests.release.programs import ADMIN_KEY, DOCUMENTED, released, today

pytestmark = pytest.mark.release

# One process runs every command, since starting takes most of a command's time.
RUN_EACH = """
import shlex, sys
from sixone_functions.local.cli import main
for line in sys.argv[1:]:
    sys.argv = ["sixone", *shlex.split(line)]
    try:
        main()
    except SystemExit as stopped:
        assert not stopped.code, line
"""


@pytest.fixture
def release(tmp_path):
    (tmp_path / "release").mkdir()
    return released(DOCUMENTED, tmp_path / "release")


def read(release, path):
    return (release.source / path).read_text("utf-8")


def follow_manual(program, manual):
    """Runs every example of the command line and then that of the client, and returns the books that they leave."""
    program = program.using(SIXONE_DB="manual.db")
    program.python("-c", RUN_EACH, *re.findall(r"^\$ sixone (.*)", manual, re.MULTILINE))
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    with program.serving("manual.db") as (url, _):
        printed = program.python("-c", f"url, key = {url!r}, {ADMIN_KEY!r}\n{example}")
    return printed, {row["player"]: (row["purse"], row["net_worth"]) for row in program.json("balances")["balances"]}


def test_its_manuals_examples_leave_the_same_books(release, tmp_path):
    manual = read(release, "docs/cli.md")
    printed, books = follow_manual(today(tmp_path), manual)
    assert printed == "insufficient_funds\n" and books["cy"][0] == 250
    assert (printed, books) == follow_manual(release, manual)


def test_its_guide_for_apps_runs_and_prints_what_it_says(release, tmp_path):
    follow_guide(read(release, "docs/apps.md"), release.source / "examples", tmp_path)


def test_its_commands_take_the_options_that_it_shows(release):
    table = read(release, "docs/cli.md").partition("## All commands")[2].split("\n\n")[1]
    docs = "\n".join(page.read_text("utf-8") for page in (release.source / "docs").glob("*.md"))
    commands = re.findall(r"`([^`]+)`", table)
    assert len(commands) > 60
    app = build()
    for command in commands:
        uses = re.findall(rf"(?:sixone |`){command} ([^`\n]*)", docs)
        shown = set(re.findall(r"--[a-z-]+", " ".join(uses)))
        helped = CliRunner().invoke(app, [*command.split(), "--help"], prog_name="sixone")
        assert helped.exit_code == 0 and shown <= set(re.findall(r"--[a-z-]+", helped.output)), command


def test_its_routes_take_the_fields_that_it_shows_and_need_no_others(release):
    routes = {f"{route.method} {route.path.replace(CAMPAIGN, '…')}": route for route in all_routes()}
    rows = re.findall(r"^\| `((?:GET|POST) \S+)` \|[^|]*\|([^|]*)\|", read(release, "docs/api.md"), re.MULTILINE)
    assert len(rows) > 70
    for name, takes in rows:
        model = routes[name].takes
        fields = {field.alias or key: field for key, field in model.model_fields.items()} if model else {}
        shown = re.findall(r"`(\w+\??)`", takes)
        assert {field.rstrip("?") for field in shown} <= fields.keys(), name
        assert {key for key, field in fields.items() if field.is_required()} <= set(shown), name


def test_its_clients_calls_still_fit(release):
    source = ast.parse(read(release, "functions/sixone_functions/client/routes.py"))
    methods = [node for node in ast.walk(source) if isinstance(node, ast.FunctionDef)]
    assert len(methods) > 70
    for method in methods:
        by_place = [argument.arg for argument in (*method.args.posonlyargs, *method.args.args)]
        signature = inspect.signature(getattr(Client, method.name))
        signature.bind(*by_place, **{argument.arg: None for argument in method.args.kwonlyargs})
        assert list(signature.parameters)[: len(by_place)] == by_place, method.name


def test_its_clients_types_keep_their_fields(release):
    source = ast.parse(read(release, "functions/sixone_functions/client_types.py"))
    types = [node for node in source.body if isinstance(node, ast.ClassDef)]
    assert len(types) > 70
    for old in types:
        assert {field.target.id for field in old.body} <= getattr(client_types, old.name).__annotations__.keys()
