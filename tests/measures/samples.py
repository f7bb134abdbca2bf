"""Made-up teams that the tests of several measures share."""

import numpy as np

from collabplex._core.incidence import from_rows


def random_teams(seed, count=120, people=150):
    rng = np.random.default_rng(seed)
    weights = rng.pareto(1.5, people) + 0.1
    sizes = rng.geometric(0.4, count)
    return [rng.choice(people, size, False, weights / weights.sum()).tolist() for size in sizes]


def table_of(teams, dates):
    rows = zip(teams, dates, strict=True)
    lines = [f"{i},{day},{'|'.join(f'p{m}' for m in team)}" for i, (team, day) in enumerate(rows)]
    return "\n".join(["id,date,members", *lines])


def with_a_huge_team(memberships, size=3000, known=300):
    """Add one tie, of whose members `known` are among the network's actors."""
    actors = memberships.shape[1]
    old = np.sort(np.random.default_rng(0).choice(actors, known, replace=False))
    members = np.concatenate([memberships.indices, old, actors + np.arange(size - known)])
    return from_rows(np.append(memberships.indptr, len(members)), members)
