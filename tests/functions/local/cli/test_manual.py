import re
import subprocess
import sys

from sixone_functions.local.cli.listing import COMMANDS, GROUPS
from sixone_functions.local.storage import Storage
from tests.harness import ADMIN_KEY, ROOT, api_over, serving

MANUAL = (ROOT / "docs/gm/cli.md").read_text("utf-8")
CLIENT = (ROOT / "docs/apps/client.md").read_text("utf-8")


def blocks(language, page=MANUAL):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def follow(sixone, page):
    """Gives the number of commands."""
    steps = re.findall(r"^\$ sixone (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("console", page)), re.MULTILINE)
    for line, shown in steps:
        printed = sixone(line)
        assert re.fullmatch(".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown))), printed, re.DOTALL), printed
    return len(steps)


def test_the_page_on_shops_prints_what_it_shows(sixone):
    assert follow(sixone, (ROOT / "docs/gm/shops.md").read_text("utf-8")) > 10


def test_the_examples_print_what_the_manual_shows(sixone, capsys):
    assert follow(sixone, MANUAL) > 30

    with Storage.chosen(None).opened() as store, serving(api_over(store)) as url:
        exec(blocks("python", CLIENT)[0], found := {"url": url, "key": ADMIN_KEY})
    assert found["purses"]["cy"] == 250
    assert capsys.readouterr().out == "insufficient_funds\n"


def test_the_reference_has_every_command_with_its_options():
    reference = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    entries = dict(re.findall(r"^### sixone (.+)\n((?:(?!#).*\n)*)", reference, re.MULTILINE))
    in_groups = {f"{name} {word}" for name, group in GROUPS.items() for word in group.commands}
    assert entries.keys() == {*COMMANDS, *in_groups}
    assert "| `--on-credit` | What a purse cannot cover becomes a debt. |" in entries["pay"]
    assert "| `[AMOUNT...]` |" in entries["repay"]
    assert "`--players " in entries["odds leviathan"]


def test_the_list_of_commands_describes_each_and_imports_none():
    program = (
        "import sys; from sixone_functions.local.cli import build; build()(['--help'], standalone_mode=False); "
        "assert not {'pydantic', 'httpx'} & sys.modules.keys()"
    )
    listed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "Move coin between players" in listed
