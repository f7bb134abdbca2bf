"""How work is split into jobs. No result depends on it."""

import itertools
import math
from typing import TypeVar

from collabplex._core.costs import sweep_seconds
from collabplex.settings.networks import MultiplexStudy
from collabplex.settings.simulation import Simulation

Item = TypeVar("Item")

JOB_SECONDS = 15
MAX_SWEEP_JOBS = 100
MAX_PAIR_JOBS = 6


def sweep_batches(sweep: str, simulation: Simulation) -> list[list[tuple[int, float, int]]]:
    """The (m, p, realisation) of `model_grid` or `model_map`, dealt into jobs of equal cost."""
    if sweep == "model_grid":
        ms, steps, realisations, layers = [2], 10, simulation.realisations, 7
    else:
        grid = simulation.map
        ms, steps, realisations, layers = grid.m, round(1 / grid.p_step), grid.realisations, 4
    ps = [step / steps for step in range(steps + 1)]
    cells = list(itertools.product(sorted(set(ms)), ps, range(realisations)))
    seconds = sum(sweep_seconds(layers, m, simulation.nodes) for m, _, _ in cells)
    jobs = min(math.ceil(seconds / JOB_SECONDS), len(cells), MAX_SWEEP_JOBS)
    return [cells[start::jobs] for start in range(jobs)]


def pair_jobs(study: MultiplexStudy) -> int:
    """Among how many jobs a network's pairs of layers are shared."""
    return min(math.comb(len(study.layers), 2), MAX_PAIR_JOBS) if study.layers else MAX_PAIR_JOBS


def batch_of(items: list[Item], batch: int, batches: int) -> list[Item]:
    """One of `batches` runs of nearly equal length, which together keep the items' order."""
    return items[len(items) * batch // batches : len(items) * (batch + 1) // batches]
