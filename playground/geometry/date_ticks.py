"""Ticks for an axis that counts days."""

from datetime import datetime, timedelta
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from playground.scene.days import date_at

# A tick's spacing in days, the step that makes it, and its label.
SPACINGS = [
    *((hours / 24, relativedelta(hours=hours), "%d %b %H:%M") for hours in (1, 3, 6, 12)),
    *((days, relativedelta(days=days), "%Y-%m-%d") for days in (1, 2, 7, 14)),
    *((30.4 * months, relativedelta(months=months), "%b %Y") for months in (1, 2, 3, 6)),
    *((365 * years, relativedelta(years=years), "%Y") for years in (1, 2, 5, 10, 20, 50, 100, 500)),
]


@lru_cache(maxsize=8)
def date_ticks(day_zero: datetime, low: float, high: float, most: int) -> dict[float, str]:
    """Days and their labels, on round dates; none if the range is beyond the calendar."""
    first, last = date_at(day_zero, low), date_at(day_zero, high)
    fitting = [each for each in SPACINGS if high - low <= most * each[0]]
    if first is None or last is None or not fitting or last.year > 9000:
        return {}
    _, step, pattern = fitting[0]
    tick = first.replace(hour=0, minute=0, second=0, microsecond=0)
    if step.years:
        tick = tick.replace(max(tick.year // step.years * step.years, 1), 1, 1)
    elif step.months:
        tick = tick.replace(month=1, day=1)
    elif step.days:
        tick = tick.replace(day=1)
    ticks = {}
    while tick <= last:
        if tick >= first:
            ticks[(tick - day_zero) / timedelta(days=1)] = tick.strftime(pattern)
        tick += step
    return ticks
