"""Made-up teams that the tests of several measures share."""

import numpy as np


def random_teams(seed, count=120, people=150):
    rng = np.random.default_rng(seed)
    weights = rng.pareto(1.5, people) + 0.1
    sizes = rng.geometric(0.4, count)
    return [rng.choice(people, size, False, weights / weights.sum()).tolist() for size in sizes]


def table_of(teams, dates):
    rows = zip(teams, dates, strict=True)
    lines = [f"{i},{day},{'|'.join(f'p{m}' for m in team)}" for i, (team, day) in enumerate(rows)]
    return "\n".join(["id,date,members", *lines])
