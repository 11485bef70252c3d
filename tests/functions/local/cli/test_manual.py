import re
import subprocess
import sys

from sixone_functions.local.cli.listing import COMMANDS, GROUPS
from sixone_functions.local.storage import Storage
from tests.harness import ADMIN_KEY, ROOT, api_over, serving

MANUAL = (ROOT / "docs/gm/cli.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_the_examples_print_what_the_manual_shows(sixone, capsys):
    steps = re.findall(r"^\$ sixone (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("console")), re.MULTILINE)
    assert len(steps) > 30
    for line, shown in steps:
        printed = sixone(line)
        assert re.fullmatch(".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown))), printed, re.DOTALL), printed

    with Storage.chosen(None).opened() as store, serving(api_over(store)) as url:
        exec(blocks("python")[0], found := {"url": url, "key": ADMIN_KEY})
    assert found["purses"]["cy"] == 250
    assert capsys.readouterr().out == "insufficient_funds\n"


def test_the_manual_lists_every_command_and_no_other():
    listed = re.findall(r"`([^`]+)`", MANUAL.partition("## All commands")[2].split("\n\n")[1])
    assert sorted(listed) == sorted(
        [
            *COMMANDS,
            *(f"{group} {n}" for group, (_, _, names) in GROUPS.items() for n in names),
        ]
    )


def test_the_list_of_commands_describes_each_and_imports_none():
    program = (
        "import sys; from sixone_functions.local.cli import build; build()(['--help'], standalone_mode=False); "
        "assert not {'pydantic', 'httpx'} & sys.modules.keys()"
    )
    listed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "Move coin between players" in listed
