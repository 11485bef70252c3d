"""This Lambda follows the log's stream. A record only wakes it, so repeats, gaps and disorder do no harm."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import MetricUnit, single_metric
from aws_lambda_powertools.utilities.data_classes import DynamoDBStreamEvent, event_source
from aws_lambda_powertools.utilities.data_classes.dynamo_db_stream_event import DynamoDBRecordEventName, StreamRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from sixone_events.entry import Corruption
from sixone_functions.discord.notes import has_notes
from sixone_functions.lambdas import event_bus, wiring
from sixone_functions.service.devices import is_devices_log
from sixone_functions.service.ledger import Ledger
from sixone_functions.service.projector import project
from sixone_functions.service.publishing import publish
from sixone_functions.service.views import BLOCK
from sixone_functions.stores.protocol import StoreFailed

SERVICE = "projector"
SPARE_MILLISECONDS = 30_000  # This is enough to finish a block, even if the store's calls time out.

logger = Logger(service=SERVICE)


@wiring.logging_context(logger)
@event_source(data_class=DynamoDBStreamEvent)
def handler(event: DynamoDBStreamEvent, context: LambdaContext) -> dict[str, Any]:
    """Publish and project each campaign once. Lambda retries from the first record that is reported as failed."""
    items = [(record.event_name, record.dynamodb) for record in event.records if record.event_name and record.dynamodb]
    _report_changes([(change.name, item) for change, item in items if change != DynamoDBRecordEventName.INSERT])
    added: dict[str, dict[int, str | None]] = {}  # These are each campaign's new entries, with their records' numbers.
    for change, item in items:
        campaign, seq = item.keys["pk"], item.keys["sk"]
        if change == DynamoDBRecordEventName.INSERT and "#" not in campaign and seq.isdecimal():
            added.setdefault(campaign, {}).setdefault(int(seq), item.sequence_number)

    def out_of_time() -> bool:
        return context.get_remaining_time_in_millis() < SPARE_MILLISECONDS

    failed = []
    for campaign, numbers in added.items():  # Bots wait for their news, and nobody waits for the views.
        if not _published(campaign, list(numbers), out_of_time):
            failed.append(next(iter(numbers.values())))
    for campaign, numbers in added.items():
        if not out_of_time():
            _redraw_on_discord(campaign, list(numbers))
    for campaign, numbers in added.items():
        waking = [number for seq, number in numbers.items() if _may_fill_a_block(seq)]
        if waking and not _caught_up(campaign, out_of_time):
            failed.append(waking[0])
    return {"batchItemFailures": [{"itemIdentifier": number} for number in dict.fromkeys(failed)]}


def _may_fill_a_block(seq: int) -> bool:
    """Only a block's last entry brings views, or entry 1, which a restore writes last."""
    return seq % BLOCK == 0 or seq == 1


def _report_changes(changes: list[tuple[str, StreamRecord]]) -> None:
    """The ledger only ever adds to this table, so any other change was made behind its back."""
    for change, item in changes:
        logger.error("An item in the log table was changed", change=change, **item.keys)
    if changes:
        with single_metric("LogItemChanged", MetricUnit.Count, len(changes), namespace="SixOne") as metric:
            metric.add_dimension("service", SERVICE)


def _published(campaign: str, seqs: list[int], out_of_time: Callable[[], bool]) -> bool:
    bus = os.environ.get("SIXONE_EVENT_BUS")
    if not bus or is_devices_log(campaign):
        return True
    try:
        if publish(wiring.store(), campaign, seqs, partial(event_bus.send, bus), out_of_time):
            return True
        logger.warning("Out of time; the retry publishes the rest", campaign=campaign)
    except (StoreFailed, Corruption, event_bus.NotPublished) as error:
        logger.error("New entries could not be published", campaign=campaign, cause=str(error))
    return False


def _redraw_on_discord(campaign: str, seqs: list[int]) -> None:
    """A message that stays behind still has its buttons, so no record is tried again for this."""
    try:
        if has_notes(wiring.store(), campaign):
            # Only a campaign that is played on Discord pays for this import.
            from sixone_functions.discord.following import follow_entries

            follow_entries(Ledger(wiring.store()), campaign, min(seqs), max(seqs))
    except (StoreFailed, Corruption) as error:
        logger.warning("Messages on Discord could not be brought up to date", campaign=campaign, cause=str(error))


def _caught_up(campaign: str, out_of_time: Callable[[], bool]) -> bool:
    try:
        if not out_of_time() and project(wiring.store(), campaign, out_of_time=out_of_time) is None:
            return True
        logger.warning("Out of time; the retry goes on from the checkpoint", campaign=campaign)
    except (StoreFailed, Corruption) as error:
        logger.error("The views could not be brought up to date", campaign=campaign, cause=str(error))
    return False
