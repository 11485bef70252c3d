"""A read that deals in days takes the reader's time zone."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from sixone_events.values import MAX_NAME, Frozen


class Zoned(Frozen):
    time_zone: str = Field(
        default="UTC", max_length=MAX_NAME, description="Whose days are meant, such as `America/Los_Angeles`."
    )

    @field_validator("time_zone")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, OSError, ValueError):
            raise ValueError("there is no such time zone. Give a name such as America/Los_Angeles") from None
        return name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def moment(self, given: date | None, at: time) -> datetime | None:
        """A bare day means this time of that day."""
        return given if given is None or isinstance(given, datetime) else datetime.combine(given, at, self.zone)
