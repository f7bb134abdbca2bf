import itertools

import networkx as nx
import numpy as np
import pytest
from measures.samples import random_teams
from support import memberships_of

from collabplex.measures.bipartite.structure import Projection, Structure


def multigraph(groups):
    graph = nx.MultiGraph()
    for group in groups:
        graph.add_nodes_from(group)
        graph.add_edges_from(itertools.combinations(group, 2))
    return graph


@pytest.mark.parametrize("seed", range(6))
def test_table_1_agrees_with_networkx(seed):
    teams = random_teams(seed)
    repeated = multigraph(teams)
    simple = nx.Graph(repeated)
    components = sorted(map(len, nx.connected_components(simple)), reverse=True)
    from_two = [c for node, c in nx.clustering(simple).items() if simple.degree[node] > 1]
    k = np.array([degree for _, degree in simple.degree])
    expected = {
        "actors": len(simple),
        "mean_degree": 2 * repeated.number_of_edges() / len(simple),
        "assortativity": nx.degree_pearson_correlation_coefficient(repeated),
        "transitivity": nx.transitivity(simple),
        "mean_clustering": nx.average_clustering(simple),
        "mean_clustering_from_two": np.mean(from_two),
        "giant_fraction": components[0] / len(simple),
        "second_component": [*components, 0][1],
        "uncorrelated_clustering": (np.mean(k**2) - k.mean()) ** 2 / (len(k) * k.mean() ** 3),
    }
    summary = Structure.of(memberships_of(teams), threads=1 + seed % 2).summary()
    assert {name: summary[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_projection_onto_ties_agrees_with_one_that_is_built(seed):
    teams = random_teams(seed)
    people = {person for team in teams for person in team}
    built = multigraph([i for i, team in enumerate(teams) if person in team] for person in people)
    projection = Projection.onto_columns(memberships_of(teams).T.tocsr())
    assert projection.degree.tolist() == [built.degree[tie] for tie in range(len(teams))]
    sums = [sum(built.degree[b] for _, b in built.edges(tie)) for tie in range(len(teams))]
    assert projection.neighbours_degree.tolist() == sums
