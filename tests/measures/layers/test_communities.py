import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score
from support import graph_of

from collabplex.measures.layers.communities import find_communities


def test_infomap_finds_planted_cliques_and_keeps_isolated_nodes_apart():
    network = nx.relabel_nodes(nx.ring_of_cliques(30, 5), lambda node: node + 2)
    network.add_nodes_from([0, 1])
    partition = find_communities(graph_of(network))
    planted = [100, 101, *(np.arange(150) // 5)]
    assert normalized_mutual_info_score(planted, partition.community) == pytest.approx(1)
    assert partition.largest_share == pytest.approx(1 / 30)


def test_a_layer_without_links_has_only_singletons():
    assert find_communities(graph_of(nx.empty_graph(3))).community.tolist() == [0, 1, 2]
