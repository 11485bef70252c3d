"""Entries go to EventBridge, where a rule can start a bot."""

import json
from functools import cache
from typing import Any

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from sixone_functions.service.publishing import Facts
from sixone_functions.stores.dynamodb import CLIENT_CONFIG

SOURCE = "sixone"
DETAIL_TYPE = "entry"


class NotPublished(Exception):
    """Some of the entries may have gone out, and all must be sent again."""


@cache
def client() -> Any:
    return boto3.client("events", config=CLIENT_CONFIG)  # type: ignore[call-overload, unused-ignore]


def send(bus: str, entries: list[Facts]) -> None:
    events = [
        {"EventBusName": bus, "Source": SOURCE, "DetailType": DETAIL_TYPE, "Detail": json.dumps(facts)}
        for facts in entries
    ]
    try:
        answer = client().put_events(Entries=events)
    except (BotoCoreError, ClientError) as error:
        raise NotPublished(str(error)) from None
    # A call succeeds even when some of its events fail.
    if codes := {result["ErrorCode"] for result in answer["Entries"] if result.get("ErrorCode")}:
        raise NotPublished(f"EventBridge refused some events ({', '.join(sorted(codes))}).")
