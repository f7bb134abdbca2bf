"""Forked jobs behave as processes of their own."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import execute

from collabplex.workflow.forks import ForkServer, can_fork

pytestmark = pytest.mark.skipif(not can_fork(), reason="jobs are not forked here")


@pytest.fixture
def run(file):
    server = ForkServer()
    yield lambda code, *modules: server.run(str(file(code, f"{hash(code)}.py")), modules, {})
    server.close()


def test_each_way_to_end_is_told_and_the_next_job_still_runs(run):
    assert run("raise KeyError") == 1
    assert run("raise SystemExit(1)") == 1
    assert run("import os; os.kill(os.getpid(), 9)") is None
    assert run("import no_such_module", "no_such_module") == 1
    assert run("import os; os.kill(os.getppid(), 9); __import__('time').sleep(0.2)") == 0
    assert run("") == 0


def test_no_job_sees_what_another_changed(run):
    assert run("import json; json.mark = 1", "json") == 0
    assert run("import json; assert not hasattr(json, 'mark')", "json") == 0


def test_jobs_at_once_each_get_their_own_status(run):
    with ThreadPoolExecutor(4) as pool:
        codes = [f"raise SystemExit({number} % 2)" for number in range(12)]
        assert list(pool.map(run, codes)) == [0, 1] * 6


def test_the_libraries_leave_no_thread_that_a_fork_would_lose(run):
    count = "import os; assert len(os.listdir(f'/proc/{os.getppid()}/task')) == 1"
    assert run(count, "pandas", "scipy.linalg", "numba", "infomap", "matplotlib.pyplot") == 0


def test_a_job_can_have_workers_and_leaves_nothing_behind(file):
    code = (
        "from collabplex._core.parallel import process_pool\n"
        "with process_pool(2) as parallel_map:\n"
        "    print(*parallel_map(abs, [-1, -2, 3]))"
    )
    # Its own interpreter, whose pipe stays open until the tracker of semaphores has had its say.
    owner = (
        f"import {ForkServer.__module__} as f; f.ForkServer().run({str(file(code))!r}, [], {{}})"
    )
    assert execute([sys.executable, "-c", owner]) == "1 2 3\n"


def test_the_workers_of_a_killed_job_end_with_it(run):
    code = (
        "import os\n"
        "from collabplex._core.parallel import process_pool\n"
        "with process_pool(2) as parallel_map:\n"
        "    list(parallel_map(abs, [1, 2]))\n"
        "    os.kill(os.getpid(), 9)"
    )
    # The workers share the job's pipe, so there is no answer until they have gone too.
    assert run(code) is None


def test_a_killed_worker_fails_its_job(run):
    code = (
        "import signal\n"
        "from collabplex._core.parallel import process_pool\n"
        "with process_pool(2) as parallel_map:\n"
        "    list(parallel_map(signal.raise_signal, [9]))"
    )
    assert run(code) == 1
