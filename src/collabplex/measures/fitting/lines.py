"""Estimates with their intervals, and power-law fits to binned curves."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex._core.arrays import Floats, Mask

MIN_BIN_COUNT = 5


class Fit(NamedTuple):
    """An estimate, its 95% interval, and the range of k that was fitted. NaN means unknown."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    k_min: float = math.nan
    k_max: float = math.nan

    def interval_columns(self, name: str) -> dict[str, float]:
        """Return the table columns `name`, `name_low` and `name_high`."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def columns(self, name: str) -> dict[str, float]:
        """Return the table columns `name`, `name_low`, `name_high`, `name_k_min`, `name_k_max`."""
        return self.interval_columns(name) | {
            f"{name}_k_min": self.k_min,
            f"{name}_k_max": self.k_max,
        }


class FittedCurve(NamedTuple):
    """A fit and the fitted function of k, or else a note that says why there is no fit."""

    fit: Fit = Fit()
    predict: Callable[[Floats], Floats] | None = None
    note: str = ""


def well_filled(curve: pd.DataFrame) -> Mask:
    """Mark the bins that a log-log fit can use: those with enough entries and a positive value."""
    return np.asarray(
        (curve["count"].to_numpy() >= MIN_BIN_COUNT) & (curve["value"].to_numpy() > 0)
    )


def fit_line(curve: pd.DataFrame, k_min: float = 1, k_max: float | None = None) -> FittedCurve:
    """Fit value ~ k^exponent to a binned curve, by least squares on the logarithms.

    Only the well-filled bins whose mean k lies from `k_min` to `k_max` are used, and there must be
    at least three. The interval is Student's 95% interval for the slope.
    """
    k, value, lower, upper = (curve[name].to_numpy() for name in ("k", "value", "k_min", "k_max"))
    used = well_filled(curve) & (k_min <= k) & (k <= (k_max or math.inf))
    if used.sum() < 3:
        return FittedCurve(note=f"fewer than three bins in range hold {MIN_BIN_COUNT} entries")
    (slope, intercept), covariance = np.polyfit(np.log(k[used]), np.log(value[used]), 1, cov=True)
    margin = stdtrit(used.sum() - 2, 0.975) * math.sqrt(covariance[0, 0])
    fit = Fit(slope, slope - margin, slope + margin, lower[used].min(), upper[used].max())
    return FittedCurve(fit, lambda k: np.exp(intercept) * k**slope)
