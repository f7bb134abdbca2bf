"""Teams on two layers that are drawn from planted groups, for testing the test of agreement."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from collabplex._core.arrays import Floats, Ints
from collabplex._core.incidence import incidence
from collabplex.networks.multiplex import LayeredTeams

YEARS = 12


@dataclass(frozen=True)
class PlantedGroups:
    """People who work in groups, which are either the same on two layers or unrelated.

    Whatever the groups, the layers have much else in common, as real ones do: each person's
    activity, the years of their career, and a `shared` fraction of the teams. Such a team comes
    from the groups of either layer.
    """

    people: int
    same_groups: bool
    shared: float = 0.0
    teams_per_person: float = 2.0
    group_size: int = 20
    outsiders: float = 0.15
    """The chance that a seat goes to someone of any group."""
    career: int = YEARS
    """The years for which a person is active. With `YEARS`, everyone always is."""

    def draw(self, stream: np.random.Generator) -> LayeredTeams:
        """Draw the teams, of two to about eight people, and give them as two layers."""
        count, teams = self.people // self.group_size, round(self.teams_per_person * self.people)
        people = count * self.group_size
        groups = np.array([stream.permutation(people).reshape(count, -1) for _ in "ab"])
        if self.same_groups:
            groups[1] = groups[0]
        layer, year = stream.integers(2, size=teams), stream.integers(YEARS, size=teams)
        team = np.repeat(np.arange(teams), 2 + stream.negative_binomial(2, 0.65, teams))
        group = np.where(
            stream.random(len(team)) < self.outsiders,
            stream.integers(count, size=len(team)),
            stream.integers(count, size=teams)[team],
        )
        # A row for each seat, with the people of its group.
        candidates = groups[layer[team], group]
        into_career = (year[team, None] - stream.integers(YEARS, size=people)[candidates]) % YEARS
        weights = stream.lognormal(0, 0.7, people)[candidates] * (into_career < self.career)
        seated = weights.any(axis=1)
        members = _draw_from_rows(candidates[seated], weights[seated], stream)
        is_shared = stream.random(teams) < self.shared
        return LayeredTeams(
            names=["a", "b"],
            memberships=incidence(team[seated], members, (teams, people)),
            members=pa.table({"key": np.arange(people), "name": np.arange(people)}),
            on_layer=np.array([(layer == 0) | is_shared, (layer == 1) | is_shared]),
            dates=(np.datetime64("2000") + year).astype("datetime64[D]"),
            require_all=True,
        )


def _draw_from_rows(candidates: Ints, weights: Floats, stream: np.random.Generator) -> Ints:
    """Draw one candidate from each row, in proportion to the weights."""
    chosen = (weights / stream.exponential(size=weights.shape)).argmax(axis=1)
    return np.asarray(candidates[np.arange(len(chosen)), chosen])
