"""Summaries of a layer's degrees and community sizes, used to check the calibrated model."""

import numpy as np

from collabplex._core.arrays import Ints
from collabplex.measures.fitting.likelihood import Sample, fit_stretched_exponential
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.layers.communities import Partition


def layer_shape(degree: Ints, partition: Partition) -> dict[str, float]:
    """Summarise the degrees and the community sizes of a layer's linked nodes.

    A "variation" is the standard deviation divided by the mean. These measures hardly depend on the
    number of nodes, so layers of different sizes can be compared. A layer without links has none.
    """
    degree, sizes = degree[degree > 0], partition.sizes
    if not len(degree):
        return {}
    return {
        "degree_variation": float(degree.std() / degree.mean()),
        "communities_per_1000_nodes": 1000 * len(sizes) / len(degree),
        "community_size_variation": float(sizes.std() / sizes.mean()),
        "median_community_size": float(np.median(sizes)),
    }


def stretching(degree: Ints) -> Fit:
    """Fit a stretched exponential to the degrees from the most common one up; return its alpha."""
    if not degree.any():
        return Fit()
    return fit_stretched_exponential(Sample.from_mode(degree)).fit
