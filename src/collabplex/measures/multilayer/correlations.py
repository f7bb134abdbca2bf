"""Degree correlations within and between two layers."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats
from collabplex.measures.fitting.binning import binned_mean
from collabplex.networks.graph import Graph, degrees

MEASURES = ("intra", "inter", "mixed", "mixed_alternative")


def node_correlations(a: Graph, b: Graph) -> dict[str, Floats]:
    """Compute four degree correlations for each node, relative to the configuration model.

    With k_a and k_b the degrees on the two layers, and <.> the mean over all nodes:

    - intra: the mean k_a of the node's neighbours on a, divided by <k_a^2> / <k_a>
    - inter: the node's own k_b, divided by <k_b>
    - mixed: the mean k_b of its neighbours on b, divided by <k_b^2> / <k_b>
    - mixed_alternative: the mean k_b of its neighbours on a, divided by <k_a k_b> / <k_a>

    A mean over no neighbours is NaN.
    """
    k_a, k_b = degrees(a).astype(np.float64), degrees(b).astype(np.float64)

    def among_neighbours(graph: Graph, k: Floats, value: Floats) -> Floats:
        uncorrelated = float((k * value).sum() / k.sum())
        return np.asarray(graph @ value, np.float64) / k / uncorrelated

    with np.errstate(invalid="ignore", divide="ignore"):
        return {
            "intra": among_neighbours(a, k_a, k_a),
            "inter": k_b / k_b.mean(),
            "mixed": among_neighbours(b, k_b, k_b),
            "mixed_alternative": among_neighbours(a, k_a, k_b),
        }


def correlation_curves(duplexes: Iterable[tuple[Graph, Graph]]) -> dict[str, pd.DataFrame]:
    """Bin each of the `node_correlations` by the degree on the first layer, pooling the duplexes.

    `count` is a bin's mean number of nodes per duplex, so that the range of well-filled bins does
    not grow with the number of realisations.
    """
    measured = [(degrees(a), node_correlations(a, b)) for a, b in duplexes]
    k = np.concatenate([k_a for k_a, _ in measured])
    curves = {}
    for measure in MEASURES:
        curve = binned_mean(k, np.concatenate([terms[measure] for _, terms in measured]))
        curves[measure] = curve.assign(count=curve["count"] / len(measured))
    return curves
