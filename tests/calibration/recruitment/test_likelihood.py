"""The likelihood and the generator against the model written out plainly, on a tiny history."""

import itertools
import math
from collections import Counter, defaultdict
from copy import deepcopy

import numpy as np
import pytest
from scipy.stats import chisquare
from support import memberships_of

from collabplex.calibration.recruitment.likelihood import Effort, Likelihood
from collabplex.calibration.recruitment.pooling import Pooling
from collabplex.models.recruitment.history import History
from collabplex.models.recruitment.mechanisms import grow, record
from collabplex.models.recruitment.model import STEPS, RecruitmentModel
from collabplex.models.recruitment.terms import (
    ACTIVITY,
    CLOSURE,
    FIRST,
    REGROUP,
    REPEAT,
    STREAK_DECAY,
    TRAITS,
)
from collabplex.networks.timeline import Timeline

# Each team's time, layers and members.
PAST = [
    (0.0, {0}, [0, 1, 2]),
    (0.2, {1}, [2, 3]),
    (0.2, {0, 1}, [3, 4, 5]),
    (0.5, {0}, [1]),
    (0.6, {0}, [0, 1, 2, 4]),
    (0.7, {1}, [5, 6]),
    (0.9, {1}, [0, 3]),
]
NEWCOMER, CAPACITY = 7, 4.0
FINE = Effort(draws=400_000, paths=10**6)


@pytest.fixture(autouse=True)
def one_capacity(monkeypatch):
    """The capacity is read from all teams, and must not change with who is on the last."""
    monkeypatch.setattr("collabplex.models.recruitment.history.capacity_of", lambda _: CAPACITY)


def timeline_with(layers, members):
    teams = [*PAST, (1.0, layers, members)]
    on_layer = np.array([[layer in team[1] for team in teams] for layer in (0, 1)])
    dates = np.datetime64("2000-01-01") + np.array([round(1000 * team[0]) for team in teams])
    return Timeline(memberships_of([team[2] for team in teams]), on_layer, dates)


def some_model(seed):
    rng = np.random.default_rng(seed)
    effects = rng.uniform(-0.6, 0.6, len(TRAITS))
    effects[:2] = rng.uniform(0.5, 2, 2)
    return RecruitmentModel(rng.lognormal(0, 0.7, (5, 2, 2)), effects)


def teams_of(person):
    return [team for team in PAST if person in team[2]]


def plain_paths(model, layers, size, incumbents, seated):
    """Yield the mechanism, source, person and weight of every path, as the manual defines them."""
    effect = dict(zip(TRAITS, model.effects, strict=True))

    def weigh(mechanism, source, past, person, walk, recruiter=None):
        own = teams_of(person)
        log_teams, known_on = math.log(len(own)), set().union(*(team[1] for team in own))
        streak = sum(math.exp(-STREAK_DECAY * (1 - team[0])) for team in own)
        traits = {
            "streak": math.log(0.1 + streak),
            "experience_among_few": log_teams / incumbents,
            "size_gap": abs(math.log(size) - np.mean([math.log(len(team[2])) for team in own])),
            "partial_overlap": bool(past[1] & layers) and past[1] != layers,
            "debut": not layers <= known_on,
        }
        if not known_on & layers:
            traits["late_debut"] = log_teams
        elif not past[1] & layers:
            traits["late_crossing"] = log_teams
        if mechanism == FIRST:
            traits["experience_first"] = log_teams
            traits["group_gap"] = abs(math.log(incumbents / len(past[2])))
        elif mechanism == ACTIVITY:
            traits["experience_activity"] = log_teams
        else:
            traits |= {"experience_link": log_teams, "team_size": math.log(size)}
            traits["link_decay"] = past[0] - 1
        if recruiter is not None:
            traits["recruiter_experience"] = math.log(len(teams_of(recruiter)))
        weight = np.mean([model.weights[mechanism, layer, source] for layer in layers])
        appeal = math.exp(sum(effect[name] * value for name, value in traits.items()))
        return mechanism, source, person, weight * walk * appeal / (1 + len(own) / CAPACITY)

    for source in (0, 1):
        seats = [(team, person) for team in PAST if source in team[1] for person in team[2]]
        recency = [math.exp(effect["activity_decay"] * team[0]) / len(team[1]) for team, _ in seats]
        for (team, person), weight in zip(seats, recency, strict=True):
            yield weigh(ACTIVITY if seated else FIRST, source, team, person, weight / sum(recency))
    for recruiter in seated:
        met = {person for team in teams_of(recruiter) for person in team[2]}
        for past in teams_of(recruiter):
            for source, mate in itertools.product(past[1], set(past[2]) - {recruiter}):
                ways = len(seated) * len(teams_of(recruiter)) * len(past[1]) * (len(past[2]) - 1)
                yield weigh(REPEAT, source, past, mate, 1 / ways, recruiter)
                for other in set(seated) - {recruiter}:
                    if other in past[2]:
                        yield weigh(REGROUP, source, past, mate, 1 / ways / (len(seated) - 1))
                for second in teams_of(mate):
                    for person in set(second[2]) - met if source in second[1] else ():
                        walk = 1 / ways / len(teams_of(mate)) / (len(second[2]) - 1)
                        yield weigh(CLOSURE, source, past, person, walk, recruiter)


def plain_team(model, layers, incumbents, size):
    """The chance of a set of incumbents, and the expected seats by mechanism and source."""
    total, seats = 0.0, np.zeros((5, 2))
    for order in itertools.permutations(incumbents):
        chance, used = 1.0, np.zeros((5, 2))
        for seat, member in enumerate(order):
            reach = defaultdict(lambda: np.zeros((5, 2)))
            paths = plain_paths(model, layers, size, len(order), order[:seat])
            for mechanism, source, person, weight in paths:
                if person not in order[:seat]:
                    reach[person][mechanism, source] += weight
            chance *= reach[member].sum() / np.sum(list(reach.values()))
            used += reach[member] / reach[member].sum()
        total, seats = total + chance, seats + chance * used
    return total, seats / total


def likelihood_of(model, layers, members, effort=FINE, seed=0):
    last, rng = np.array([len(PAST)]), np.random.default_rng(seed)
    return Likelihood.of(timeline_with(layers, members), last, model, rng, effort)


@pytest.mark.parametrize(
    ("layers", "incumbents"),
    [
        ({0}, [6]),
        ({1}, [1, 3]),
        ({0}, [0, 2, 5]),
        ({0, 1}, [0, 1, 2, 3]),
        ({1}, [1, 3, 4, 5]),
        ({0}, [0, 1, 2, 4, 6]),
    ],
)
def test_the_likelihood_is_that_of_an_enumeration(layers, incumbents):
    model = some_model(len(incumbents))
    chance, seats = plain_team(model, layers, incumbents, len(incumbents) + 1)
    found = likelihood_of(model, layers, [NEWCOMER, *incumbents]).evaluate(model)
    # The paths to outsiders are drawn, which leaves an error of some 0.3% in each seat.
    assert math.exp(found.log_likelihoods[0]) == pytest.approx(chance, rel=0.015)
    own = model.weights[:, list(layers)].mean(axis=1)
    assert found.seats[0] * own == pytest.approx(seats, abs=0.003)


def test_without_outsiders_nothing_is_drawn_and_the_match_is_exact(monkeypatch):
    monkeypatch.setitem(globals(), "PAST", [*PAST[:2], (0.4, {0, 1}, [1, 3]), (0.8, {1}, [0, 1])])
    model = some_model(7)
    chance, seats = plain_team(model, {1}, range(4), 4)
    found = likelihood_of(model, {1}, list(range(4))).evaluate(model)
    assert (chance, found.log_likelihoods[0]) == pytest.approx((1, 0), abs=1e-9)
    assert found.seats[0] * model.weights[:, 1] == pytest.approx(seats, abs=1e-9)
    assert (seats.sum(axis=1) > 1e-4).all()


def test_thinning_the_paths_keeps_the_likelihood():
    model = some_model(5)
    every, few = (
        likelihood_of(model, {0}, [0, 1, 2, 5], Effort(2000, paths, 24)) for paths in (10**6, 1)
    )
    assert len(few.kinds) < len(every.kinds) / 10
    assert few.evaluate(model)[0] == pytest.approx(every.evaluate(model)[0], abs=1e-9)


def test_sampled_orders_give_the_sum_over_all_orders_on_average():
    model, rng = some_model(5), np.random.default_rng(0)
    every, few = (
        likelihood_of(model, {0}, [0, 1, 2, 3, 5], Effort(2000, 3, 6, exact)) for exact in (5, 4)
    )
    logs = np.array([few.reordered(model, rng).evaluate(model)[0][0] for _ in range(3000)])
    ratios = np.exp(logs - every.evaluate(model)[0][0])
    assert ratios.std() > 0.01
    assert ratios.mean() == pytest.approx(1, abs=0.01)


def test_the_parts_of_a_split_likelihood_give_what_the_whole_does():
    model, rng = some_model(5), np.random.default_rng(0)
    timeline = timeline_with({0}, [0, 1, 2, 3, 5])
    scored = np.flatnonzero(timeline.incumbents)
    whole = Likelihood.of(timeline, scored, model, rng, Effort(exact=4))
    early, late = (part.evaluate(model) for part in whole.split(2))
    for of_all, *of_parts in zip(whole.evaluate(model), early, late, strict=True):
        assert np.array_equal(of_all, np.concatenate(of_parts))


def test_paths_listed_under_a_pilot_serve_another_model():
    pilot, model = some_model(1), some_model(2)
    # Activity's total is followed to first order in its decay, so that moves less.
    model.effects[0] = pilot.effects[0] + 0.3
    found = likelihood_of(pilot, {0}, [0, 2, 5]).evaluate(model).log_likelihoods[0]
    assert math.exp(found) == pytest.approx(plain_team(model, {0}, [0, 2, 5], 3)[0], rel=0.015)


@pytest.mark.parametrize("effort", [Effort(), Effort(exact=4)])
def test_the_scores_are_the_slopes_of_the_likelihood(effort):
    pooling = Pooling.of(2)
    parameters = np.random.default_rng(3).uniform(-0.5, 0.5, len(pooling.start))
    model = pooling.model(parameters)
    likelihood = likelihood_of(model, {0, 1}, [0, 1, 2, 3, 5], effort)
    scores = pooling.scores(model, likelihood.evaluate(model), likelihood.layer_shares)
    ups, downs = (
        np.array([likelihood.evaluate(pooling.model(one))[0][0] for one in parameters + steps])
        for steps in (1e-5 * np.eye(len(parameters)), -1e-5 * np.eye(len(parameters)))
    )
    assert scores.toarray()[0] == pytest.approx((ups - downs) / 2e-5, abs=1e-6)


@pytest.mark.parametrize(("layers", "count"), [({1}, 2), ({0}, 3), ({0, 1}, 4)])
def test_the_generator_draws_teams_with_those_chances(layers, count):
    model, rng = some_model(count), np.random.default_rng(0)
    history = History.before(timeline_with(layers, [NEWCOMER, *range(count)]))
    record(history, 0, len(PAST), model.effects)
    drawn = Counter()
    for _ in range(10_000):
        copy = deepcopy(history)
        grow(copy, len(PAST), model.weights, model.effects, STEPS, rng)
        drawn[tuple(sorted(copy.members[-count - 1 : -1]))] += 1
    teams = list(itertools.combinations(range(NEWCOMER), count))
    expected = [10_000 * plain_team(model, layers, team, count + 1)[0] for team in teams]
    assert chisquare([drawn[team] for team in teams], expected).pvalue > 0.001


def test_a_team_that_needs_everyone_is_filled_however_far_they_have_faded():
    model = some_model(0)
    model.effects[:2] = 300
    grown = model.regrow(timeline_with({0}, range(8)), np.random.default_rng(0))
    assert sorted(grown.memberships[[-1]].indices) == list(range(8))
