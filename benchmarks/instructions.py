"""Count instructions and cache misses at a tenth of the scale and at the whole. It needs valgrind.

uv run python -m benchmarks.instructions STAGE ...
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.cases import Setting
from benchmarks.stages import STAGES

# Python never calls this function by itself, so a call can mark where a count ends.
MARK = "getppid"
CALLGRIND = [
    *("valgrind", "--quiet", "--tool=callgrind", "--instr-atstart=no", f"--dump-before={MARK}"),
    *("--cache-sim=yes", "--D1=49152,12,64", "--LL=1048576,16,64"),
]


def run_marked(names: list[str], folder: Path, counted: bool) -> None:
    """Run each stage at both scales, with a mark before and after each."""
    settings = [Setting(folder / str(scale), scale, 1) for scale in (0.1, 1)]
    works = [STAGES[name](setting).work for name in names for setting in settings]
    for work in works[::2]:
        work()
    if counted:
        switch = ["callgrind_control", "--instr=on", str(os.getpid())]
        with subprocess.Popen(switch, stdout=subprocess.DEVNULL) as control:
            # valgrind hears the request only while this process runs.
            while control.poll() is None:
                pass
        for work in works:
            os.getppid()
            work()
            os.getppid()


def counts(dump: Path) -> tuple[int, int]:
    """The instructions in one of callgrind's files, and the reads and writes that missed."""
    names, values = (
        re.findall(rf"(?m)^{key}: (.*)", dump.read_text())[0].split()
        for key in ("events", "summary")
    )
    events = dict(zip(names, map(int, values), strict=False))
    return events["Ir"], events.get("DLmr", 0) + events.get("DLmw", 0)


def main(names: list[str]) -> None:
    """Print how much each count grows with ten times the input."""
    with tempfile.TemporaryDirectory() as scratch:
        # valgrind knows no AVX-512. The first run compiles, which it would do far more slowly.
        plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": scratch}
        child = [sys.executable, "-m", "benchmarks.instructions"]
        subprocess.run([*child, "--compile", scratch, *names], env=plain, check=True)
        tool = [*CALLGRIND, f"--callgrind-out-file={scratch}/dump"]
        subprocess.run([*tool, *child, "--count", scratch, *names], env=plain, check=True)
        print("| Stage | Instructions | Misses of a 1 MB cache |\n|---|---|---|")
        for number, name in enumerate(names):
            small, large = (counts(Path(scratch, f"dump.{4 * number + part}")) for part in (2, 4))
            print(f"| {name} | {large[0] / small[0]:.1f} | {large[1] / small[1]:.0f} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--compile" | "--count" as step, folder, *stages]:
            run_marked(stages, Path(folder), step == "--count")
        case stages:
            main(stages)
