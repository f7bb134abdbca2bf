"""Which bipartite model fits best: free parameters from a small grid, scores, and ranks."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from collabplex._core.parallel import map_in_threads
from collabplex.measures.bipartite.structure import Structure
from collabplex.models.bipartite import MODELS, Model, Template

Curves = Mapping[str, pd.DataFrame]

DISTRIBUTIONS = ("ties_per_actor", "degree", "tie_degree")
DISTANCE_CURVES = ("ties_per_actor", "degree", "clustering", "annd", "tie_degree", "tie_annd")
"""The curves on which a model's distance from the data is reported."""
RANKED_CURVES = tuple(
    curve
    for curve in DISTANCE_CURVES
    if not any(curve in model.copied_curves for model in MODELS.values())
)
"""The curves that enter the score: those that no model copies from the data."""
MIN_SCORED_COUNT = 20
# Parameters are picked on other realisations than those that score them.
SEARCH_REALISATION = 1_000_000


def distances(data: Curves, model: Curves) -> dict[str, float]:
    """For each curve, the root mean square of log10(model / data) over its well-filled bins.

    A distribution's bin counts if either side fills it, so that a missing or a surplus tail costs.
    """
    return {
        name: _distance(data[name], model[name], name in DISTRIBUTIONS) for name in DISTANCE_CURVES
    }


def mean_distance(distance: Mapping[str, float], scored: Sequence[str]) -> float:
    """The mean distance on the `scored` curves; infinite if the model misses one altogether."""
    values = [distance[name] for name in scored]
    return math.inf if not values or np.isnan(values).any() else float(np.mean(values))


def scored_curves(data: Curves) -> list[str]:
    """The curves on which the data fill enough bins to tell models apart."""
    return [
        name
        for name in RANKED_CURVES
        if ((data[name]["count"] >= MIN_SCORED_COUNT) & (data[name]["value"] > 0)).sum() >= 3
    ]


def _distance(data: pd.DataFrame, model: pd.DataFrame, is_distribution: bool) -> float:
    bins = np.union1d(data["k_min"], model["k_min"])
    counts, values = np.zeros((2, 2, len(bins)))
    for side, curve in enumerate((data, model)):
        places = np.searchsorted(bins, curve["k_min"])
        counts[side, places], values[side, places] = curve["count"], curve["value"]
    if is_distribution:
        usable = (counts >= MIN_SCORED_COUNT).any(axis=0)
        values = (counts + 1) / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    else:
        usable = (counts[0] >= MIN_SCORED_COUNT) & (counts[1] > 0) & (values > 0).all(axis=0)
    if not usable.any():
        return math.nan
    return float(np.sqrt(np.mean(np.log10(values[1, usable] / values[0, usable]) ** 2)))


@dataclass(frozen=True)
class Search:
    """The search for the parameters that bring a model nearest to the data."""

    data: Curves
    template: Template
    seed: int
    threads: int = 1

    def best(self, family: type[Model]) -> Model:
        """A few points across the grid, then ever nearer neighbours of the best so far."""
        axes = [parameter.grid for parameter in family.parameters().values()]
        if not axes:
            return family()
        scores: dict[tuple[int, ...], float] = {}

        def model_at(point: tuple[int, ...]) -> Model:
            return family(*(axis[index] for axis, index in zip(axes, point, strict=True)))

        def best_of(indices: Sequence[Sequence[int]]) -> tuple[int, ...]:
            points = [point for point in itertools.product(*indices) if point not in scores]
            found = map_in_threads(self._score, map(model_at, points), self.threads)
            scores.update(zip(points, found, strict=True))
            return min(scores, key=scores.__getitem__)

        best = best_of([sorted({*range(0, len(axis), 4), len(axis) - 1}) for axis in axes])
        for step in (2, 1, 1):
            best = best_of(
                [
                    [i for i in (index - step, index, index + step) if 0 <= i < len(axis)]
                    for axis, index in zip(axes, best, strict=True)
                ]
            )
        return model_at(best)

    def _score(self, model: Model) -> float:
        # Small networks scatter more and cost less, so they get more realisations.
        count = min(math.ceil(40_000 / self.template.ties), 5)
        grown = (model.grow(self.template, self.seed, SEARCH_REALISATION + r) for r in range(count))
        scored = scored_curves(self.data)
        return float(
            np.mean(
                [
                    mean_distance(distances(self.data, Structure.of(g).curves()), scored)
                    for g in grown
                ]
            )
        )


def misfit(data: Curves, realisations: Sequence[Curves]) -> dict[str, float]:
    """A model's `score`: its `distance` from the data, less its own `scatter` in quadrature.

    The scatter is the distance between two of its realisations, which even the true model would
    show. Left in, it would favour the null model, which copies the data's hubs and so varies
    least. `score_low` and `score_high` allow for the standard deviations.
    """
    scored = scored_curves(data)
    each = [distances(data, curves) for curves in realisations]
    from_data = pd.Series([mean_distance(distance, scored) for distance in each])
    between = pd.Series(
        [
            mean_distance(distances(a, b), scored)
            for a, b in itertools.combinations(realisations[:10], 2)
        ]
    )
    from_data, between = (series[np.isfinite(series)] for series in (from_data, between))
    distance, scatter = from_data.mean(), between.mean()
    deviation = max(from_data.std(), between.std())

    def excess(far: float, floor: float) -> float:
        return float(np.sqrt(np.maximum(np.maximum(far, 0) ** 2 - floor**2, 0)))

    value, high = excess(distance, scatter), excess(distance + deviation, scatter)
    low = excess(distance - deviation, scatter + between.std())
    by_curve = {f"distance_{name}": mean for name, mean in pd.DataFrame(each).mean().items()}
    return {
        "score": value,
        "score_low": low,
        "score_high": high,
        "distance": distance,
        "scatter": scatter,
        **by_curve,
    }


def rank(scores: pd.DataFrame) -> list[float]:
    """The place of each row of `misfit`, best first. A model whose range of scores reaches that
    of the last one to open a place shares it. One without a score has no place.
    """
    places = [math.nan] * len(scores)
    reach, shared = -math.inf, 0
    ordered = (
        scores.reset_index(drop=True).dropna(subset="score").sort_values(["score", "distance"])
    )
    for place, (model, low, high) in enumerate(
        ordered[["score_low", "score_high"]].itertuples(), 1
    ):
        if low > reach:
            reach, shared = high, place
        places[model] = shared
    return places
