"""On tiny networks, each outcome is as frequent as the papers' rules say it should be.

The rules are written out here a second time, as probabilities, with no code of the models.
"""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from collabplex.models.bipartite import Ramasco, RamascoAging, Sublinear, TeamAssembly
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import links

DRAWS = 40_000
# A letter for each seat of each tie: n for a newcomer, and e for an existing actor.
SEATS = ["nnn", "n", "en", "ene", "eee"]


def assert_frequencies(outcomes, chances):
    counts = Counter(outcomes)
    assert set(counts) <= set(chances)
    observed = np.array([counts[outcome] for outcome in chances])
    expected = np.array(list(chances.values())) * counts.total()
    # The chi-squared test needs its rare outcomes pooled.
    cell = np.unique(np.where(expected < 5, -1, np.arange(len(expected))), return_inverse=True)[1]
    assert chisquare(np.bincount(cell, observed), np.bincount(cell, expected)).pvalue > 1e-5


def in_proportion(weights, seated):
    free = {actor: weight for actor, weight in weights.items() if actor not in seated}
    return Counter({actor: weight / sum(free.values()) for actor, weight in free.items()})


def collaborators(actor, past):
    return Counter(other for tie in past if actor in tie for other in tie if other != actor)


def with_triads(chances, introducer, probability, past, seated):
    near = in_proportion(collaborators(introducer, past), seated)
    if not near:
        return chances
    return {a: probability * near[a] + (1 - probability) * chances[a] for a in chances}


def sublinear(past, seated):
    weights = {a: max(collaborators(a, past).total(), 1) ** 0.8 for a in itertools.chain(*past)}
    existing = [actor for actor in seated if actor in weights]
    introducer = existing[-1] if existing else None
    return with_triads(in_proportion(weights, seated), introducer, 0.6, past, seated)


def team_assembly(past, seated):
    anyone = in_proportion(dict.fromkeys(itertools.chain(*past), 1), seated)
    return with_triads(anyone, seated[-1] if seated else None, 0.7, past, seated)


def ramasco(past, seated):
    return in_proportion(Counter(itertools.chain(*past)), seated)


def chances_of_histories(rule):
    """Follow every way to fill the seats. A history is the list of the actors on them."""
    histories = {(): 1.0}
    for number, tie in enumerate(SEATS):
        bounds = list(itertools.accumulate(map(len, SEATS[:number]), initial=0))
        for seat in tie:
            longer = {}
            for history, chance in histories.items():
                past = [history[start:end] for start, end in itertools.pairwise(bounds)]
                newcomer = {len(set(history)): 1}
                options = newcomer if seat == "n" else rule(past, history[bounds[-1] :])
                longer |= {(*history, actor): chance * p for actor, p in options.items()}
            histories = longer
    return histories


@pytest.mark.parametrize(
    ("model", "rule"),
    [(Sublinear(0.8, 0.6), sublinear), (TeamAssembly(0.7), team_assembly), (Ramasco(), ramasco)],
    ids=["sublinear", "team assembly", "Ramasco"],
)
def test_every_history_of_five_ties_has_its_probability(model, rule):
    starts = np.cumsum([0, *map(len, SEATS)])
    is_new = np.array([seat == "n" for seat in "".join(SEATS)])
    stream = np.random.default_rng(0)
    grown = [tuple(model.choose_members(starts, is_new, stream).tolist()) for _ in range(DRAWS)]
    chances = chances_of_histories(rule)
    assert_frequencies(grown, chances)
    # One seat alone shows a small error in the weights more sharply than whole histories do.
    on_one_seat = Counter()
    for history, chance in chances.items():
        on_one_seat[history[4]] += chance
    assert_frequencies([history[4] for history in grown], on_one_seat)


@pytest.mark.parametrize("model", [Sublinear(0.8, 1), TeamAssembly(1)], ids=repr)
def test_the_last_free_collaborators_are_drawn_evenly(model):
    # One team works twice, so by symmetry anyone is as likely to be seated last.
    starts, is_new = np.array([0, 30, 60]), np.arange(60) < 30
    stream = np.random.default_rng(0)
    last = [model.choose_members(starts, is_new, stream)[-1] for _ in range(3000)]
    assert_frequencies(last, dict.fromkeys(range(30), 1 / 30))


def test_careers_have_the_lengths_of_the_survival_rule():
    # With ties of one seat and no newcomers, one actor after another works until they retire.
    seats = np.zeros(100_000, bool)
    grown = RamascoAging(q0=3, tau=2).fill(
        np.ones(len(seats), int), seats, np.random.default_rng(0)
    )
    survival = math.exp(-1 / 2)
    chances = {3 + more: survival ** (more - 1) * (1 - survival) for more in range(1, 100)}
    assert_frequencies(np.bincount(grown.indices)[:-1].tolist(), chances)


def test_every_layer_of_six_nodes_has_its_probability():
    m, p = 3, 0.7
    layers = {frozenset(itertools.combinations(range(m + 1), 2)): 1.0}
    for node in (4, 5):
        larger = Counter()
        for layer, chance in layers.items():
            for targets in itertools.permutations(range(node), m):
                near = {other for link in layer if targets[0] in link for other in link}
                own = 1 / node
                for made in range(1, m):
                    free = near - set(targets[:made])
                    own *= p * (targets[made] in free) / len(free) + (1 - p) / (node - made)
                larger[layer | {(target, node) for target in targets}] += chance * own
        layers = larger
    model = DuplexModel(6, (m, m), (p, p))
    grown = [links(model.grow_layer(0, 0.5, realisation=r)).tolist() for r in range(6000)]
    assert_frequencies([frozenset(map(tuple, layer)) for layer in grown], layers)
