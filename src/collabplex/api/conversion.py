"""From networkx's graphs to a multiplex, and from any network back, with its people's names."""

from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from collabplex._core.arrays import Ints
from collabplex.api.arguments import public
from collabplex.errors import CollabplexError
from collabplex.networks.bipartite import Bipartite
from collabplex.networks.graph import from_links, links
from collabplex.networks.multiplex import LayeredTeams, Multiplex


@public
def from_networkx(graphs: "Mapping[str, nx.Graph[Any]]", active: str = "all") -> Multiplex:
    """Make a multiplex from a graph for each layer.

    Layers are simple and undirected: weights, directions, repeated links and self-loops go.

    Parameters
    ----------
    graphs : dict of str to networkx.Graph
        Two or more graphs, by the layer's name. Equal nodes are one person.
    active : {"all", "any"}
        Keep the nodes that all the graphs have, or those that any has.

    Returns
    -------
    Multiplex
        The layers. Each node is its own `name`.

    Examples
    --------
    >>> import collabplex as cp
    >>> cp.from_networkx({"work": nx.complete_graph(4), "play": nx.path_graph(3)})
    <Multiplex of 3 people, with links on work: 3, play: 2>
    """
    if active not in ("all", "any") or not isinstance(graphs, Mapping) or len(graphs) < 2:
        raise CollabplexError(
            "It takes two or more graphs by name, and `active` is `all` or `any`."
        )
    node_sets: list[set[Hashable]] = [set(graph) for graph in graphs.values()]
    kept = set.intersection(*node_sets) if active == "all" else set.union(*node_sets)
    if not kept:
        raise CollabplexError('No node is in all the graphs. Pass active="any".')
    # Infomap's result moves with the order of the nodes, which must not depend on the graphs'.
    nodes = sorted(kept, key=repr)
    number = {node: index for index, node in enumerate(nodes)}
    layers = {}
    for name, graph in graphs.items():
        ends = np.fromiter(
            (number.get(node, -1) for link in graph.edges() for node in link), np.int32
        ).reshape(-1, 2)
        layers[name] = from_links(len(nodes), *ends[(ends >= 0).all(axis=1)].T)
    names = pd.Series(nodes, dtype=object)
    activity = np.array([[node in own for node in nodes] for own in node_sets])
    return Multiplex(layers, pd.DataFrame({"key": names, "name": names}), activity)


@public
def to_networkx(network: LayeredTeams | Multiplex | Bipartite) -> Any:
    """Convert a network to networkx, with the people's names as nodes.

    Each node has its `key` as an attribute. People who share a name become "name (key)".

    Parameters
    ----------
    network : LayeredTeams, Multiplex or Bipartite
        The network to convert.

    Returns
    -------
    dict of str to networkx.Graph, or networkx.Graph
        For a multiplex, a graph for each layer with the people who are active on it, which
        `from_networkx` takes back. For a bipartite network, its projection onto the actors, in
        which a link's `weight` is the number of ties that its two actors share.

    Examples
    --------
    >>> import collabplex as cp
    >>> papers = pd.DataFrame({"labels": ["A", "B"], "members": ["Al|Bo|Cy", "Al|Bo"]})
    >>> teams = cp.read_teams(papers)
    >>> list(cp.to_networkx(cp.select_layers(teams))["A"].edges)
    [('Al', 'Bo')]
    >>> cp.to_networkx(cp.select_ties(teams))["Al"]["Bo"]
    {'weight': 2}
    """
    nodes = _named_nodes(network.people)
    if isinstance(network, Bipartite):
        seats = network.memberships.astype(np.int32)
        shared = sparse.triu(seats.T @ seats, k=1, format="coo")
        graph = _graph(nodes, np.arange(len(nodes)), np.empty((0, 2), np.int32))
        weighted = zip(shared.row.tolist(), shared.col.tolist(), shared.data.tolist(), strict=True)
        graph.add_weighted_edges_from((nodes[i][0], nodes[j][0], ties) for i, j, ties in weighted)
        return graph
    multiplex = network.multiplex()
    return {
        name: _graph(nodes, np.flatnonzero(active), links(layer))
        for (name, layer), active in zip(multiplex.layers.items(), multiplex.activity, strict=True)
    }


def _named_nodes(people: pd.DataFrame) -> list[tuple[Hashable, dict[str, Any]]]:
    """List each person as a node with its attributes, as networkx takes them."""
    is_shared = people["name"].duplicated(keep=False)
    rows = zip(people["name"].tolist(), people["key"].tolist(), is_shared, strict=True)
    return [(f"{name} ({key})" if shared else name, {"key": key}) for name, key, shared in rows]


def _graph(
    nodes: list[tuple[Hashable, dict[str, Any]]], present: Ints, ends: Ints
) -> "nx.Graph[Any]":
    graph: nx.Graph[Any] = nx.Graph()
    graph.add_nodes_from(nodes[i] for i in present)
    graph.add_edges_from((nodes[i][0], nodes[j][0]) for i, j in ends.tolist())
    return graph
