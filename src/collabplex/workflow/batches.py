"""How work is split into jobs. No result depends on it."""

import math
from typing import TypeVar

from collabplex._core.costs import sweep_seconds
from collabplex.settings.simulation import Simulation

Item = TypeVar("Item")

JOB_SECONDS = 15
MAX_SWEEP_JOBS = 100
LAYERS_PER_CELL = {"model_grid": 7, "model_map": 4}


def sweep_batches(sweep: str, simulation: Simulation) -> list[list[tuple[int, float, int]]]:
    """Split the cells of `model_grid` or `model_map` into jobs of about equal cost."""
    cells = simulation.cells(sweep)
    seconds = sum(sweep_seconds(LAYERS_PER_CELL[sweep], m, simulation.nodes) for m, _, _ in cells)
    jobs = min(math.ceil(seconds / JOB_SECONDS), len(cells), MAX_SWEEP_JOBS)
    return [cells[start::jobs] for start in range(jobs)]


def batch_of(items: list[Item], batch: int, batches: int) -> list[Item]:
    """Give one of `batches` runs of nearly equal length, which together keep the items' order."""
    return items[len(items) * batch // batches : len(items) * (batch + 1) // batches]
