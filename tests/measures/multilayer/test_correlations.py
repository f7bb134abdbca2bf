import math

import networkx as nx
import numpy as np
import pytest
from support import graph_of, random_network

from collabplex.measures.multilayer.correlations import node_correlations
from collabplex.measures.multilayer.similarity import (
    edge_overlap,
)

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_overlap_and_degree_correlations_agree_with_networkx(seed):
    a, b = random_network(seed), random_network(seed + 100)
    links_a, links_b = ({frozenset(link) for link in layer.edges} for layer in (a, b))
    jaccard = len(links_a & links_b) / len(links_a | links_b)
    assert edge_overlap(graph_of(a), graph_of(b)) == pytest.approx(jaccard)

    terms = node_correlations(graph_of(a), graph_of(b))
    k_a, k_b = (np.array([layer.degree[node] for node in range(85)]) for layer in (a, b))
    for measure, layer, k in (("intra", a, k_a), ("mixed", b, k_b)):
        annd = nx.average_neighbor_degree(layer)
        expected = [annd[i] * k.mean() / (k**2).mean() if k[i] else math.nan for i in range(85)]
        np.testing.assert_allclose(terms[measure], expected)
    np.testing.assert_allclose(terms["inter"], k_b / k_b.mean())
    norm = (k_a * k_b).mean() / k_a.mean()
    expected = [k_b[list(a[i])].mean() / norm if k_a[i] else math.nan for i in range(85)]
    np.testing.assert_allclose(terms["mixed_alternative"], expected)
