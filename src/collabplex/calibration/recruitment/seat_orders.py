"""The compiled loops of the likelihood, which sum over the unknown order of a team's seats.

A team's paths are added up in a table of cells, as `mechanisms.list_paths` numbers them: a row for
each origin, and a column for each incumbent and for all outsiders. Who is seated decides how much
each origin counts. A seat's chance is then its member's part of all that leads to anyone unseated.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from collabplex._core.arrays import Floats, Ints
from collabplex._core.kernels import inlined, kernel
from collabplex.models.recruitment.terms import ACTIVITY, FIRST

# A line search may try anything, and a product of such chances must stay above 0.
_LEAST_CHANCE = 1e-30


class Layout(NamedTuple):
    """How the arrays of many teams are laid end to end. Team t's items start at `..._starts[t]`."""

    path_starts: Ints
    cells: Ints
    seat_starts: Ints
    past_teams: Ints
    """For each incumbent, how many teams they have had."""
    group_starts: Ints
    groups: Ints

    def part(self, first: int, end: int) -> "Layout":
        """Keep the teams from `first` up to `end`, whose items stay where they are."""
        return self._replace(
            path_starts=self.path_starts[first : end + 1],
            seat_starts=self.seat_starts[first : end + 1],
            group_starts=self.group_starts[first : end + 1],
        )


@inlined
def _weigh_origins(
    seated: Ints, past_teams: Ints, groups: Ints, tally: Floats, origins: Floats
) -> None:
    """Write how much each origin counts for the next seat, given the places of those `seated`.

    Call it for one seat after another: `tally` keeps for each group how many of it are seated, and
    their summed chances to pick a given team of theirs.
    """
    count = len(seated)
    origins[:] = 0
    if count == 0:
        origins[FIRST] = 1
        tally[:] = 0
        return
    origins[ACTIVITY] = 1
    for place in seated:
        origins[2 + place] = 1 / count
    for number in range(len(groups)):
        if groups[number] >> seated[-1] & 1:
            tally[number, 0] += 1
            tally[number, 1] += 1 / past_teams[seated[-1]]
        # A recruiter picks one of their teams, which counts by the share of the others on it.
        if tally[number, 0] > 1:
            others = (tally[number, 0] - 1) / (count - 1)
            origins[2 + len(past_teams) + number] = tally[number, 1] / count * others


@kernel
def _table_of(layout: Layout, team: int, weights: Floats) -> tuple[Floats, Ints, Ints]:
    """Give a team's table of cells, its incumbents' numbers of past teams, and its groups."""
    past_teams = layout.past_teams[layout.seat_starts[team] : layout.seat_starts[team + 1]]
    groups = layout.groups[layout.group_starts[team] : layout.group_starts[team + 1]]
    cells = np.zeros((2 + len(past_teams) + len(groups)) * (len(past_teams) + 1))
    for path in range(layout.path_starts[team], layout.path_starts[team + 1]):
        cells[layout.cells[path]] += weights[path]
    return cells.reshape(-1, len(past_teams) + 1), past_teams, groups


@inlined
def _reach(table: Floats, origins: Floats, reach: Floats) -> None:
    """Write the weight with which each incumbent is reached from these origins."""
    reach[:] = 0
    for origin in range(len(origins)):
        if origins[origin]:
            for place in range(len(reach)):
                reach[place] += origins[origin] * table[origin, place]


@kernel
def choose_orders(
    layout: Layout, weights: Floats, most: int, exact: int, stream: Generator
) -> tuple[Ints, Floats]:
    """Sample `most` orders of seats for each team of over `exact` incumbents; others get none.

    Also give the logarithm of how many orders each stands for. Each next member is drawn by how
    easily they are reached now, relative to when all others are seated: everyone is seated once in
    every order, so being easy to reach at all is no reason to come early.
    """
    teams = len(layout.path_starts) - 1
    orders = np.zeros((most, len(layout.past_teams)), np.int8)
    log_counts = np.full((teams, most), -np.inf)
    for team in range(teams):
        if layout.seat_starts[team + 1] - layout.seat_starts[team] <= exact:
            continue
        table, past_teams, groups = _table_of(layout, team, weights)
        size, origins = len(past_teams), np.empty(len(table))
        reach, at_last = np.empty(size), np.empty(size)
        tally, everyone = np.empty((len(groups), 2)), np.arange(size).astype(np.int8)
        for seat in range(size + 1):
            _weigh_origins(everyone[:seat], past_teams, groups, tally, origins)
        _reach(table, origins, at_last)
        for number in range(most):
            order = orders[number, layout.seat_starts[team] : layout.seat_starts[team + 1]]
            for seat in range(size):
                order[seat] = seat
            log_count = -math.log(most)
            for seat in range(size - 1):
                _weigh_origins(order[:seat], past_teams, groups, tally, origins)
                _reach(table, origins, reach)
                total = 0.0
                for place in order[seat:]:
                    reach[place] /= at_last[place]
                    total += reach[place]
                # The first seats are spread evenly over their distribution.
                left = total * (stream.random() if seat else (number + stream.random()) / most)
                pick = seat
                while pick < size - 1 and left >= reach[order[pick]]:
                    left, pick = left - reach[order[pick]], pick + 1
                log_count -= math.log(reach[order[pick]] / total)
                order[seat], order[pick] = order[pick], order[seat]
            log_counts[team, number] = log_count
    return orders, log_counts


@kernel
def _sum_all_orders(table: Floats, past_teams: Ints, groups: Ints) -> tuple[float, Floats, Floats]:
    """Give a team's log-likelihood, and how much each cell is taken and offered per weight.

    A seat's chance depends on who is seated but not on their order, so the sum runs over the sets
    of the seated, held as bits: forwards for the chance to get there, and backwards to go on.
    """
    size = len(past_teams)
    everyone, seated = (1 << size) - 1, np.empty(size, np.int8)
    origins, tallies = np.empty((everyone, len(table))), np.empty((everyone, len(groups), 2))
    for bits in range(everyone):
        count = 0
        for place in range(size):
            seated[count] = place
            count += bits >> place & 1
        for number in range(len(groups) if count else 0):
            for kind in range(2):
                tallies[bits, number, kind] = tallies[bits ^ 1 << seated[count - 1], number, kind]
        _weigh_origins(seated[:count], past_teams, groups, tallies[bits], origins[bits])
    chances, per_weight = np.dot(origins, table), np.empty(everyone)
    before, after = np.zeros(everyone + 1), np.zeros(everyone + 1)
    before[0] = after[everyone] = 1
    # The seated are multiplied by 0, since a processor cannot guess which way such an `if` goes.
    for bits in range(everyone):
        to_anyone = 0.0
        for place in range(size + 1):
            to_anyone += (~bits >> place & 1) * chances[bits, place]
        per_weight[bits] = 1 / to_anyone
        for place in range(size):
            chance = max(chances[bits, place] * per_weight[bits], _LEAST_CHANCE)
            chances[bits, place] = (~bits >> place & 1) * chance
            before[bits | 1 << place] += before[bits] * chances[bits, place]
    taken, offered = np.zeros_like(chances), np.empty_like(chances)
    for bits in range(everyone - 1, -1, -1):
        reached, onwards = before[bits] / before[everyone] * per_weight[bits], 0.0
        for place in range(size):
            # For someone seated this is the set's own `after`, which is still 0.
            onwards += chances[bits, place] * after[bits | 1 << place]
            taken[bits, place] = reached * after[bits | 1 << place]
        after[bits] = onwards
        for place in range(size + 1):
            offered[bits, place] = (~bits >> place & 1) * reached * onwards
    return math.log(before[everyone]), np.dot(origins.T, taken), np.dot(origins.T, offered)


@kernel
def _sum_sampled_orders(
    table: Floats, past_teams: Ints, groups: Ints, orders: Ints, log_counts: Floats
) -> tuple[float, Floats, Floats]:
    """Estimate what `_sum_all_orders` gives from some orders, which stand for so many."""
    # With a row for each person, all inner loops run along the memory.
    size, table = len(past_teams), table.T.copy()
    taken, offered, width = np.zeros_like(table), np.zeros_like(table), table.shape[1]
    origins, tally = np.empty((size, width)), np.empty((len(groups), 2))
    chosen, unseated, left = np.empty(size), np.empty(size), np.empty(width)
    total, peak = 0.0, -np.inf
    for number in range(len(orders)):
        order, log = orders[number], log_counts[number]
        for seat in range(size):
            _weigh_origins(order[:seat], past_teams, groups, tally, origins[seat])
        # Going backwards adds people to the unseated, where subtracting would lose digits.
        for origin in range(width):
            left[origin] = table[size, origin]
        for seat in range(size - 1, -1, -1):
            member, to_member, to_anyone = np.uint64(order[seat]), 0.0, 0.0
            for origin in range(width):
                left[origin] += table[member, origin]
                to_member += origins[seat, origin] * table[member, origin]
                to_anyone += origins[seat, origin] * left[origin]
            chosen[seat], unseated[seat] = to_member, to_anyone
            log += math.log(to_member / to_anyone)
        if log > peak:
            shrink, peak = math.exp(peak - log), log
            total *= shrink
            taken *= shrink
            offered *= shrink
        chance = math.exp(log - peak)
        total += chance
        left[:] = 0
        for seat in range(size):
            member = np.uint64(order[seat])
            of_member, of_anyone = chance / chosen[seat], chance / unseated[seat]
            for origin in range(width):
                left[origin] += origins[seat, origin] * of_anyone
                taken[member, origin] += origins[seat, origin] * of_member
                offered[member, origin] += left[origin]
        for origin in range(width):
            offered[size, origin] += left[origin]
    taken /= total
    offered /= total
    return peak + math.log(total), taken.T.copy(), offered.T.copy()


@kernel
def sum_orders(
    layout: Layout, weights: Floats, orders: Ints, log_counts: Floats
) -> tuple[Floats, Floats, Floats]:
    """Give each team's log-likelihood, and two numbers for each path.

    The first is the chance that the path filled a seat, given who is on the team. The second is the
    derivative of the log-likelihood by the logarithm of the path's weight.
    """
    likelihoods = np.empty(len(log_counts))
    used, slopes = np.empty(len(weights)), np.empty(len(weights))
    for team in range(len(log_counts)):
        table, past_teams, groups = _table_of(layout, team, weights)
        if log_counts[team, 0] == -np.inf:
            summed = _sum_all_orders(table, past_teams, groups)
        else:
            own = orders[:, layout.seat_starts[team] : layout.seat_starts[team + 1]]
            summed = _sum_sampled_orders(table, past_teams, groups, own, log_counts[team])
        likelihoods[team], taken, offered = summed
        taken_by_cell, offered_by_cell = taken.ravel(), offered.ravel()
        for path in range(layout.path_starts[team], layout.path_starts[team + 1]):
            used[path] = taken_by_cell[layout.cells[path]] * weights[path]
            slopes[path] = used[path] - offered_by_cell[layout.cells[path]] * weights[path]
    return likelihoods, used, slopes
