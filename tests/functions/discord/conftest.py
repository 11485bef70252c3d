import pytest

from sixone_functions.discord import courier
from tests.apps.servers import site
from tests.functions.discord.stand_in import Discord, bound_server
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
