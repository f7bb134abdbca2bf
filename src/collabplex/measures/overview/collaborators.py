"""What each person's collaborators on two layers are like. These are the bridges' inner loops."""

from typing import TypeAlias

import numpy as np

from collabplex._core.arrays import Floats, Ints, Mask
from collabplex._core.incidence import Incidence
from collabplex._core.kernels import inlined, kernel

BothWays: TypeAlias = tuple[Ints, Ints, Ints, Ints]
"""Each person's teams and each team's members: for both, where the lists start, and the lists."""


def both_ways(teams: Incidence) -> BothWays:
    """List the teams by person, and the members by team."""
    by_person = teams.tocsc()
    a, b, c, d = by_person.indptr, by_person.indices, teams.indptr, teams.indices
    return a.astype(np.int64), b.astype(np.int64), c.astype(np.int64), d.astype(np.int64)


@kernel
def count_sides(seats: BothWays, on_a: Mask, on_b: Mask, lean: Ints, people: Ints) -> Ints:
    """Give four rows: each person's collaborators on a and on b, and those who belong there.

    A collaborator belongs to the layer on which they have more teams without the person. `lean` is
    everyone's teams on a less their teams on b. No team may be on both.
    """
    team_starts, teams, member_starts, members = seats
    counts = np.zeros((4, len(people)), np.int64)
    together, met = np.zeros((2, len(lean)), np.int64), np.empty(len(lean), np.int64)
    for place, person in enumerate(people):
        found = 0
        for team in teams[team_starts[person] : team_starts[person + 1]]:
            if not (on_a[team] or on_b[team]):
                continue
            for other in members[member_starts[team] : member_starts[team + 1]]:
                if other != person:
                    if together[0, other] + together[1, other] == 0:
                        met[found] = other
                        found += 1
                    together[0 if on_a[team] else 1, other] += 1
        for other in met[:found]:
            with_a, with_b = together[0, other], together[1, other]
            own_lean = lean[other] - (with_a - with_b)
            counts[0, place] += with_a > 0
            counts[1, place] += with_b > 0
            counts[2, place] += with_a > 0 and own_lean > 0
            counts[3, place] += with_b > 0 and own_lean < 0
            together[0, other] = together[1, other] = 0
    return counts


@kernel
def circle_overlaps(seats: BothWays, on_a: Mask, on_b: Mask, people: Ints) -> Floats:
    """Say from 0 to 1 how far each person's teams on a and on b lie in the same circles.

    A circle is a set of a person's teams, on any layer, that hang together by other members. Each
    counts with the lesser of its shares of the person's teams on a and on b.
    """
    team_starts, teams, member_starts, members = seats
    overlaps = np.empty(len(people))
    met_by, met_in = np.full(len(team_starts), -1), np.zeros(len(team_starts), np.int64)
    for place, person in enumerate(people):
        own = teams[team_starts[person] : team_starts[person + 1]]
        parent = np.arange(len(own))
        for number, team in enumerate(own):
            for other in members[member_starts[team] : member_starts[team + 1]]:
                if other != person:
                    if met_by[other] == person:
                        parent[_root(parent, met_in[other])] = number
                    met_by[other], met_in[other] = person, number
        a, b = np.zeros(len(own)), np.zeros(len(own))
        for number, team in enumerate(own):
            a[_root(parent, number)] += on_a[team]
            b[_root(parent, number)] += on_b[team]
        overlaps[place] = np.minimum(a / a.sum(), b / b.sum()).sum()
    return overlaps


@inlined
def _root(parent: Ints, item: int) -> int:
    while parent[item] != item:
        parent[item] = parent[parent[item]]
        item = parent[item]
    return item
