import math

import networkx as nx
import pandas as pd
import pytest
from support import graph_of

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import PairTables, measure_multiplex
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_fit import check_fit

PLANTED_SEED = 2


def test_the_model_fits_its_own_duplexes_and_misses_other_graphs():
    def verdicts(graphs):
        measured = measure_multiplex(Multiplex.of_graphs(dict(zip("AB", graphs, strict=True))))
        found = calibrate(measured, "generic", Simulation(), 1, paper=False).calibration
        return check_fit(measured, found, 20_000, 1).groupby("measure")["verdict"]

    own = verdicts(DuplexModel(1500, (2, 2), (0.7, 0.7)).grow(0.5, PLANTED_SEED))
    assert own.value_counts().xs("fits", level="verdict").sum() >= 10
    lattice, hubs = (
        nx.watts_strogatz_graph(1500, 4, 0.1, 1),
        nx.powerlaw_cluster_graph(1500, 2, 0.5, 3),
    )
    other = verdicts([graph_of(lattice), graph_of(hubs)])
    assert other.agg(set)["degree_variation"] == {"misses"}


@pytest.mark.parametrize(
    ("data", "margin", "verdict"),
    [
        (4.3, 0, "fits"),
        (4.6, 0.7, "fits"),
        (4.6, 0, "misses"),
        (3.5, 0, "misses"),
        (math.nan, 0, ""),
    ],
)
def test_a_miss_is_both_outside_the_interval_and_over_a_tenth_away(data, margin, verdict):
    names = {"layer_a": "A", "layer_b": "B"}
    pair = names | {"linked_nodes": 300, "edge_overlap": 0.2}
    shape = names | {"layer": "A", "measure": "mean_degree", "data": data}
    shape |= {"data_low": data - margin, "data_high": data + margin}
    found = names | {
        "scenario": "simple",
        "m_a": 2,
        "m_b": 2,
        "p_a": 0.5,
        "p_b": 0.5,
        "p_star": 0.5,
    }
    measured = PairTables(pd.DataFrame([pair]), pd.DataFrame(), pd.DataFrame([shape]))
    row = check_fit(measured, pd.DataFrame([found]), 300, 1).set_index("measure").loc["mean_degree"]
    # Every realisation has a triangle and two links for each of the other 297 nodes.
    assert [row["model_low"], row["model_high"]] == pytest.approx([2 * (3 + 2 * 297) / 300] * 2)
    assert row["verdict"] == verdict
