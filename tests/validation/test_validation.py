import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support import ROOT, graph_of, layered, read

from collabplex.calibration.multiplex import calibrate
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.models.bipartite import Sublinear, TeamAssembly
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import links
from collabplex.networks.multiplex import Multiplex
from collabplex.settings.simulation import Simulation
from collabplex.validation.model_claims import model_quantities
from collabplex.validation.model_fit import check_fit
from collabplex.validation.recovery import recover_alpha, recover_p_star, summarise_recovery
from collabplex.validation.scorecard import (
    data_quantities,
    published_numbers,
    read_claims,
    score_claims,
)

PLANTED_SEED = 2


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def link_rows(label, graph):
    return [f"{label},n{i}|n{j}" for i, j in links(graph)]


def test_shared_links_by_hand(file):
    layers = as_layers(file, ["A|B,p|q|r", "A,p|q", "A,r|s", "B,r|s", "B,p|s"])
    pair = examine_whole(layers).pairs.iloc[0]
    assert (pair["shared_link_fraction"], pair["edge_overlap"]) == (3 / 5, 4 / 5)


def test_dealt_labels_give_the_datas_ami_only_if_labels_mean_nothing(file):
    rng = np.random.default_rng(0)
    grid = np.arange(400).reshape(20, 20)
    by_rows, by_columns = (
        [rng.choice(circle, 3, False) for circle in circles for _ in range(40)]
        for circles in (grid, grid.T)
    )

    def pair(labels, teams):
        rows = [
            f"{label},{'|'.join(map(str, team))}" for label, team in zip(labels, teams, strict=True)
        ]
        return examine_whole(as_layers(file, rows)).pairs.iloc[0]

    blind = pair(rng.choice(["A", "B"], 800), by_rows)
    assert blind["ami"] == pytest.approx(blind["ami_shuffled"], abs=0.02)
    crossed = pair(["A"] * 800 + ["B"] * 800, by_rows + by_columns)
    assert crossed["ami"] < 0 < crossed["ami_shuffled"]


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


@pytest.fixture(scope="module")
def claims():
    return read_claims(sorted(ROOT.glob("data/published/*.csv")))


def test_a_broken_model_turns_rows_to_differs(claims, monkeypatch):
    monkeypatch.setattr(Sublinear, "choose_members", TeamAssembly(q=0).choose_members)
    own = claims[claims["paper"] == "bipartite"]
    card = score_claims(own, model_quantities("bipartite", published_numbers(own), 1))
    about_alpha = card[card["claim"].str.startswith("Fig. 12")]
    assert about_alpha["verdict"].tolist() == ["differs"] * 3


def test_published_layers_may_come_in_any_order_and_by_short_names(claims):
    row = {
        "network": "mine",
        "layer_a": "p",
        "layer_b": "N",
        "mean_degree_a": 7.46,
        "mean_degree_b": 6.9,
    }
    quantities = data_quantities("multiplex", {"duplexes": pd.DataFrame([row])}, {"mine": "aps"})
    card = score_claims(claims[claims["network"] == "aps"], quantities).query(
        "verdict != 'needs data'"
    )
    assert card[["published", "verdict"]].to_numpy().tolist() == [
        [6.88, "differs"],
        [7.46, "reproduced"],
    ]


def test_recovery_finds_the_papers_protocol_biased_and_ours_not():
    simulation = Simulation(
        nodes=3000, realisations=1, recovery={"nodes": 1000, "trials": 3, "alpha": 0.75}
    )
    trials = pd.concat(
        [recover_p_star(2, 0.85, simulation, 1), recover_alpha(simulation.recovery, 1)]
    )
    error = summarise_recovery(trials).query("size == '1000'").set_index("estimator")["mean_error"]
    assert max(error["p_star"], error["alpha"]) <= 0.05 < error["p_star_paper"]
