"""Clustering coefficients."""

import numpy as np

from collabplex._core.arrays import Floats, Ints
from collabplex.measures.layers.triangles import triangles
from collabplex.networks.graph import Graph, degrees


def clustering_of(triangles: Ints, neighbours: Ints) -> Floats:
    """Compute each node's clustering from its numbers of triangles and of neighbours, k.

    C_i = triangles / (k (k - 1) / 2), and 0 for a node with fewer than two neighbours. See Watts
    and Strogatz, Nature 393, 440 (1998).
    """
    return triangles / np.maximum(neighbours * (neighbours - 1) / 2, 1)


def local_clustering(graph: Graph, threads: int = 1) -> Floats:
    """Compute C_i for each node: the share of the pairs of its neighbours that are linked."""
    return clustering_of(triangles(graph, threads), degrees(graph))


def mean_clustering(graph: Graph) -> float:
    """Average the local clustering C_i over all nodes, isolated ones included.

    >>> from collabplex.networks.graph import from_links
    >>> triangle_and_loner = from_links(4, np.array([0, 1, 2]), np.array([1, 2, 0]))
    >>> mean_clustering(triangle_and_loner)
    0.75
    """
    return float(local_clustering(graph).mean())
