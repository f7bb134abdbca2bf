"""Measures of how much of two layers' similarity comes from the teams alone.

A team that carries both labels puts the same links on both layers, which makes them similar even if
nothing else connects them.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from collabplex._core.arrays import Ints, Mask
from collabplex._core.incidence import Incidence, column_counts, from_rows
from collabplex.networks.graph import links, project
from collabplex.networks.multiplex import LayeredTeams, Multiplex


@dataclass(frozen=True)
class TeamsOfPair:
    """The teams of two layers on a fixed set of nodes. `on_a` and `on_b` mark each layer's.

    `years` numbers the teams' years from 0, with one more number for all undated teams.
    """

    names: tuple[str, str]
    memberships: Incidence
    people: pd.DataFrame
    on_a: Mask
    on_b: Mask
    years: Ints

    @classmethod
    def of(cls, layered: LayeredTeams, pair: tuple[str, str]) -> Self:
        """Select the teams of the two layers in `pair`, keeping the nodes of all of `layered`."""
        on_a, on_b = layered.only(pair).on_layer
        rows = on_a | on_b
        memberships = layered.memberships[rows][:, layered.nodes()]
        years = np.unique(layered.dates[rows].astype("datetime64[Y]"), return_inverse=True)[1]
        return cls(pair, memberships, layered.people, on_a[rows], on_b[rows], years)

    @classmethod
    def of_links(cls, multiplex: Multiplex, pair: tuple[str, str]) -> Self:
        """Take each link for a team of two, which is on both layers if both have the link."""
        a, b = (multiplex.layers[name] for name in pair)
        only_a, both, only_b = links(a > b), links(a.multiply(b)), links(b > a)
        ends = np.concatenate([only_a, both, only_b])
        memberships = from_rows(2 * np.arange(len(ends) + 1), ends.ravel(), a.shape[0])
        place = np.repeat([0, 1, 2], [len(only_a), len(both), len(only_b)])
        return cls(pair, memberships, multiplex.people, place < 2, place > 0, np.zeros_like(place))

    def shared_link_fraction(self) -> float:
        """Divide the links made by teams with both labels by the links on either layer."""
        either = project(self.memberships).nnz
        return project(self.memberships[self.on_a & self.on_b]).nnz / either if either else math.nan

    def duplex(self, exclusive: bool = False) -> Multiplex:
        """Build the two layers; if `exclusive`, without the teams that carry both labels."""
        layers = dict(zip(self.names, (self.on_a, self.on_b), strict=True))
        kept = ~(self.on_a & self.on_b & exclusive)
        return Multiplex(
            {name: project(self.memberships[on & kept]) for name, on in layers.items()},
            self.people,
            np.array([column_counts(self.memberships[on]) > 0 for on in layers.values()]),
        )
