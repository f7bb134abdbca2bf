"""The tests of agreement, on layers whose truth is known."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import collabplex as cp
from collabplex.measures.multilayer.shared_teams import TeamsOfPair
from collabplex.models.groups import PlantedGroups
from collabplex.validation.null_models import permute_labels, refill_teams

GRID = np.arange(400).reshape(20, 20)


def teams_from(circles, each, rng):
    return [rng.choice(circle, 3, False) for circle in circles for _ in range(each)]


def layers_of(labels, teams, years=2000):
    table = pd.DataFrame({"labels": labels, "members": teams, "year": years})
    return cp.select_layers(cp.read_teams(table))


def judged(*teams):
    return cp.compare_layers(layers_of(*teams)).iloc[0]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_refilled_teams_keep_every_size_and_everyones_activity_in_each_year(rng):
    teams = TeamsOfPair.of(PlantedGroups(300, True, shared=0.3).draw(rng), ("a", "b"))
    before, after = teams.memberships.toarray(), refill_teams(teams, rng).memberships
    after.sum_duplicates()
    after = after.toarray()
    assert (before.sum(axis=1) == after.sum(axis=1)).all()
    kinds = [teams.years, teams.on_a, teams.on_b]
    assert (
        pd.DataFrame(before).groupby(kinds).sum().equals(pd.DataFrame(after).groupby(kinds).sum())
    )
    assert (before & after).sum() < 0.25 * before.sum()


def test_permuted_labels_keep_the_shared_teams_and_each_layers_team_sizes(rng):
    layers = PlantedGroups(300, True, shared=0.3).draw(rng)
    permuted = permute_labels(layers, ("a", "b"), rng)
    sizes = layers.memberships.sum(axis=1)
    for before, after in zip(layers.on_layer, permuted.on_layer, strict=True):
        assert sorted(sizes[before]) == sorted(sizes[after])
        assert 0.25 < (before != after).mean() < 0.45
    assert (layers.on_layer.all(axis=0) == permuted.on_layer.all(axis=0)).all()


def test_layers_of_the_same_groups_agree_and_their_labels_mark_nothing(rng):
    pair = judged(rng.choice(["A", "B"], 800), teams_from(GRID, 40, rng))
    assert (pair["verdict"], pair["verdict_shuffled"]) == ("agree", "no_difference_found")
    assert abs(pair["ami_null"]) < 0.02
    assert pair["ami"] == pytest.approx(pair["ami_shuffled"], abs=0.02)


def test_layers_of_crossed_groups_do_not_agree_and_their_labels_mark_them(rng):
    teams = teams_from(GRID, 40, rng) + teams_from(GRID.T, 40, rng)
    pair = judged(["A"] * 800 + ["B"] * 800, teams)
    assert (pair["verdict"], pair["verdict_shuffled"]) == ("not_beyond_chance", "different_groups")


def test_random_teams_on_both_layers_give_a_high_ami_and_no_agreement(rng):
    layers = layers_of(rng.choice(["A", "B", "A|B"], 450), teams_from([GRID.ravel()], 450, rng))
    pair = cp.compare_layers(layers).iloc[0]
    assert pair["ami"] > 10 * pair["ami_chance_sd"]
    assert (pair["verdict"], pair["null_model"]) == ("not_beyond_chance", "refilled_teams")
    as_links = cp.compare_layers(cp.from_networkx(cp.to_networkx(layers))).iloc[0]
    assert (as_links["verdict"], as_links["null_model"]) == ("shared_teams_only", "rewired_links")


def test_groups_that_reach_a_layer_only_through_shared_teams_are_no_agreement(rng):
    teams = teams_from(GRID, 40, rng) + teams_from(GRID.T, 10, rng)
    pair = judged(["A", "A|B"] * 400 + ["B"] * 200, teams)
    assert pair["verdict"] == "shared_teams_only"


def test_careers_in_the_same_years_are_no_agreement(rng):
    cohorts = GRID.reshape(8, 50)
    labels, teams = rng.choice(["A", "B"], 1600), teams_from(cohorts, 200, rng)
    assert judged(labels, teams, np.repeat(2000 + np.arange(8), 200))["verdict"] != "agree"
    assert judged(labels, teams)["verdict"] == "agree"


def test_graphs_without_teams_agree_if_they_were_grown_alike():
    verdicts = [
        cp.compare_layers(cp.grow_duplex(600, 0.85, p_star, seed=2))["verdict"].item()
        for p_star in (0, 0.8)
    ]
    assert verdicts == ["not_beyond_chance", "agree"]
    few = {name: nx.path_graph(99) for name in "AB"}
    assert cp.compare_layers(cp.from_networkx(few))["verdict"].item() == "too_small"


def test_many_unrelated_layers_give_no_agreement():
    graphs = {str(seed): nx.random_geometric_graph(200, 0.1, seed=seed) for seed in range(10)}
    pairs = cp.compare_layers(cp.from_networkx(graphs))
    assert (pairs["p_value_exclusive"] == 1).mean() > 0.8
    assert "agree" not in set(pairs["verdict"])


def test_permuting_labels_that_mean_nothing_is_unbiased_where_few_are_on_both_layers():
    gaps = []
    for seed in range(12):
        planted = PlantedGroups(1500, True, teams_per_person=0.8, group_size=10)
        pair = cp.compare_layers(planted.draw(np.random.default_rng(seed))).iloc[0]
        gaps.append(pair["ami_shuffled"] - pair["ami"])
    assert abs(np.mean(gaps)) < 0.01


def test_the_order_of_the_rows_changes_no_test(rng):
    labels, teams = rng.choice(["A", "B", "A|B"], 500), teams_from(GRID, 25, rng)
    order = rng.permutation(500)
    shuffled = judged(labels[order], [teams[row] for row in order])
    pd.testing.assert_series_equal(judged(labels, teams), shuffled)
