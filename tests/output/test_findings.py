import pandas as pd
from support import layered, read

import collabplex
from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import links
from collabplex.output.report.multiplex_findings import multiplex_finding
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_fit import check_fit

PLANTED_SEED = 2


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def link_rows(label, graph):
    return [f"{label},n{i}|n{j}" for i, j in links(graph)]


def test_likeness_that_rests_on_shared_teams_is_exposed_in_the_same_sentence(file):
    a, b = DuplexModel(1000, (2, 2), (0.8, 0.8)).grow(0.0, PLANTED_SEED)
    own = link_rows("A", a)
    rows = [row.replace("A", "A|B") if i % 3 == 0 else row for i, row in enumerate(own)]
    layers = as_layers(file, rows + link_rows("B", b)[::2], active="any")
    measured = examine_whole(layers)
    found = calibrate(measured, "simple", Simulation(), 1, paper=False)
    row = found.calibration.iloc[0]
    assert row["p_star"] > 0.4
    assert row["p_star_exclusive"] < 0.15

    tables = {"layers": collabplex.measure_layers(layers), "similarity": measured.pairs}
    tables |= {
        "calibration": found.calibration,
        "model_fit": check_fit(measured, found.calibration, 20_000, 1),
    }
    finding = multiplex_finding({k: t.assign(network="n") for k, t in tables.items()}, "n", "N")
    (sentence,) = finding.details
    assert f"p* = {row['p_star']:.2f}" in sentence
    assert "rests on teams on both layers" in sentence
    assert f"p* = {row['p_star_exclusive']:.2f}" in sentence


def test_the_scorecard_shows_the_known_disagreements(finished):
    card = pd.read_csv(finished / "results/reproduction.csv")
    decided = card[card["verdict"] != "needs data"]
    assert set(decided["network"]) == {"model"}
    assert (decided["verdict"] == "reproduced").sum() >= 25
    differing = "".join(decided.loc[decided["verdict"] == "differs", "claim"])
    for known in (
        "NMI does not depend on N",
        "highest NMI at p = 0.40",
        "alpha does not depend on q",
    ):
        assert known in differing
