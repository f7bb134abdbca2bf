"""Duplex growth by triadic closure within and between layers.

Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

The layers meet only through each new node's first target, its anchor. Every node draws two
distinct candidates and a uniform number u; a layer with *mark* t takes the first candidate if
t < u, else the second. Layers with marks s and t share an anchor with probability
p* = 1 - |s - t|, so one grown layer serves many values of p*.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from collabplex.arrays import Ints
from collabplex.errors import CollabplexError
from collabplex.networks.graph import Graph, from_links
from collabplex.seeds import random_stream


@dataclass(frozen=True)
class DuplexModel:
    """Everything but p*: the size, and each layer's links per new node and closure probability."""

    nodes: int
    m: tuple[int, int]
    p: tuple[float, float]

    def __post_init__(self) -> None:
        if min(self.m) < 1 or self.nodes < self.clique:
            raise CollabplexError(f"The model needs 1 <= m < nodes, but got {self}.")
        if not all(0 <= p <= 1 for p in self.p):
            raise CollabplexError(f"p is a probability, but got {self.p}.")

    @property
    def clique(self) -> int:
        """The size of the clique from which both layers start."""
        return max(self.m) + 1

    def grow(self, p_star: float, seed: int = 1, realisation: int = 0) -> tuple[Graph, Graph]:
        """One realisation of the duplex.

        >>> a, b = DuplexModel(100, m=(2, 3), p=(0.4, 0.9)).grow(p_star=0.5)
        >>> a.nnz // 2, b.nnz // 2
        (198, 294)
        """
        if not 0 <= p_star <= 1:
            raise CollabplexError(f"p* is a probability, but got {p_star}.")
        return (
            self.grow_layer(0, 0.0, seed, realisation),
            self.grow_layer(1, 1 - p_star, seed, realisation),
        )

    def grow_layer(self, side: int, mark: float, seed: int = 1, realisation: int = 0) -> Graph:
        """Layer 0 or 1 of one realisation, with the anchors that `mark` selects."""
        shared_key = (self.nodes, self.clique, realisation)
        first, offset, u = random_stream(seed, "anchors", *shared_key).random(
            (3, self.nodes - self.clique)
        )
        older = np.arange(self.clique, self.nodes)
        candidate = (first * older).astype(np.int64)
        other_candidate = (candidate + 1 + (offset * (older - 1)).astype(np.int64)) % older
        anchors = np.where(mark < u, candidate, other_candidate)

        m, p = self.m[side], float(self.p[side])
        stream = random_stream(seed, "layer", *shared_key, side, m, p, mark)
        targets = _choose_targets(anchors, self.clique, m, p, stream)
        clique_sources, clique_targets = np.triu_indices(self.clique, 1)
        return from_links(
            self.nodes,
            np.concatenate([clique_sources, np.repeat(older, m)]),
            np.concatenate([clique_targets, targets.ravel()]),
        )


@njit(cache=True, nogil=True)
def _choose_targets(
    anchors: Ints, clique: int, m: int, p: float, stream: np.random.Generator
) -> Ints:
    """The m distinct nodes that each node after the clique links to."""
    nodes = clique + len(anchors)
    targets = np.empty((len(anchors), m), np.int32)
    # Lists of neighbours lie in one pool; a full list moves to a place twice its size, so a
    # node's places add up to less than its first plus four times its degree.
    first_room = 2 * clique
    pool = np.empty(nodes * first_room + 4 * (clique * clique + 2 * targets.size), np.int32)
    start = np.arange(nodes) * first_room
    room = np.full(nodes, first_room)
    degree = np.zeros(nodes, np.int64)
    pool_end = nodes * first_room
    for node in range(clique):
        for other in range(clique):
            if other != node:
                pool[start[node] + degree[node]] = other
                degree[node] += 1

    chosen_by = np.full(nodes, -1, np.int32)
    for row in range(len(anchors)):
        node, anchor = clique + row, anchors[row]
        targets[row, 0] = anchor
        chosen_by[anchor] = node
        for column in range(1, m):
            # A duplicate is redrawn in the same way, so that the share of closing links stays p.
            closes = stream.random() < p
            target = anchor
            while chosen_by[target] == node:
                if closes:
                    target = pool[start[anchor] + int(stream.random() * degree[anchor])]
                else:
                    target = int(stream.random() * node)
            chosen_by[target] = node
            targets[row, column] = target
        for column in range(m):
            target = targets[row, column]
            if degree[target] == room[target]:
                for index in range(degree[target]):
                    pool[pool_end + index] = pool[start[target] + index]
                start[target] = pool_end
                room[target] *= 2
                pool_end += room[target]
            pool[start[target] + degree[target]] = node
            degree[target] += 1
            pool[start[node] + column] = target
        degree[node] = m
    return targets
