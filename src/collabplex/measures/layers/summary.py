"""The tables that describe a multiplex: a row for each layer, or for each pair of layers."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from collabplex._core.parallel import ParallelMap, map_in_process
from collabplex.measures.layers.clustering import mean_clustering
from collabplex.measures.layers.communities import Partition, find_communities
from collabplex.networks.graph import degrees
from collabplex.networks.multiplex import LayeredTeams, Multiplex


def summarise_layers(multiplex: Multiplex) -> pd.DataFrame:
    """Each layer's size, mean degree and clustering: Table 1 of the paper."""
    return pd.DataFrame(
        {
            "layer": name,
            "nodes": graph.shape[0],
            "edges": graph.nnz // 2,
            "mean_degree": graph.nnz / graph.shape[0],
            "clustering": mean_clustering(graph),
            "isolated": int((degrees(graph) == 0).sum()),
            "active": multiplex.active.get(name, graph.shape[0]),
        }
        for name, graph in multiplex.layers.items()
    )


def summarise_selection(layered: LayeredTeams) -> pd.DataFrame:
    """`summarise_layers`, with the teams that each layer was made from and those left out."""
    table = summarise_layers(layered.multiplex())
    if not layered.has_teams:
        return table.assign(teams=np.nan, oversized_teams=np.nan)
    return table.assign(
        teams=layered.on_layer.sum(axis=1), oversized_teams=table["layer"].map(layered.oversized)
    )


def partition_layers(
    multiplex: Multiplex, seed: int = 1, run: int = 0, parallel_map: ParallelMap = map_in_process
) -> dict[str, Partition]:
    """Each layer's communities, by one run of Infomap."""
    found = parallel_map(partial(find_communities, seed=seed, run=run), multiplex.layers.values())
    return dict(zip(multiplex.layers, found, strict=True))


def summarise_communities(partitions: Mapping[str, Partition]) -> pd.DataFrame:
    """Each layer's communities, not counting isolated nodes."""
    return pd.DataFrame(
        {
            "layer": name,
            "communities": len(partition.sizes),
            "largest_share": partition.largest_share,
            "codelength": partition.codelength,
        }
        for name, partition in partitions.items()
    )


def list_communities(partitions: Mapping[str, Partition]) -> pd.DataFrame:
    """Each node's community on each layer, in the order of both."""
    return pd.concat(
        pd.DataFrame({"layer": name, "community": partition.community})
        for name, partition in partitions.items()
    )
