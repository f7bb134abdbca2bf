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

from collabplex.arrays import Floats, Ints
from collabplex.errors import CollabplexError
from collabplex.incidence import from_rows
from collabplex.networks.graph import Graph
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
        draws = self._draw_anchors(seed, realisation)
        return self._grow(0, 0.0, draws, seed, realisation), self._grow(
            1, 1 - p_star, draws, seed, realisation
        )

    def grow_layer(self, side: int, mark: float, seed: int = 1, realisation: int = 0) -> Graph:
        """Layer 0 or 1 of one realisation, with the anchors that `mark` selects."""
        return self._grow(side, mark, self._draw_anchors(seed, realisation), seed, realisation)

    def _draw_anchors(self, seed: int, realisation: int) -> Floats:
        return random_stream(seed, "anchors", self.nodes, self.clique, realisation).random(
            (self.nodes, 3)
        )

    def _grow(self, side: int, mark: float, draws: Floats, seed: int, realisation: int) -> Graph:
        m, p = self.m[side], float(self.p[side])
        stream = random_stream(
            seed, "layer", self.nodes, self.clique, realisation, side, m, p, mark
        )
        targets = _choose_targets(draws, float(mark), self.clique, m, p, stream)
        return from_rows(*_as_rows(targets, self.clique), self.nodes)


@njit(cache=True, nogil=True)
def _choose_targets(
    draws: Floats, mark: float, clique: int, m: int, p: float, stream: np.random.Generator
) -> Ints:
    """The m distinct older nodes that each node links to; the clique's rows are not used."""
    nodes = len(draws)
    targets = np.empty((nodes, m), np.int32)
    # The links that a node has received form a chain, from the latest back. Walking it is quick,
    # since anchors are drawn uniformly and so have 2m links on average.
    latest = np.full(nodes, -1, np.int32)
    earlier = np.empty(nodes * m, np.int32)
    received = np.zeros(nodes, np.int32)
    chosen_by = np.full(nodes, -1, np.int32)
    for node in range(clique, nodes):
        anchor = int(draws[node, 0] * node)
        other = anchor + 1 + int(draws[node, 1] * (node - 1))
        anchor = anchor if mark < draws[node, 2] else other - node * (other >= node)
        own = m if anchor >= clique else clique - 1
        targets[node, 0] = anchor
        chosen_by[anchor] = node
        for column in range(1, m):
            # A duplicate is redrawn in the same way, so that the share of closing links stays p.
            closes = stream.random() < p
            target = anchor
            while chosen_by[target] == node:
                if not closes:
                    target = int(stream.random() * node)
                    continue
                place = int(stream.random() * (own + received[anchor]))
                if place < own:
                    target = (
                        targets[anchor, place] if anchor >= clique else place + (place >= anchor)
                    )
                else:
                    link = latest[anchor]
                    for _ in range(place - own):
                        link = earlier[link]
                    target = link // m
            chosen_by[target] = node
            targets[node, column] = target
        for column in range(m):
            target, link = targets[node, column], node * m + column
            earlier[link], latest[target] = latest[target], link
            received[target] += 1
    return targets


@njit(cache=True, nogil=True)
def _as_rows(targets: Ints, clique: int) -> tuple[Ints, Ints]:
    """The starts and the sorted neighbours of all nodes."""
    nodes, m = targets.shape
    starts = np.zeros(nodes + 1, np.int32)
    for node in range(clique, nodes):
        for column in range(m):
            starts[targets[node, column] + 1] += 1
    for node in range(nodes):
        starts[node + 1] += starts[node] + (m if node >= clique else clique - 1)
    neighbours = np.empty(starts[nodes], np.int32)
    next_free = np.empty(nodes, np.int32)
    for node in range(clique):
        next_free[node] = starts[node] + clique - 1
        for place in range(clique - 1):
            neighbours[starts[node] + place] = place + (place >= node)
    for node in range(clique, nodes):
        next_free[node] = starts[node] + m
        for column in range(m):
            target, smaller = targets[node, column], 0
            for other in range(m):
                smaller += targets[node, other] < target
            neighbours[starts[node] + smaller] = target
            neighbours[next_free[target]] = node
            next_free[target] += 1
    return starts, neighbours
