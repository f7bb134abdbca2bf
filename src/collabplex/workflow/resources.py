"""What a job asks of the scheduler. The factors come from runs on inputs of the papers' size."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from collabplex import costs
from collabplex.readers.folders import COMPRESSED
from collabplex.settings.networks import BipartiteModels
from collabplex.settings.simulation import Simulation
from collabplex.workflow.reruns import files_under

BASE_MB = 500
"""Python with the libraries and a small input."""
WORKER_MB = 300
PACKED = (*COMPRESSED, ".zip", ".xlsx", ".parquet")
# Memory for each MB of text. Most of a dump is not kept.
MB_PER_MB = {
    "table": 14,
    "edges": 30,
    "aps": 2.5,
    "imdb-lists": 2.0,
    "imdb-tsv": 0.6,
    "arxiv": 0.65,
    "openalex": 0.3,
}


def megabytes(paths: Iterable[str | Path], packing: float = 1) -> float:
    """The size of files and folders, with each compressed file counted `packing` times."""
    files = (file for path in paths for file in files_under(str(path)))
    sizes = (Path(f).stat().st_size * (packing if f.lower().endswith(PACKED) else 1) for f in files)
    return sum(sizes) / 1e6


def memory(extra_mb: float = 0) -> int:
    """In MB, for a job that needs this much beside the base."""
    return BASE_MB + math.ceil(extra_mb)


def reading_memory(form: str, paths: Iterable[str | Path]) -> int:
    """For a reader and its workers."""
    return memory(MB_PER_MB[form] * megabytes(paths, packing=5))


def reading_threads(form: str, paths: Iterable[Path]) -> int:
    """Several for a dump, unless it is one small file."""
    is_small = all(path.is_file() and path.stat().st_size < 20e6 for path in paths)
    return 1 if is_small or form in ("table", "edges") else 4


class _Size(NamedTuple):
    megabytes: float = 0
    links: int = 0
    layers: int = 0
    nodes: int = 0
    ties: int = 1


def _size(path: str) -> _Size:
    """Of a stored network. Until it exists it is empty; Snakemake asks again before the job."""
    if not Path(path).exists():
        return _Size()
    import numpy as np

    with np.load(path) as network:
        return _Size(megabytes([path]), *network["size"].tolist())


def network_memory(path: str, bytes_per_link: float, workers: int = 1, nodes: int = 0) -> int:
    """For work on a stored network, and on simulations with this many nodes."""
    size = _size(path)
    each = bytes_per_link * size.links / 1e6 + 10 * size.megabytes
    return simulation_memory(nodes, workers) + math.ceil(each * workers)


def simulation_memory(nodes: int, workers: int = 1) -> int:
    """For Infomap on grown layers with m up to 10."""
    return memory(workers * nodes / 250 + WORKER_MB * workers * (workers > 1))


def comparison_threads(path: str) -> int:
    """For a stored multiplex."""
    size = _size(path)
    seconds = costs.comparison_seconds(size.layers, size.links)
    return min(costs.workers_for(seconds), max(math.comb(size.layers, 2), 1))


def calibration_threads(path: str, simulation: Simulation) -> int:
    """For all pairs of a stored multiplex, and the one sweep of the paper's protocol."""
    size = _size(path)
    pairs, nodes = math.comb(size.layers, 2), min(size.nodes, simulation.nodes)
    return costs.workers_for(
        costs.calibration_seconds(pairs, nodes, simulation.interval_realisations)
        + costs.calibration_seconds(1, simulation.nodes, simulation.realisations)
    )


def structure_threads(path: str) -> int:
    """For a stored bipartite network."""
    return costs.structure_workers(_size(path).links)


def modelling_threads(path: str, models: BipartiteModels) -> int:
    """For the dozen or so models that mimic a stored bipartite network."""
    size = _size(path)
    links = size.links * (models.ties or size.ties) // size.ties
    return min(costs.workers_for(costs.structure_seconds(links, 15 * models.realisations)), 4)


def modelling_memory(path: str, models: BipartiteModels, threads: int) -> int:
    """Each thread holds one grown network. The null model's is as large as the data's."""
    size = _size(path)
    scale = max((models.ties or 0) / size.ties, 1)
    return memory(threads * scale * (16 * size.links / 1e6 + 15 * size.megabytes))
