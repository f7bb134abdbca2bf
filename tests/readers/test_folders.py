"""Which files of a folder are read, and which `files` lists."""

import pytest
from support import listed, read

from collabplex.readers.formats import AnyDataset
from collabplex.settings.validation import validated

TEAMS = "id,members\n1,Al Bex|Di Cor\n"
OTHER = "id,members\n2,Ed Dun|Fay Elm\n"


def files(path, **settings):
    return validated(AnyDataset, {"path": path, **settings}).files()


def test_a_study_folder_reads_the_same_after_a_run(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file(TEAMS)
    file("alias,name\nAl Bex,Albert Bex\n", "aliases.csv")
    lists = {"aliases": "aliases.csv", "roster": file("Al Bex\nDi Cor\n", "lists/roster.csv")}
    expected = {"1": ("NaT", set(), {"Al Bex", "Di Cor"})}
    for name in ["config.yaml", "results/tables/a.csv", ".snakemake/b.csv", "~$teams.xlsx"]:
        file(OTHER, name)
        assert listed(read(".", **lists)[0]) == expected
        assert files(".", **lists) == ["teams.csv"]


def test_only_the_results_of_a_study_are_skipped(file, tmp_path):
    own = file(TEAMS, "survey/results/teams.csv")
    export = file(OTHER, "study/results/exports/teams.csv")
    for folder in ("logs", "work"):
        (tmp_path / "study/results" / folder).mkdir()
    assert (files(tmp_path), list(listed(read(tmp_path)[0]))) == ([str(own)], ["1"])
    for inside in (export, export.parent, export.parents[1]):
        assert (files(inside), list(listed(read(inside)[0]))) == ([str(export)], ["2"])


@pytest.mark.parametrize("name", ["p{2020}", "p[1]", "my data", "a*"])
def test_a_path_is_no_pattern(file, name):
    path = file(TEAMS, f"{name}/{name}.csv")
    file(OTHER, "p1/p1.csv")
    for given in (path, path.parent):
        assert (files(given), list(listed(read(given)[0]))) == ([str(path)], ["1"])


def test_files_has_side_files_and_unopened_archives(file, tmp_path):
    names = ["aps/PRC.xml.gz", "aps/more.zip", "aps/codes.csv"]
    expected = [str(file("Not what the name says", name)) for name in names]
    file("", "aps/README.txt")
    assert files(tmp_path / "aps", format="aps", pacs=expected[-1]) == expected

    expected = [str(file("", name)) for name in ("x_multiplex.edges", "x_layers.txt")]
    file("", "y_nodes.txt")
    assert files(expected[0], format="edges") == expected
