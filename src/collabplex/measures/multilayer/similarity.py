"""Measures of how similar two layers are, in their communities and in their links."""

import math
from typing import NamedTuple

import numpy as np

from collabplex._core.arrays import Ints
from collabplex._core.kernels import kernel
from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import Partition
from collabplex.networks.graph import Graph

CHANCE_PERMUTATIONS = 100


class Similarity(NamedTuple):
    """The agreement of two partitions, as `compare_labels` defines it. NaN means undefined."""

    nmi: float
    nmi_chance: float
    ami: float


def compare_partitions(a: Partition, b: Partition) -> Similarity:
    """Compute NMI and its chance level over all nodes, and AMI over those linked on both layers.

    AMI leaves out isolated nodes because they are singleton communities, and a node that is a
    singleton on both layers would count as agreement.
    """
    over_all = compare_labels(a.community, b.community)
    both = a.linked & b.linked
    if both.all():
        return over_all
    return over_all._replace(ami=compare_labels(a.community[both], b.community[both]).ami)


def compare_labels(a: Ints, b: Ints) -> Similarity:
    """Compute the normalised and the adjusted mutual information of two labellings of the nodes.

    NMI = I / H, its chance level is E[I] / H, and AMI = (I - E[I]) / (H - E[I]). Here I is the
    mutual information, H the arithmetic mean of the two entropies, and E the expectation with one
    labelling randomly permuted. See Vinh, Epps and Bailey, JMLR 11, 2837 (2010).

    >>> compare_labels(np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0])).nmi
    1.0
    """
    sizes_a, sizes_b = np.bincount(a), np.bincount(b)
    sizes_a, sizes_b = sizes_a[sizes_a > 0], sizes_b[sizes_b > 0]
    if len(sizes_a) <= 1 and len(sizes_b) <= 1:
        return Similarity(math.nan, math.nan, math.nan)
    entropy = (_entropy(sizes_a) + _entropy(sizes_b)) / 2
    information = max(2 * entropy - _joint_entropy(a, b), 0.0)
    distinct_a, counts_a = np.unique(sizes_a, return_counts=True)
    distinct_b, counts_b = np.unique(sizes_b, return_counts=True)
    expected = _expected_information(distinct_a, counts_a, distinct_b, counts_b, len(a))
    only_singletons = len(sizes_a) == len(sizes_b) == len(a)
    ami = math.nan if only_singletons else (information - expected) / (entropy - expected)
    return Similarity(nmi=information / entropy, nmi_chance=expected / entropy, ami=ami)


def ami_chance_sd(a: Partition, b: Partition, seed: int) -> float:
    """Estimate the standard deviation of AMI when one partition is randomly permuted.

    The mean is then known to be 0, so this is the root mean square over the permutations.
    """
    both = a.linked & b.linked
    labels_a, labels_b = a.community[both], b.community[both]
    found = compare_labels(labels_a, labels_b)
    if math.isnan(found.ami):
        return math.nan
    # A permutation changes nothing but the joint entropy.
    entropy = (_joint_entropy(labels_a, labels_a) + _joint_entropy(labels_b, labels_b)) / 2
    stream = random_stream(seed, "chance")
    joint = [
        _joint_entropy(labels_a, stream.permutation(labels_b)) for _ in range(CHANCE_PERMUTATIONS)
    ]
    scores = (2 - np.array(joint) / entropy - found.nmi_chance) / (1 - found.nmi_chance)
    return math.sqrt(np.mean(np.square(scores)))


def edge_overlap(a: Graph, b: Graph) -> float:
    """Compute the Jaccard index of two layers: links on both, divided by links on either."""
    shared = a.multiply(b).nnz
    either = a.nnz + b.nnz - shared
    return shared / either if either else math.nan


def _joint_entropy(a: Ints, b: Ints) -> float:
    return _entropy(np.unique(a.astype(np.int64) * (int(b.max()) + 1) + b, return_counts=True)[1])


def _entropy(sizes: Ints) -> float:
    """Compute -sum(p log p), where p is each group's share of the nodes."""
    shares = sizes / sizes.sum()
    return float(-(shares * np.log(shares)).sum())


@kernel
def _expected_information(
    sizes_a: Ints, counts_a: Ints, sizes_b: Ints, counts_b: Ints, nodes: int
) -> float:
    """Compute the expected mutual information of two partitions when one is randomly permuted.

    The overlap of two communities is then hypergeometric, and depends on their sizes alone. So the
    sum runs over distinct `sizes`, each weighted by the number of communities that have it.
    """
    log_factorial = np.empty(nodes + 1)
    for n in range(nodes + 1):
        log_factorial[n] = math.lgamma(n + 1)
    total = 0.0
    for i in range(len(sizes_a)):
        for j in range(len(sizes_b)):
            a, b = sizes_a[i], sizes_b[j]
            log_margins = (
                log_factorial[a]
                + log_factorial[b]
                + log_factorial[nodes - a]
                + log_factorial[nodes - b]
                - log_factorial[nodes]
            )
            for shared in range(max(1, a + b - nodes), min(a, b) + 1):
                log_cells = (
                    log_factorial[shared]
                    + log_factorial[a - shared]
                    + log_factorial[b - shared]
                    + log_factorial[nodes - a - b + shared]
                )
                term = shared / nodes * math.log(nodes * shared / (a * b))
                total += counts_a[i] * counts_b[j] * term * math.exp(log_margins - log_cells)
    return total
