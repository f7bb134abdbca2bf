"""Simulations of what the multiplex paper claims about its model.

Each quantity has the name by which a claim in data/published refers to it.
"""

from collections.abc import Iterator
from statistics import fmean

import numpy as np
import pandas as pd

from collabplex.calibration.duplex import links_per_node
from collabplex.calibration.sweeps import SWEEP_MARKS, Marks, sweep_p_star
from collabplex.measures.fitting.lines import MIN_BIN_COUNT
from collabplex.measures.layers.clustering import mean_clustering
from collabplex.measures.layers.shapes import stretching
from collabplex.measures.multilayer.correlations import MEASURES, correlation_curves
from collabplex.measures.multilayer.similarity import edge_overlap
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import Graph, degrees
from collabplex.validation.claims.exponents import exponents_by_range
from collabplex.validation.claims.published import Published

NODES = 20_000
APS_NODES = 1238
PUBLISHED_P = {"aps": 0.40, "imdb": 0.85}
REALISATIONS = 10
"""Of all that needs no communities. Infomap takes a hundred times as long as growing a layer."""

_ENDS: Marks = {0: (0, 1), 1: (0, 0)}
# The values of p* in Fig. 6c, from marks that take only two layers more than the ends.
_FIG_6C: Marks = {0.05: (0.05, 1), 0.5: (0, 0.5), 0.95: (0.05, 0)}
# Each has its name, nodes, m, p, values of p* and realisations.
_SWEEPS: list[tuple[str, int, int, float, Marks, int]] = [
    ("p=0", NODES, 2, 0, {0: _ENDS[0]}, 3),
    ("p=0.4", NODES, 2, 0.4, _ENDS, 6),
    ("p=1", NODES, 2, 1, {**_ENDS, **_FIG_6C}, 3),
    ("p=0.4/small", APS_NODES, 2, 0.4, {0: _ENDS[0]}, 6),
    ("p=0.9", 50, 2, 0.9, {0.9: (0, 0.1), 0.1: (0, 0.9)}, 40),
    ("p=1/m=10", NODES, 10, 1, SWEEP_MARKS["model_map"], 3),
]


def arithmetic(published: Published) -> dict[str, float]:
    """Work out m from each mean degree of Table 3."""
    return {
        quantity.replace("mean_degree", "m"): links_per_node(mean_degree)
        for quantity, mean_degree in _numbers(published, "aps", "duplexes", "mean_degree").items()
    }


def simulate(published: Published, seed: int) -> Iterator[pd.DataFrame]:
    """Yield tables with a row for each realisation, and a column for each quantity."""
    numbers = range(REALISATIONS)
    yield pd.DataFrame(_clustering(published, seed, number) for number in numbers)
    yield pd.DataFrame(_degrees(seed, number) for number in numbers)
    for p in PUBLISHED_P.values():
        yield _exponent_ranges(p, seed)
    for name, nodes, m, p, marks, realisations in _SWEEPS:
        scores = sweep_p_star(DuplexModel(nodes, (m, m), (p, p)), marks, seed, range(realisations))
        yield pd.DataFrame(
            {
                f"{score}/{name}/p*={p_star:g}": rows[score].to_numpy()
                for p_star, rows in scores.groupby("p_star")
                for score in ("nmi", "ami")
            }
        )


def attachment_exponent(layer: Graph) -> float:
    """Fit k^exponent to the rate at which a node of degree k gains links in a grown layer.

    Nodes are numbered in the order of arrival, so a node's later neighbours say when its degree
    rose. Time is the logarithm of the number of nodes, in which uniform attachment has one rate.
    """
    layer = layer.sorted_indices()
    nodes, degree = layer.shape[0], degrees(layer)
    owner = np.repeat(np.arange(nodes), degree)
    # For each link of a node: the degree that it gave, and how long the node kept that degree.
    k = np.arange(layer.nnz) - layer.indptr[owner] + 1
    start = np.log(np.maximum(owner, layer.indices))
    rose = k < degree[owner]
    stay = np.where(rose, np.roll(start, -1), np.log(nodes)) - start
    rises, stays = np.bincount(k, rose & (stay > 0)), np.bincount(k, stay)
    seen = np.flatnonzero(rises >= MIN_BIN_COUNT)
    # The logarithm of a count n has the variance 1 / n.
    line = np.polyfit(np.log(seen), np.log(rises[seen] / stays[seen]), 1, w=np.sqrt(rises[seen]))
    return float(line[0])


def _numbers(published: Published, network: str, table: str, column: str) -> dict[str, float]:
    """Select the published numbers from the columns of a table that start with `column`."""
    return {
        quantity: value
        for (source, quantity), value in published.items()
        if source == network
        and quantity.startswith(table)
        and quantity.rpartition("/")[2].startswith(column)
    }


def _clustering(published: Published, seed: int, number: int) -> dict[str, float]:
    """Measure clustering against p in one realisation, and read the published clusterings off it.

    The "headroom" is the least by which the model's highest clustering exceeds one of Table 3.
    """

    def at(p: float, m: int = 2, nodes: int = NODES, side: int = 0, mark: float = 0) -> float:
        model = DuplexModel(nodes, (m, m), (p, p))
        return mean_clustering(model.grow_layer(side, mark, seed, number))

    ps = np.arange(11) / 10
    curve = [at(p) for p in ps]
    found = {
        "clustering/linearity": float(np.corrcoef(ps, curve)[0, 1]),
        "clustering/smallest_rise": float(np.diff(curve).min()),
        "clustering/p=0.4": at(0.4),
        "clustering/p=0.4/small": at(0.4, nodes=APS_NODES),
        "clustering/p=0.4/p*=0": at(0.4, side=1, mark=1),
        "clustering/p=0.4/p*=1": at(0.4, side=1),
        "clustering/m=4/smallest_rise": float(np.diff([at(p, m=4) for p in ps[::2]]).min()),
    }
    for network in PUBLISHED_P:
        mean = fmean(_numbers(published, network, "layers", "clustering").values())
        found[f"p/{network}"] = float(np.interp(mean, curve, ps))
    m_of = arithmetic(published)
    ceiling = {m: at(1, int(m)) for m in set(m_of.values())}
    found["clustering/headroom"] = min(
        ceiling[m_of[quantity.replace("clustering", "m")]] - target
        for quantity, target in _numbers(published, "aps", "duplexes", "clustering").items()
    )
    return found


def _degrees(seed: int, number: int) -> dict[str, float]:
    """Measure the degrees, the attachment and the shared links of one realisation at p = 0.85."""
    model = DuplexModel(NODES, (2, 2), (0.85, 0.85))
    apart, together = model.grow(0, seed, number), model.grow(1, seed, number)
    layer = apart[0]
    return {
        "mean_degree/m=2": float(degrees(layer).mean()),
        "stretched_alpha": stretching(degrees(layer)).value,
        "attachment_exponent": attachment_exponent(layer),
        "edge_overlap/p*=0": edge_overlap(*apart),
        "edge_overlap/p*=1": edge_overlap(*together),
    }


def _exponent_ranges(p: float, seed: int) -> pd.DataFrame:
    """Fit each degree correlation at p* = 0, 0.5 and 1; keep the p* where it is lowest and highest.

    The p* are chosen by the mean, since the extremes of each realisation would widen the range.
    """
    model = DuplexModel(NODES, (2, 2), (p, p))
    curves = {
        p_star: [correlation_curves([model.grow(p_star, seed, n)]) for n in range(REALISATIONS)]
        for p_star in (0, 0.5, 1)
    }
    ends = {}
    # No degree is below m = 2, so this is the whole curve, as in a study's Table 2.
    k_range = (2, None)
    for measure in MEASURES:
        runs = [
            pd.DataFrame(
                exponents_by_range(f"{measure}/p={p}", one[measure], k_range) for one in run
            )
            for run in curves.values()
        ]
        for name in runs[0]:
            exponents = [run[name].tolist() for run in runs]
            ends[f"{name}/lowest"] = min(exponents, key=fmean)
            ends[f"{name}/highest"] = max(exponents, key=fmean)
    return pd.DataFrame(ends)
