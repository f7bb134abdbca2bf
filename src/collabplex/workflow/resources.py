"""What a job asks of the scheduler. The factors come from runs on inputs of the papers' size."""

import math
from collections.abc import Iterable
from pathlib import Path

from collabplex.settings.datasets import COMPRESSED
from collabplex.workflow.reruns import files_under

BASE_MB = 500
"""Python with the libraries and a small input."""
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


def network_memory(path: str, bytes_per_link: float, nodes: int = 0) -> int:
    """For work on a stored network, and on simulations with this many nodes."""
    import numpy as np

    with np.load(path) as network:
        return memory(
            bytes_per_link * int(network["most_links"]) / 1e6 + 3 * megabytes([path]) + nodes / 250
        )


def simulation_memory(nodes: int) -> int:
    """For Infomap on a grown layer with m up to 10."""
    return memory(nodes / 250)
