"""Estimates with intervals, and the exponents of binned curves."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from collabplex._core.arrays import Floats

MIN_BIN_COUNT = 5


class Fit(NamedTuple):
    """An estimate, its 95% interval and the range of k behind it; all NaN if there is none."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    k_min: float = math.nan
    k_max: float = math.nan

    def columns(self, name: str) -> dict[str, float]:
        """The fields as `name`, `name_low`, `name_high`, `name_k_min` and `name_k_max`."""
        fields = self._asdict().items()
        return {f"{name}_{field}".removesuffix("_value"): value for field, value in fields}


class FittedCurve(NamedTuple):
    """A fit with its function of k, or the reason why there is none."""

    fit: Fit = Fit()
    predict: Callable[[Floats], Floats] | None = None
    note: str = ""


def well_filled(curve: pd.DataFrame) -> pd.Series:
    """The bins that can enter a fit on logarithms."""
    return (curve["count"] >= MIN_BIN_COUNT) & (curve["value"] > 0)


def fit_line(curve: pd.DataFrame, k_min: float = 1, k_max: float | None = None) -> FittedCurve:
    """The exponent of value ~ k^exponent, by least squares on the logarithms of the bins.

    It takes three well-filled bins whose mean k is in range. The interval is Student's.
    """
    bins = curve[well_filled(curve) & curve["k"].between(k_min, k_max or math.inf)]
    if len(bins) < 3:
        return FittedCurve(note=f"fewer than three bins in range hold {MIN_BIN_COUNT} entries")
    x, y = np.log(bins["k"].to_numpy()), np.log(bins["value"].to_numpy())
    (slope, intercept), covariance = np.polyfit(x, y, 1, cov=True)
    margin = stdtrit(len(bins) - 2, 0.975) * math.sqrt(covariance[0, 0])
    fit = Fit(slope, slope - margin, slope + margin, bins["k_min"].min(), bins["k_max"].max())
    return FittedCurve(fit, lambda k: np.exp(intercept) * k**slope)
