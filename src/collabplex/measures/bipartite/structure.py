"""Degrees, correlations and clustering of a bipartite network, from data or from a model.

Peltomäki and Alava, J. Stat. Mech. P01010 (2006). A degree k counts repeated links.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from collabplex._core.arrays import Floats, Ints
from collabplex._core.incidence import Incidence, column_counts, row_counts
from collabplex.measures.fitting.binning import binned_distribution, binned_mean
from collabplex.measures.layers.clustering import clustering_of
from collabplex.measures.layers.triangles import triangles
from collabplex.networks.graph import degrees, from_links, project


@dataclass(frozen=True)
class Projection:
    """Each node's degree, and the sum of its neighbours' degrees, both counted link by link."""

    degree: Ints
    neighbours_degree: Floats

    @classmethod
    def onto_columns(cls, matrix: Incidence) -> Self:
        """With A = B'B - diag(B'B), these are A1 and AA1: no projection is built."""
        own = column_counts(matrix)

        def over_neighbours(value: Floats) -> Floats:
            return np.asarray(matrix.T @ (matrix @ value), np.float64) - own * value

        degree = over_neighbours(np.ones(len(own)))
        return cls(degree.astype(np.int64), over_neighbours(degree))

    def annd(self) -> pd.DataFrame:
        """The average nearest-neighbour degree against k."""
        return binned_mean(self.degree, self.neighbours_degree / np.maximum(self.degree, 1))

    def assortativity(self) -> float:
        """Pearson's correlation of the degrees at the two ends of a link; NaN if all are equal."""
        k = self.degree.astype(np.float64)
        if len(np.unique(k[k > 0])) < 2:
            return math.nan
        # Not by BLAS, whose rounding depends on its number of threads.
        mean = np.average(k, weights=k)
        covariance = ((k - mean) * (self.neighbours_degree - k * mean)).sum()
        return float(covariance / (k * (k - mean) ** 2).sum())


@dataclass(frozen=True)
class Structure:
    """The measures of each actor and tie, from which the table and the curves follow."""

    memberships: Incidence
    actors: Projection
    ties: Projection
    neighbours: Ints
    triangles: Ints

    @classmethod
    def of(cls, memberships: Incidence, threads: int = 1) -> Self:
        """Measure ties (rows) and actors (columns)."""
        graph = project(memberships, threads)
        return cls(
            memberships,
            Projection.onto_columns(memberships),
            Projection.onto_columns(memberships.T.tocsr()),
            degrees(graph),
            triangles(graph, threads),
        )

    def samples(self) -> dict[str, Ints]:
        """The values behind each distribution."""
        return {
            "ties_per_actor": column_counts(self.memberships),
            "actors_per_tie": row_counts(self.memberships),
            "degree": self.actors.degree,
            "tie_degree": self.ties.degree,
        }

    def curves(self) -> dict[str, pd.DataFrame]:
        """The binned distributions, C(k), and the ANND in both projections."""
        return {
            **{name: binned_distribution(values) for name, values in self.samples().items()},
            "clustering": binned_mean(
                self.actors.degree, clustering_of(self.triangles, self.neighbours)
            ),
            "annd": self.actors.annd(),
            "tie_annd": self.ties.annd(),
        }

    def summary(self) -> dict[str, float]:
        """A row of the paper's Table 1. Clustering is that of the simple graph."""
        ties, actors = self.memberships.shape
        clustering = clustering_of(self.triangles, self.neighbours)
        triples = float((self.neighbours * (self.neighbours - 1)).sum() / 2)
        mean_neighbours = float(self.neighbours.mean())
        giant, second = _two_largest_components(self.memberships)
        return {
            "actors": actors,
            "ties": ties,
            "ties_per_actor": self.memberships.nnz / actors,
            "actors_per_tie": self.memberships.nnz / ties,
            "mean_degree": float(self.actors.degree.mean()),
            "assortativity": self.actors.assortativity(),
            "transitivity": _ratio(self.triangles.sum(), triples),
            "mean_clustering": float(clustering.mean()),
            "giant_fraction": giant / actors,
            "giant_component": giant,
            "second_component": second,
            "mean_neighbours": mean_neighbours,
            "mean_clustering_from_two": _ratio(clustering.sum(), (self.neighbours > 1).sum()),
            "uncorrelated_clustering": _ratio(
                (2 * triples / actors) ** 2, actors * mean_neighbours**3
            ),
            "largest_tie": int(row_counts(self.memberships).max()),
        }


def _ratio(top: float, bottom: float) -> float:
    return float(top / bottom) if bottom else math.nan


def _two_largest_components(memberships: Incidence) -> tuple[int, int]:
    from scipy.sparse.csgraph import connected_components

    # A star on each team connects as much as its clique does.
    first = np.repeat(memberships.indices[memberships.indptr[:-1]], row_counts(memberships))
    stars = from_links(memberships.shape[1], first, memberships.indices).astype(np.float64)
    sizes = np.sort(np.bincount(connected_components(stars, directed=False)[1], minlength=2))
    return int(sizes[-1]), int(sizes[-2])
