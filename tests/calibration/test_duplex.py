import math

import networkx as nx
import numpy as np
import pytest
from calibration.samples import PAIR, PLANTED_SEED, SMALL
from support import layered, read

import collabplex
from collabplex.calibration.curves import Response
from collabplex.calibration.duplex import calibrate_pair, links_per_node, match_clustering
from collabplex.calibration.sweeps import clustering_curve
from collabplex.measures.layers.summary import partition_layers
from collabplex.measures.multilayer.pairs import compare_layers
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import links
from collabplex.settings.simulation import Simulation


def calibrated(**changes):
    return calibrate_pair(PAIR | changes, SMALL, 1)


@pytest.mark.parametrize(
    ("m", "p", "p_star"),
    [((2, 2), (0.5, 0.5), 0.3), ((3, 2), (0.8, 0.6), 0.7), ((4, 4), (0.9, 0.7), 0.5)],
)
def test_a_planted_duplex_fed_back_as_a_table_returns_its_parameters(file, m, p, p_star):
    grown = DuplexModel(1500, m, p).grow(p_star, PLANTED_SEED)
    rows = [f"{name},n{i}|n{j}" for name, g in zip("AB", grown, strict=True) for i, j in links(g)]
    multiplex = layered(read(file("\n".join(["labels,members", *rows])))[0]).multiplex()
    pair = compare_layers(multiplex, partition_layers(multiplex)).iloc[0]
    result = calibrate_pair(pair, Simulation(), 1)
    assert (result.status, (result.m_a, result.m_b)) == ("ok", m)
    assert (result.p_a, result.p_b) == pytest.approx(p, abs=0.05)
    assert result.p_star == pytest.approx(p_star, abs=0.08)
    assert result.p_a_low < result.p_a < result.p_a_high
    assert result.p_star_low < result.p_star < result.p_star_high


def test_the_published_clustering_gives_the_published_p():
    assert match_clustering(0.2675, 2, 20_000, 1).estimate == pytest.approx(0.40, abs=0.025)
    assert match_clustering(0.585, 2, 20_000, 1).estimate == pytest.approx(0.85, abs=0.025)


def test_m_is_half_the_mean_degree_rounded_and_at_least_two():
    assert [links_per_node(k) for k in (0.5, 4.9, 5.0, 7.0, 10.34)] == [2, 2, 3, 4, 5]


@pytest.mark.parametrize("m", [2, 5])
def test_isolated_people_change_no_estimate_and_the_model_has_the_datas_density(m):
    grown = DuplexModel(1000, (m, m), (0.85, 0.85)).grow(0.6, PLANTED_SEED)
    graphs = dict(zip("AB", map(nx.Graph, grown), strict=True))
    plain = collabplex.calibrate(collabplex.from_networkx(graphs)).iloc[0]
    for graph in graphs.values():
        graph.add_nodes_from(range(1000, 1400))
    padded = collabplex.calibrate(collabplex.from_networkx(graphs)).iloc[0]
    for found in (plain, padded):
        assert (found["status"], found["m_a"], found["m_b"]) == ("ok", m, m)
        assert found[["p_a", "p_b"]].tolist() == pytest.approx([0.85, 0.85], abs=0.04)
        assert found["p_star"] == pytest.approx(0.6, abs=0.08)
    assert padded["p_a"] == pytest.approx(plain["p_a"])
    # The paper's protocol keeps everyone.
    assert padded["clustering_a"] == pytest.approx(plain["clustering_a"] / 1.4)


def test_a_target_just_outside_gets_the_limit_and_one_far_outside_nothing():
    ceiling = calibrated().ami_model_max
    near, far = calibrated(ami=ceiling + 0.04), calibrated(ami=ceiling + 0.06)
    assert (near.status, near.p_star, near.p_star_high) == ("at_limit", 1, 1)
    assert (far.status, far.nearest_p_star) == ("out_of_range", 1)
    assert np.isnan([far.p_star, far.p_star_low, far.p_star_high]).all()
    assert f"{ceiling + 0.06:.3f}, above" in far.notes[0]
    assert f"to {ceiling:.3f}" in far.notes[0]


@pytest.mark.parametrize(
    ("changes", "status", "note", "empty"),
    [
        (
            {"clustering_linked_b": 0.9},
            "out_of_range",
            "clustering of B is 0.900",
            ["p_b", "p_star"],
        ),
        ({"mean_degree_linked_a": 28}, "out_of_range", "A needs m = 14", ["p_a", "p_star"]),
        (
            {"mean_degree_linked_a": 20, "clustering_linked_a": 0.13},
            "out_of_range",
            "collapse to one community",
            ["p_star"],
        ),
        ({"largest_share_a": 0.6}, "unreliable", "60% of the linked nodes of A", []),
        ({"linked_nodes": 99}, "too_small", "only 99 nodes", ["p_a", "p_b", "p_star"]),
    ],
)
def test_each_status_empties_just_what_depends_on_it(changes, status, note, empty):
    result = calibrated(**changes)
    assert result.status == status
    assert note in "".join(result.notes)
    assert [name for name in ("p_a", "p_b", "p_star") if math.isnan(getattr(result, name))] == empty


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"clustering_linked_a": 0.9, "largest_share_b": 0.6}, "out_of_range"),
        ({"largest_share_a": 0.6, "clustering_linked_b": 0.9}, "out_of_range"),
        ({"largest_share_a": 0.6, "mean_degree_linked_b": 2.5}, "unreliable"),
    ],
)
def test_a_pair_with_two_doubts_gets_both_notes_and_the_worse_status(changes, status):
    result = calibrated(**changes)
    assert (result.status, len(result.notes)) == (status, 2)


@pytest.mark.parametrize("m", [2, 10])
@pytest.mark.parametrize("clustering", [0.0, 0.1, 0.22, 0.68, 0.9])
def test_looking_at_the_ends_first_changes_no_match(m, clustering):
    whole = Response.of_clustering(clustering_curve(m, 5000, 1)).match(clustering)
    assert match_clustering(clustering, m, 5000, 1) == pytest.approx(whole)
