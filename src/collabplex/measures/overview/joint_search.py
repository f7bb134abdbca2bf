"""The search for communities over all layers, by Infomap's multilayer mode.

See De Domenico, Lancichinetti, Arenas and Rosvall, PRX 5, 011027 (2015).
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import infomap
import numpy as np
import pandas as pd
from scipy import sparse

from collabplex._core.arrays import Floats, Ints
from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import TUNING_THRESHOLD
from collabplex.measures.overview.layers import aggregate, layer_degrees
from collabplex.networks.graph import links
from collabplex.networks.multiplex import Multiplex

RELAX_RATE = 0.15
"""The chance that the walker's next link is from any of a person's layers, as in the paper."""
MOST_STEPS = 6_000_000
"""Infomap holds each step from a person on a layer to a neighbour on any, in about 200 bytes."""
FEW_STEPS = 2_000_000
CLEARLY_LONGER = 0.01
"""Later seeds drop a start whose code is longer by this share. Seeds differ by under half of it."""


class JointPartition(NamedTuple):
    """What one search found."""

    community: Ints
    """Each person's community, from 1 for the largest; 0 for those without links."""
    share: Floats
    """The share of each person's links that are on layers where they are in that community."""
    codelength: float
    method: str


def search_jointly(multiplex: Multiplex, seed: int) -> list[JointPartition]:
    """Search from several seeds, and put the shortest code first. There has to be a link.

    A multiplex that is too large for the multilayer mode has each person held in one community on
    all layers. Its walker then moves between people as on the sum of the layers.
    """
    degrees = layer_degrees(multiplex)
    steps = int((degrees > 0).sum(axis=0) @ degrees.sum(axis=0))
    options = [
        infomap.Options(
            two_level=True,
            seed=int(random_stream(seed, "joint infomap", run).integers(1, 2**31)),
            num_threads=1,
            tune_iteration_relative_threshold=TUNING_THRESHOLD,
            multilayer_relax_rate=RELAX_RATE,
        )
        for run in range(5 if steps <= FEW_STEPS else 3)
    ]
    found = list(_search_sum(multiplex, options))
    if (degrees > 0).sum(axis=0).max() == 1:
        # With no one on two layers, the two walks are the same, and Infomap lists no states.
        found = [partition._replace(method="multilayer") for partition in found]
    elif steps <= MOST_STEPS:
        found = list(_search_layers(multiplex, degrees, options, found))
    return sorted(found, key=lambda partition: round(partition.codelength, 9))


def _search_sum(multiplex: Multiplex, options: list[infomap.Options]) -> Iterator[JointPartition]:
    upper = sparse.triu(aggregate(multiplex.layers.values()), format="coo")
    network = infomap.Network().add_links(np.column_stack([upper.row, upper.col, upper.data]))
    for own in options:
        result = infomap.run(network, options=own)
        nodes, modules = _columns_of(result, (0, 1), states=False)
        community = _by_size(nodes, modules, len(multiplex.people))
        share = np.where(community > 0, 1.0, np.nan)
        yield JointPartition(community, share, result.codelength, "summed_layers")


def _search_layers(
    multiplex: Multiplex,
    degrees: Ints,
    options: list[infomap.Options],
    starts: list[JointPartition],
) -> Iterator[JointPartition]:
    """Search from scratch and from the communities of the sum, and keep the shorter code.

    On dense layers, a search from scratch stops at hundreds of fragments of the best communities.
    """
    network = infomap.Network()
    for layer, graph in enumerate(multiplex.layers.values()):
        if graph.nnz:
            network.add_multilayer_intra_links(np.insert(links(graph), 0, layer, axis=1))

    def search(own: infomap.Options, start: dict[int, int]) -> tuple[float, Ints]:
        result = infomap.run(network, options=own, initial_partition=start)
        return result.codelength, _columns_of(result, (0, 1, 3, 4), states=True)

    first = search(options[0], {})
    states, _, state_nodes, _ = first[1]
    # Whether each of the searches that are still worth making starts from the sum.
    ways = [False, True]
    for own, summed in zip(options, starts, strict=True):
        start = dict(zip(states.tolist(), summed.community[state_nodes].tolist(), strict=True))
        found = {
            way: first if own is options[0] and not way else search(own, start if way else {})
            for way in ways
        }
        codelength, (_, modules, nodes, layers) = min(found.values(), key=lambda one: one[0])
        ways = [way for way in ways if found[way][0] <= (1 + CLEARLY_LONGER) * codelength]
        # A person goes to the module with most of their links, or in a tie with the most flow.
        ends = pd.DataFrame({"node": nodes, "module": modules, "links": degrees[layers, nodes]})
        ends = ends.groupby(["node", "module"], as_index=False).sum()
        main = ends.loc[ends.groupby("node")["links"].idxmax()]
        nodes, modules, held = main.to_numpy().T
        share = np.full(degrees.shape[1], np.nan)
        share[nodes] = held / degrees.sum(axis=0)[nodes]
        yield JointPartition(_by_size(nodes, modules, len(share)), share, codelength, "multilayer")


def _columns_of(result: infomap.Result, columns: tuple[int, ...], states: bool) -> Ints:
    """Read columns of Infomap's list: the id, module and flow, and a state's node and layer."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "modules.clu")
        result.write_clu(path, states=states)
        return np.loadtxt(path, np.int64, usecols=columns, ndmin=2).T


def _by_size(nodes: Ints, modules: Ints, people: int) -> Ints:
    """Give each person the rank of their module by its number of people, and 0 without one."""
    ranks = np.argsort(np.argsort(-np.bincount(modules), kind="stable")) + 1
    community = np.zeros(people, np.int64)
    community[nodes] = ranks[modules]
    return community
