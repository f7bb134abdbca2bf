"""Comparing one observed value with a few simulated ones."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import stdtr, stdtrit

from collabplex._core.arrays import Floats
from collabplex.measures.fitting.lines import Fit

LEVEL = 0.05


def prediction_margin(count: int, freedom: float | None = None) -> float:
    """Return the half-width of Student's 95% prediction interval, in standard deviations.

    For one new value, given n = `count` earlier ones, it is t(0.975, n - 1) sqrt(1 + 1 / n). A
    standard deviation that was pooled from more values has more degrees of `freedom` than n - 1.
    """
    return float(stdtrit(freedom or count - 1, 1 - LEVEL / 2) * np.sqrt(1 + 1 / count))


def prediction(draws: Sequence[float]) -> Fit:
    """Return the mean of the `draws`, with the 95% prediction interval for one more."""
    mean = float(np.mean(draws))
    margin = prediction_margin(len(draws)) * float(np.std(draws, ddof=1))
    return Fit(mean, low=mean - margin, high=mean + margin)


def chance_of_more(observed: float, draws: Sequence[float], least_sd: float = 0) -> float:
    """Estimate the chance that one more draw would be at least `observed`, by Student's t.

    Counting the draws that are would take hundreds of them for a small p-value. Their standard
    deviation is taken to be at least `least_sd`.

    >>> round(chance_of_more(3.0, [-1.0, 0.0, 1.0]), 3)
    0.061
    """
    gap = observed - float(np.mean(draws))
    spread = max(float(np.std(draws, ddof=1)), least_sd) * math.sqrt(1 + 1 / len(draws))
    # Draws that cannot vary leave no room for a difference to show.
    return float(stdtr(len(draws) - 1, -gap / spread)) if spread > 1e-12 else 1.0


def holm(p_values: Floats) -> Floats:
    """Adjust p-values for their number, by Holm's method. NaN stands for no test.

    >>> holm(np.array([0.03, np.nan, 0.01, 0.04])).tolist()
    [0.06, nan, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    remaining = np.count_nonzero(~np.isnan(p_values)) - np.arange(len(order))
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * remaining).clip(max=1)
    return adjusted
