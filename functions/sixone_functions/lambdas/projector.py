"""This Lambda follows the log's stream. A record only wakes it, so repeats, gaps and disorder do no harm."""

from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import MetricUnit, single_metric
from aws_lambda_powertools.utilities.data_classes import DynamoDBStreamEvent, event_source
from aws_lambda_powertools.utilities.data_classes.dynamo_db_stream_event import DynamoDBRecordEventName, StreamRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

from sixone_events.entry import Corruption
from sixone_functions.lambdas import wiring
from sixone_functions.service.projector import project
from sixone_functions.service.views import BLOCK
from sixone_functions.stores.protocol import StoreFailed

SERVICE = "projector"
SPARE_MILLISECONDS = 30_000  # This is enough to finish a block, even if the store's calls time out.

logger = Logger(service=SERVICE)


@wiring.logging_context(logger)
@event_source(data_class=DynamoDBStreamEvent)
def handler(event: DynamoDBStreamEvent, context: LambdaContext) -> dict[str, Any]:
    """Project each campaign once. Lambda retries from the first record that is reported as failed."""
    items = [(record.event_name, record.dynamodb) for record in event.records if record.event_name and record.dynamodb]
    _report_changes([(change.name, item) for change, item in items if change != DynamoDBRecordEventName.INSERT])
    woken_by: dict[str, str | None] = {}
    for change, item in items:
        if change == DynamoDBRecordEventName.INSERT and _may_fill_a_block(**item.keys):
            woken_by.setdefault(item.keys["pk"], item.sequence_number)
    failed = [number for campaign, number in woken_by.items() if not _caught_up(campaign, context)]
    return {"batchItemFailures": [{"itemIdentifier": number} for number in failed]}


def _may_fill_a_block(pk: str, sk: str) -> bool:
    """Only a block's last entry brings work, or entry 1, which a restore writes last. The rest cost no reads."""
    return "#" not in pk and sk.isdecimal() and (int(sk) % BLOCK == 0 or int(sk) == 1)


def _report_changes(changes: list[tuple[str, StreamRecord]]) -> None:
    """The ledger only ever adds to this table, so any other change was made behind its back."""
    for change, item in changes:
        logger.error("An item in the log table was changed", change=change, **item.keys)
    if changes:
        with single_metric("LogItemChanged", MetricUnit.Count, len(changes), namespace="SixOne") as metric:
            metric.add_dimension("service", SERVICE)


def _caught_up(campaign: str, context: LambdaContext) -> bool:
    def out_of_time() -> bool:
        return context.get_remaining_time_in_millis() < SPARE_MILLISECONDS

    try:
        if not out_of_time() and project(wiring.store(), campaign, out_of_time=out_of_time) is None:
            return True
        logger.warning("Out of time; the retry goes on from the checkpoint", campaign=campaign)
    except (StoreFailed, Corruption) as error:
        logger.error("The views could not be brought up to date", campaign=campaign, cause=str(error))
    return False
