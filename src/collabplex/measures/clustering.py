"""Triangles and clustering coefficients."""

import functools

import numpy as np
from numba import njit

from collabplex.arrays import Floats, Ints
from collabplex.networks.graph import Graph, degrees
from collabplex.parallel import in_threads


def triangles(graph: Graph, threads: int = 1) -> Ints:
    """The number of triangles through each node."""
    order, place = _breadth_first(graph.indptr, graph.indices)
    forward = _links_to_larger_degree(graph.indptr, graph.indices, order, place)
    count = functools.partial(_count_triangles, *forward, threads)
    return functools.reduce(np.add, in_threads(count, range(threads), threads))[place]


def clustering_of(triangles: Ints, neighbours: Ints) -> Floats:
    """C_i = triangles / (k (k - 1) / 2), and 0 for a node with fewer than two neighbours.

    Watts and Strogatz, Nature 393, 440 (1998).
    """
    return triangles / np.maximum(neighbours * (neighbours - 1) / 2, 1)


def local_clustering(graph: Graph, threads: int = 1) -> Floats:
    """Each node's C_i."""
    return clustering_of(triangles(graph, threads), degrees(graph))


def mean_clustering(graph: Graph) -> float:
    """The mean of C_i over all nodes, isolated ones included.

    >>> from collabplex.networks.graph import from_links
    >>> triangle_and_loner = from_links(4, np.array([0, 1, 2]), np.array([1, 2, 0]))
    >>> mean_clustering(triangle_and_loner)
    0.75
    """
    return float(local_clustering(graph).mean())


@njit(cache=True, nogil=True)
def _breadth_first(starts: Ints, neighbours: Ints) -> tuple[Ints, Ints]:
    """The nodes in an order that keeps neighbours near in memory, and each node's place in it."""
    nodes = len(starts) - 1
    order, place = np.empty(nodes + 1, np.int32), np.empty(nodes, np.int32)
    seen = np.zeros(nodes, np.bool_)
    found = next_root = 0
    for index in range(nodes):
        if index == found:
            while seen[next_root]:
                next_root += 1
            order[found], seen[next_root] = next_root, True
            found += 1
        node = order[index]
        place[node] = index
        for other in neighbours[starts[node] : starts[node + 1]]:
            order[found] = other
            found += not seen[other]
            seen[other] = True
    return order[:nodes], place


@njit(cache=True, nogil=True)
def _links_to_larger_degree(
    starts: Ints, neighbours: Ints, order: Ints, place: Ints
) -> tuple[Ints, Ints]:
    """Each link from its end of smaller degree only, which keeps the hubs' lists short.

    Nodes are numbered by their place.
    """
    rank = np.empty(len(order), np.int64)
    for node in range(len(order)):
        rank[node] = np.int64(starts[node + 1] - starts[node]) << 32 | place[node]
    forward_starts = np.zeros(len(order) + 1, np.int64)
    forward = np.empty(len(neighbours) + 1, np.int32)
    count = 0
    for index, node in enumerate(order):
        for other in neighbours[starts[node] : starts[node + 1]]:
            forward[count] = rank[other] & 0xFFFFFFFF
            count += rank[other] > rank[node]
        forward_starts[index + 1] = count
    return forward_starts, forward[:count]


@njit(cache=True, nogil=True)
def _count_triangles(starts: Ints, forward: Ints, shares: int, share: int) -> Ints:
    nodes = len(starts) - 1
    counts = np.zeros(nodes, np.int64)
    # 0 for a node that `first` does not point to; else 1 + the triangles that it closes.
    closing = np.zeros(nodes, np.int32)
    for first in range(share, nodes, shares):
        seconds = forward[starts[first] : starts[first + 1]]
        for second in seconds:
            closing[second] = 1
        for second in seconds:
            found = 0
            for third in forward[starts[second] : starts[second + 1]]:
                # Unsigned, to spare numba its check for negative indices in the hottest loop.
                index = np.uint32(third)
                closes = closing[index] > 0
                closing[index] += closes
                found += closes
            counts[first] += found
            counts[second] += found
        for third in seconds:
            counts[third] += closing[third] - 1
            closing[third] = 0
    return counts
