"""The growth models as a researcher would write them: plain Python, with numpy where it helps."""

import math
import random

import numpy as np

Layer = list[list[int]]
Teams = list[list[int]]


def grow_duplex(nodes: int, m: int, p: float, p_star: float, rng: random.Random) -> list[Layer]:
    """Both layers as lists of neighbours, by the paper's own steps."""
    layers = [[[j for j in range(m + 1) if j != i] for i in range(m + 1)] for _ in range(2)]
    for node in range(m + 1, nodes):
        first = second = rng.randrange(node)
        if rng.random() >= p_star:
            while second == first:
                second = rng.randrange(node)
        for layer, anchor in zip(layers, (first, second), strict=True):
            targets = [anchor]
            while len(targets) < m:
                closes, target = rng.random() < p, anchor
                while target in targets:
                    target = rng.choice(layer[anchor]) if closes else rng.randrange(node)
                targets.append(target)
            layer.append(targets)
            for target in targets:
                layer[target].append(node)
    return layers


def grow_sublinear(sizes: list[int], p_new: float, alpha: float) -> Teams:
    """Existing members by numpy's weighted choice without replacement."""
    rng = np.random.default_rng(0)
    degree, weights = np.zeros((2, sum(sizes)))
    teams, actors = [], 0
    for size in sizes:
        old = min(rng.binomial(size, 1 - p_new), actors)
        team = list(range(actors, actors + size - old))
        if old:
            team += rng.choice(
                actors, old, False, weights[:actors] / weights[:actors].sum()
            ).tolist()
        actors += size - old
        degree[team] += size - 1
        weights[team] = np.maximum(degree[team], 1) ** alpha
        teams.append(team)
    return teams


def grow_assembly(sizes: list[int], p_new: float, q: float) -> Teams:
    """With a list of each actor's collaborators, one entry for each link."""
    rng = random.Random(0)
    collaborators: Layer = []
    teams = []
    for size in sizes:
        team: list[int] = []
        incumbents, seated, previous = len(collaborators), 0, None
        for _ in range(size):
            if rng.random() < p_new or seated == incumbents:
                member, previous = len(collaborators), None
                collaborators.append([])
            else:
                free = []
                if previous is not None and rng.random() < q:
                    free = [other for other in collaborators[previous] if other not in team]
                member = rng.choice(free) if free else rng.randrange(incumbents)
                while member in team:
                    member = rng.randrange(incumbents)
                previous, seated = member, seated + 1
            team.append(member)
        for member in team:
            collaborators[member] += [other for other in team if other != member]
        teams.append(team)
    return teams


def grow_ramasco(sizes: list[int], p_new: float, q0: float = math.inf, tau: float = 1) -> Teams:
    """With an urn that holds an actor once for each tie, and drops the dead as it meets them."""
    rng = random.Random(0)
    urn: list[int] = []
    ties: list[int] = []
    alive: set[int] = set()
    teams = []
    for size in sizes:
        team: list[int] = []
        available = len(alive)
        while len(team) < size:
            if rng.random() < p_new or not available:
                team.append(len(ties))
                ties.append(0)
                continue
            while True:
                place = rng.randrange(len(urn))
                if urn[place] not in alive:
                    urn[place] = urn[-1]
                    urn.pop()
                elif urn[place] not in team:
                    break
            team.append(urn[place])
            available -= 1
        for member in team:
            ties[member] += 1
            if ties[member] <= q0 or rng.random() < math.exp(-1 / tau):
                alive.add(member)
                urn.append(member)
            else:
                alive.discard(member)
        teams.append(team)
    return teams


def rewire(teams: Teams, swaps_per_seat: int) -> Teams:
    """Swap seats at random, unless that would put an actor twice into a tie."""
    teams = [list(team) for team in teams]
    seats = [(team, place) for team in teams for place in range(len(team))]
    partners = np.random.default_rng(0).integers(len(seats), size=swaps_per_seat * len(seats))
    for (a, i), partner in zip(seats * swaps_per_seat, partners.tolist(), strict=True):
        b, j = seats[partner]
        if a[i] not in b and b[j] not in a:
            a[i], b[j] = b[j], a[i]
    return teams
