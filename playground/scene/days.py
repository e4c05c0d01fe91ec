"""A date as a number: the days since 1970."""

from datetime import datetime, timedelta

from playground.limits import InputError

EPOCH = datetime(1970, 1, 1)


def days_of(moment: datetime) -> float:
    return (moment - EPOCH) / timedelta(days=1)


def date_text(days: float) -> str:
    """The date in ISO form."""
    try:
        moment = EPOCH + timedelta(days=days)
    except OverflowError:
        raise InputError("A point has a date outside the years 1 to 9999.") from None
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")
