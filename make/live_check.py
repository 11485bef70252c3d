"""Try a deployed stack from outside, as its first user would. Nothing is written."""

import sys
import time
from typing import Any

import requests

START_SECONDS = 30  # A new address, or a new role's rights, can take a moment to work.
OLD_KEY_SECONDS = 330  # A running function remembers a replaced key for five minutes.
PAUSE_SECONDS = 3


def check(url: str, key: str, *, key_is_new: bool) -> None:
    """Exit with the cause unless the stack works."""
    _get("Health", f"{url}/health")
    listed = _get("The admin key and the log table", f"{url}/v1/campaigns?limit=1", key, key_is_new)
    for campaign in listed["campaigns"]:
        _get("A campaign's books", f"{url}/v1/campaigns/{campaign['id']}/balances?limit=1", key, key_is_new)


def _get(step: str, url: str, key: str = "", key_is_new: bool = False) -> Any:
    print(f"{step}: ", end="", flush=True)
    start = time.monotonic()
    while True:
        patience = START_SECONDS
        try:
            answer = requests.get(url, headers={"Authorization": f"Bearer {key}"} if key else {}, timeout=35)
            if answer.status_code == 200:
                body = answer.json()
                print("ok")
                return body
            cause = f"{answer.status_code} {answer.text[:500]!r}"
            if answer.status_code == 401 and key_is_new:
                patience = OLD_KEY_SECONDS
        except requests.RequestException as error:
            cause = str(error)
        if time.monotonic() - start >= patience:
            print("failed", flush=True)
            sys.exit(f"The stack is deployed, but {url} gave: {cause}\nSee 'If it fails' in docs/gm/deployment.md.")
        print(".", end="", flush=True)
        time.sleep(PAUSE_SECONDS)
