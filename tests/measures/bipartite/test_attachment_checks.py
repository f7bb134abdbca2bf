"""Alpha on histories that are not the model's own: coarse dates, no feedback, a late start."""

import numpy as np
import pytest
from support import memberships_of

from collabplex import Bipartite, measure_attachment, plot
from collabplex._core.incidence import from_rows
from collabplex.measures.bipartite.attachment import Events
from collabplex.models.bipartite import Sublinear, cond_mat_template
from collabplex.models.productivity import redate_returns
from collabplex.output.report.attachment_findings import attachment_sentences

TIES = 6000
TEMPLATE = cond_mat_template(TIES)


def tables_of(memberships, years, seed=0):
    """Date the ties by year alone, in a random order within it."""
    ties = memberships.shape[0]
    dates = (np.datetime64("2000") + np.arange(ties) * years // ties).astype("datetime64[D]")
    order = np.lexsort((np.random.default_rng(seed).random(ties), dates))
    return measure_attachment(Bipartite.of_memberships(memberships[order], dates))


def measured(*arguments):
    return tables_of(*arguments).overall.iloc[0]


def without_feedback(seed, ties=3000, people=1500):
    """Actors arrive steadily, and then join teams at a lognormal rate of their own."""
    rng = np.random.default_rng(seed)
    rates = rng.lognormal(0, 1, people)
    present = np.linspace(100, people, ties).astype(int)
    return memberships_of([rng.choice(n, 3, False, rates[:n] / rates[:n].sum()) for n in present])


@pytest.mark.parametrize("years", [3, 20])
@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_dates_in_years_leave_no_bias(alpha, years):
    found = [measured(Sublinear(alpha).grow(TEMPLATE, 2, trial), years) for trial in range(4)]
    assert np.mean([row["alpha"] for row in found]) == pytest.approx(alpha, abs=0.02)
    assert [row["verdict_drift"] for row in found].count("drifts") <= 1


def test_events_count_against_the_degrees_at_the_start_of_their_date():
    teams = [[0, 1], [0, 2], [0, 3, 1], [3, 0], [3, 2]]
    events = Events.of(memberships_of(teams), np.zeros(5, int), 1, [1, 1, 2, 2, 3])
    by_seat = sorted(zip(memberships_of(teams).indices, events.at_start, strict=True))
    assert by_seat == [
        *[(0, -1), (0, -1), (0, 2), (0, 2), (1, -1), (1, 1), (2, -1), (2, 1)],
        *[(3, -1), (3, -1), (3, 3)],
    ]
    # At alpha = 1 the weights are 2, 1 and 1 on the second date, and 5, 3, 1 and 3 on the third.
    by_hand = (2 * 1 / (4 * 2.5)) * (2 / 4) * (3 * 1 / (12 * 10))
    assert events.log_likelihood(np.array([1.0])).item() == pytest.approx(np.log(by_hand))


def test_fixed_productivity_gives_a_high_alpha_and_is_seen_to_explain_it():
    found = [measured(without_feedback(seed), 10) for seed in range(6)]
    assert min(row["alpha"] for row in found) > 0.5
    explained = [row for row in found if row["verdict_productivity"] == "explained"]
    assert len(explained) >= 5
    assert "enough to explain it" in " ".join(attachment_sentences(explained[0]))


def test_real_feedback_is_more_than_fixed_productivity_gives():
    row = measured(Sublinear(0.5).grow(TEMPLATE, 2), 20)
    assert row["verdict_productivity"] == "above"


def test_redating_keeps_each_actors_first_date_and_number_of_ties():
    grown, date = Sublinear(0.75).grow(cond_mat_template(1000), 2), np.arange(1000) // 100
    events = Events.of(grown, np.zeros(1000, int), 1, date)
    seats = (events.starts, grown.indices.astype(int), events.at_start >= 0, events.opens_date)
    dealt = redate_returns(*seats, np.random.default_rng(0))
    assert (np.bincount(dealt) == np.bincount(grown.indices)).all()
    assert ((events.taken_by(dealt).at_start >= 0) == (events.at_start >= 0)).all()
    assert (dealt != grown.indices)[events.at_start >= 0].mean() > 0.9


def test_a_change_of_alpha_is_reported_as_drift():
    early, late = (Sublinear(alpha).grow(TEMPLATE, 2) for alpha in (1, 0))
    # The second half takes its members from a history that grew without preference.
    half = early.indptr[TIES // 2]
    row = measured(
        from_rows(early.indptr, np.append(early.indices[:half], late.indices[half:])), 20
    )
    assert row["verdict_drift"] == "drifts"
    assert row["alpha_highest_period"] == pytest.approx(1, abs=0.05)
    assert "differs between the periods" in attachment_sentences(row)[-1]


def test_a_start_in_mid_career_makes_the_first_years_history():
    grown = Sublinear(0.75).grow(cond_mat_template(16_000), 2)
    whole, late = measured(grown, 20), measured(grown[8000:], 10)
    assert whole["history_teams"] == 0
    assert 2002 <= late["events_since"] <= 2005
    assert late["history_teams"] == 800 * (late["events_since"] - 2000)
    seen = np.unique(grown[8000 : 8000 + late["history_teams"]].indices)
    # Every later seat of someone seen in those years is an event, and no seat of those years is.
    later = grown[8000 + late["history_teams"] :].indices
    assert np.isin(later, seen).sum() < late["events"] < len(later)


def test_one_huge_team_does_not_decide_the_finding():
    grown = Sublinear(0.75).grow(TEMPLATE, 2)
    teams = np.split(grown.indices, grown.indptr[1:-1])
    teams.insert(TIES // 2, 10**6 + np.arange(3000))
    tables = tables_of(memberships_of(teams), 10)
    row = tables.overall.iloc[0]
    titles = [axes.get_title("left") for axes in plot.attachment(tables).axes]
    assert sum(f"over ten: {row['alpha_small_teams']:.2f}" in title for title in titles) == 1
    assert row["alpha"] < 0.3
    assert row["alpha_small_teams"] == pytest.approx(0.75, abs=0.05)
    first = attachment_sentences(row)[0]
    assert "more often" in first
    assert first.index(f"{row['alpha_small_teams']:.2f} (") < first.index("with all ties")
