"""Clustering seats into people, in rounds that join ever less certain pairs."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from collabplex._core.arrays import Floats, Ints, Mask
from collabplex._core.parallel import map_in_threads
from collabplex.people.namesakes import kernels
from collabplex.people.namesakes.kernels import (
    MOST_WITNESSES,
    Ints32,
    Outcome,
    Scorer,
    Seats,
    Teammates,
)
from collabplex.people.namesakes.names import Names

BARS = (3, 2, 1.2, 0.6, 0.2, 0, 0)
"""The log odds above which a pair is joined, in each round."""
_RARE = 0.3
_UNIQUE = 0.05
_RAREST_SHARE = 0.2
_SEATS_AT_ONCE = 20_000
Result = TypeVar("Result")


class Decisions(NamedTuple):
    """Pairs of clusters that were weighed, each given by one of its seats."""

    one: Ints
    other: Ints
    odds: Floats
    teams: Ints
    """The teams of the smaller cluster."""

    def filter(self, kept: Mask) -> "Decisions":
        """Keep the marked pairs."""
        return Decisions(self.one[kept], self.other[kept], self.odds[kept], self.teams[kept])


@dataclass
class Clustering:
    """The seats of a data set, and the clusters that they have been joined into so far."""

    seats: Seats
    order: Ints
    """For each seat, its place among those that were given to `start`."""
    cluster: Ints32
    threads: int
    commonness: Floats = field(init=False)
    habits: Floats = field(init=False)

    @classmethod
    def start(
        cls, names: Names, name: Ints, team: Ints, certain: Ints, years: Floats, threads: int = 1
    ) -> "Clustering":
        """Join the seats that are certain, and those with a teammate in common and a rare name.

        Seats with the same `certain` number are one person, and -1 is unknown. The result depends
        on the teams' numbers only where teams have the same year and names.
        """
        seats, order = _arranged(names, name, team, certain, years)
        first_of_name = np.searchsorted(seats.name, seats.name)
        alone = np.where(names.is_plain[seats.name], first_of_name, np.arange(len(order)))
        known = np.flatnonzero(seats.certain >= 0)
        person = (
            seats.certain[known].astype(np.int64) * len(names.block)
            + names.block[seats.name[known]]
        )
        _, firsts, numbers = np.unique(person, return_index=True, return_inverse=True)
        alone[known] = known[firsts][numbers]
        # A plain name's first seat may have been given to someone certain.
        strays = np.flatnonzero((seats.certain < 0) & (seats.certain[alone] >= 0))
        alone[strays] = strays[np.searchsorted(seats.name[strays], seats.name[strays])]
        self = cls(seats, order, alone.astype(np.int32), threads)

        groups = self._linked(np.ones(len(names.block), np.bool_))
        is_first = groups == np.arange(len(groups))
        of_name = np.maximum(np.bincount(seats.name[is_first], minlength=len(names.block)), 1)
        self.habits = _habits(names, np.bincount(seats.name, minlength=len(of_name)), of_name)
        # Where everyone has several groups, those are no sign of a common name.
        self.commonness = names.commonness(np.maximum(of_name / (1 + np.exp(self.habits[1])), 1))
        self.cluster = self._linked(self.commonness[:, 0] < np.log(_RARE))
        return self

    def join(
        self, scorer: Scorer, bar: float, examples: Floats | None = None
    ) -> tuple[Decisions, Mask]:
        """Run a round. Give each cluster's likeliest pair, and which of those were joined.

        For fitting, `examples` is filled with the pairs that are weighed, and their features.
        """
        seats, cluster, count = self.seats, self.cluster, len(self.cluster)
        room = np.bincount(cluster, np.diff(seats.witness_start)[seats.team], count).astype(
            np.int64
        )
        teammates = Teammates(
            np.cumsum(room) - room, np.empty(count, np.int32), np.empty(room.sum(), np.int32)
        )
        self._by_blocks(lambda *blocks: kernels.find_teammates(seats, cluster, teammates, *blocks))
        outcome = Outcome(
            cluster.copy(),
            np.full(count, -1, np.int32),
            np.full(count, -np.inf),
            np.zeros(count, np.bool_),
        )
        known = seats, cluster, teammates, self.commonness, self.habits, scorer, float(bar), outcome
        if examples is None:
            self._by_blocks(lambda *blocks: kernels.join_likely(*known, np.empty((0, 0)), *blocks))
        else:
            examples[kernels.join_likely(*known, examples, 0, len(seats.block_start) - 1) :] = -1
        self.cluster = outcome.cluster
        one, sizes = np.flatnonzero(outcome.partner >= 0), np.bincount(cluster, minlength=count)
        other = outcome.partner[one].astype(np.int64)
        teams = np.minimum(sizes[one], sizes[other])
        return Decisions(one, other, outcome.odds[one], teams), outcome.joined[one]

    def _linked(self, is_rare: Mask) -> Ints32:
        cluster = self.cluster.copy()
        self._by_blocks(
            lambda *blocks: kernels.link_by_teammates(self.seats, is_rare, cluster, *blocks)
        )
        return cluster

    def _by_blocks(self, work: Callable[[int, int], Result]) -> list[Result]:
        """Call `work` on runs of blocks, which together are all, unless none is left to join.

        Among ids each block is one cluster from the start, so they need no compiled code.
        """
        starts = self.seats.block_start
        if np.count_nonzero(self.cluster == np.arange(len(self.cluster))) == len(starts) - 1:
            return []
        cuts = np.searchsorted(starts, [*range(0, starts[-1], _SEATS_AT_ONCE), starts[-1]]).tolist()
        return list(map_in_threads(lambda run: work(*run), itertools.pairwise(cuts), self.threads))


def _habits(names: Names, seats: Ints, groups: Ints) -> Floats:
    """Measure, on the rarest names, how often a person has all new teammates.

    Give the share of further teams with no earlier teammate, and the logarithm of the further
    groups for each person. Small data sets lean on values that are usual among authors.
    """
    # The chance that a name is taken at all tells its namesakes without a look at its groups.
    chance = np.exp(names.commonness(np.ones(len(groups)))[:, 0])
    rarest = max(_UNIQUE, np.quantile(np.append(chance[~names.is_plain], 0), _RAREST_SHARE))
    chosen = (chance <= rarest) & ~names.is_plain
    taken = np.minimum(chance[chosen], 0.9)
    people = (-np.log1p(-taken) / taken).sum()
    further = max(groups[chosen].sum() - people, 0)
    share = (further + 2) / (max(seats[chosen].sum() - people, 0) + 5)
    return np.array([share, np.log((further + 1) / (people + 10))])


def _arranged(
    names: Names, name: Ints, team: Ints, certain: Ints, years: Floats
) -> tuple[Seats, Ints]:
    """Sort the seats by name and time, and choose each team's witnesses."""
    content = np.zeros(len(years), np.uint64)
    mixed = (name.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    np.add.at(content, team, mixed ^ (mixed >> np.uint64(29)))
    by_time = np.lexsort((content, years))
    team = np.argsort(by_time)[team]
    order = np.lexsort((certain, name * len(years) + team))
    name, team = name[order], team[order]
    block = names.block[name]

    # The seats of one team, and within it of one block, now follow each other.
    by_team = np.argsort(team, kind="stable")
    starts = (np.diff(team[by_team], prepend=-1) != 0) | (np.diff(block[by_team], prepend=-1) != 0)
    run_start = np.flatnonzero(starts)[np.cumsum(starts) - 1]
    following = np.where(np.append(starts[1:], True), run_start, np.arange(len(name)) + 1)
    twin = np.empty(len(name), np.int32)
    twin[by_team] = np.where(following == np.arange(len(name)), -1, by_team[following])

    # A large team has only a few witnesses: those with the rarest surnames who are seen again.
    witnesses = by_team
    if np.bincount(team).max() > MOST_WITNESSES:
        once = np.bincount(block)[block] == 1
        rarity = np.where(once, len(name), np.bincount(names.surname)[names.surname[name]])
        ranked = np.argsort(team * (len(name) + 1) + rarity, kind="stable")
        place = np.arange(len(name)) - np.searchsorted(team[ranked], team[ranked])
        witnesses = ranked[place < MOST_WITNESSES]
    seats = Seats(
        name.astype(np.int32),
        team.astype(np.int32),
        certain[order].astype(np.int32),
        twin,
        np.append(np.flatnonzero(np.diff(block, prepend=-1)), len(name)),
        years[by_time],
        np.searchsorted(team[witnesses], np.arange(len(years) + 1)),
        witnesses.astype(np.int32),
        names.words,
        names.word_start,
        names.word_bytes,
    )
    return seats, order
