"""The compiled loops of the recruitment model: its mechanisms, for growing and for fitting alike.

A seat goes to the person at the end of a path, with a chance in proportion to the path's weight:

    weight of the mechanism and source layer  x  chance of the walk  x  exp(effects . traits)

and times a restraint on the busiest people, without which a regrown network's hubs run away.
`_draw_path` takes such a walk at random, and `_list_path` weighs a given one. `grow` fills seats
from the drawn paths. `list_paths` gives the likelihood every path to a team's real members, and
the paths to everyone else, which are drawn where they are too many to list.
"""

import math
from typing import TypeAlias

import numpy as np
from numba import int64
from numba.typed import Dict
from numpy.random import Generator

from collabplex._core.arrays import Floats, Ints
from collabplex._core.kernels import inlined, kernel
from collabplex.models.recruitment.history import History, Row, Rows
from collabplex.models.recruitment.terms import (
    ACTIVITY,
    ACTIVITY_DECAY,
    CLOSURE,
    FIRST,
    LINK_DECAY,
    REGROUP,
    REPEAT,
    TRAITS,
)

LEAST_STREAK = 0.1
"""The streak of someone who has long had no team."""
# Keeps every weight a number, so that no real team is impossible.
_MOST_LOG_WEIGHT = 150.0
_MOST_STEPS = 2000
# One team's weights by mechanism and source layer, the effects, and room for a path's traits.
_Model: TypeAlias = tuple[Floats, Floats, Floats]
# For each person the last step to them, and for each step its team and the one before it.
_Steps: TypeAlias = tuple[Ints, Ints, Ints]


@inlined
def _write_traits(history: History, team: Row, path: Row, traits: Floats) -> None:
    """Describe a path to a seat of `team`, in the order of `terms.TRAITS`."""
    past, person = history.teams[path.team], history.people[path.person]
    is_first, by_link = path.mechanism == FIRST, path.mechanism >= REPEAT
    has_recruiter = by_link and path.mechanism != REGROUP
    is_stranger, overlaps = person.layers & team.layers == 0, past.layers & team.layers != 0
    # Activity is relative to the rest of the source layer, so its age is too.
    traits[0] = 0 if by_link else past.time - _latest(history, path.layer).mean_time
    traits[1] = by_link * (past.time - team.time)
    traits[2] = math.log(LEAST_STREAK + person.streak * team.fading)
    traits[3] = is_first * person.log_teams
    traits[4] = (path.mechanism == ACTIVITY) * person.log_teams
    traits[5] = by_link * person.log_teams
    traits[6] = person.log_teams / team.incumbents
    traits[7] = history.people[path.recruiter].log_teams if has_recruiter else 0
    traits[8] = abs(team.log_size - person.mean_log_size)
    traits[9] = is_first * abs(team.log_incumbents - past.log_size)
    traits[10] = by_link * team.log_size
    traits[11] = overlaps and past.layers != team.layers
    traits[12] = team.layers & ~person.layers != 0
    traits[13] = is_stranger * person.log_teams
    traits[14] = (not overlaps and not is_stranger) * person.log_teams


@inlined
def _appeal(
    history: History, team: Row, path: Row, effects: Floats, traits: Floats, offset: float
) -> float:
    """Compute exp(effects . traits + offset) x restraint. `traits` is room to work in."""
    _write_traits(history, team, path, traits)
    for trait in range(len(TRAITS)):
        offset += effects[trait] * traits[trait]
    restraint = float(1 / (1 + history.people[path.person].teams / history.capacity))
    return restraint * math.exp(min(max(offset, -_MOST_LOG_WEIGHT), _MOST_LOG_WEIGHT))


@inlined
def _latest(history: History, layer: int) -> Row:
    return history.entries[history.layer_starts[layer] + history.layer_teams[layer] - 1]


@inlined
def _append(entries: Rows, start: int, count: int, team: int, time: float, log: float) -> None:
    """Add a team, whose weight has the logarithm `log`, to a list of `count` entries."""
    entry = entries[start + count]
    entry.team, entry.log_total, entry.mean_time = team, log, time
    if count:
        before = entries[start + count - 1]
        entry.log_total = np.logaddexp(before.log_total, log)
        entry.mean_time += (before.mean_time - time) * math.exp(before.log_total - entry.log_total)


@kernel
def record(history: History, first: int, end: int, effects: Floats) -> None:
    """Make the teams from `first` up to `end` part of the past."""
    for number in range(first, end):
        _record_team(history, number, effects)


@inlined
def _record_team(history: History, number: int, effects: Floats) -> None:
    entries, starts, counts = history.entries, history.layer_starts, history.layer_teams
    team = history.teams[number]
    members = history.members[team.start : team.start + team.size]
    for layer in range(len(counts)):
        if team.layers >> layer & 1:
            log = effects[ACTIVITY_DECAY] * team.time + math.log(team.size / team.breadth)
            _append(entries, starts[layer], counts[layer], number, team.time, log)
            counts[layer] += 1
    for member in members:
        person = history.people[member]
        # The list is full when its length is a power of two.
        if person.teams & (person.teams - 1) == 0:
            for place in range(person.teams):
                entries[starts[-1] + place] = entries[person.start + place]
            person.start = starts[-1]
            starts[-1] += max(2 * person.teams, 1)
        log = effects[LINK_DECAY] * team.time
        _append(entries, person.start, person.teams, number, team.time, log)
        person.streak += 1 / team.fading
        person.teams += 1
        person.layers |= team.layers
        person.log_teams = math.log(person.teams)
        person.mean_log_size += (team.log_size - person.mean_log_size) / person.teams


@inlined
def _draw_team(entries: Rows, start: int, count: int, chance: float) -> int:
    """Draw from a list of teams in proportion to their weights, given a uniform `chance`."""
    low, high = start, start + count - 1
    target = entries[high].log_total + math.log(1 - chance) if count > 1 else 0.0
    while low < high:
        middle = (low + high) >> 1
        if entries[middle].log_total < target:
            low = middle + 1
        else:
            high = middle
    return int(entries[low].team)


@inlined
def _draw_teammate(history: History, team: Row, person: int, chance: float) -> int:
    drawn = history.members[team.start + int(chance * (team.size - 1))]
    return int(history.members[team.start + team.size - 1] if drawn == person else drawn)


@inlined
def _have_met(history: History, one: int, other: int) -> bool:
    """Tell whether two people have shared a team on any layer. Both lists are in rising order."""
    first, second = history.people[one], history.people[other]
    i, j = first.start, second.start
    while i < first.start + first.teams and j < second.start + second.teams:
        gap = history.entries[i].team - history.entries[j].team
        if gap == 0:
            return True
        i, j = i + (gap < 0), j + (gap > 0)
    return False


@inlined
def _draw_path(
    history: History, team: Row, weights: Floats, effects: Floats, traits: Floats, stream: Generator
) -> float:
    """Complete the path in hand at random, from its mechanism and recruiter.

    Return its weight divided by its chance to be drawn, or 0 if it leads nowhere. A closure to
    someone whom the recruiter has met is for the caller to refuse, since that takes time to tell.
    """
    path, layers = history.path[0], len(history.layer_teams)
    if path.mechanism <= ACTIVITY:
        total = 0.0
        for layer in range(layers):
            total += weights[path.mechanism, layer] * (history.layer_teams[layer] > 0)
        left = stream.random() * total
        for layer in range(layers):
            if history.layer_teams[layer] and left >= 0:
                path.layer = layer
                left -= weights[path.mechanism, layer]
        start, count = history.layer_starts[path.layer], history.layer_teams[path.layer]
        path.team = _draw_team(history.entries, start, count, stream.random())
        past = history.teams[path.team]
        path.person = history.members[past.start + int(stream.random() * past.size)]
        # The draw has allowed for the team's age already.
        drawn = effects[ACTIVITY_DECAY] * (past.time - _latest(history, path.layer).mean_time)
        return total * _appeal(history, team, path, effects, traits, -drawn)

    recruiter = history.people[path.recruiter]
    path.team = _draw_team(history.entries, recruiter.start, recruiter.teams, stream.random())
    past = history.teams[path.team]
    if past.size == 1:
        return 0.0
    skipped = int(stream.random() * past.breadth) if past.breadth > 1 else 0
    for layer in range(layers):
        if past.layers >> layer & 1 and skipped >= 0:
            path.layer, skipped = layer, skipped - 1
    path.person = _draw_teammate(history, past, path.recruiter, stream.random())
    if path.mechanism == CLOSURE:
        path.go_between = path.person
        between = history.people[path.go_between]
        place = between.start + int(stream.random() * between.teams)
        path.second_team = history.entries[place].team
        second = history.teams[path.second_team]
        if second.size == 1 or path.second_team == path.team or not second.layers >> path.layer & 1:
            return 0.0
        path.person = _draw_teammate(history, second, path.go_between, stream.random())
    log_total = history.entries[recruiter.start + recruiter.teams - 1].log_total
    drawn = effects[LINK_DECAY] * past.time - log_total
    weight = float(weights[path.mechanism, path.layer] / recruiter.teams)
    return weight * _appeal(history, team, path, effects, traits, -drawn)


@kernel
def _weights_of(team: Row, weights: Floats) -> Floats:
    """Average over a team's layers the weight of each mechanism and source layer."""
    own = np.zeros(weights.shape[::2])
    for layer in range(weights.shape[1]):
        if team.layers >> layer & 1:
            for mechanism, source in np.ndindex(own.shape):
                own[mechanism, source] += weights[mechanism, layer, source] / team.breadth
    return own


@kernel
def grow(
    history: History, first: int, weights: Floats, effects: Floats, steps: int, stream: Generator
) -> Ints:
    """Fill the incumbents' seats in `history.members` from the team `first` on, and record each.

    The sum of all paths' weights is unknown, so each seat is drawn by `steps` steps of Metropolis
    and Hastings' independence sampler, which needs only their ratios. Return for each seat the
    mechanism * layers + source layer that filled it, or -1.
    """
    seated_in, traits = np.full(len(history.people), -1, np.int32), np.empty(len(effects))
    kinds = np.full(len(history.members), -1, np.int16)
    for number in range(first, len(history.teams)):
        model = (_weights_of(history.teams[number], weights), effects, traits)
        _fill_seats(history, number, model, steps, seated_in, kinds, stream)
        _record_team(history, number, effects)
    return kinds


@inlined
def _fill_seats(
    history: History,
    number: int,
    model: _Model,
    steps: int,
    seated_in: Ints,
    kinds: Ints,
    stream: Generator,
) -> None:
    """Draw one team's incumbents. `seated_in` has each person's latest team."""
    team, path, (weights, effects, traits) = history.teams[number], history.path[0], model
    for seated in range(team.incumbents):
        # The second seat has nobody to regroup with, so those turns go to repeats.
        turns = (ACTIVITY, REPEAT, CLOSURE, REGROUP if seated > 1 else REPEAT)
        chosen, chosen_weight, step = -1, 0.0, 0
        while step < steps or chosen < 0:
            step += 1
            turn, place = divmod(int(stream.random() * 4 * seated), max(seated, 1))
            path.mechanism = turns[turn] if seated else FIRST
            path.recruiter = history.members[team.start + place]
            weight = _draw_path(history, team, weights, effects, traits, stream)
            if path.mechanism == REPEAT and seated == 1:
                weight /= 2
            if step > _MOST_STEPS and chosen < 0:
                # Only people who have all but faded are left, so any past seat will do.
                path.mechanism, weight = ACTIVITY, 1.0
                path.person = history.members[int(stream.random() * team.start)]
            needed = chosen_weight * stream.random()
            if weight <= needed or seated_in[path.person] == number:
                continue
            if path.mechanism == CLOSURE and _have_met(history, path.recruiter, path.person):
                continue
            if path.mechanism == REGROUP:
                past, others = history.teams[path.team], -1
                for seat in range(past.start, past.start + past.size):
                    others += seated_in[history.members[seat]] == number
                weight *= others / (seated - 1)
            if weight > needed:
                chosen, chosen_weight = path.person, weight
                kinds[team.start + seated] = path.mechanism * weights.shape[1] + path.layer
        history.members[team.start + seated] = chosen
        seated_in[chosen] = number


@inlined
def _keep(paths: Rows, count: int, path: Row) -> int:
    """Store a path if there is room, and count it in any case."""
    if count < len(paths):
        paths[count] = path
    return count + 1


@inlined
def _list_path(
    history: History, team: Row, layers: int, model: _Model, paths: Rows, count: int
) -> int:
    """Weigh the path in hand with each of these `layers` as its source, and keep it for each."""
    path, (weights, effects, traits) = history.path[0], model
    past = history.teams[path.team]
    ways = float(past.breadth)
    if path.mechanism >= REPEAT:
        ways *= past.size - 1
    if path.mechanism in (REPEAT, CLOSURE):
        ways *= history.people[path.recruiter].teams
    if path.mechanism == CLOSURE:
        ways *= history.people[path.go_between].teams * (history.teams[path.second_team].size - 1.0)
    for layer in range(len(history.layer_teams)):
        if layers >> layer & 1:
            path.layer, offset = layer, 0.0
            if path.mechanism <= ACTIVITY:
                latest = _latest(history, layer)
                offset = effects[ACTIVITY_DECAY] * latest.mean_time - latest.log_total
            appeal = _appeal(history, team, path, effects, traits, offset)
            path.weight = weights[path.mechanism, layer] * appeal / ways
            count = _keep(paths, count, path)
    return count


@inlined
def _list_drawn(
    history: History,
    team: Row,
    model: _Model,
    draws: int,
    places: Ints,
    paths: Rows,
    count: int,
    stream: Generator,
) -> int:
    """Keep drawn paths that stand for all those to people outside the team."""
    path, (weights, effects, traits) = history.path[0], model
    for _ in range(draws):
        path.weight = _draw_path(history, team, weights, effects, traits, stream) / draws
        if path.weight == 0 or places[path.person] >= 0:
            continue
        if path.mechanism != CLOSURE or not _have_met(history, path.recruiter, path.person):
            count = _keep(paths, count, path)
    return count


@inlined
def _list_closures(
    history: History, team: Row, model: _Model, steps: _Steps, paths: Rows, count: int
) -> int:
    """List the closures that end at the path's person, from the `steps` to their teammates."""
    path, (last_step, past_teams, earlier_steps) = history.path[0], steps
    person = history.people[path.person]
    for entry in range(person.start, person.start + person.teams):
        path.second_team = history.entries[entry].team
        second = history.teams[path.second_team]
        for seat in range(second.start, second.start + second.size):
            path.go_between = history.members[seat]
            step = last_step[path.go_between]
            while step >= 0:
                path.team = past_teams[step]
                layers = history.teams[path.team].layers & second.layers
                if layers:
                    count = _list_path(history, team, layers, model, paths, count)
                step = earlier_steps[step]
    return count


@kernel
def list_paths(
    history: History,
    number: int,
    weights: Floats,
    effects: Floats,
    draws: int,
    scratch: Ints,
    paths: Rows,
    stream: Generator,
) -> tuple[int, Ints]:
    """Write into `paths` the ways to fill the seats of the team with this `number`.

    With k incumbents, a path's cell is origin * (k + 1) + end. Its end is the place of an
    incumbent, or k for anyone else. The origins are FIRST, ACTIVITY, each incumbent as a recruiter,
    and then each group of incumbents that has been on a team together.

    `scratch` has two rows of -1 for each person, and is left so. Return the number of paths, which
    may be more than there was room for, and each group as the bits of its members' places.
    """
    team, path, count = history.teams[number], history.path[0], 0
    size, (places, last_step) = team.incumbents, (scratch[0], scratch[1])
    incumbents = history.members[team.start : team.start + size]
    model = (_weights_of(team, weights), effects, np.empty(len(effects)))
    for place in range(size):
        places[incumbents[place]] = place
    for mechanism in range(ACTIVITY + 1 if size > 1 else FIRST + 1):
        path.mechanism = mechanism
        for place in range(size):
            person = history.people[incumbents[place]]
            path.person, path.cell = incumbents[place], mechanism * (size + 1) + place
            for entry in range(person.start, person.start + person.teams):
                path.team = history.entries[entry].team
                layers = history.teams[path.team].layers
                count = _list_path(history, team, layers, model, paths, count)
        path.cell = mechanism * (size + 1) + size
        count = _list_drawn(history, team, model, draws, places, paths, count, stream)

    groups = Dict.empty(int64, int64)
    for place in range(size if size > 1 else 0):
        path.recruiter, origin = incumbents[place], 2 + place
        recruiter = history.people[path.recruiter]
        own = history.entries[recruiter.start : recruiter.start + recruiter.teams]
        room = 0
        for entry in own:
            room += history.teams[entry.team].size
        # Each step to a teammate, chained to the earlier steps to the same person.
        past_teams, earlier_steps = np.empty(room, np.int64), np.empty(room, np.int64)
        met, step = 0, 0
        for entry in own:
            path.team, past = entry.team, history.teams[entry.team]
            teammates = history.members[past.start : past.start + past.size]
            group = 0
            for teammate in teammates:
                if places[teammate] >= 0:
                    group |= 1 << places[teammate]
            met |= group
            # A group's team is listed once, by the first of its members.
            regroups = size > 2 and group != 1 << place and group & -group == 1 << place
            if regroups and group not in groups:
                groups[group] = 2 + size + len(groups)
            for teammate in teammates:
                path.person, end = teammate, places[teammate] if places[teammate] >= 0 else size
                if regroups:
                    path.mechanism, path.cell = REGROUP, groups[group] * (size + 1) + end
                    count = _list_path(history, team, past.layers, model, paths, count)
                if teammate != path.recruiter:
                    path.mechanism, path.cell = REPEAT, origin * (size + 1) + end
                    count = _list_path(history, team, past.layers, model, paths, count)
                    past_teams[step], earlier_steps[step] = entry.team, last_step[teammate]
                    last_step[teammate], step = step, step + 1
        path.mechanism, steps = CLOSURE, (last_step, past_teams, earlier_steps)
        for end in range(size):
            if not met >> end & 1:
                path.person, path.cell = incumbents[end], origin * (size + 1) + end
                count = _list_closures(history, team, model, steps, paths, count)
        path.cell = origin * (size + 1) + size
        count = _list_drawn(history, team, model, draws // 4, places, paths, count, stream)
        for entry in own:
            past = history.teams[entry.team]
            for seat in range(past.start, past.start + past.size):
                last_step[history.members[seat]] = -1
    for incumbent in incumbents:
        places[incumbent] = -1
    in_order = np.empty(len(groups), np.int64)
    for group, origin in groups.items():
        in_order[origin - 2 - size] = group
    return count, in_order


@kernel
def describe_paths(history: History, number: int, paths: Rows, traits: Floats) -> None:
    """Write a row of `traits` for each of these paths to the team with this `number`."""
    for row in range(len(paths)):
        _write_traits(history, history.teams[number], paths[row], traits[row])
