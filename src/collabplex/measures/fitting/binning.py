"""Logarithmic binning of whole numbers, such as degrees."""

from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats, Ints

BINS_PER_DECADE = 8


def bin_edges(largest: int) -> Ints:
    """Return the edges 1, 2, 3, 4, 6, 7, 10, 13, ..., going on until they are past `largest`.

    The edges are 10^(i / 8), rounded, so all data share them. A bin includes its lower edge only.
    """
    steps = np.arange(np.log10(max(largest, 1) + 1) * BINS_PER_DECADE + 2)
    return np.unique(np.round(10 ** (steps / BINS_PER_DECADE)).astype(np.int64))


def binned_mean(k: Ints, values: Floats) -> pd.DataFrame:
    """Average `values` within logarithmic bins of `k`.

    Each bin that is not empty gets a row with the mean `k`, the mean `value`, the `count` of
    entries, and the bin's ends `k_min` and `k_max`. Entries with k = 0 or without a finite value
    are left out.
    """
    return pd.DataFrame(_bins(k, values), copy=False)


def _bins(k: Ints, values: Floats) -> dict[str, Any]:
    usable = (k > 0) & np.isfinite(values)
    k, values = k[usable], values[usable]
    largest = int(k.max(initial=1))
    edges = bin_edges(largest)
    bin_of_k = np.searchsorted(edges, np.arange(largest + 1), side="right") - 1
    bins = bin_of_k[k]
    counts = np.bincount(bins)
    filled = np.flatnonzero(counts)
    return {
        "k": np.bincount(bins, k)[filled] / counts[filled],
        "value": np.bincount(bins, values)[filled] / counts[filled],
        "count": counts[filled],
        "k_min": edges[filled],
        "k_max": edges[filled + 1] - 1,
    }


def binned_distribution(values: Ints) -> pd.DataFrame:
    """Estimate the distribution P(k) of `values` in logarithmic bins.

    P(k) = count / (number of values * number of integers in the bin). Zeros count among the values,
    but have no bin. The columns are those of `binned_mean`, with P(k) as `value`.
    """
    bins = _bins(values, np.zeros(len(values)))
    widths = bins["k_max"] - bins["k_min"] + 1
    return pd.DataFrame(bins | {"value": bins["count"] / len(values) / widths}, copy=False)
