"""Degree correlations within and between two layers."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats
from collabplex.measures.fitting.binning import binned_mean
from collabplex.networks.graph import Graph, degrees

MEASURES = ("intra", "inter", "mixed", "mixed_alternative")


def node_correlations(a: Graph, b: Graph) -> dict[str, Floats]:
    """Each node's terms, divided by their value in the configuration model; NaN if undefined.

    - intra: the mean degree on a of its neighbours on a, over <k_a^2> / <k_a>
    - inter: its degree on b, over <k_b>
    - mixed: the mean degree on b of its neighbours on b, over <k_b^2> / <k_b>
    - mixed_alternative: the mean degree on b of its neighbours on a, over <k_a k_b> / <k_a>
    """
    k_a, k_b = degrees(a).astype(np.float64), degrees(b).astype(np.float64)

    def among_neighbours(graph: Graph, k: Floats, value: Floats) -> Floats:
        return np.asarray(graph @ value, np.float64) / k / float((k * value).sum() / k.sum())

    with np.errstate(invalid="ignore", divide="ignore"):
        return {
            "intra": among_neighbours(a, k_a, k_a),
            "inter": k_b / k_b.mean(),
            "mixed": among_neighbours(b, k_b, k_b),
            "mixed_alternative": among_neighbours(a, k_a, k_b),
        }


def correlation_curves(duplexes: Iterable[tuple[Graph, Graph]]) -> dict[str, pd.DataFrame]:
    """Each measure against the degree on the first layer, binned over all the duplexes' nodes.

    `count` is per duplex, so that a fit's range does not grow with the realisations.
    """
    measured = [(degrees(a), node_correlations(a, b)) for a, b in duplexes]
    k = np.concatenate([k_a for k_a, _ in measured])
    curves = {}
    for measure in MEASURES:
        curve = binned_mean(k, np.concatenate([terms[measure] for _, terms in measured]))
        curves[measure] = curve.assign(count=curve["count"] / len(measured))
    return curves
