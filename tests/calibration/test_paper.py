import pytest
from calibration.samples import PLANTED_SEED

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import measure_multiplex
from collabplex.models.triadic import DuplexModel
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Simulation


def test_the_papers_protocol_is_right_at_its_own_size():
    grown = DuplexModel(3000, (2, 2), (0.8, 0.8)).grow(0.6, PLANTED_SEED)
    multiplex = Multiplex.of_graphs(dict(zip("AB", grown, strict=True)))
    row = calibrate(
        measure_multiplex(multiplex), "simple", Simulation(nodes=3000), 1
    ).calibration.iloc[0]
    assert row["p_paper"] == pytest.approx(0.8, abs=0.03)
    assert row["p_star_paper"] == pytest.approx(0.6, abs=0.08)
