import math

import pandas as pd
import pytest
from calibration.samples import PAIR, SMALL

import collabplex
from collabplex.calibration.correlations import compare_correlations
from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex


def test_pairs_that_cannot_be_calibrated_leave_the_others_alone():
    pairs = [PAIR, PAIR | {"layer_b": "C", "clustering_linked_b": 0.9}]
    pairs.append(PAIR | {"layer_a": "B", "layer_b": "C", "linked_nodes": 5})
    shapes = pd.DataFrame(columns=["layer_a", "layer_b", "layer", "measure"])
    table = calibrate(
        PairTables(pd.DataFrame(pairs), pd.DataFrame(), shapes), "simple", SMALL, 1
    ).calibration
    assert table["status"].tolist() == ["ok", "out_of_range", "too_small"]

    graphs = [DuplexModel(300, (2, 2), (0.5, 0.5)).grow_layer(0, 0, seed) for seed in range(3)]
    multiplex = Multiplex.of_graphs(dict(zip("ABC", graphs, strict=True)))
    exponents = compare_correlations(multiplex, table, [("C", "A"), ("B", "C")], SMALL, 1).exponents
    at_limit, too_small = exponents[exponents["measure"] == "inter"].itertuples()
    assert (at_limit.p_a, at_limit.p_b) == (1, table.at[0, "p_a"])
    assert not math.isnan(at_limit.gamma_model)
    assert math.isnan(too_small.gamma_model)


def test_table_2_keeps_the_papers_two_links_and_says_so():
    dense = collabplex.grow_duplex(500, p=0.6, p_star=0.5, m=4, seed=2)
    calibration = collabplex.calibrate(dense)
    row = collabplex.compare_correlations(dense, calibration, nodes=500).exponents.iloc[0]
    assert (calibration["m_a"].item(), row["m"], row["status"]) == (4, 2, "denser_than_model")
    # Clustering is 0.25 at m = 4 and p = 0.6, which two links reach at p = 0.4.
    assert row["p_a"] == pytest.approx(0.4, abs=0.07)


@pytest.mark.parametrize(
    ("ami", "ami_exclusive", "linked_nodes", "status"),
    [
        (0.2, 0.19, 300, "ok"),
        (0.2, 0.05, 300, "shared_teams"),
        (0.9, 0.05, 300, "shared_teams"),
        (0.2, 0.05, 50, "shared_teams"),
        (0.9, 0.8, 300, "out_of_range"),
    ],
)
def test_the_status_says_when_shared_teams_move_p_star(ami, ami_exclusive, linked_nodes, status):
    pair = PAIR | {"ami": ami, "ami_exclusive": ami_exclusive, "shared_link_fraction": 0.2}
    exclusive = PAIR | {"ami": ami_exclusive, "linked_nodes": linked_nodes}
    tables = PairTables(pd.DataFrame([pair]), pd.DataFrame([exclusive]), pd.DataFrame())
    assert calibrate(tables, "simple", SMALL, 1, paper=False).calibration["status"].item() == status
