"""The house adds a tenth to every pool that is won. A rule on the ledger's event bus starts this function."""

import json
import os
from typing import Any
from urllib.request import Request, urlopen


def handler(event: dict[str, Any], context: object) -> None:
    entry = event["detail"]
    for place, won in enumerate(entry["events"]):
        if won["type"] == "payout" and won["reason"] == "pool" and won["amount"] >= 10:
            bonus = {"from": "world", "to": won["target"], "amount": won["amount"] // 10, "memo": "The house's bonus"}
            # An entry can be delivered twice. Its `seq` is in the `ref`, so the bonus is paid only once.
            pay(entry["campaign"], bonus | {"ref": f"bonus:{entry['seq']}:{place}"})


def pay(campaign: str, transfer: dict[str, Any]) -> None:
    """A failure raises, and Lambda then tries the event again."""
    url = f"{os.environ['SIXONE_URL']}/v1/campaigns/{campaign}/transfers"
    headers = {"Authorization": f"Bearer {os.environ['SIXONE_KEY']}", "Content-Type": "application/json"}
    urlopen(Request(url, json.dumps(transfer).encode(), headers), timeout=30).close()
