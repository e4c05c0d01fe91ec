"""A date as a number: the days since 1970."""

from datetime import datetime, timedelta

from playground.limits import InputError

EPOCH = datetime(1970, 1, 1)


def days_of(moment: datetime) -> float:
    return (moment - EPOCH) / timedelta(days=1)


def date_at(day_zero: datetime, days: float) -> datetime | None:
    """The date so many days after day zero, or None if that is beyond the calendar."""
    try:
        return day_zero + timedelta(days=days)
    except (OverflowError, ValueError):
        return None


def date_text(days: float) -> str:
    """The date in ISO form."""
    moment = date_at(EPOCH, days)
    if moment is None:
        raise InputError("A point has a date outside the years 1 to 9999.")
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")
