"""Which bipartite model comes nearest: distances of curves, the search for parameters, ranks."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats, Ints
from collabplex._core.parallel import map_in_threads
from collabplex.measures.bipartite.structure import Structure
from collabplex.models.bipartite import MODELS, Model, Template

DISTRIBUTIONS = ("ties_per_actor", "actors_per_tie", "degree", "tie_degree")
"""The curves that are probabilities. The others are means at each degree."""
DISTANCE_CURVES = ("ties_per_actor", "degree", "clustering", "annd", "tie_degree", "tie_annd")
"""The curves on which a model's distance from the data is reported."""
RANKED_CURVES = tuple(
    curve
    for curve in DISTANCE_CURVES
    if not any(curve in model.copied_curves for model in MODELS.values())
)
"""The curves that enter the score: those that no model copies from the data."""

# A bin is well filled from this count, and a curve is scored from this many such bins.
MIN_SCORED_COUNT = 20
MIN_SCORED_BINS = 3
# A model's scatter comes from all pairs among at most this many realisations.
MOST_PAIRED = 10
# The search numbers its realisations from here, so that those which score a model are new ones.
SEARCH_REALISATION = 1_000_000
# Small networks scatter more and cost less, so the search grows several: up to this many ties.
SEARCH_TIES = 40_000
MOST_SEARCH_REALISATIONS = 5


class Bins(NamedTuple):
    """The columns of a binned curve that a distance needs."""

    k_min: Ints
    counts: Floats
    values: Floats


Curves: TypeAlias = Mapping[str, Bins]
Cost: TypeAlias = Callable[[Sequence[Curves]], float]
"""How badly a model does, from the curves of its realisations."""


def bins_of(tables: Mapping[str, pd.DataFrame]) -> Curves:
    """Take the bins out of the curves' tables once, since each is compared many times."""
    return {
        name: Bins(*(tables[name][column].to_numpy() for column in ("k_min", "count", "value")))
        for name in DISTANCE_CURVES
    }


def scored_curves(data: Curves, among: Sequence[str] = RANKED_CURVES) -> list[str]:
    """List the curves on which the data fill enough bins to tell models apart."""
    return [
        name
        for name in among
        if np.sum((data[name].counts >= MIN_SCORED_COUNT) & (data[name].values > 0))
        >= MIN_SCORED_BINS
    ]


def distance(data: Curves, model: Curves, name: str) -> float:
    """Compute the root mean square of log10(model / data) over one curve's well-filled bins.

    A distribution's bin counts if either side fills it, so that a missing or a surplus tail costs;
    one is added to every count, so that an empty bin has a logarithm. On the other curves, a bin
    counts if the data fill it and both sides have a positive value. Without any bin, it is NaN.
    """
    bins = np.union1d(data[name].k_min, model[name].k_min)
    # Both arrays have the data in row 0, and the model in row 1.
    counts, values = np.zeros((2, len(bins))), np.zeros((2, len(bins)))
    for side, curve in enumerate((data[name], model[name])):
        places = np.searchsorted(bins, curve.k_min)
        counts[side, places], values[side, places] = curve.counts, curve.values
    if name in DISTRIBUTIONS:
        usable = (counts >= MIN_SCORED_COUNT).any(axis=0)
        values = (counts + 1) / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    else:
        usable = (counts[0] >= MIN_SCORED_COUNT) & (values > 0).all(axis=0)
    if not usable.any():
        return math.nan
    return float(np.sqrt(np.mean(np.log10(values[1, usable] / values[0, usable]) ** 2)))


def mean_distance(data: Curves, model: Curves, scored: Sequence[str]) -> float:
    """Average the distances on the `scored` curves. It is infinite if the model lacks one."""
    mean = float(np.mean([distance(data, model, name) for name in scored]))
    return math.inf if math.isnan(mean) else mean


@dataclass(frozen=True)
class Search:
    """The search for the parameters that bring a model nearest to the data."""

    data: Curves
    template: Template
    seed: int
    threads: int = 1
    grown: dict[Model, list[Curves]] = field(default_factory=dict)
    """The curves of each model tried so far, so that a second search grows none of them again."""

    def best(self, family: type[Model], cost: Cost | None = None) -> Model:
        """Try every fourth value of each grid, then ever nearer neighbours of the best so far.

        The best has the least `cost`, which by default is the mean distance from the data.
        """
        grids = [parameter.grid for parameter in family.parameters().values()]
        if not grids:
            return family()

        def best_after_trying(indices: Sequence[Sequence[int]]) -> Model:
            values = ([grid[i] for i in own] for grid, own in zip(grids, indices, strict=True))
            models = itertools.starmap(family, itertools.product(*values))
            new = [model for model in models if model not in self.grown]
            self.grown.update(zip(new, map_in_threads(self._grow, new, self.threads), strict=True))
            for model, curves in self.tried(family).items():
                if model not in costs:
                    costs[model] = (cost or self._distance)(curves)
            return min(costs, key=costs.__getitem__)

        costs: dict[Model, float] = {}
        coarse = [sorted({*range(0, len(grid), 4), len(grid) - 1}) for grid in grids]
        best = best_after_trying(coarse)
        for step in (2, 1, 1):
            point = [grid.index(value) for grid, value in zip(grids, astuple(best), strict=True)]
            nearby = [
                [i for i in (index - step, index, index + step) if 0 <= i < len(grid)]
                for grid, index in zip(grids, point, strict=True)
            ]
            best = best_after_trying(nearby)
        return best

    def tried(self, family: type[Model]) -> dict[Model, list[Curves]]:
        """Give the curves of this family's models that have been tried."""
        return {model: curves for model, curves in self.grown.items() if type(model) is family}

    def _grow(self, model: Model) -> list[Curves]:
        realisations = min(math.ceil(SEARCH_TIES / self.template.ties), MOST_SEARCH_REALISATIONS)
        numbers = range(SEARCH_REALISATION, SEARCH_REALISATION + realisations)
        return [
            bins_of(Structure.of(model.grow(self.template, self.seed, number)).curves())
            for number in numbers
        ]

    def _distance(self, grown: Sequence[Curves]) -> float:
        scored = scored_curves(self.data)
        return float(np.mean([mean_distance(self.data, curves, scored) for curves in grown]))


def misfit(data: Curves, realisations: Sequence[Curves]) -> dict[str, float]:
    """Score a model by its distance from the data, less its own scatter in quadrature.

    That is, score = sqrt(distance^2 - scatter^2). The scatter is the mean distance between two of
    the model's realisations, which even the true model would show. Left in, it would favour the
    null model, which copies the data's hubs and so varies least. `score_low` and `score_high`
    allow for the standard deviations of both.
    """
    scored = scored_curves(data)
    pairs = itertools.combinations(realisations[:MOST_PAIRED], 2)
    from_data = _finite([mean_distance(data, curves, scored) for curves in realisations])
    between = _finite([mean_distance(a, b, scored) for a, b in pairs])
    mean, scatter = from_data.mean(), between.mean()
    deviation = max(from_data.std(), between.std())
    scores = {
        "score": _less_in_quadrature(mean, scatter),
        "score_low": _less_in_quadrature(mean - deviation, scatter + between.std()),
        "score_high": _less_in_quadrature(mean + deviation, scatter),
        "distance": mean,
        "scatter": scatter,
    }
    for name in DISTANCE_CURVES:
        on_curve = [distance(data, curves, name) for curves in realisations]
        scores[f"distance_{name}"] = _finite(on_curve).mean()
    return scores


def _finite(values: Sequence[float]) -> "pd.Series[float]":
    return pd.Series([value for value in values if math.isfinite(value)], dtype=float)


def _less_in_quadrature(total: float, part: float) -> float:
    return 0.0 if total <= part else math.sqrt(total**2 - part**2)


def rank(scores: pd.DataFrame) -> list[float]:
    """Give each row of `misfit` its place, from 1 for the best.

    A model shares the place before if its range of scores reaches that of the model which opened
    that place. A model without a score has no place.
    """
    places = [math.nan] * len(scores)
    scored = scores.reset_index(drop=True).dropna(subset="score")
    ranges = scored.sort_values(["score", "distance"])[["score_low", "score_high"]]
    open_place, reach = 1, -math.inf
    for place, (row, low, high) in enumerate(ranges.itertuples(), 1):
        if low > reach:
            open_place, reach = place, high
        places[row] = open_place
    return places
