import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from sixone_functions.api.route import CAMPAIGN
from tests.apps.discord import PATH, Webhook
from tests.apps.servers import environment, site
from tests.harness import ROOT
from tools.openapi import documented

GUIDE = (ROOT / "docs/apps/guide.md").read_text("utf-8")
ROUTES = (ROOT / "docs/reference/routes.md").read_text("utf-8")


def test_the_reference_has_every_route_with_its_fields():
    entries = dict(re.findall(r"^### `((?:GET|POST) \S+)`\n(.*?)(?=^#)", ROUTES, re.MULTILINE | re.DOTALL))
    routes = {f"{route.method} {route.path.replace(CAMPAIGN, '…')}": route for route in documented()}
    assert entries.keys() == routes.keys()
    for name, route in routes.items():
        fields = route.takes.model_fields if route.takes else {}
        listed = re.findall(r"^\| `(\w+)` \|[^|]+\| (yes)? \|", entries[name], re.MULTILINE)
        assert dict(listed) == {f.alias or n: "yes" if f.is_required() else "" for n, f in fields.items()}, name


def until(condition):
    give_up = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def is_up(url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


@contextmanager
def shell(script, folder, settings):
    """Runs until the block ends, and yields a way to read all that it has printed."""
    with (folder / f"output-{len(script)}").open("w+") as output:
        command = ["bash", "-e", "-o", "pipefail", "-c", script]
        options = {"cwd": folder, "env": settings, "stdout": output, "stderr": output, "start_new_session": True}
        with subprocess.Popen(command, **options) as process:

            def printed():
                text = Path(output.name).read_text()
                assert process.poll() is None, text
                return text

            try:
                yield printed
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, 9)


def as_one_script(blocks):
    """The Python blocks run as one program, where the first of them stands."""
    python = "".join(code for language, code in blocks if language == "python")
    first = [language for language, _ in blocks].index("python")
    steps = [code if language == "sh" else "" for language, code in blocks]
    steps[first] = f"python <<'END'\n{python}END\n"
    return "".join(steps)


def test_the_guides_commands_and_code_run_and_print_what_it_says(tmp_path, program):
    for name in "bash", "curl", "jq":
        program(name)
    follow_guide(GUIDE, ROOT / "examples", tmp_path)


def follow_guide(text, examples, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    guide = text.replace(":6161", f":{port}").replace("sixone serve ", f"sixone serve --port {port} ")
    (_, serve), *blocks = re.findall(r"^```(\w+)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    (tmp_path / "examples").symlink_to(examples)
    discord = Webhook()
    with site(discord.handler()) as discord_port:
        settings = environment(
            PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            HOME=str(tmp_path),
            DISCORD_WEBHOOK=f"http://127.0.0.1:{discord_port}{PATH}",
        )
        with shell(serve, tmp_path, settings) as served:
            until(lambda: served() and is_up(f"http://127.0.0.1:{port}"))
            with shell(as_one_script(blocks), tmp_path, settings) as printed:
                until(lambda: printed() and "Game g1 is over" in str(discord.messages))
                for language, shown in blocks:
                    assert language != "text" or shown in printed()
    assert discord.messages[0]["content"].startswith("The campaign Tides begins")
