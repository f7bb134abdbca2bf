"""The reference values come from an independent transcription of the models in plain Python."""

from collections import Counter
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from support import bipartite, memberships_of, read

from collabplex._core.incidence import column_counts, row_counts
from collabplex.calibration.bipartite import Mimicry
from collabplex.calibration.ranking import rank
from collabplex.measures.attachment_tables import measure_attachment
from collabplex.measures.fitting.likelihood import Sample, fit_power_tail
from collabplex.measures.structure_tables import structure_tables
from collabplex.models.bipartite import (
    Configuration,
    Ramasco,
    RamascoAging,
    Sublinear,
    TeamAssembly,
    Template,
    cond_mat_template,
)

# Beta onto actors and onto ties, mean clustering, and alpha as the paper measures it.
REFERENCE = {
    Sublinear(0.5): (0.18, 0.31, 0.42, 0.50),
    Sublinear(0.75): (0.12, 0.22, 0.46, 0.74),
    Sublinear(0.75, 0.9): (0.08, 0.11, 0.60, 0.84),
    Sublinear(1): (0.03, 0.02, 0.58, 1.00),
    TeamAssembly(0.9): (0.27, 0.37, 0.55, 0.34),
    TeamAssembly(0.5): (0.27, 0.34, 0.46, 0.19),
}
GROWN = [Sublinear(0.75, 0.9), TeamAssembly(1), Ramasco(), RamascoAging(2, 1)]
PLANTED_SEED = 2


def teams_of(memberships):
    return [team.tolist() for team in np.split(memberships.indices, memberships.indptr[1:-1])]


@pytest.mark.parametrize("model", REFERENCE, ids=str)
def test_models_match_the_reference(model):
    runs = Mimicry(cond_mat_template(), realisations=3).realise(model)
    mean = pd.DataFrame(run.measures for run in runs).mean()
    measured = mean[["beta", "tie_beta", "mean_clustering", "measured_alpha_paper"]]
    np.testing.assert_allclose(measured, REFERENCE[model], atol=0.03)
    np.testing.assert_allclose(mean[["actors", "mean_degree"]], [29_300, 15.6], rtol=0.02)


def test_ramascos_model_gives_its_analytic_exponent():
    one_of_three = np.arange(3 * 49_000) % 3 == 0
    grown = Ramasco().fill(np.full(49_000, 3), one_of_three, np.random.default_rng(0))
    assert fit_power_tail(Sample.of(column_counts(grown), 10)).fit.value == pytest.approx(
        2.5, abs=0.2
    )


@pytest.mark.parametrize("model", GROWN, ids=str)
def test_members_are_distinct_even_when_ties_outgrow_the_pool(model):
    teams = teams_of(model.grow(Template(np.array([1, 2, 40]), 300, 0.02)))
    assert {len(team) for team in teams} == {1, 2, 40}
    assert all(len(set(team)) == len(team) for team in teams)


def test_collaborators_are_drawn_per_link():
    sizes, is_new = (
        np.array([2, 2, 3, 2, 1, 2, 2]),
        np.array([1, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0], bool),
    )
    observed = expected = variance = 0
    stream = np.random.default_rng(0)
    for _ in range(3000):
        *earlier, (first, second) = teams_of(TeamAssembly(1).fill(sizes, is_new, stream))
        links = Counter(
            other for team in earlier if first in team for other in team if other != first
        )
        assert second in links
        favourite, count = links.most_common(1)[0]
        chance = count / links.total()
        observed, expected = observed + (second == favourite), expected + chance
        variance += chance * (1 - chance)
    assert abs(observed - expected) < 4 * np.sqrt(variance)


def test_aging_ends_careers_at_its_rate():
    # With few newcomers nearly every career runs to its end, at q0 + a geometric number of ties.
    grown = RamascoAging(5, 4).grow(Template(np.array([3]), 20_000, 0.01))
    lengths = column_counts(grown)[:-50]
    assert np.median(lengths) > 5
    assert lengths.mean() == pytest.approx(5 + 1 / (1 - np.exp(-1 / 4)), abs=0.2)


def test_the_configuration_model_keeps_both_degree_sequences_and_is_uniform():
    original = Sublinear(1).grow(cond_mat_template(2000))
    rewired = Configuration().grow(Template.of(original))
    assert (row_counts(rewired) == row_counts(original)).all()
    assert (column_counts(rewired) == column_counts(original)).all()
    assert all(len(set(team)) == len(team) for team in teams_of(rewired))

    small = Template.of(memberships_of([[0, 1], [0, 2], [3]]))
    draws = Counter(
        str(list(map(sorted, teams_of(Configuration().grow(small, 1, r))))) for r in range(2400)
    )
    # Twelve networks have these degrees; 55 is four standard deviations.
    assert list(draws.values()) == pytest.approx([200] * 12, abs=55)


@pytest.mark.parametrize("to_the_day", [True, False])
@pytest.mark.parametrize("alpha", [0.5, 0.75, 1])
def test_planted_alpha_comes_back_from_a_table(file, alpha, to_the_day):
    teams = teams_of(Sublinear(alpha).grow(cond_mat_template(5000), PLANTED_SEED))
    lines = [
        f"{date(1990, 1, 1) + timedelta(i) if to_the_day else 1990 + i // 250},"
        + "|".join(f"p{member}" for member in team)
        for i, team in enumerate(teams)
    ]
    tables = measure_attachment(bipartite(read(file("\n".join(["date,members", *lines])))[0]))
    assert tables.overall["alpha"].item() == pytest.approx(alpha, abs=0.03)
    corrected = tables.curves.query("period == 'all' and count > 100")
    slope = np.polyfit(np.log(corrected["k"]), np.log(corrected["corrected"]), 1)[0]
    assert slope == pytest.approx(alpha, abs=0.05)


@pytest.mark.parametrize("model", [Sublinear(0.75, 0.6), TeamAssembly(0.9), Ramasco()], ids=str)
def test_teams_grown_by_a_model_rank_it_first(model):
    grown = model.grow(cond_mat_template(5000), PLANTED_SEED)
    mimicry = Mimicry(Template.of(grown), threads=2)
    table = mimicry.ranked_models(structure_tables(grown).curves).models.set_index("model")
    assert table.loc[table.index.str.startswith(model.name), "rank"].min() == 1
    assert table["rank"].max() >= 4
    assert np.isnan(table.at["configuration", "distance_ties_per_actor"])


def test_models_tie_where_their_ranges_meet():
    scores = pd.DataFrame({"score": [0.3, 0.1, 0.13, np.nan], "distance": 1})
    scores = scores.assign(score_low=scores["score"] - 0.02, score_high=scores["score"] + 0.02)
    assert rank(scores) == pytest.approx([3, 1, 1, np.nan], nan_ok=True)
