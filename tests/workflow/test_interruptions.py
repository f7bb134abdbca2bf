"""Whole runs that are killed, starved or repeated under other conditions."""

import hashlib
import os
import random
import re
import resource
import signal
import subprocess

import pytest
from invented import awkward_config, write_study
from support import command, snakemake

pytestmark = pytest.mark.slow


def tables_of(folder):
    results = folder / "results"
    files = [
        path for ending in ("csv", "tex", "edges") for path in results.rglob(f"[!.]*.{ending}")
    ]
    return {str(path.relative_to(results)): path.read_text("utf-8") for path in files}


def test_a_run_killed_again_and_again_ends_with_the_same_tables(finished, tmp_path):
    inputs = write_study(tmp_path, awkward_config()) / "teams.tsv"
    before = hashlib.sha256(inputs.read_bytes()).digest(), inputs.stat().st_mtime_ns
    done = []
    for jobs in (1, 8, 25, 25, None):
        run = subprocess.Popen(
            command(tmp_path), stderr=subprocess.PIPE, text=True, start_new_session=True
        )
        messages, finished_now = {}, 0
        for line in run.stderr:
            if started := re.match(r"Job (\d+): (.*)", line):
                messages[started[1]] = started[2]
                assert started[2] not in done
            elif ended := re.match(r"Finished jobid: (\d+)", line):
                done.append(messages.get(ended[1]))
                finished_now += 1
                if finished_now == jobs:
                    os.killpg(run.pid, signal.SIGKILL)
                    break
        assert run.wait() == (-signal.SIGKILL if jobs else 0)
        if jobs:
            assert "--unlock" in snakemake(tmp_path, succeeds=False)
            snakemake(tmp_path, "--unlock")
    assert tables_of(tmp_path) == tables_of(finished)
    assert (hashlib.sha256(inputs.read_bytes()).digest(), inputs.stat().st_mtime_ns) == before


def test_a_failed_write_leaves_no_file_and_the_next_run_goes_on(study):
    def no_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    report = study / "results/report.html"
    report.unlink()
    assert "File too large" in snakemake(study, succeeds=False, preexec_fn=no_large_files)
    assert not list(report.parent.glob("*report*"))
    snakemake(study)
    assert report.read_text("utf-8").endswith("</html>")


def test_one_core_shuffled_rows_and_another_locale_give_the_same_tables(finished, tmp_path):
    teams = write_study(tmp_path, awkward_config()) / "teams.tsv"
    header, *rows = teams.read_text("utf-8").splitlines(keepends=True)
    random.Random(0).shuffle(rows)
    teams.write_text(header + "".join(rows), "utf-8")
    elsewhere = {"LC_ALL": "C", "TZ": "Pacific/Kiritimati", "PYTHONHASHSEED": "7"}
    snakemake(tmp_path, "--cores", "1", env=os.environ | elsewhere)
    assert tables_of(tmp_path) == tables_of(finished)


def test_other_networks_change_nothing(finished, tmp_path):
    targets = ["multiplex/tables/calibration.csv", "bipartite/tables/models.csv"]
    snakemake(write_study(tmp_path), *(f"results/{target}" for target in targets))
    alone, among_others = tables_of(tmp_path), tables_of(finished)
    for target in targets:
        assert set(alone[target].splitlines()) < set(among_others[target].splitlines())
