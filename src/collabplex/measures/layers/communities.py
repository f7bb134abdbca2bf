"""Community detection by two-level Infomap, alike for data and models; and by Leiden."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import infomap
import numpy as np

from collabplex._core.arrays import Ints, Mask
from collabplex._core.seeds import random_stream
from collabplex.networks.graph import Graph, degrees, links

Method: TypeAlias = Literal["infomap", "leiden"]

TUNING_THRESHOLD = 1e-3
"""Infomap stops tuning when a round shortens the code by less than this share.

Its default is 1e-5. docs/performance.md shows how little the scores differ.
"""


@dataclass(frozen=True)
class Partition:
    """The communities of one layer.

    `community` gives each node's community, numbered from 0. `linked` marks the nodes that have a
    link; each of the others is alone in its community. `codelength` is the value of the map
    equation, in bits, or NaN if Infomap did not find them.
    """

    community: Ints
    linked: Mask
    codelength: float

    @property
    def sizes(self) -> Ints:
        """The sizes of the communities of linked nodes."""
        return np.bincount(self.community[self.linked])

    @property
    def largest_share(self) -> float:
        """The share of the linked nodes that the largest community holds."""
        sizes = self.sizes
        return float(sizes.max() / sizes.sum()) if len(sizes) else np.nan


def find_communities(
    graph: Graph, seed: int = 1, run: int = 0, tuning_threshold: float = TUNING_THRESHOLD
) -> Partition:
    """Find the communities that minimise the two-level map equation, by one run of Infomap.

    Each `run` is an independent search with the same `seed`. See Rosvall and Bergstrom, PNAS 105,
    1118 (2008).

    >>> from collabplex.networks.graph import from_links
    >>> two_triangles = from_links(7, np.array([0, 1, 2, 3, 4, 5]), np.array([1, 2, 0, 4, 5, 3]))
    >>> find_communities(two_triangles).sizes.tolist()
    [3, 3]
    """
    linked = degrees(graph) > 0
    community = np.full(len(linked), -1, np.int64)
    codelength = np.nan
    if linked.any():
        infomap_seed = int(random_stream(seed, "infomap", run).integers(1, 2**31))
        options = infomap.Options(
            two_level=True,
            seed=infomap_seed,
            num_threads=1,
            tune_iteration_relative_threshold=tuning_threshold,
        )
        result = infomap.run(infomap.Network().add_links(links(graph)), options=options)
        nodes, modules = _modules_of(result, int(linked.sum()))
        community[nodes] = np.unique(modules, return_inverse=True)[1]
        codelength = result.codelength
    return _with_loners(community, linked, codelength)


def find_leiden_communities(graph: Graph, seed: int = 1, run: int = 0) -> Partition:
    """Find communities of high modularity, by two iterations of igraph's Leiden algorithm.

    See Traag, Waltman and van Eck, Sci. Rep. 9, 5233 (2019).

    >>> from collabplex.networks.graph import from_links
    >>> two_triangles = from_links(7, np.array([0, 1, 2, 3, 4, 5]), np.array([1, 2, 0, 4, 5, 3]))
    >>> find_leiden_communities(two_triangles).sizes.tolist()
    [3, 3]
    """
    import igraph

    linked = degrees(graph) > 0
    community = np.full(len(linked), -1, np.int64)
    if linked.any():
        sources, targets = (np.cumsum(linked) - 1)[links(graph)].T.tolist()
        among_linked = igraph.Graph(edges=zip(sources, targets, strict=True))
        # igraph takes no seed, but draws from one generator, which by default is `random`.
        leiden_seed = int(random_stream(seed, "leiden", run).integers(2**31))
        igraph.set_random_number_generator(random.Random(leiden_seed))
        try:
            community[linked] = among_linked.community_leiden("modularity").membership
        finally:
            igraph.set_random_number_generator(random)
    return _with_loners(community, linked, np.nan)


def _with_loners(community: Ints, linked: Mask, codelength: float) -> Partition:
    """Give each node without a link a community of its own."""
    community[~linked] = community.max(initial=-1) + 1 + np.arange(np.count_nonzero(~linked))
    return Partition(community, linked, codelength)


def _modules_of(result: infomap.Result, nodes: int) -> Ints:
    """Return two rows: Infomap's node ids, and the module of each.

    Going through a file is four times as fast as `result.modules()`.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "modules.clu")
        result.write_clu(path)
        return np.loadtxt(path, np.int64, usecols=(0, 1)).reshape(nodes, 2).T
