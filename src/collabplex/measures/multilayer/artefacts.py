"""Whether two layers are alike for a dull reason: shared teams, or the luck of one Infomap run."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from collabplex._core.arrays import Mask
from collabplex._core.incidence import Incidence, count_people, row_counts
from collabplex._core.seeds import random_stream
from collabplex.measures.layers.communities import Partition, find_communities
from collabplex.measures.multilayer.similarity import compare_labels, compare_partitions
from collabplex.networks.graph import project
from collabplex.networks.multiplex import LayeredTeams, Multiplex

CHANCE_SHUFFLES = 30


def repeats_for(links: int) -> int:
    """How often to repeat a random step. Large networks cost more and scatter less."""
    return 5 if links < 500_000 else 3 if links < 2_000_000 else 2


@dataclass(frozen=True)
class TeamsOfPair:
    """The teams of two layers, among a fixed set of nodes."""

    names: tuple[str, str]
    memberships: Incidence
    on_a: Mask
    on_b: Mask

    @classmethod
    def of(cls, layered: LayeredTeams, pair: tuple[str, str]) -> Self:
        """On the nodes of the whole of `layered`."""
        on_a, on_b = layered.only(pair).on_layer
        rows = on_a | on_b
        return cls(pair, layered.memberships[rows][:, layered.people()], on_a[rows], on_b[rows])

    def shared_link_fraction(self) -> float:
        """Among the links on either layer, the share that a team with both labels makes."""
        either = project(self.memberships).nnz
        return project(self.memberships[self.on_a & self.on_b]).nnz / either if either else math.nan

    def exclusive(self) -> Multiplex:
        """The two layers on the same nodes, without the teams that are on both."""
        layers = dict(zip(self.names, (self.on_a, self.on_b), strict=True))
        on_both = self.on_a & self.on_b
        return Multiplex(
            {name: project(self.memberships[on & ~on_both]) for name, on in layers.items()},
            {name: count_people(self.memberships[on]) for name, on in layers.items()},
        )

    def shuffled_ami(self, deals: int, seed: int) -> tuple[float, float]:
        """Mean and standard deviation of AMI with the two labels dealt anew.

        Teams with both keep them, and each layer keeps its number of teams that make links.
        """
        dealt = np.flatnonzero((self.on_a != self.on_b) & (row_counts(self.memberships) > 1))
        scores = []
        for deal in range(deals):
            on_a, on_b = self.on_a.copy(), self.on_b.copy()
            on_a[dealt] = random_stream(seed, "deal", deal).permutation(on_a[dealt])
            on_b[dealt] = ~on_a[dealt]
            a, b = (find_communities(project(self.memberships[on]), seed) for on in (on_a, on_b))
            scores.append(compare_partitions(a, b).ami)
        return float(pd.Series(scores).mean()), float(pd.Series(scores).std())


def chance_scatter(a: Partition, b: Partition, seed: int) -> float:
    """The standard deviation of AMI with one partition shuffled, about its mean of 0."""
    both = a.linked & b.linked
    stream = random_stream(seed, "chance")
    scores = [
        compare_labels(a.community[both], stream.permutation(b.community[both])).ami
        for _ in range(CHANCE_SHUFFLES)
    ]
    return math.sqrt(np.mean(np.square(scores)))
