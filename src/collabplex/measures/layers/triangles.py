"""Counting the triangles through each node.

Nodes are ranked by degree, and each triangle is found once, from its node of least degree, by
following links upwards only.

A team of 3,000 alone makes 4.5 billion triangles, and each of the hundreds of networks that the
models grow from such data has a team like it. So the links among the hubs are also held as rows
of bits, in which common neighbours are counted 64 at a time.
"""

import functools

import numpy as np

from collabplex._core.arrays import Ints, Unsigned
from collabplex._core.kernels import inlined, kernel
from collabplex._core.parallel import map_in_threads
from collabplex.networks.graph import Graph, degrees

# The rows of bits for this many hubs take 32 MB.
MOST_HUBS = 16_384
# Bits pay only for a node with at least this many links, and with one for every so many hubs.
_HUB_DEGREE = 64
_HUB_SPARSITY = 32


def triangles(graph: Graph, threads: int = 1) -> Ints:
    """Count the triangles through each node."""
    degree = degrees(graph)
    # numpy sorts small integer types in linear time.
    small_type = np.min_scalar_type(degree.max(initial=0))
    by_degree = np.argsort(degree.astype(small_type), kind="stable")[::-1]
    rank = np.empty(len(degree), np.uint32)
    rank[by_degree] = np.arange(len(degree))
    starts, upwards = _links_upwards(graph.indptr, graph.indices, by_degree, rank)
    hub_bits = _hub_links_as_bits(starts, upwards, _count_hubs(degree[by_degree]))
    count = functools.partial(_count_triangles, starts, upwards, hub_bits, threads)
    return functools.reduce(np.add, map_in_threads(count, range(threads), threads))[rank]


def _count_hubs(falling_degrees: Ints) -> int:
    """Decide how many of the nodes of largest degree are treated as hubs."""
    largest = falling_degrees[:MOST_HUBS]
    is_hub = (largest >= _HUB_DEGREE) & (largest * _HUB_SPARSITY >= np.arange(len(largest)))
    return int(is_hub.sum())


@kernel
def _links_upwards(
    starts: Ints, neighbours: Ints, by_degree: Ints, rank: Unsigned
) -> tuple[Ints, Unsigned]:
    """List each node's neighbours of better rank. From here on, nodes are numbered by rank."""
    upward_starts = np.zeros(len(rank) + 1, np.int64)
    upwards = np.empty(len(neighbours) // 2 + 1, np.uint32)
    count = 0
    for own_rank, node in enumerate(by_degree):
        for neighbour in neighbours[starts[node] : starts[node + 1]]:
            # Writing each and keeping half is quicker than an `if` that goes either way.
            upwards[count] = rank[neighbour]
            count += upwards[count] < own_rank
        upward_starts[own_rank + 1] = count
    return upward_starts, upwards


@kernel
def _hub_links_as_bits(starts: Ints, upwards: Unsigned, hubs: int) -> Ints:
    """Give each hub a row of 64-bit words, in which bit j is set if it is linked to hub j."""
    bits = np.zeros((hubs, (hubs + 63) // 64), np.int64)
    for hub in range(hubs):
        for other in upwards[starts[hub] : starts[hub + 1]]:
            bits[hub, other // 64] |= 1 << (other % 64)
            bits[other, hub // 64] |= 1 << (hub % 64)
    return bits


@kernel
def _count_triangles(
    starts: Ints, upwards: Unsigned, hub_bits: Ints, threads: int, thread: int
) -> Ints:
    """Count, at all three corners, the triangles whose first node is one of this thread's."""
    nodes, words = len(starts) - 1, hub_bits.shape[1] + 1
    counts, is_above = np.zeros(nodes, np.int64), np.zeros(nodes, np.uint8)
    own_bits, used_words = np.zeros(words, np.int64), np.empty(words, np.uint32)
    for first in range(thread, nodes, threads):
        _count_from(first, starts, upwards, hub_bits, counts, is_above, own_bits, used_words)
    return counts


@inlined
def _count_from(
    first: int,
    starts: Ints,
    upwards: Unsigned,
    hub_bits: Ints,
    counts: Ints,
    is_above: Unsigned,
    own_bits: Ints,
    used_words: Unsigned,
) -> None:
    """Add the triangles of one first node to `counts`.

    The other arrays are room to mark the nodes above it, the hubs among them as a row of bits, and
    the words of that row that are in use.
    """
    above, hubs, used = upwards[starts[first] : starts[first + 1]], len(hub_bits), 0
    for second in above:
        is_above[second] = 1
        if second < hubs:
            used_words[used] = second >> 6
            used += own_bits[second >> 6] == 0
            own_bits[second >> 6] |= 1 << (second & 63)

    # A triangle with two hubs above `first` is met once from each of them.
    met_once = met_twice = 0
    for second in above:
        found = 0
        if second < hubs:
            row = hub_bits[second]
            for place in range(used):
                found += _count_bits(row[used_words[place]] & own_bits[used_words[place]])
            met_twice += found
        else:
            for third in upwards[starts[second] : starts[second + 1]]:
                closes = is_above[third]
                counts[third] += closes
                found += closes
            met_once += found
        counts[second] += found
    counts[first] += met_once + met_twice // 2

    for second in above:
        is_above[second] = 0
    for word in used_words[:used]:
        own_bits[word] = 0


@inlined
def _count_bits(word: int) -> int:
    """Count the bits that are set. The compiler turns this loop into one instruction."""
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count
