"""Counting triangles, each from its node of least degree.

The links among the hubs, or within huge teams, are held as bits and compared 64 at a time.
Indices are unsigned, to spare numba its check for negative ones.
"""

import functools

import numpy as np

from collabplex._core.arrays import Ints, Unsigned
from collabplex._core.kernels import kernel
from collabplex._core.parallel import map_in_threads
from collabplex.networks.graph import Graph, degrees

MOST_HUBS = 1 << 14
# A hub is linked to at least this many nodes, and to one in this many hubs.
_HUB_DEGREE = 64
_HUB_SPARSITY = 32


def triangles(graph: Graph, threads: int = 1) -> Ints:
    """The number of triangles through each node."""
    degree = degrees(graph)
    hubs = _hubs(degree)
    order, place = _breadth_first(graph.indptr, graph.indices, hubs)
    # Hubs come first in the order, so they also win a tie with any other node.
    rank = degree << 32 | len(order) - place
    starts, forward = np.zeros(len(order) + 1, np.int64), np.empty(graph.nnz // 2 + 1, np.uint32)
    _list_links_upwards(graph.indptr, graph.indices, order, rank, starts, forward)
    count = functools.partial(
        _count_triangles, starts, forward, _as_bits(starts, forward, len(hubs)), threads
    )
    return functools.reduce(np.add, map_in_threads(count, range(threads), threads))[place]


def _hubs(degree: Ints) -> Ints:
    """The nodes of largest degree, in falling order, as far as their links are dense."""
    large = np.flatnonzero(degree >= _HUB_DEGREE)
    large = large[np.argsort(-degree[large], kind="stable")[:MOST_HUBS]]
    return large[degree[large] * _HUB_SPARSITY >= np.arange(len(large))]


@kernel
def _breadth_first(starts: Ints, neighbours: Ints, hubs: Ints) -> tuple[Ints, Ints]:
    """The hubs, then the others so that neighbours are near in memory; and each node's place."""
    nodes = len(starts) - 1
    order, place = np.empty(nodes + 1, np.int32), np.empty(nodes, np.int32)
    seen = np.zeros(nodes, np.bool_)
    for index, hub in enumerate(hubs):
        order[index], place[hub], seen[hub] = hub, index, True
    found, next_root = len(hubs), 0
    for index in range(len(hubs), nodes):
        if index == found:
            while seen[next_root]:
                next_root += 1
            order[found], seen[next_root] = next_root, True
            found += 1
        node = order[index]
        place[node] = index
        for link in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
            order[np.uint64(found)] = other = np.uint32(neighbours[link])
            found += not seen[other]
            seen[other] = True
    return order[:nodes], place


@kernel
def _list_links_upwards(
    starts: Ints, neighbours: Ints, order: Ints, rank: Ints, forward_starts: Ints, forward: Unsigned
) -> None:
    """Each link from its end of lower rank only, with the nodes numbered by their place."""
    count = np.uint64(0)
    for index, node in enumerate(order):
        own = rank[node]
        for link in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
            other = rank[np.uint32(neighbours[link])]
            forward[count] = len(order) - (other & 0xFFFFFFFF)
            count += np.uint64(other > own)
        forward_starts[index + 1] = count


@kernel
def _as_bits(starts: Ints, forward: Unsigned, hubs: int) -> Unsigned:
    bits = np.zeros((hubs, (hubs + 63) // 64), np.uint64)
    for hub in range(hubs):
        for other in forward[starts[hub] : starts[hub + 1]]:
            bits[hub, other >> 6] |= np.uint64(1) << np.uint64(other & 63)
            bits[other, hub >> 6] |= np.uint64(1) << np.uint64(hub & 63)
    return bits


@kernel
def _count_triangles(
    starts: Ints, forward: Unsigned, bits: Unsigned, shares: int, share: int
) -> Ints:
    nodes, (hubs, words) = len(starts) - 1, bits.shape
    counts = np.zeros(nodes, np.int64)
    # 0 for a node that `first` does not point to; else 1 + the triangles that it closes.
    closing = np.zeros(nodes, np.int32)
    # The hubs that `first` points to, and which of those words are not empty.
    own_bits, filled = np.zeros(words, np.uint64), np.empty(words + 1, np.uint32)
    for first in range(share, nodes, shares):
        links = range(np.uint64(starts[first]), np.uint64(starts[first + 1]))
        fillings = among_hubs = 0
        for link in links:
            second = forward[link]
            closing[second] = 1
            if second < hubs:
                filled[np.uint64(fillings)] = word = np.uint32(second >> 6)
                fillings += own_bits[word] == 0
                own_bits[word] |= np.uint64(1) << np.uint64(second & 63)
        for link in links:
            second, found = forward[link], 0
            if second < hubs:
                for filling in range(fillings):
                    found += _ones(bits[second, filled[filling]] & own_bits[filled[filling]])
                among_hubs += found
            else:
                for onward in range(np.uint64(starts[second]), np.uint64(starts[second + 1])):
                    third = forward[onward]
                    closes = closing[third] > 0
                    closing[third] += closes
                    found += closes
                counts[first] += found
            counts[second] += found
        # Each link between two hubs was met from both ends.
        counts[first] += among_hubs // 2
        for link in links:
            counts[forward[link]] += closing[forward[link]] - 1
            closing[forward[link]] = 0
        for filling in range(fillings):
            own_bits[filled[filling]] = 0
    return counts


@kernel
def _ones(word: np.uint64) -> int:
    """The compiler turns this loop into one instruction."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count
