"""Two small duplexes, with a high and a low p*, that Fig. 4 of the multiplex paper draws."""

import networkx as nx
import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from collabplex._core.arrays import Floats, Ints
from collabplex._core.frames import Tables
from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import find_communities
from collabplex.measures.multilayer.similarity import compare_partitions
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import Graph, links

EXAMPLE = DuplexModel(nodes=50, m=(2, 2), p=(0.9, 0.9))
EXAMPLE_P_STARS = (0.9, 0.1)


class ExampleTables(Tables):
    """The nodes of the two duplexes, and their links."""

    nodes: pd.DataFrame
    links: pd.DataFrame

    FILE_NAMES = {"nodes": "example_nodes", "links": "example_links"}


def example_duplexes(seed: int) -> ExampleTables:
    """Grow the two duplexes, and list their links and each node's position and communities."""
    nodes, edges = [], []
    for p_star in EXAMPLE_P_STARS:
        layers = EXAMPLE.grow(p_star, seed)
        first, second = (find_communities(graph, seed) for graph in layers)
        communities = (first.community, match_communities(first.community, second.community))
        x, y = _positions(layers[0], first.community, seed).T
        scores = compare_partitions(first, second)
        for number, (graph, community) in enumerate(zip(layers, communities, strict=True), 1):
            key = {"p_star": p_star, "layer": number}
            columns = {"node": range(EXAMPLE.nodes), "community": community, "x": x, "y": y}
            nodes.append(pd.DataFrame({**key, **columns, "nmi": scores.nmi, "ami": scores.ami}))
            source, target = links(graph).T
            edges.append(pd.DataFrame({**key, "source": source, "target": target}))
    return ExampleTables(pd.concat(nodes), pd.concat(edges))


def match_communities(reference: Ints, other: Ints) -> Ints:
    """Renumber the communities of `other` so that most nodes keep their number in `reference`."""
    count = int(max(reference.max(), other.max())) + 1
    overlap = np.zeros((count, count))
    np.add.at(overlap, (other, reference), 1)
    _, new_number = linear_sum_assignment(overlap, maximize=True)
    return new_number[other]


def _positions(graph: Graph, community: Ints, seed: int) -> Floats:
    """Place the communities on a ring, and the nodes of each by a spring layout of its links."""
    network: nx.Graph[int] = nx.Graph(links(graph).tolist())
    positions = np.empty((len(community), 2))
    count = int(community.max()) + 1
    radius = 0.62 * np.sin(np.pi / max(count, 2))
    for number in range(count):
        members = np.flatnonzero(community == number).tolist()
        angle = 2 * np.pi * number / count
        layout = nx.spring_layout(
            network.subgraph(members),
            k=1.0,
            center=(np.cos(angle), np.sin(angle)),
            scale=radius,
            seed=int(random_stream(seed, "layout").integers(2**31)),
        )
        positions[members] = [layout[node] for node in members]
    return positions
