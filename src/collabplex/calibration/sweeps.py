"""Simulations of the triadic closure model over ranges of its parameters.

A layer is grown with a *mark* from 0 to 1, and two layers with marks s and t form a duplex with p*
= 1 - |s - t| (see `models.triadic`). So a few grown layers give many values of p*.
"""

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from collabplex.calibration.layer_store import LayerStore, Recipe
from collabplex.measures.layers.clustering import mean_clustering
from collabplex.measures.multilayer.similarity import compare_partitions
from collabplex.models.triadic import DuplexModel
from collabplex.settings.simulation import MAX_M

Marks: TypeAlias = Mapping[float, tuple[float, float]]
"""For each p*, the marks of the two layers that give it."""

CLUSTERING_STEPS = 20
# With this many simulated nodes in all at each p, clustering has a standard error of about 0.001.
CLUSTERING_SAMPLE = 100_000


def even_marks(steps: int) -> Marks:
    """Choose marks that give p* = 0, 1/steps, ..., 1 from only about 2 sqrt(steps) layers.

    >>> len({(side, pair[side]) for pair in even_marks(10).values() for side in (0, 1)})
    7
    """
    stride = math.isqrt(steps + 1)
    marks = {}
    for gap in range(steps, -1, -1):
        second = min(gap // stride * stride + stride - 1, steps)
        marks[(steps - gap) / steps] = ((second - gap) / steps, second / steps)
    return marks


SWEEP_MARKS: dict[str, Marks] = {
    "model_grid": even_marks(10),
    "model_map": {0.05: (0.0, 0.95), 0.5: (0.0, 0.5), 0.95: (0.0, 0.05)},
}


def sweep_p_star(
    model: DuplexModel,
    marks: Marks,
    seed: int,
    realisations: Sequence[int],
    store: LayerStore | None = None,
) -> pd.DataFrame:
    """Simulate `model` at each p* in `marks`, and return a row of scores for each realisation.

    The scores are the mean clustering, the similarity of the two partitions, and the largest share
    of a layer in one community. Each layer is grown and partitioned only once.
    """
    needed = sorted({(side, pair[side]) for pair in marks.values() for side in (0, 1)})
    recipes = [
        Recipe(model, side, mark, seed, realisation)
        for realisation in realisations
        for side, mark in needed
    ]
    grown = (store or LayerStore(room=0)).layers(recipes)
    rows = []
    for realisation in realisations:
        layers = {layer: next(grown) for layer in needed}
        for p_star, (mark_a, mark_b) in marks.items():
            a, b = layers[0, mark_a], layers[1, mark_b]
            rows.append(
                {
                    "p_star": p_star,
                    "realisation": realisation,
                    "clustering": (a.clustering + b.clustering) / 2,
                    **compare_partitions(a.partition, b.partition)._asdict(),
                    "largest_share": max(a.partition.largest_share, b.partition.largest_share),
                }
            )
    return pd.DataFrame(rows)


def sweep_cells(
    cells: Iterable[tuple[int, float, int]], nodes: int, marks: Marks, seed: int
) -> pd.DataFrame:
    """Run `sweep_p_star` for each cell (m, p, realisation), with equal m and p on both layers."""
    return pd.concat(
        sweep_p_star(DuplexModel(nodes, (m, m), (p, p)), marks, seed, [realisation]).assign(
            m=m, p=p, nodes=nodes
        )
        for m, p, realisation in cells
    )


def average_cells(scores: pd.DataFrame) -> pd.DataFrame:
    """Average the scores of `sweep_cells` over the realisations in which they are defined."""
    cell = ["m", "p", "p_star", "nodes"]
    return (
        scores.sort_values([*cell, "realisation"])
        .groupby(cell, as_index=False)
        .agg(
            realisations=("realisation", "size"),
            clustering=("clustering", "mean"),
            nmi=("nmi", "mean"),
            nmi_se=("nmi", "sem"),
            nmi_chance=("nmi_chance", "mean"),
            ami=("ami", "mean"),
            largest_share=("largest_share", "mean"),
        )
    )


def clustering_curves(nodes: int, seed: int) -> pd.DataFrame:
    """Stack the `clustering_curve` of each m that calibration can use."""
    return pd.concat(clustering_curve(m, nodes, seed) for m in range(2, MAX_M + 1))


@functools.lru_cache(maxsize=64)
def clustering_curve(m: int, nodes: int, seed: int, steps: int = CLUSTERING_STEPS) -> pd.DataFrame:
    """Simulate a layer's mean clustering, and its standard deviation, in `steps` from p = 0 to 1.

    Clustering does not depend on p*, so single layers are enough.
    """
    realisations = min(max(math.ceil(CLUSTERING_SAMPLE / nodes), 3), 100)
    ps = np.arange(steps + 1) / steps
    clustering = np.empty((len(ps), realisations))
    for row, p in enumerate(ps):
        model = DuplexModel(nodes, (m, m), (p, p))
        for number in range(realisations):
            clustering[row, number] = mean_clustering(model.grow_layer(0, 0.0, seed, number))
    measured = {
        "clustering": clustering.mean(axis=1),
        "clustering_sd": clustering.std(axis=1, ddof=1),
    }
    return pd.DataFrame({"m": m, "p": ps, "nodes": nodes, "realisations": realisations, **measured})
