"""Rough times on one core, which decide how work is shared out. No result depends on them."""

import math

# A worker takes a second or two to start, so it should have this much to do.
WORKER_SECONDS = 10
MOST_WORKERS = 8


def workers_for(seconds: float) -> int:
    """How many cores it pays to spend on this much work."""
    return min(max(int(seconds / WORKER_SECONDS), 1), MOST_WORKERS)


def sweep_seconds(layers: int, m: int, nodes: int) -> float:
    """Infomap on grown layers."""
    return 6e-6 * layers * m * nodes


def calibration_seconds(pairs: int, nodes: int, realisations: int) -> float:
    """Five layers in each realisation, for each pair."""
    return sweep_seconds(5 * realisations * pairs, 2, nodes)


def comparison_seconds(layers: int, links: int) -> float:
    """Infomap on the data's layers, each of up to `links`, with its repeats and its checks."""
    return 2e-6 * links * (3 * layers + 8 * math.comb(layers, 2))


def structure_seconds(links: int, networks: int = 1) -> float:
    """Projecting and measuring bipartite networks, each of `links`."""
    return 1e-7 * links * networks


def structure_workers(links: int) -> int:
    """Threads for one bipartite network. Unlike processes, they pay within a second."""
    return min(workers_for(10 * structure_seconds(links)), 4)
