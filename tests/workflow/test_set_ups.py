"""Ordinary ways to name and place a study's files."""

import os
import sys

import pytest
from invented import write_study
from support import edit_config, execute, snakemake

LABELS = "results/datasets/papers/labels.csv"


@pytest.mark.parametrize("name", ["p{2020}.tsv", "{dataset} [1] *.tsv"])
def test_a_path_is_no_pattern(tmp_path, name):
    edit_config(write_study(tmp_path), "teams.tsv", f"'{name}'")
    (tmp_path / "teams.tsv").rename(tmp_path / name)
    snakemake(tmp_path, LABELS)
    assert "Optics" in (tmp_path / LABELS).read_text()


def test_the_studys_own_folder_can_be_the_data(tmp_path):
    edit_config(write_study(tmp_path), "teams.tsv", ".")
    snakemake(tmp_path, LABELS)
    first = (tmp_path / LABELS).read_text()
    assert "Nothing to be done" in snakemake(tmp_path, LABELS)
    snakemake(tmp_path, LABELS, "--forceall")
    assert (tmp_path / LABELS).read_text() == first


@pytest.mark.parametrize("name", ["study.yaml", "optics.yml", "config.yaml.txt"])
def test_a_config_of_another_name_is_the_study(tmp_path, name):
    (write_study(tmp_path) / "config.yaml").rename(tmp_path / name)
    (tmp_path / "environment.yaml").write_text("dependencies: [python]")
    printed = snakemake(tmp_path, "--dry-run")
    assert f"the study is {name}" in printed
    assert LABELS in printed
    assert "dblp" not in printed


def test_two_configs_of_other_names_are_ambiguous(tmp_path):
    config = (write_study(tmp_path) / "config.yaml").rename(tmp_path / "a.yaml")
    (tmp_path / "b.yaml").write_text(config.read_text())
    assert "'a.yaml', 'b.yaml'" in snakemake(tmp_path, "--dry-run", succeeds=False)


def test_kernels_run_where_numba_can_write_no_cache():
    # With only this locator, and no folder for it, numba finds no place for its cache.
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserProvidedCacheLocator"
    grow = (
        "from collabplex.models.triadic import DuplexModel;"
        "print(DuplexModel(50, (2, 2), (0.5, 0.5)).grow(0.5, 1)[0].nnz // 2)"
    )
    assert int(execute([sys.executable, "-c", grow], env=environment)) == 3 + 2 * 47
