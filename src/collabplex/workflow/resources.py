"""What a job asks of the scheduler. The factors come from runs on inputs of the papers' size.

Memory is in MB. `size` is the path of the file that `write_size` wrote for a network.
"""

import json
import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from collabplex._core import costs
from collabplex._core.atomic import write_text
from collabplex.readers.base import Dataset
from collabplex.readers.folders import COMPRESSED, PARQUET
from collabplex.settings.networks import BipartiteModels
from collabplex.settings.simulation import Simulation

BASE_MB = 500
"""Python with the libraries and a small input."""
WORKER_MB = 300
PACKED = (*COMPRESSED, *PARQUET, ".zip", ".xlsx")
PACKING = 5
"""How many times its size a compressed file takes as text."""


def memory(extra_mb: float = 0) -> int:
    """Give the memory of a job that needs this much beside the base."""
    return BASE_MB + math.ceil(extra_mb)


def write_size(counts: Mapping[str, int], stored: str, size: str) -> None:
    """Note a network's counts and the bytes of its `stored` file, for the functions below."""
    write_text(json.dumps({**counts, "bytes": Path(stored).stat().st_size}), size)


def reading_memory(dataset: Dataset) -> int:
    """Give the memory of a reader with its workers."""
    sizes = (
        Path(file).stat().st_size * (PACKING if file.lower().endswith(PACKED) else 1)
        for file in dataset.files()
    )
    return memory(dataset.memory_per_mb * sum(sizes) / 1e6)


def reading_threads(dataset: Dataset) -> int:
    """Give a reader all the threads that it can use, unless its files are small."""
    is_small = all(path.is_file() and path.stat().st_size < 20e6 for path in dataset.path)
    return 1 if is_small else dataset.most_threads


def network_memory(size: str, bytes_per_link: float, workers: int = 1, nodes: int = 0) -> int:
    """Give the memory for work on a stored network, and on simulations with this many nodes."""
    counts = _read(size)
    each = bytes_per_link * max(counts["links"], counts["duplex_links"]) / 1e6 + 10 * _stored_mb(
        size
    )
    return simulation_memory(nodes, workers) + math.ceil(each * workers)


def simulation_memory(nodes: int, workers: int = 1) -> int:
    """Give the memory for Infomap on grown layers with m up to 10."""
    processes = WORKER_MB * workers if workers > 1 else 0
    return memory(workers * nodes / 250 + processes)


def comparison_threads(size: str) -> int:
    """Give the threads for comparing the layers of a multiplex."""
    counts = _read(size)
    seconds = costs.comparison_seconds(counts["layers"], counts["links"])
    return min(costs.workers_for(seconds), max(math.comb(counts["layers"], 2), 1))


def trend_threads(size: str) -> int:
    """Give the threads for following the layers and pairs of a multiplex through time."""
    counts = _read(size)
    return costs.workers_for(costs.trend_seconds(counts["layers"], counts["duplex_links"]))


def calibration_threads(size: str, simulation: Simulation) -> int:
    """Give the threads for all pairs of a multiplex, and the one sweep of the paper's protocol."""
    counts = _read(size)
    pairs, nodes = math.comb(counts["layers"], 2), min(counts["nodes"], simulation.nodes)
    return costs.workers_for(
        costs.calibration_seconds(pairs, nodes, simulation.interval_realisations)
        + costs.calibration_seconds(1, simulation.nodes, simulation.realisations)
    )


def variation_threads(size: str, simulation: Simulation) -> int:
    """Give the threads for comparing and then calibrating the variants of a multiplex."""
    return max(comparison_threads(size), calibration_threads(size, simulation))


def variation_memory(size: str, threads: int, nodes: int, full: bool) -> int:
    """Give the memory for the variants of a multiplex, which can have thrice its links."""
    return max(network_memory(size, 750, threads, nodes), full * recruitment_memory(size, 1))


def recruitment_threads(size: str) -> int:
    """Give the threads for the few networks that the recruitment model regrows."""
    return min(costs.workers_for(costs.regrowth_seconds(_read(size)["seats"])), 4)


def recruitment_memory(size: str, threads: int) -> int:
    """Give the memory for the likelihood's paths, and for a regrown multiplex in each worker."""
    return network_memory(size, 250, threads) + 700 + threads * _read(size)["seats"] // 6000


def structure_threads(size: str) -> int:
    """Give the threads for measuring a bipartite network."""
    return costs.structure_workers(_read(size)["links"])


def modelling_threads(size: str, models: BipartiteModels) -> int:
    """Give the threads for the dozen or so models that mimic a bipartite network."""
    links = round(_read(size)["links"] * _scale(size, models))
    return min(costs.workers_for(costs.structure_seconds(links, 15 * models.realisations)), 4)


def modelling_memory(size: str, models: BipartiteModels, threads: int) -> int:
    """Give the memory for a grown network in each thread. The null model's has the data's size."""
    each = 16 * _read(size)["links"] / 1e6 + 15 * _stored_mb(size)
    return memory(threads * max(_scale(size, models), 1) * each)


def _scale(size: str, models: BipartiteModels) -> float:
    """Say how many times as large as the data the grown networks are."""
    ties = _read(size)["ties"]
    return models.ties / ties if models.ties and ties else 1


def _stored_mb(size: str) -> float:
    return _read(size)["bytes"] / 1e6


def _read(size: str) -> Counter[str]:
    """Until the file exists all counts are 0. Snakemake asks again just before the job."""
    return Counter(json.loads(Path(size).read_text()) if Path(size).exists() else {})
