"""Duplex growth by triadic closure within and between layers.

Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

The layers meet only through each new node's first target, its anchor. Every node draws two
distinct candidates and a uniform number u; a layer with *mark* t takes the first candidate if
t < u, else the second. Layers with marks s and t share an anchor with probability
p* = 1 - |s - t|, so one grown layer serves many values of p*.
"""

from dataclasses import dataclass

import numpy as np

from collabplex._core.arrays import Ints, Unsigned
from collabplex._core.incidence import from_rows
from collabplex._core.kernels import kernel
from collabplex._core.seeds import random_stream, random_words
from collabplex.errors import CollabplexError
from collabplex.networks.graph import MAX_LINKS, Graph

# Columns for each node: where its list of neighbours lies, and the last node to link to it.
BEGIN, END, LIMIT, CHOSEN_BY = range(4)
_BLOCK = 8


@dataclass(frozen=True)
class DuplexModel:
    """Everything but p*: the size, and each layer's links per new node and closure probability."""

    nodes: int
    m: tuple[int, int]
    p: tuple[float, float]

    def __post_init__(self) -> None:
        if min(self.m) < 1 or self.nodes < self.clique:
            raise CollabplexError(f"The model needs 1 <= m < nodes, but got {self}.")
        if self.nodes * max(self.m) > MAX_LINKS:
            raise CollabplexError(f"{self} has over {MAX_LINKS:,} links, which is the limit.")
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

    def _draw_anchors(self, seed: int, realisation: int) -> Unsigned:
        stream = random_stream(seed, "anchors", self.nodes, self.clique, realisation)
        return random_words(stream, self.nodes, 3)

    def _grow(self, side: int, mark: float, draws: Unsigned, seed: int, realisation: int) -> Graph:
        m, p = self.m[side], self.p[side]
        stream = random_stream(
            seed, "layer", self.nodes, self.clique, realisation, side, m, p, mark
        )
        further = random_words(stream, self.nodes * (m - 1), 2)
        room = max(4 * m, self.clique)
        # The moves of a list take under four times its final length, and the mean length is 2m.
        pool = np.empty(self.nodes * (room + 8 * m) + 4 * self.clique**2 + _BLOCK, np.uint32)
        lists = _seed_clique(self.nodes, self.clique, m, room, pool)
        _add_nodes(draws, float(mark), further, float(p), self.clique, m, pool, lists, stream)
        ends = self.clique * (self.clique - 1) + 2 * m * (self.nodes - self.clique)
        starts = _pack(pool, lists, neighbours := np.empty(ends + _BLOCK, np.int32))
        return from_rows(starts, neighbours[:ends], self.nodes)


@kernel
def _seed_clique(nodes: int, clique: int, m: int, room: int, pool: Unsigned) -> Unsigned:
    """Each node's list of neighbours in `pool`. A later node's starts with m places to fill."""
    lists = np.empty((nodes, 4), np.uint32)
    for node in range(nodes):
        lists[node, BEGIN], lists[node, LIMIT] = node * room, (node + 1) * room
        lists[node, END] = node * room + (m if node >= clique else clique - 1)
        lists[node, CHOSEN_BY] = 0
    for node in range(clique):
        for place in range(clique - 1):
            pool[node * room + place] = place + (place >= node)
    return lists


@kernel
def _add_nodes(
    draws: Unsigned,
    mark: float,
    further: Unsigned,
    p: float,
    clique: int,
    m: int,
    pool: Unsigned,
    lists: Unsigned,
    stream: np.random.Generator,
) -> None:
    """Link each node to m distinct older ones, with `random_words` for the anchors and the rest.

    For speed, indices are unsigned, and random choices are arithmetic and not branches.
    """
    used, link = np.int64(lists[-1, LIMIT]), np.uint64(0)
    first_from, closes_below = round(mark * 2**32), round(p * 2**32)
    for node in range(clique, len(lists)):
        first = draws[node, 0] * node >> 32
        second = first + 1 + (draws[node, 1] * (node - 1) >> 32)
        second -= node * (second >= node)
        target = np.uint32(second + (first - second) * (draws[node, 2] >= first_from))
        # The anchor's neighbours so far. They stay readable here even if its list moves.
        begin = np.int64(lists[target, BEGIN])
        degree, own, made = lists[target, END] - begin, lists[node, BEGIN], 0
        while True:
            pool[np.uint32(own + made)], lists[target, CHOSEN_BY] = target, node
            if lists[target, END] == lists[target, LIMIT]:
                used = _move_list(target, used, pool, lists)
            pool[lists[target, END]] = node
            lists[target, END] += 1
            made += 1
            if made == m:
                break
            closes, word = further[link, 0] < closes_below, np.int64(further[link, 1])
            link += np.uint64(1)
            while True:
                near, far = pool[np.uint32(begin + (word * degree >> 32))], word * node >> 32
                target = np.uint32(far + (near - far) * closes)
                if lists[target, CHOSEN_BY] != node:
                    break
                # A duplicate is redrawn in the same way, so the share of closing links stays p.
                word = np.int64(stream.random() * 2**32)


@kernel
def _move_list(node: np.uint32, used: np.int64, pool: Unsigned, lists: Unsigned) -> np.int64:
    """Give a full list twice the room, behind the `used` part of the pool; and that part's end."""
    size = _copy_list(node, pool, lists, pool, used)
    lists[node, BEGIN], lists[node, END], lists[node, LIMIT] = used, used + size, used + 2 * size
    return used + 2 * size


@kernel
def _pack(pool: Unsigned, lists: Unsigned, neighbours: Ints) -> Ints:
    """Put the lists end to end into `neighbours`, and give their starts."""
    starts = np.empty(len(lists) + 1, np.int32)
    starts[0] = start = np.int64(0)
    for node in range(len(lists)):
        start += _copy_list(np.uint32(node), pool, lists, neighbours, start)
        starts[node + 1] = start
    return starts


@kernel
def _copy_list(
    node: np.uint32, pool: Unsigned, lists: Unsigned, to: Ints | Unsigned, start: np.int64
) -> np.int64:
    """Copy in whole blocks, whose excess is overwritten later, and give the list's length."""
    begin = np.int64(lists[node, BEGIN])
    size: np.int64 = lists[node, END] - begin
    for block in range(0, size, _BLOCK):
        for place in range(block, block + _BLOCK):
            to[np.uint64(start + place)] = pool[np.uint64(begin + place)]
    return size
