import math
from collections import Counter

import numpy as np
import pytest
from measures.samples import random_teams
from scipy import optimize
from support import memberships_of

from collabplex.measures.bipartite.attachment import Events


def replay(teams):
    """Each team's existing members, with all existing actors' degrees just before."""
    degree = {}
    for team in teams:
        yield [person for person in team if person in degree], dict(degree)
        for person in team:
            degree[person] = degree.get(person, 0) + len(team) - 1


def test_alpha_and_the_histogram_agree_with_a_plain_replay():
    teams = random_teams(0, count=300)
    events = Events.of(memberships_of(teams), np.zeros(300, int), 1)

    def negative_log_likelihood(alpha):
        total = 0
        for old, degree in replay(teams):
            weight = {person: max(k, 1) ** alpha for person, k in degree.items()}
            for i, person in enumerate(old):
                gone = i * np.mean([weight[member] for member in old])
                total += math.log(weight[person] / (sum(weight.values()) - gone))
        return -total

    best = optimize.minimize_scalar(negative_log_likelihood, bounds=(0, 2))
    alpha = events.estimate_alpha()[0]
    assert alpha.value == pytest.approx(best.x, abs=1e-3)
    assert negative_log_likelihood(alpha.high) - best.fun == pytest.approx(1.92, abs=0.02)

    histogram, count = Counter(), 0
    for old, degree in replay(teams):
        count += len(old)
        for person in old:
            histogram[degree[person]] += len(degree) / list(degree.values()).count(degree[person])
    for row in events.curves(0)[0].itertuples():
        expected = np.mean([histogram[k] for k in range(row.k_min, row.k_max + 1)]) / count
        assert row.value == pytest.approx(expected)


@pytest.mark.parametrize("alpha", [0, 0.7])
def test_the_corrected_curve_is_events_over_exposure_in_a_plain_replay(alpha):
    teams = random_teams(0, count=300)
    joined, exposure = Counter(), Counter()
    for old, degree in replay(teams):
        total_weight = sum(max(k, 1) ** alpha for k in degree.values())
        for person in old:
            joined[degree[person]] += 1
            for k in degree.values():
                exposure[k] += 1 / total_weight

    curve, _ = Events.of(memberships_of(teams), np.zeros(300, int), 1).curves(alpha)
    bins = [range(row.k_min, row.k_max + 1) for row in curve.itertuples()]
    expected = [sum(joined[k] for k in ks) / sum(exposure[k] for k in ks) for ks in bins]
    assert len(bins) > 10
    assert curve["corrected"].tolist() == pytest.approx(expected)
