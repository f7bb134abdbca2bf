import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import memberships_of

from collabplex.measures.bipartite.mixing import against_null, mixing_tables
from collabplex.measures.fitting.lines import Fit
from collabplex.settings.networks import FitRanges


def drawn_teams(seed, partners, ties=1500):
    """Give each actor some seats, and fill the ties from the seats in a planted order."""
    rng = np.random.default_rng(seed)
    activity = np.minimum(rng.zipf(2, ties), 30)
    seats = rng.permutation(np.repeat(np.arange(ties), activity))
    if partners != "any":
        seats = seats[np.argsort(np.log(activity[seats]) + rng.normal(0, 1, len(seats)))]
    if partners == "unlike":
        seats = np.column_stack([seats, seats[::-1]]).ravel()[: len(seats)]
    ends = np.cumsum(rng.choice([2, 4, 12], len(seats), p=[0.7, 0.27, 0.03]))
    return memberships_of([sorted(set(team)) for team in np.split(seats, ends[ends < len(seats)])])


def mixing(memberships, threads=1):
    return mixing_tables(memberships, FitRanges(), 1, threads)[0].set_index("projection")


def test_random_teams_have_a_slope_but_seldom_a_verdict():
    rows = pd.concat(mixing(drawn_teams(seed, "any")) for seed in range(15))
    assert rows.loc["ties", "beta"].mean() > 0.05
    # At a level of 1%, three or more of 30 have a chance of 0.3%.
    assert (rows["verdict"] != "like_null").sum() <= 2


@pytest.mark.parametrize(
    ("partners", "verdict"), [("like", "above_null"), ("unlike", "below_null")]
)
def test_planted_mixing_is_found(partners, verdict):
    assert mixing(drawn_teams(0, partners, 5000)).at["actors", "verdict"] == verdict


def test_the_test_is_students_for_one_more_value():
    slopes = list(np.random.default_rng(0).normal(0.1, 0.02, 20))
    row = against_null(Fit(0.15), slopes)
    assert row["p_value"] == pytest.approx(stats.ttest_ind([0.15], slopes).pvalue)
    assert against_null(Fit(row["beta_null_high"]), slopes)["p_value"] == pytest.approx(0.05)


def test_threads_change_nothing():
    network = drawn_teams(0, "any")
    pd.testing.assert_frame_equal(mixing(network), mixing(network, 2), check_exact=True)


def test_a_tiny_network_is_too_small():
    assert set(mixing(memberships_of([[0, 1], [1, 2]]))["verdict"]) == {"too_small"}
