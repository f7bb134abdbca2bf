import networkx as nx
from support import graph_of

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_fit import check_fit

PLANTED_SEED = 2


def test_the_model_fits_its_own_duplexes_and_misses_other_graphs():
    def verdicts(graphs):
        measured = examine_whole(Multiplex(dict(zip("AB", graphs, strict=True))))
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
