import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from sixone_functions.api.errors import status_of
from sixone_functions.api.route import CAMPAIGN
from tests.apps.discord import PATH, Webhook
from tests.apps.servers import environment, site
from tests.harness import ROOT
from tools.openapi import documented
from tools.openapi_errors import MEANINGS

REFERENCE, GUIDE = ((ROOT / "docs" / name).read_text("utf-8") for name in ("apps/api.md", "apps/guide.md"))
WHO = {"signed": "Discord", "open": "no key", "admin": "admin", "gm": "GM", "readers": "all"}


def test_the_reference_lists_every_route_with_its_rights_and_fields():
    rows = re.findall(r"^\| `((?:GET|POST) \S+)` \| (.+?) \|(.*?)\|", REFERENCE, re.MULTILINE)
    listed = {route: (who, takes.replace(" page ", " limit? cursor? ").replace("`", "")) for route, who, takes in rows}
    routes = {f"{route.method} {route.path.replace(CAMPAIGN, '…')}": route for route in documented()}
    assert set(listed) == {*routes, "GET /", "GET /checker"}
    for name, route in routes.items():
        (who, takes), fields = listed[name], route.takes.model_fields if route.takes else {}
        assert set(takes.split()) == {(f.alias or n) + ("" if f.is_required() else "?") for n, f in fields.items()}, (
            name
        )
        who = who.removesuffix(f", or grant `{route.grant}`")
        assert who.strip("`") in ([*takes.split(), "payers"] if route.access == "actors" else [WHO[route.access]]), name


def test_the_reference_lists_every_error_with_its_status():
    listed = re.findall(r"^\| (\d{3}) \| `(\w+)` \|", REFERENCE, re.MULTILINE)
    assert listed == [(str(status_of(code)), code) for code in MEANINGS]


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
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    guide = GUIDE.replace(":6161", f":{port}").replace("sixone serve ", f"sixone serve --port {port} ")
    (_, serve), *blocks = re.findall(r"^```(\w+)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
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
