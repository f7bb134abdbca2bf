"""The workflow, run for real on invented data."""

import gzip

import pandas as pd
import pytest
from dumps import write_papers_dumps
from invented import AWKWARD, invent_teams, write_study
from support import ROOT, edit_config, snakemake, table

from collabplex.studies import STUDIES

PAIR = "network layer_a layer_b"
COLUMNS = {
    "layers": "network layer nodes edges mean_degree clustering isolated",
    "communities": "network layer communities largest_share codelength",
    "similarity": f"{PAIR} nmi nmi_chance ami ami_shuffled edge_overlap shared_link_fraction",
    "exponents": f"{PAIR} measure gamma_data gamma_model",
    "duplexes": f"{PAIR} nodes mean_degree_a mean_degree_b clustering_a clustering_b nmi ami",
    "calibration": f"{PAIR} scenario m_a m_b p_a p_b p_star p_star_low p_star_high p_paper "
    "p_star_exclusive p_star_paper ami ami_model_max status note",
    "model_grid": "m p p_star nodes realisations clustering nmi nmi_se ami",
}
LAYERS = "results/multiplex/tables/layers.csv"


def test_every_table_and_figure_is_made(finished):
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(table(finished, name).columns)
    results = finished / "results/multiplex"
    in_latex = {path.stem for path in results.glob("tables/*.tex")}
    assert in_latex >= {"layers", "exponents", "duplexes", "recruitment", "carry_over"}
    tables = STUDIES["multiplex"].tables.values()
    assert in_latex == {declared.name for declared in tables if declared.latex_columns}
    for ending, start in (("pdf", b"%PDF"), ("png", b"\x89PNG")):
        figures = sorted(results.glob(f"figures/*.{ending}"))
        assert [path.stem for path in figures] == list(STUDIES["multiplex"].figures)
        assert [path.name[:5] for path in figures[:9]] == [f"fig0{n}" for n in range(1, 10)]
        assert all(path.read_bytes().startswith(start) for path in figures)


def test_the_planted_circles_are_found_and_a_tiny_network_stops_nothing(finished):
    similarity = table(finished, "similarity").query("network == 'physics'")
    assert len(similarity) == 3
    assert (similarity["ami"] > 0.5).all()
    tiny = table(finished, "calibration").query("network == 'tiny'")
    assert tiny[["layer_a", "layer_b", "status"]].to_numpy().tolist() == 2 * [
        [f"'{AWKWARD}", "NA", "too_small"]
    ]


def test_the_bipartite_study_is_made_and_says_what_it_cannot_measure(finished):
    figures = sorted(finished.glob("results/bipartite/figures/*.png"))
    assert [path.stem for path in figures] == list(STUDIES["bipartite"].figures)
    assert [path.name[:5] for path in figures[:16]] == [f"fig{n:02}" for n in range(1, 17)]
    networks = table(finished, "networks", "bipartite").set_index("network")
    assert networks.loc["all", ["actors", "ties"]].tolist() == [300, 1600]
    assert networks.at["undated", "mean_degree"] == networks.at["all", "mean_degree"]
    attachment = table(finished, "attachment", "bipartite").set_index("network")
    assert attachment["alpha"].isna().to_dict() == {"undated": True, "tiny": True, "all": False}
    assert "No team has a date" in attachment.at["undated", "note"]
    assert table(finished, "models", "bipartite").groupby("network")["rank"].count().to_dict() == {
        "all": 6,
        "tiny": 0,
    }


def test_a_missing_input_is_an_error_even_with_results_in_place(study):
    (study / "teams.tsv").unlink()
    assert "teams.tsv does not exist" in snakemake(study, succeeds=False)


def test_a_config_file_replaces_the_default_and_the_folders_own(study):
    other = study / "other.yaml"
    other.write_text("datasets: {mine: {path: teams.tsv}}")
    printed = snakemake(study, "--dry-run", "--configfile", other)
    assert "results/datasets/mine/labels.csv" in printed
    assert "dblp" not in printed
    assert "select_layers" not in printed


def test_a_folder_without_a_config_gets_the_bundled_study(tmp_path):
    snakemake(tmp_path, LAYERS)
    layers = table(tmp_path, "layers")
    assert layers["layer"].tolist() == ["Learning", "Vision", "AI", "Mining"]
    assert layers["nodes"].between(1030, 1050).all()
    assert layers["clustering"].round(2).between(0.28, 0.31).all()
    assert not (tmp_path / "results/work/multiplex/_model").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_team_size", "max_teams_size", "Did you mean 'max_team_size'?"),
        ("members: authors", "members: author", "Did you mean 'authors'?"),
        ("Optics: optics", "Optics: optik", "Nearest labels: 'Optics'"),
    ],
)
def test_bad_input_ends_on_its_cause_and_leaves_no_result(tmp_path, old, new, message):
    edit_config(write_study(tmp_path), old, new)
    printed = snakemake(tmp_path, LAYERS, succeeds=False)
    assert message in "".join(printed.splitlines()[-8:])
    assert not (tmp_path / LAYERS).exists()


def test_a_file_cut_short_gives_no_result(tmp_path):
    edit_config(write_study(tmp_path), "teams.tsv", "teams.tsv.gz")
    packed = gzip.compress((tmp_path / "teams.tsv").read_bytes())
    (tmp_path / "teams.tsv.gz").write_bytes(packed[:-100])
    assert "teams.tsv.gz cannot be read" in snakemake(tmp_path, LAYERS, succeeds=False)
    assert not list(tmp_path.glob("results/datasets/*/*"))


@pytest.mark.slow
def test_the_papers_set_up_runs_from_raw_dumps(tmp_path):
    write_papers_dumps(tmp_path, list(invent_teams()))
    small = tmp_path / "small.yaml"
    small.write_text(
        "simulation: {nodes: 200, realisations: 1, interval_realisations: 10,"
        " map: {m: [2], p_step: 1, realisations: 1}}\n"
        "bipartite: {cond-mat: {models: {ties: 500, realisations: 3}}}"
    )
    figures = [
        f"multiplex/figures/fig0{name}.png"
        for name in ("1_similarity", "3_simple_calibration", "5_correlations")
    ]
    figures += [f"bipartite/figures/fig{name}.png" for name in ("07_attachment", "11_model_annd")]
    tables = [f"multiplex/tables/{name}.csv" for name in ("layers", "exponents")]
    targets = [f"results/{file}" for file in (*figures, *tables, "reproduction.csv")]
    snakemake(tmp_path, *targets, "--configfile", ROOT / "examples/papers.yaml", small)
    aps, imdb = (rows["edges"].tolist() for _, rows in table(tmp_path, "layers").groupby("network"))
    assert aps == imdb
    assert len(table(tmp_path, "exponents").query("measure == 'inter'")) == 3
    claims = pd.read_csv(tmp_path / "results/reproduction.csv").set_index(["network", "claim"])
    assert "needs data" not in set(claims["verdict"])
    nodes = table(tmp_path, "layers").at[0, "nodes"]
    assert claims.loc[("aps", "Table 1: nodes"), ["obtained", "verdict"]].tolist() == [
        nodes,
        "differs",
    ]
