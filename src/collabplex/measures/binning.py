"""Logarithmic bins of whole numbers."""

import numpy as np
import pandas as pd

from collabplex.arrays import Floats, Ints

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
    k, values = k[usable], values[usable]
    edges = bin_edges(int(k.max(initial=1)))
    bins = np.searchsorted(edges, k, side="right") - 1
    counts = np.bincount(bins)
    filled = np.flatnonzero(counts)
    return pd.DataFrame(
        {
            "k": np.bincount(bins, k)[filled] / counts[filled],
            "value": np.bincount(bins, values)[filled] / counts[filled],
            "count": counts[filled],
            "k_min": edges[filled],
            "k_max": edges[filled + 1] - 1,
        }
    )


def binned_distribution(values: Ints) -> pd.DataFrame:
    """P(k): each bin's share of all values, divided by the whole numbers that the bin spans."""
    curve = binned_mean(values, np.zeros(len(values)))
    return curve.assign(value=curve["count"] / len(values) / (curve["k_max"] - curve["k_min"] + 1))
