"""How alike two layers are, in their communities and in their links."""

import math
from typing import NamedTuple

import numpy as np

from collabplex._core.arrays import Ints
from collabplex._core.kernels import kernel
from collabplex.measures.layers.communities import Partition
from collabplex.networks.graph import Graph


class Similarity(NamedTuple):
    """Scores of two partitions; NaN where one is undefined."""

    nmi: float
    nmi_chance: float
    ami: float


def compare_partitions(a: Partition, b: Partition) -> Similarity:
    """NMI and its chance level over all nodes; AMI over the nodes linked on both layers.

    Isolated nodes are singletons on both layers, which would count as agreement.
    """
    over_all = compare_labels(a.community, b.community)
    both = a.linked & b.linked
    if both.all():
        return over_all
    return over_all._replace(ami=compare_labels(a.community[both], b.community[both]).ami)


def compare_labels(a: Ints, b: Ints) -> Similarity:
    """NMI = I / H, its chance level E[I] / H, and AMI = (I - E[I]) / (H - E[I]).

    I is the mutual information, H the arithmetic mean of the two entropies, and E the
    expectation with one labelling shuffled (Vinh, Epps and Bailey, JMLR 11, 2837, 2010).

    >>> compare_labels(np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0])).nmi
    1.0
    """
    sizes_a, sizes_b = (counts[counts > 0] for counts in (np.bincount(a), np.bincount(b)))
    if len(sizes_a) <= 1 and len(sizes_b) <= 1:
        return Similarity(math.nan, math.nan, math.nan)
    overlaps = np.unique(a.astype(np.int64) * (int(b.max()) + 1) + b, return_counts=True)[1]
    entropy = (_entropy(sizes_a) + _entropy(sizes_b)) / 2
    information = max(2 * entropy - _entropy(overlaps), 0.0)
    expected = _expected_information(
        *np.unique(sizes_a, return_counts=True), *np.unique(sizes_b, return_counts=True), len(a)
    )
    only_singletons = len(sizes_a) == len(sizes_b) == len(a)
    ami = math.nan if only_singletons else (information - expected) / (entropy - expected)
    return Similarity(information / entropy, expected / entropy, ami)


def edge_overlap(a: Graph, b: Graph) -> float:
    """The Jaccard index of the two sets of links."""
    shared = a.multiply(b).nnz
    either = a.nnz + b.nnz - shared
    return shared / either if either else math.nan


def _entropy(sizes: Ints) -> float:
    shares = sizes / sizes.sum()
    return float(-(shares * np.log(shares)).sum())


@kernel
def _expected_information(
    sizes_a: Ints, repeats_a: Ints, sizes_b: Ints, repeats_b: Ints, nodes: int
) -> float:
    """Sum the hypergeometric terms once for each pair of distinct community sizes."""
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
                total += repeats_a[i] * repeats_b[j] * term * math.exp(log_margins - log_cells)
    return total
