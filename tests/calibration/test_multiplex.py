import math

import pandas as pd
from calibration.samples import PAIR, SMALL

from collabplex.calibration.correlations import compare_correlations
from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import PairTables
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex


def test_pairs_that_cannot_be_calibrated_leave_the_others_alone():
    pairs = [PAIR, PAIR | {"layer_b": "C", "clustering_b": 0.9}]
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
