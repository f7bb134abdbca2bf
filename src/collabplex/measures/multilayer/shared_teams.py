"""Measures of how much of two layers' similarity comes from the teams alone.

A team that carries both labels puts the same links on both layers, which makes them similar even if
nothing else connects them.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from collabplex._core.arrays import Mask
from collabplex._core.incidence import Incidence, column_counts, row_counts
from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import find_communities
from collabplex.measures.multilayer.similarity import compare_partitions
from collabplex.networks.graph import project
from collabplex.networks.multiplex import LayeredTeams, Multiplex


@dataclass(frozen=True)
class TeamsOfPair:
    """The teams of two layers on a fixed set of nodes. `on_a` and `on_b` mark each layer's."""

    names: tuple[str, str]
    memberships: Incidence
    people: pd.DataFrame
    on_a: Mask
    on_b: Mask

    @classmethod
    def of(cls, layered: LayeredTeams, pair: tuple[str, str]) -> Self:
        """Select the teams of the two layers in `pair`, keeping the nodes of all of `layered`."""
        on_a, on_b = layered.only(pair).on_layer
        rows = on_a | on_b
        memberships = layered.memberships[rows][:, layered.nodes()]
        return cls(pair, memberships, layered.people, on_a[rows], on_b[rows])

    def shared_link_fraction(self) -> float:
        """Divide the links made by teams with both labels by the links on either layer."""
        either = project(self.memberships).nnz
        return project(self.memberships[self.on_a & self.on_b]).nnz / either if either else math.nan

    def exclusive(self) -> Multiplex:
        """Build the two layers on the same nodes, without the teams that carry both labels."""
        name_a, name_b = self.names
        layers = {name_a: self.on_a, name_b: self.on_b}
        on_both = self.on_a & self.on_b
        return Multiplex(
            {name: project(self.memberships[on & ~on_both]) for name, on in layers.items()},
            self.people,
            np.array([column_counts(self.memberships[on]) > 0 for on in layers.values()]),
        )

    def shuffled_ami(self, permutations: int, seed: int) -> tuple[float, float]:
        """Return the mean and standard deviation of AMI over random permutations of the labels.

        The labels are permuted among the teams that carry exactly one of them and have at least two
        members, so each layer keeps its number of teams that make links. The nodes stay the same.
        """
        permuted = np.flatnonzero((self.on_a != self.on_b) & (row_counts(self.memberships) > 1))
        scores = []
        for number in range(permutations):
            on_a, on_b = self.on_a.copy(), self.on_b.copy()
            on_a[permuted] = random_stream(seed, "deal", number).permutation(on_a[permuted])
            on_b[permuted] = ~on_a[permuted]
            a = find_communities(project(self.memberships[on_a]), seed)
            b = find_communities(project(self.memberships[on_b]), seed)
            scores.append(compare_partitions(a, b).ami)
        return float(pd.Series(scores).mean()), float(pd.Series(scores).std())
