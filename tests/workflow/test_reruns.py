"""What is made anew after a change, and what is not."""

import os
import shutil

import pytest
from support import edit_config, planned_rules, snakemake, table

LAYERS = "results/multiplex/tables/layers.csv"


def test_a_second_run_has_nothing_to_do(finished):
    assert "Nothing to be done" in snakemake(finished)


def test_a_new_layer_repeats_no_reading_and_no_sweep(study):
    edit_config(study, "[fluids, solids]", "[fluids]")
    planned = planned_rules(study)
    assert {"select_layers", "calibrate_simple", "draw_figure"} <= planned
    assert not planned & {"read_records", "identify_people", "sweep_model", "rank_models"}


def test_a_new_seed_or_an_older_input_reruns_what_depends_on_it(study):
    assert "read_records" not in (planned := planned_rules(study, "--config", "seed=2"))
    assert {"sweep_model", "compare_layers", "rank_models"} <= planned
    with (study / "teams.tsv").open("a") as teams:
        teams.write("T9\t2000\tOptics\tA|B\n")
    os.utime(study / "teams.tsv", (0, 0))
    assert "sweep_model" not in (planned := planned_rules(study))
    assert {"read_records", "write_report"} <= planned


def test_data_sets_that_differ_only_in_who_is_who_are_read_once(study):
    columns = "columns: {team: id, date: date, labels: fields, members: authors}"
    edit_config(
        study, "multiplex:", f"  again: {{path: teams.tsv, names: initial, {columns}}}\nmultiplex:"
    )
    planned = planned_rules(study)
    assert "identify_people" in planned
    assert "read_records" not in planned


@pytest.fixture
def visible_copy(finished, tmp_path):
    """A study as `cp -r study/*` or a git clone leaves it."""
    return shutil.copytree(finished, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))


def test_a_copy_without_hidden_files_is_current_until_its_config_changes(visible_copy):
    assert "Nothing to be done" in snakemake(visible_copy)
    before = table(visible_copy, "layers").query("network == 'physics'")
    edit_config(visible_copy, "max_team_size: 10", "max_team_size: 2")
    snakemake(visible_copy, LAYERS)
    after = table(visible_copy, "layers").query("network == 'physics'")
    assert (before["oversized_teams"] == 0).all()
    assert (after["oversized_teams"] > 0).all()
    assert (after["edges"] < before["edges"]).all()
    # The run stopped at one table, so all else that rests on the selection is still due.
    planned = planned_rules(visible_copy)
    assert {"compare_layers", "calibrate_generic", "export_multiplex", "write_report"} <= planned
    assert "sweep_model" not in planned


def test_results_of_unknown_making_are_made_anew(visible_copy):
    (visible_copy / "results/recipes.tsv").unlink()
    assert {"read_records", "sweep_model", "write_report"} <= planned_rules(visible_copy)


def test_the_order_of_the_layers_counts_as_a_change(study):
    edit_config(study, 'Optics: optics, Plasma: "plas*"', 'Plasma: "plas*", Optics: optics')
    snakemake(study, LAYERS)
    assert table(study, "layers")["layer"].tolist()[:2] == ["Plasma", "Optics"]
