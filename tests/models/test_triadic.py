"""The reference values come from an independent transcription of the model in plain Python."""

import numpy as np
import pandas as pd
import pytest

from collabplex.calibration.example import match_communities
from collabplex.calibration.sweeps import (
    SWEEP_MARKS,
    average_cells,
    clustering_curve,
    even_marks,
    sweep_cells,
    sweep_p_star,
)
from collabplex.measures.fitting.lines import fit_line
from collabplex.measures.multilayer.correlations import correlation_curves, node_correlations
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import degrees, from_links, links
from collabplex.settings.simulation import Simulation
from collabplex.workflow.batches import sweep_batches

CLUSTERING_AT = [0.2, 0.4, 0.6, 0.85, 1]
CLUSTERING = {
    2: [0.127, 0.256, 0.395, 0.577, 0.694],
    3: [0.091, 0.192, 0.309, 0.499, 0.659],
    4: [0.072, 0.151, 0.252, 0.438, 0.621],
    5: [0.059, 0.125, 0.212, 0.389, 0.587],
}
# (nodes, p): NMI and AMI at p* = 0, 0.5 and 1.
SIMILARITY = {
    (20_000, 0.4): ([0.666, 0.709, 0.762], [0.000, 0.128, 0.287]),
    (20_000, 0.85): ([0.599, 0.687, 0.834], [0.000, 0.218, 0.586]),
    (1238, 0.4): ([0.552, 0.613, 0.684], [0.001, 0.134, 0.294]),
    (1238, 0.85): ([0.470, 0.587, 0.775], [0.000, 0.221, 0.573]),
}


@pytest.mark.parametrize("m", CLUSTERING)
def test_clustering_matches_the_reference(m):
    curve = clustering_curve(m, 20_000, 1).set_index("p")["clustering"]
    np.testing.assert_allclose(curve[CLUSTERING_AT], CLUSTERING[m], atol=0.005)


@pytest.mark.parametrize(("nodes", "p"), SIMILARITY)
def test_similarity_matches_the_reference(nodes, p):
    # The tolerance is the largest scatter of one realisation at each size.
    realisations, tolerance = (3, 0.005) if nodes == 20_000 else (20, 0.014)
    scores = sweep_p_star(DuplexModel(nodes, (2, 2), (p, p)), even_marks(2), 1, range(realisations))
    means = scores.groupby("p_star")[["nmi", "ami"]].mean()
    np.testing.assert_allclose(means.T, SIMILARITY[nodes, p], atol=tolerance)


@pytest.mark.parametrize("p", [0.4, 0.85])
def test_correlation_exponents_lie_in_the_reference_ranges(p):
    model = DuplexModel(20_000, (2, 2), (p, p))
    grown = [model.grow(0.8, 1, r) for r in range(5)]
    assert 0.80 <= fit_line(correlation_curves(grown)["inter"]).fit.value <= 0.89
    # The mixed curve bends upwards, so its exponent depends on how much of the thin tail is
    # fitted. A line through every degree takes all of it.
    by_degree = [
        pd.Series(node_correlations(a, b)["mixed"]).groupby(degrees(a)).mean() for a, b in grown
    ]
    slopes = [np.polyfit(np.log(curve.index), np.log(curve), 1)[0] for curve in by_degree]
    assert 0.18 <= np.mean(slopes) <= 0.32


@pytest.mark.parametrize("p", [0, 0.5, 1])
def test_each_new_node_adds_exactly_m_links_to_older_nodes(p):
    for graph, m in zip(DuplexModel(500, (2, 7), (p, p)).grow(0.3), (2, 7), strict=True):
        assert np.bincount(links(graph)[:, 1]).tolist() == [*range(8), *[m] * 492]


def test_hubs_keep_each_of_their_neighbours_once():
    graph = DuplexModel(20_000, (8, 8), (1, 1)).grow_layer(0, 0)
    assert degrees(graph).max() > 300
    rebuilt = from_links(20_000, *links(graph).T)
    np.testing.assert_array_equal(graph.indptr, rebuilt.indptr)
    np.testing.assert_array_equal(graph.sorted_indices().indices, rebuilt.indices)


@pytest.mark.parametrize("marks", [*SWEEP_MARKS.values(), even_marks(5)])
def test_layers_share_an_anchor_with_probability_p_star(marks):
    # With m = 1 a node's only link is to its anchor.
    model = DuplexModel(20_000, (1, 1), (0.5, 0.5))
    for p_star, (mark_a, mark_b) in marks.items():
        shared = model.grow_layer(0, mark_a).multiply(model.grow_layer(1, mark_b)).nnz / 2 - 1
        error = np.sqrt(p_star * (1 - p_star) / 19_998)
        assert abs(shared / 19_998 - p_star) <= 4 * error


def test_layers_with_one_mark_differ_beyond_their_anchors():
    a, b = DuplexModel(2000, (2, 2), (0, 0)).grow(1)
    assert a.multiply(b).nnz / a.nnz == pytest.approx(0.5, abs=0.01)


def test_batching_changes_no_score():
    cells = [(2, 0.3, 0), (2, 0.3, 1), (3, 0.9, 0)]
    together = sweep_cells(cells, 200, even_marks(2), 1)
    apart = pd.concat(sweep_cells([cell], 200, even_marks(2), 1) for cell in reversed(cells))
    pd.testing.assert_frame_equal(average_cells(together), average_cells(apart), check_exact=True)


def test_batches_hold_each_cell_once():
    batches = sweep_batches("model_grid", Simulation(realisations=30))
    cells = [cell for batch in batches for cell in batch]
    assert len(batches) > 1
    assert len(cells) == len(set(cells)) == 11 * 30


def test_communities_are_renumbered_to_overlap_most():
    matched = match_communities(np.array([0, 0, 0, 1, 1]), np.array([2, 2, 0, 1, 1]))
    assert matched.tolist() == [0, 0, 2, 1, 1]
