"""The type checkers of `make check` find mistakes that are planted in a copy of the source."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WEB = "functions/sixone_functions/web"
# Each has the right text in books/debts.ts, the wrong one, and words from the complaint.
MISTAKES = {
    "route": ('record("settle"', 'record("settle_up"', '"settle_up"'),
    "field": ("{ chains })", "{ chain: chains })", "'chain' does not exist"),
    "form_field": ("{ amount: whole(debt) }", "{ sum: whole(debt) }", "'sum' does not exist"),
    "arguments": ('record("settle", { chains })', 'record("settle")', "Expected 2 arguments"),
    "option": ('title: "Forgive a debt"', 'heading: "Forgive a debt"', "'heading' does not exist"),
}


def planted(text, right, wrong):
    assert right in text
    return text.replace(right, wrong, 1)


def output_of(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False).stdout


@pytest.fixture(scope="module")
def complaints(program, tmp_path_factory):
    """One run of tsc checks the true file, and a copy of it for each mistake."""
    tsc, copy = program(ROOT / "node_modules/.bin/tsc"), tmp_path_factory.mktemp("page")
    subprocess.run([program("make"), "-s", "build/api.d.ts"], cwd=ROOT, check=True)
    shutil.copytree(ROOT / WEB, copy / WEB)
    for name in "build", "node_modules", "tsconfig.json":
        (copy / name).symlink_to(ROOT / name)
    source = (copy / WEB / "books/debts.ts").read_text("utf-8")
    for name, (right, wrong, _) in MISTAKES.items():
        (copy / WEB / f"books/debts.{name}.ts").write_text(planted(source, right, wrong), "utf-8")
    settings = {"extends": "./tsconfig.json", "include": [f"{WEB}/modules.d.ts", f"{WEB}/books/debts*.ts"]}
    (copy / "planted.json").write_text(json.dumps(settings))
    return [line for line in output_of(tsc, "--project", "planted.json", cwd=copy).splitlines() if ": error " in line]


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_on_the_page_fails_its_type_check(complaints, name):
    assert any(f"debts.{name}.ts(" in line and MISTAKES[name][2] in line for line in complaints), complaints


def test_only_the_planted_mistakes_are_found(complaints):
    assert [line for line in complaints if not any(f"debts.{name}.ts(" in line for name in MISTAKES)] == []


def test_an_action_without_rights_fails_mypy(tmp_path):
    actions = shutil.copytree(ROOT / "domain/sixone_domain", tmp_path / "sixone_domain") / "actions"
    table = actions / "table.py"
    table.write_text(planted(table.read_text("utf-8"), "(money.pass_debt), GM_ONLY)", "(money.pass_debt))"), "utf-8")
    # Only the table and `Action` matter here, so mypy need not spend time on what they import.
    found = output_of(sys.executable, "-m", "mypy", "--follow-imports=skip", table, actions / "action.py", cwd=tmp_path)
    assert found.count('Missing positional argument "rights"') == 1, found
