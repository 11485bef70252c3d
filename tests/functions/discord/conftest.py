import pytest
from hikari.impl import shard
from typer.testing import CliRunner

from sixone_functions.discord import courier
from sixone_functions.local.bot import running
from sixone_functions.local.cli import build
from tests.apps.servers import site
from tests.functions.discord.gateway import PATIENCE, WatchedBot, gateway_of
from tests.functions.discord.stand_in import BOT_TOKEN, Discord, bound_server
from tests.harness import Party, api_over, http_to
from tools.recording import seeded_entropy


@pytest.fixture
def discord(monkeypatch):
    """A busy machine must not turn an answer into a deferral, so only a test that asks for one gets one."""
    monkeypatch.setattr(courier, "DEFER_SECONDS", 600)
    monkeypatch.setattr(courier, "DUE_SECONDS", 601)
    with site((stand_in := Discord()).handler()) as port:
        monkeypatch.setenv("SIXONE_DISCORD_API", f"http://127.0.0.1:{port}/api/v10")
        yield stand_in
    assert not stand_in.faults


@pytest.fixture
def party(sqlite_store):
    return Party(http_to(api_over(sqlite_store, entropy=seeded_entropy())))


@pytest.fixture
def server(party, discord):
    return bound_server(party, discord)


@pytest.fixture
def sixone(tmp_path):
    """The command line, on the laptop that holds `sqlite_store`."""

    def run(*words, token=BOT_TOKEN):
        where = [] if any(word.startswith("--url") for word in words) else [f"--db={tmp_path / 'ledger.db'}"]
        return CliRunner().invoke(build(), [*words, *where], env={"SIXONE_DISCORD_TOKEN": token})

    return run


@pytest.fixture
def bot(discord, sqlite_store, tmp_path, monkeypatch):
    """A laptop's server with no application yet. It is the handler too."""
    monkeypatch.setattr(running, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(shard, "_BACKOFF_WINDOW", 0)
    api = api_over(sqlite_store, entropy=seeded_entropy())
    with gateway_of(discord) as gateway, WatchedBot(api, tmp_path / "ledger.db", gateway) as bot:
        yield bot


@pytest.fixture
def laptop(bot, discord, sixone):
    """A party whose server is set up, and connected through the gateway."""
    party = Party(http_to(bot))
    done = sixone("discord", "setup", "--gm-role=game master")
    assert done.exit_code == 0 and discord.gateway.connected.wait(PATIENCE), done.output
    return party, bound_server(party, discord)
