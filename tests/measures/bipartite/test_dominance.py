import numpy as np
import pandas as pd
import pytest
from measures.samples import with_a_huge_team

from collabplex._core.frames import rows_of
from collabplex._core.incidence import row_counts
from collabplex.measures.bipartite.dominance import dominant_ties
from collabplex.measures.structure_tables import structure_tables
from collabplex.models.bipartite import Sublinear, Template, cond_mat_template
from collabplex.settings.networks import FitRanges


@pytest.fixture(scope="module")
def plain():
    return Sublinear(0.6, 0.5).grow(cond_mat_template(5000))


def test_ordinary_large_ties_do_not_dominate(plain):
    assert row_counts(plain).max() > 10
    assert not dominant_ties(plain, FitRanges()).any()


@pytest.mark.parametrize("sizes", [[3000], [150], [200] * 80], ids=["huge", "large", "many"])
def test_just_the_added_ties_dominate(plain, sizes):
    network = plain
    for size in sizes:
        network = with_a_huge_team(network, size, known=20)
    found = np.flatnonzero(dominant_ties(network, FitRanges()))
    assert found.tolist() == list(range(5000, 5000 + len(sizes)))


def test_the_values_without_a_huge_team_are_those_from_before_it(plain):
    before, after = structure_tables(plain), structure_tables(with_a_huge_team(plain))
    assert after.summary[["dominant_teams", "dominant_size"]].to_numpy().tolist() == [[1, 3000]]
    for name in ("mean_degree", "assortativity", "transitivity", "mean_clustering"):
        assert after.summary[f"{name}_without_dominant"].item() == before.summary[name].item()
        assert after.summary[name].item() > before.summary[name].item()
    # The sizes are now fitted up to 2,999 and not to infinity.
    np.testing.assert_allclose(
        after.exponents["value_without_dominant"], before.exponents["value"], rtol=1e-5
    )
    for name in ("mixing", "tails"):
        rest = rows_of(after[name], teams="without_dominant").reset_index(drop=True)
        pd.testing.assert_frame_equal(rest.assign(teams="all"), before[name])


def test_leaving_out_the_top_of_a_power_law_does_not_steepen_it():
    sizes = np.minimum(np.random.default_rng(0).zipf(2.5, 20_000), 500)
    tables = structure_tables(
        Sublinear().grow(Template(sizes, 20_000, 0.3)), {"actors_per_tie": [3]}
    )
    assert tables.summary["dominant_teams"].item() > 20
    fit = tables.exponents.set_index("quantity").loc["actors_per_tie_tail_gamma"]
    width = fit["value_without_dominant_high"] - fit["value_without_dominant_low"]
    assert abs(fit["value_without_dominant"] - 2.5) < width < 0.3
