from random import Random

import httpx
import pytest

from sixone_functions.service.composing import Entropy
from tests.browser import launched
from tests.harness import Party, api_over, serving
from tests.web.windows import LAPTOP, Window, over_lan


@pytest.fixture(scope="package")
def browser(program):
    with launched(program) as browser:
        yield browser


@pytest.fixture
def server(sqlite_store):
    dice = Random(1)  # left to chance, a ledger roll is now and then a six and one, which the page words differently
    with serving(api_over(sqlite_store, entropy=Entropy(lambda: dice.randbytes(32).hex()))) as url:
        yield url


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def crew(http):
    """Ana, Bo and Cy with 100 credits each, on the live server."""
    return Party(http)


@pytest.fixture
def open_link(browser, server):
    """Opens a link on a device of its own. The test fails if a window is left with an error in its console."""
    windows = []

    def opened(link, size=LAPTOP, zone="UTC", accepting=True):
        windows.append(Window(browser, link, size, zone))
        if "code=" in link and accepting:
            windows[-1].tap("Sign in on this device")
        return windows[-1]

    yield opened
    errors = [error for window in windows for error in window.errors]
    for window in windows:
        window.context.close()
    assert errors == []


@pytest.fixture
def window_of(open_link, server):
    return lambda party, key=None, size=LAPTOP: open_link(
        f"{over_lan(server)}/#campaign={party.id}&key={key or party.key}", size
    )
