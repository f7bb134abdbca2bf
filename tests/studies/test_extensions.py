"""A new table, format and model go through a whole run, with one new file each."""

import os
import shutil

import pytest
from invented import FIELDS, invent_teams
from support import ROOT, command, execute, table

PLACES = {
    "largest_teams.py": "studies/multiplex",
    "casts.py": "readers/formats",
    "recency.py": "models/bipartite",
}
CONFIG = """\
datasets: {plays: {format: casts, path: all.casts}}
multiplex: {genres: {dataset: plays, layers: {Small: optics, Large: plasma}}}
bipartite: {stage: {dataset: plays, models: {realisations: 3}}}
simulation: {nodes: 100, realisations: 1, map: {m: [2], p_step: 1}}
"""


@pytest.mark.slow
def test_one_file_each_adds_a_table_a_format_and_a_model(tmp_path):
    checkout, study = tmp_path / "checkout", tmp_path / "study"
    for folder in ("src", "rules", "scripts", "envs", "data/published"):
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "Snakefile", checkout)
    for name, place in PLACES.items():
        shutil.copy(ROOT / "tests/extensions" / name, checkout / "src/collabplex" / place)
    study.mkdir()
    (study / "config.yaml").write_text(CONFIG)
    lines = ["#casts"]
    for team in invent_teams(600, 150):
        cast = team.members[:2] if team.fields[0] == 0 else team.members
        names = ", ".join(map(" ".join, cast))
        lines.append(f"T{team.number}; {team.day.year}; {FIELDS[team.fields[0]]}; {names}")
    (study / "all.casts").write_text("\n".join(lines), "utf-8")

    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    execute(command(study, "-s", checkout / "Snakefile"), env=environment)

    assert table(study, "largest_teams").to_numpy().tolist() == [
        ["genres", "Small", 2],
        ["genres", "Large", 4],
    ]
    assert "Large & $4$" in (study / "results/multiplex/tables/largest_teams.tex").read_text()
    assert "recency" in set(table(study, "models", "bipartite")["model"])
    report = (study / "results/report.html").read_text("utf-8")
    assert "Largest teams" in report
    assert "one of the last M ties" in report
