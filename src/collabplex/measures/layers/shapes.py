"""What calibration does not look at: the shapes of a layer's degrees and communities."""

import numpy as np

from collabplex._core.arrays import Ints
from collabplex.measures.fitting.likelihood import Sample, fit_stretched_exponential
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.layers.communities import Partition


def layer_shape(degree: Ints, partition: Partition) -> dict[str, float]:
    """Measures over the linked nodes that hardly depend on their number."""
    degree, sizes = degree[degree > 0], partition.sizes
    if not len(degree):
        return {}
    return {
        "mean_degree": float(degree.mean()),
        "degree_variation": float(degree.std() / degree.mean()),
        "communities_per_1000_nodes": 1000 * len(sizes) / len(degree),
        "community_size_variation": float(sizes.std() / sizes.mean()),
        "median_community_size": float(np.median(sizes)),
    }


def stretching(degree: Ints) -> Fit:
    """The alpha of a stretched exponential, from the commonest degree on."""
    if not degree.any():
        return Fit()
    return fit_stretched_exponential(Sample.from_mode(degree)).fit
