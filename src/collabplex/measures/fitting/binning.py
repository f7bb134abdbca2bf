"""Logarithmic bins of whole numbers."""

from typing import Any

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats, Ints

BINS_PER_DECADE = 8


def bin_edges(largest: int) -> Ints:
    """Edges 1, 2, 3, 4, 6, 8, 10, 13, ... up to one beyond `largest`; the same for all data."""
    steps = np.arange(np.log10(max(largest, 1) + 1) * BINS_PER_DECADE + 2)
    return np.unique(np.round(10 ** (steps / BINS_PER_DECADE)).astype(np.int64))


def binned_mean(k: Ints, values: Floats) -> pd.DataFrame:
    """For each bin that is not empty: the mean `k`, the mean `value`, and the `count`.

    Entries with k = 0 or without a value are left out.
    """
    usable = (k > 0) & np.isfinite(values)
    return pd.DataFrame(_binned(k[usable], values[usable]), copy=False)


def binned_distribution(values: Ints) -> pd.DataFrame:
    """P(k): each bin's share of all values, divided by the whole numbers that the bin spans."""
    positive = values[values > 0]
    bins = _binned(positive, np.zeros(len(positive)))
    bins["value"] = bins["count"] / len(values) / (bins["k_max"] - bins["k_min"] + 1)
    return pd.DataFrame(bins, copy=False)


def _binned(k: Ints, values: Floats) -> dict[str, Any]:
    largest = int(k.max(initial=1))
    edges = bin_edges(largest)
    bins = (np.searchsorted(edges, np.arange(largest + 1), side="right") - 1)[k]
    counts = np.bincount(bins)
    filled = np.flatnonzero(counts)
    return {
        "k": np.bincount(bins, k)[filled] / counts[filled],
        "value": np.bincount(bins, values)[filled] / counts[filled],
        "count": counts[filled],
        "k_min": edges[filled],
        "k_max": edges[filled + 1] - 1,
    }
