"""Duplex growth by triadic closure within and between layers.

Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

The layers meet only through each new node's first target, its anchor. Every node draws two
distinct candidates and a uniform number u; a layer with *mark* t takes the first candidate if
t < u, else the second. Layers with marks s and t share an anchor with probability
p* = 1 - |s - t|, so one grown layer serves many values of p*.
"""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from collabplex._core.arrays import Ints
from collabplex._core.incidence import from_rows
from collabplex._core.kernels import kernel
from collabplex._core.seeds import random_stream
from collabplex.errors import CollabplexError
from collabplex.networks.graph import MAX_LINKS, Graph


@dataclass(frozen=True)
class DuplexModel:
    """Two layers on the same nodes, which grow by triadic closure.

    Both layers start as a clique on max(m) + 1 nodes. Each new node then links to m distinct older
    nodes on each layer. The first of them, its anchor, is drawn uniformly. Each further one is,
    with probability p, a neighbour of the anchor, which closes a triangle; otherwise it is drawn
    uniformly too. The anchor is the same node on both layers with probability p*, which is an
    argument of `grow`.

    Parameters
    ----------
    nodes : int
        The number of nodes, N.
    m : (int, int)
        The links that a new node makes on each layer. The mean degree is about 2m.
    p : (float, float)
        The probability of triadic closure on each layer, which sets its clustering.

    References
    ----------
    Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

    Examples
    --------
    >>> DuplexModel(nodes=1000, m=(2, 3), p=(0.4, 0.85)).clique
    4
    """

    nodes: int
    m: tuple[int, int]
    p: tuple[float, float]

    def __post_init__(self) -> None:
        if np.shape(self.m) != (2,) or np.shape(self.p) != (2,):
            raise CollabplexError(f"m and p each need a value for both layers, but got {self}.")
        if not all(isinstance(count, Integral) for count in (self.nodes, *self.m)):
            raise CollabplexError(f"nodes and m must be whole numbers, but got {self}.")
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
        """Grow one realisation of the duplex.

        With c = max(m) + 1, a layer has exactly c (c - 1) / 2 + m (N - c) links.

        Parameters
        ----------
        p_star : float
            The probability that a new node has the same anchor on both layers. Otherwise it has
            two different ones.
        seed : int
            The seed of the random numbers.
        realisation : int
            Which of the seed's independent duplexes to grow.

        Returns
        -------
        (scipy.sparse.csr_array, scipy.sparse.csr_array)
            The layers' symmetric adjacency matrices, with the nodes in the order of arrival.

        References
        ----------
        Battiston, Iacovacci, Nicosia, Bianconi and Latora, PLoS ONE 11, e0147451 (2016).

        Examples
        --------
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
        """Grow layer 0 or 1 of one realisation, with the anchors that `mark` selects.

        A layer 0 with mark s and a layer 1 with mark t are a duplex with p* = 1 - |s - t|.
        """
        if side not in (0, 1) or not 0 <= mark <= 1:
            raise CollabplexError(f"`side` is 0 or 1 and `mark` from 0 to 1, not {side}, {mark}.")
        nodes, clique = int(self.nodes), int(self.clique)
        m, p = int(self.m[side]), float(self.p[side])
        anchor_stream = random_stream(seed, "anchors", nodes, clique, realisation)
        anchors = _draw_anchors(nodes, clique, float(mark), anchor_stream)
        stream = random_stream(seed, "layer", nodes, clique, realisation, side, m, p, mark)
        return from_rows(*_grow_layer(anchors, clique, m, p, stream), nodes)


@kernel
def _draw_anchors(nodes: int, clique: int, mark: float, stream: np.random.Generator) -> Ints:
    """Draw the anchor of each node after the clique, from the same numbers whatever the mark."""
    anchors = np.empty(nodes, np.int64)
    for node in range(clique, nodes):
        first = second = int(stream.random() * node)
        while second == first:
            second = int(stream.random() * node)
        anchors[node] = first if mark < stream.random() else second
    return anchors


@kernel
def _grow_layer(
    anchors: Ints, clique: int, m: int, p: float, stream: np.random.Generator
) -> tuple[Ints, Ints]:
    """Grow one layer. Give where each node's neighbours start, and all of them end to end."""
    nodes = len(anchors)
    # A study grows thousands of layers, and a Python list for each node would slow it by several
    # percent. So the lists of neighbours share one array, where a full list moves to a place twice
    # its size. All the places of a list add up to under four times its length.
    link_ends = clique * (clique - 1) + 2 * m * (nodes - clique)
    first_room = 2 * clique
    lists = np.empty(nodes * first_room + 4 * link_ends, np.int32)
    start, room = np.arange(nodes) * first_room, np.full(nodes, first_room)
    degree, used = np.zeros(nodes, np.int64), nodes * first_room

    def add_neighbour(node: int, neighbour: int) -> None:
        nonlocal used
        if degree[node] == room[node]:
            for place in range(degree[node]):
                lists[used + place] = lists[start[node] + place]
            start[node], room[node] = used, 2 * room[node]
            used += room[node]
        lists[start[node] + degree[node]] = neighbour
        degree[node] += 1

    for node in range(clique):
        for other in range(clique):
            if other != node:
                add_neighbour(node, other)

    targets, chosen_by = np.empty(m, np.int64), np.zeros(nodes, np.int64)
    for node in range(clique, nodes):
        anchor = anchors[node]
        targets[0], chosen_by[anchor] = anchor, node
        for link in range(1, m):
            closes_triangle = stream.random() < p
            # A duplicate is redrawn in the same way, so that the share of closing links stays p.
            target = anchor
            while chosen_by[target] == node:
                if closes_triangle:
                    target = lists[start[anchor] + int(stream.random() * degree[anchor])]
                else:
                    target = int(stream.random() * node)
            targets[link], chosen_by[target] = target, node
        for link in range(m):
            add_neighbour(node, targets[link])
            add_neighbour(targets[link], node)

    starts, neighbours = np.zeros(nodes + 1, np.int32), np.empty(link_ends, np.int32)
    for node in range(nodes):
        starts[node + 1] = starts[node] + degree[node]
        for place in range(degree[node]):
            neighbours[starts[node] + place] = lists[start[node] + place]
    return starts, neighbours
