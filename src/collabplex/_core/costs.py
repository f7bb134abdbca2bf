"""Rough estimates of run time on one core, used to choose the number of workers.

No result depends on them.
"""

import math

# A worker takes a second or two to start, so it should get at least this many seconds of work.
WORKER_SECONDS = 10
MOST_WORKERS = 8


def workers_for(seconds: float) -> int:
    """Return how many workers are worth starting for `seconds` of work on one core."""
    return min(max(int(seconds / WORKER_SECONDS), 1), MOST_WORKERS)


def sweep_seconds(layers: int, m: int, nodes: int) -> float:
    """Estimate the time to grow `layers` model layers and find their communities."""
    return 6e-6 * layers * m * nodes


def calibration_seconds(pairs: int, nodes: int, realisations: int) -> float:
    """Estimate the time to calibrate `pairs` pairs, each growing five layers per realisation."""
    return sweep_seconds(5 * realisations * pairs, 2, nodes)


def comparison_seconds(layers: int, links: int) -> float:
    """Estimate the time to compare `layers` data layers that have up to `links` links each.

    Infomap runs about three times for each layer, and 35 times for each pair's tests.
    """
    return 2e-6 * links * (3 * layers + 35 * math.comb(layers, 2))


def trend_seconds(layers: int, links: int) -> float:
    """Estimate the time for the trends of all pairs, whose layers have up to `links` links."""
    return 2e-5 * links * math.comb(layers, 2)


def regrowth_seconds(seats: int) -> float:
    """Estimate the time to regrow and measure a multiplex for the recruitment model's check."""
    return 6e-5 * seats


def structure_seconds(links: int, networks: int = 1) -> float:
    """Estimate the time to project and measure bipartite networks with `links` links each."""
    return 1e-7 * links * networks


def structure_workers(links: int) -> int:
    """Return how many threads are worth using to measure one bipartite network.

    Threads start at once, so they pay off on a tenth of the work that a process needs.
    """
    return min(workers_for(10 * structure_seconds(links)), 4)
