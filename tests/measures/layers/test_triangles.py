import itertools

import networkx as nx
import numpy as np
import pytest
from support import memberships_of

from collabplex.measures.layers.triangles import triangles
from collabplex.networks.graph import links, project


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("most_hubs", [0, 70, 1000])
def test_triangles_agree_with_networkx_among_hubs_and_huge_teams(monkeypatch, most_hubs, threads):
    monkeypatch.setattr("collabplex.measures.layers.triangles.MOST_HUBS", most_hubs)
    rng = np.random.default_rng(0)
    chances = 1 / np.arange(5, 505)
    sizes = [130, 70, 1, *rng.integers(2, 12, 300)]
    teams = [rng.choice(500, size, False, chances / chances.sum()).tolist() for size in sizes]
    teams += [[person] for person in range(500)]
    graph = project(memberships_of(teams), threads)
    network = nx.empty_graph(graph.shape[0])
    network.add_edges_from(pair for team in teams for pair in itertools.combinations(team, 2))
    assert links(graph).tolist() == sorted(map(sorted, network.edges))
    assert dict(enumerate(triangles(graph, threads))) == nx.triangles(network)
