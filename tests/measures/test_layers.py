import itertools
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress, t
from sklearn.metrics import adjusted_mutual_info_score, normalized_mutual_info_score
from support import graph_of, memberships_of, random_network

from collabplex.measures.fitting.binning import binned_mean
from collabplex.measures.fitting.lines import fit_line
from collabplex.measures.layers.clustering import local_clustering
from collabplex.measures.layers.communities import Partition, find_communities
from collabplex.measures.layers.triangles import triangles
from collabplex.measures.multilayer.correlations import node_correlations
from collabplex.measures.multilayer.similarity import (
    compare_labels,
    compare_partitions,
    edge_overlap,
)
from collabplex.networks.graph import links, project

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_clustering_agrees_with_networkx(seed):
    network = random_network(seed)
    graph = graph_of(network)
    assert dict(enumerate(triangles(graph))) == nx.triangles(network)
    assert dict(enumerate(local_clustering(graph))) == pytest.approx(nx.clustering(network))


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


@pytest.mark.parametrize("seed", SEEDS)
def test_nmi_and_ami_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    a = rng.geometric(rng.uniform(0.02, 0.6), 400)
    b = np.where(rng.random(400) < rng.random(), a, rng.integers(0, 3 + 20 * seed, 400))
    scores = compare_labels(a, b)
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(a, b), abs=1e-10)
    assert scores.ami == pytest.approx(adjusted_mutual_info_score(a, b), abs=1e-10)


def test_the_chance_level_is_the_mean_over_shuffles():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 30, (2, 200))
    shuffled = [normalized_mutual_info_score(a, rng.permutation(b)) for _ in range(200)]
    error = np.std(shuffled) / math.sqrt(len(shuffled))
    assert compare_labels(a, b).nmi_chance == pytest.approx(np.mean(shuffled), abs=4 * error)


def test_scores_are_undefined_only_where_both_partitions_are_trivial():
    one, two, alone = np.zeros(6, int), np.arange(6) // 3, np.arange(6)
    assert np.isnan(compare_labels(one, one)).all()
    assert compare_labels(one, two) == pytest.approx((0, 0, 0))
    assert math.isnan(compare_labels(alone, alone).ami)


def test_ami_leaves_out_nodes_that_lack_a_link_on_either_layer():
    a = Partition(np.array([0, 0, 1, 1, 1, 0, 2, 3]), np.arange(8) < 6, 0)
    b = Partition(np.array([0, 0, 0, 1, 1, 2, 1, 3]), np.array([1, 1, 1, 1, 1, 0, 1, 0], bool), 0)
    scores = compare_partitions(a, b)
    assert scores.ami == pytest.approx(adjusted_mutual_info_score(a.community[:5], b.community[:5]))
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(a.community, b.community))


def test_infomap_finds_planted_cliques_and_keeps_isolated_nodes_apart():
    network = nx.relabel_nodes(nx.ring_of_cliques(30, 5), lambda node: node + 2)
    network.add_nodes_from([0, 1])
    partition = find_communities(graph_of(network))
    planted = [100, 101, *(np.arange(150) // 5)]
    assert normalized_mutual_info_score(planted, partition.community) == pytest.approx(1)
    assert partition.largest_share == pytest.approx(1 / 30)


def test_a_layer_without_links_has_only_singletons():
    assert find_communities(graph_of(nx.empty_graph(3))).community.tolist() == [0, 1, 2]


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


def test_bins_by_hand():
    curve = binned_mean(np.array([0, 1, 1, 4, 5, 5, 9]), np.array([7, 1, 3, 1, 2, 6, np.nan]))
    np.testing.assert_allclose(curve, [[1, 2, 2, 1, 1], [14 / 3, 3, 3, 4, 5]])


def test_the_power_law_fit_agrees_with_scipy_and_skips_thin_bins():
    k = np.array([1.0, 2, 4, 8, 16, 32])
    value = 3 * k**0.7 * np.random.default_rng(0).lognormal(0, 0.1, 6)
    curve = pd.DataFrame({"k": k, "value": value, "count": [9] * 5 + [4], "k_min": k, "k_max": k})
    line = linregress(np.log(k[:5]), np.log(value[:5]))
    margin = t.ppf(0.975, 3) * line.stderr
    expected = (line.slope, line.slope - margin, line.slope + margin, 1, 16)
    assert fit_line(curve).fit == pytest.approx(expected)
    assert math.isnan(fit_line(curve[:2]).fit.value)
