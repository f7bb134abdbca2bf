"""The periods of time in which the attachment rule is measured."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from collabplex._core.arrays import Mask
from collabplex._core.incidence import Incidence, row_counts

MOST_PERIODS = 6
EXCESS_NEWCOMERS = 1.5
"""A year with this many times the later share of newcomers still takes veterans for newcomers."""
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


def only_history(memberships: Incidence, dates: NDArray[np.datetime64]) -> Mask:
    """Mark the ties of the first years, if the data start in the middle of people's careers.

    Veterans then look like newcomers, and have too low a degree. The sign of it is that more of the
    seats go to people not seen before than in the later half of the ties. Whole years are marked
    while that lasts, up to half of the ties, which must be in the order of time.
    """
    if not len(dates):
        return np.zeros(0, np.bool_)
    year = np.unique(dates.astype("datetime64[Y]"), return_inverse=True)[1]
    sizes = row_counts(memberships)
    tie_of_seat = np.repeat(np.arange(len(sizes)), sizes)
    debuts = tie_of_seat[np.unique(memberships.indices, return_index=True)[1]]
    # Each tie counts once, so that one huge team cannot decide it.
    ties = np.bincount(year)
    newcomers = np.bincount(year[debuts], 1 / sizes[debuts], len(ties))
    middle = year[len(year) // 2]
    later_share = newcomers[middle:].sum() / ties[middle:].sum()
    # A few stray early teams must not end it, so it lasts as long as the excess adds up.
    excess = newcomers - EXCESS_NEWCOMERS * later_share * ties
    return np.asarray(year < np.append(0, np.cumsum(excess[:middle])).argmax())
