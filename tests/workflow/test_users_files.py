"""The workflow touches only files that it wrote and that the config does not read."""

import re
import shutil

import pandas as pd
from support import edit_config, snakemake, table

LAYERS = "results/multiplex/tables/layers.csv"
EXPORTS = "results/multiplex/exports/physics"


def test_a_study_that_leaves_the_config_leaves_the_results(study):
    config = study / "config.yaml"
    config.write_text(re.sub(r"(?s)multiplex:.*?(?=bipartite:)", "", config.read_text()))
    snakemake(study)
    assert not (study / LAYERS).exists()
    assert not list(study.glob("results/multiplex/exports/*"))
    assert (study / "results/work/retired/multiplex/tables/layers.csv").exists()
    assert "physics" not in (study / "results/report.html").read_text("utf-8")


def test_an_export_read_back_gives_the_same_table_1(study):
    (study / "config.yaml").write_text(
        "datasets: {back: {format: edges, path: exported}}\nmultiplex: {physics: {dataset: back}}"
    )
    before = table(study, "layers").query("network == 'physics'").loc[:, :"isolated"]
    shutil.copytree(study / "results/multiplex/exports/physics", study / "exported")
    snakemake(study, LAYERS)
    assert before["isolated"].sum() > 0
    pd.testing.assert_frame_equal(table(study, "layers").loc[:, :"isolated"], before)


def test_files_saved_among_the_results_outlive_reruns_and_their_network(study):
    own = [study / EXPORTS / "layout.gephi", study / "results/multiplex/tables/my_table.csv"]
    for file in own:
        file.write_text("mine")
    people = (study / EXPORTS / "people.csv").read_text("utf-8")
    edit_config(study, "max_team_size: 10", "max_team_size: 2")
    snakemake(study, EXPORTS)
    assert (study / EXPORTS / "people.csv").read_text("utf-8") != people
    assert [file.read_text() for file in own] == ["mine", "mine"]

    (study / "config.yaml").write_text("datasets: {papers: {path: teams.tsv}}")
    snakemake(study)
    assert [file.read_text() for file in own] == ["mine", "mine"]
    assert list((study / EXPORTS).iterdir()) == own[:1]


def test_an_export_that_the_config_reads_is_neither_moved_nor_written(study):
    def exported():
        return {file.name: file.read_bytes() for file in (study / EXPORTS).iterdir()}

    before, config = exported(), study / "config.yaml"
    reading = f"datasets: {{back: {{format: edges, path: {EXPORTS}}}}}\n"
    config.write_text(reading + "multiplex: {physics: {dataset: back, active: any}}")
    assert "not written anew" in snakemake(study, "--dry-run")
    assert "read a copy" in snakemake(study, EXPORTS, succeeds=False)
    config.write_text(reading)
    snakemake(study)
    assert exported() == before


def test_a_result_table_cannot_be_an_input(study):
    edit_config(study, "{path: teams.tsv,", "{path: results/datasets/papers/labels.csv,")
    assert "which this study also writes" in snakemake(study, succeeds=False)
