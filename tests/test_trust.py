import itertools
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from invented import AWKWARD
from support import ROOT, graph_of, layered, read

import collabplex
from collabplex.calibration.multiplex import calibrate
from collabplex.exports import export_multiplex
from collabplex.measures.layers import list_communities, partition_layers
from collabplex.measures.pairs import examine_whole
from collabplex.models.bipartite import Sublinear
from collabplex.models.team_growth import Rule
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import links
from collabplex.networks.multiplex import Multiplex
from collabplex.report.multiplex_findings import multiplex_finding
from collabplex.settings.simulation import Simulation
from collabplex.trust.model_claims import model_quantities
from collabplex.trust.recovery import recover_alpha, recover_p_star, summarise_recovery
from collabplex.trust.scorecard import data_quantities, published_numbers, read_claims, score_claims

PLANTED_SEED = 2


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def link_rows(label, graph):
    return [f"{label},n{i}|n{j}" for i, j in links(graph)]


def test_shared_links_by_hand(file):
    layers = as_layers(file, ["A|B,p|q|r", "A,p|q", "A,r|s", "B,r|s", "B,p|s"])
    pair = examine_whole(layers).pairs.iloc[0]
    assert (pair["shared_link_fraction"], pair["edge_overlap"]) == (3 / 5, 4 / 5)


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
    tables |= {"simple_calibration": found.calibration, "simple_fit": found.fit}
    finding = multiplex_finding({k: t.assign(network="n") for k, t in tables.items()}, "n", "N")
    (sentence,) = finding.details
    assert f"p* = {row['p_star']:.2f}" in sentence
    assert "rests on teams on both layers" in sentence
    assert f"p* = {row['p_star_exclusive']:.2f}" in sentence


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
        return calibrate(measured, "generic", Simulation(), 1, paper=False).fit.groupby("measure")[
            "verdict"
        ]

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


def test_a_broken_model_turns_rows_to_differs(claims, monkeypatch):
    monkeypatch.setattr(Sublinear, "_rule", lambda self: Rule())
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


def test_exports_keep_names_as_text_and_open_in_networkx(file, tmp_path):
    name = AWKWARD.replace('"', "'")
    teams, _ = read(file(f"labels,members\nA,{name}|b|c\nB,{name}|b\nB,c\n"), names="exact")
    layers = layered(teams, layers={AWKWARD: "A", "2 %d": "B"})
    communities = list_communities(partition_layers(layers.multiplex()))
    export_multiplex(layers, teams.people, communities, tmp_path / "net")

    graph = nx.read_graphml(tmp_path / "net/net.graphml", force_multigraph=True)
    assert graph.nodes["1"] == {"name": name, f"community {AWKWARD}": 1, "community 2 %d": 1}
    assert sorted(layer for *_, layer in graph.edges(data="layer")) == ["2 %d", *[AWKWARD] * 3]
    assert pd.read_csv(tmp_path / "net/people.csv").at[0, "name"] == f"'{name}"
    back, _ = read(tmp_path / "net", format="edges")
    assert (back.labels, back.people["name"].to_pylist()) == (layers.names, [name, "b", "c"])
    assert math.isnan(examine_whole(layered(back)).pairs["ami_shuffled"].item())


def test_a_pandas_table_and_networkx_graphs_give_the_same_layers():
    teams = [("A", [1, 2, 3]), ("A", [3, 4]), ("B", [1, 4]), ("B", [2, 3, 5])]
    frame = pd.DataFrame(teams, columns=["field", "who"])
    from_table = collabplex.read_teams(frame, columns={"labels": "field", "members": "who"})
    graphs = {"A": nx.DiGraph(), "B": nx.MultiGraph()}
    for label, team in teams:
        graphs[label].add_edges_from(itertools.product(team, repeat=2), weight=3)
    for active in ("all", "any"):
        expected = collabplex.measure_layers(collabplex.from_networkx(graphs, active))
        measured = collabplex.measure_layers(collabplex.select_layers(from_table, active=active))
        pd.testing.assert_frame_equal(measured[expected.columns], expected)
    assert expected["edges"].tolist() == [4, 4]
