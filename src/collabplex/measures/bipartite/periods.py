"""The periods of time in which the attachment rule is measured."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

MOST_PERIODS = 6
_ROUND_YEARS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 2000)


def default_periods(dates: NDArray[np.datetime64]) -> list[date]:
    """Choose the starts of at most six periods, each a round number of years long.

    They cover all but the earliest 5% of the dates, so a few old teams do not stretch them.
    """
    if not len(dates):
        return []
    ordered = np.sort(dates)
    first, last = ordered[len(dates) // 20].item().year, ordered[-1].item().year
    step = next(step for step in _ROUND_YEARS if last // step - first // step < MOST_PERIODS)
    return [date(max(year, 1), 1, 1) for year in range(first // step * step, last + 1, step)]


def period_names(starts: Sequence[date], dates: NDArray[np.datetime64]) -> list[str]:
    """Name each period by its years, or by its first and last day if any starts in mid-year."""
    if not starts:
        return []
    ends = [start - timedelta(days=1) for start in starts[1:]]
    ends.append(max(dates.max().item(), starts[-1]))
    if any((start.month, start.day) != (1, 1) for start in starts):
        return [f"{start} to {end}" for start, end in zip(starts, ends, strict=True)]
    return [
        str(start.year) if start.year == end.year else f"{start.year}–{end.year}"
        for start, end in zip(starts, ends, strict=True)
    ]
