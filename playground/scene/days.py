"""A date as a number: the days since 1970."""

from datetime import datetime, timedelta

EPOCH = datetime(1970, 1, 1)


def days_of(moment: datetime) -> float:
    return (moment - EPOCH) / timedelta(days=1)


def date_text(days: float) -> str:
    """The date in ISO form."""
    return (EPOCH + timedelta(days=days)).isoformat(timespec="seconds").removesuffix("T00:00:00")
