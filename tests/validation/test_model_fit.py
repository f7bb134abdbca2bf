import math

import networkx as nx
import pytest
from support import graph_of

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.fitting.lines import Fit
from collabplex.measures.multilayer.pairs import measure_multiplex
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_fit import _judged, check_fit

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
    row = {"data": data, "data_low": data - margin, "data_high": data + margin}
    assert _judged(row, Fit(3.98, low=3.98, high=3.98))["verdict"] == verdict
