import pandas as pd

from collabplex.settings.simulation import Simulation
from collabplex.validation.recovery import recover_alpha, recover_p_star, summarise_recovery


def test_recovery_finds_the_papers_protocol_biased_and_ours_not():
    simulation = Simulation(
        nodes=3000, realisations=1, recovery={"nodes": 1000, "trials": 3, "alpha": 0.75}
    )
    trials = pd.concat(
        [recover_p_star(2, 0.85, simulation, 1), recover_alpha(simulation.recovery, 1)]
    )
    error = summarise_recovery(trials).query("size == '1000'").set_index("estimator")["mean_error"]
    assert max(error["p_star"], error["alpha"]) <= 0.05 < error["p_star_paper"]
