import numpy as np
import pandas as pd
import pytest
from support import layered, memberships_of, read

from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.measures.multilayer.shared_teams import TeamsOfPair


def as_layers(file, rows, **study):
    return layered(read(file("\n".join(["labels,members", *rows])))[0], **study)


def test_shared_links_by_hand(file):
    layers = as_layers(file, ["A|B,p|q|r", "A,p|q", "A,r|s", "B,r|s", "B,p|s"])
    pair = examine_whole(layers).pairs.iloc[0]
    assert (pair["shared_link_fraction"], pair["edge_overlap"]) == (3 / 5, 4 / 5)


def test_permuted_labels_give_the_datas_ami_only_if_labels_mean_nothing(file):
    rng = np.random.default_rng(0)
    grid = np.arange(400).reshape(20, 20)
    by_rows, by_columns = (
        [rng.choice(circle, 3, False) for circle in circles for _ in range(40)]
        for circles in (grid, grid.T)
    )

    def pair(labels, teams):
        rows = [
            f"{label},{'|'.join(map(str, team))}" for label, team in zip(labels, teams, strict=True)
        ]
        return examine_whole(as_layers(file, rows)).pairs.iloc[0]

    blind = pair(rng.choice(["A", "B"], 800), by_rows)
    assert blind["ami"] == pytest.approx(blind["ami_shuffled"], abs=0.02)
    crossed = pair(["A"] * 800 + ["B"] * 800, by_rows + by_columns)
    assert crossed["ami"] < 0 < crossed["ami_shuffled"]


def test_solo_teams_take_no_part_in_the_permutation():
    rng = np.random.default_rng(0)
    circles = np.arange(200).reshape(20, 10)
    teams = [rng.choice(circle, 2, False) for circle in circles for _ in range(30)]

    def shuffled_ami(solo_teams):
        on_a = np.array([True, False] * 300 + [True] * solo_teams)
        memberships = memberships_of(teams + [teams[0][:1]] * solo_teams)
        people = pd.DataFrame({"key": range(200), "name": range(200)})
        return TeamsOfPair(("A", "B"), memberships, people, on_a, ~on_a).shuffled_ami(3, seed=1)

    # Permuted with the others, these would leave B with 100 of the linking teams instead of 300.
    assert shuffled_ami(solo_teams=1200) == shuffled_ami(solo_teams=0)
