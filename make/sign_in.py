"""The link that signs the GM in to a deployed stack is an invitation, and goes only to a terminal."""

import sys

import requests


def offer(url: str, admin_key: str) -> None:
    print(f"\nThe ledger is at {url}")
    if not sys.stdout.isatty():
        print("For a link that signs you in as the GM, run `make sign-in` in a terminal.")
        return
    try:
        headers = {"Authorization": f"Bearer {admin_key}"}
        answer = requests.post(f"{url}/v1/invitations", json={}, headers=headers, timeout=35)
        answer.raise_for_status()
    except requests.RequestException as error:
        sys.exit(f"No link to sign in could be made: {error}\nTry `make sign-in` in a few minutes.")
    print("Open this link to sign in as the GM. It works once, within an hour, and `make sign-in` makes another:")
    print(f"{url}/#code={answer.json()['code']}")
