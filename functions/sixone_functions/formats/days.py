"""The log keeps its times in UTC, and a reader sees them by their own clock."""

from datetime import datetime, tzinfo


def day_of(time: str, zone: tzinfo | None) -> str:
    """Without a zone, it is the day on this machine."""
    return datetime.fromisoformat(time).astimezone(zone).date().isoformat()
