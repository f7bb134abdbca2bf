import networkx as nx
import pytest
from support import graph_of, random_network

from collabplex.measures.layers.clustering import local_clustering
from collabplex.measures.layers.triangles import triangles

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_clustering_agrees_with_networkx(seed):
    network = random_network(seed)
    graph = graph_of(network)
    assert dict(enumerate(triangles(graph))) == nx.triangles(network)
    assert dict(enumerate(local_clustering(graph))) == pytest.approx(nx.clustering(network))
