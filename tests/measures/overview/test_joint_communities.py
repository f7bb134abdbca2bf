import networkx as nx
import numpy as np
import pandas as pd
import pytest
from planted_groups import as_teams, planted_groups
from sklearn.metrics import adjusted_mutual_info_score

import collabplex as cp
from collabplex.errors import CollabplexError
from collabplex.measures.overview import joint_search


@pytest.fixture(scope="module")
def layers():
    return cp.select_layers(planted_groups(1), active="any")


@pytest.mark.parametrize(("most_steps", "method"), [(10**9, "multilayer"), (0, "summed_layers")])
def test_planted_groups_come_back(layers, monkeypatch, most_steps, method):
    monkeypatch.setattr(joint_search, "MOST_STEPS", most_steps)
    joint = cp.find_joint_communities(layers)
    planted = joint.members["name"].astype(int) // 20
    assert adjusted_mutual_info_score(planted, joint.members["community"]) > 0.95
    assert set(joint.largest["method"]) == {method}
    assert set(joint.communities["verdict"]) == {"stable"}


def test_the_communities_of_sparse_random_layers_are_not_stable():
    graphs = {name: nx.gnm_random_graph(300, 450, seed=seed) for seed, name in enumerate("AB")}
    search = cp.find_joint_communities(cp.from_networkx(graphs)).largest.iloc[0]
    assert search["communities"] > 10
    assert search["stable_share"] < 0.5


def test_a_start_that_is_clearly_worse_is_dropped_and_nothing_is_lost(monkeypatch):
    graphs = {name: nx.gnm_random_graph(300, 450, seed=seed) for seed, name in enumerate("AB")}
    multiplex, runs, run = cp.from_networkx(graphs), [], joint_search.infomap.run
    monkeypatch.setattr(joint_search.infomap, "run", lambda *a, **k: runs.append(1) or run(*a, **k))
    found = joint_search.search_jointly(multiplex, 1)
    # Five on the sum, both starts for the first seed, and one for each of the other four.
    assert len(runs) == 11
    monkeypatch.setattr(joint_search, "CLEARLY_LONGER", np.inf)
    every = joint_search.search_jointly(multiplex, 1)
    assert [one.codelength for one in found] == [one.codelength for one in every]


def test_a_case_on_paper():
    teams = as_teams(
        [
            (["A", "red"], "abcd"),
            (["B", "red"], "ab"),
            (["B", "blue"], "xyz"),
            (["neither"], "abc"),
            (["A"], "s"),
        ]
    )
    joint = cp.find_joint_communities(cp.select_layers(teams, ["A", "B"], active="any"), teams)
    columns = ["people", "leading_members", "labels", "main_layer", "share_A", "share_B"]
    assert joint.communities[columns].to_numpy().tolist() == [
        [4, "a; b; c", "red (100%); A (50%); B (50%)", "A", 12 / 14, 2 / 14],
        [3, "x; y; z", "B (100%); blue (100%)", "B", 0, 1],
    ]
    assert joint.members.query("community.isna()")["name"].tolist() == ["s"]


def test_flows_count_the_layers_own_communities(layers):
    joint = cp.find_joint_communities(layers)
    own = cp.find_communities(layers).query("degree > 0")
    people = joint.members.join(own.pivot(index="key", columns="layer", values="community"), "key")
    expected = people.groupby(["community", "L1", "L2"], dropna=False).size()
    flows = joint.flows.query("layer_a == 'L1'")
    assert flows["people"].tolist() == expected.tolist()
    assert flows["community_b"].fillna(0).tolist() == [
        np.nan_to_num(key[2]) for key in expected.index
    ]


def test_results_of_other_data_are_refused(layers):
    other = cp.read_teams(pd.DataFrame({"labels": ["A", "B"], "members": ["x|y", "x|y|z"]}))
    with pytest.raises(CollabplexError, match="not those from which"):
        cp.find_joint_communities(layers, other)
    with pytest.raises(CollabplexError, match="other layers"):
        cp.rank_people(layers, cp.find_joint_communities(cp.select_layers(other)))
    with pytest.raises(CollabplexError, match="`teams` must be"):
        cp.find_joint_communities(layers, 7)
