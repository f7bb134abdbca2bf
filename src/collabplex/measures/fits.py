"""Exponents of binned curves."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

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
        return {
            f"{name}_{field}".removesuffix("_value"): value
            for field, value in self._asdict().items()
        }


def well_filled(curve: pd.DataFrame) -> pd.Series:
    """The bins that can enter a fit on logarithms."""
    return (curve["count"] >= MIN_BIN_COUNT) & (curve["value"] > 0)


def fit_power_law(curve: pd.DataFrame) -> Fit:
    """The exponent of value ~ k^exponent, by least squares on the logarithms of the bins.

    It takes three well-filled bins. The interval is Student's, from the residuals.
    """
    bins = curve[well_filled(curve)]
    if len(bins) < 3:
        return Fit()
    x, y = np.log(bins["k"].to_numpy()), np.log(bins["value"].to_numpy())
    (slope, _), covariance = np.polyfit(x, y, 1, cov=True)
    margin = stdtrit(len(bins) - 2, 0.975) * math.sqrt(covariance[0, 0])
    return Fit(slope, slope - margin, slope + margin, bins["k_min"].min(), bins["k_max"].max())
