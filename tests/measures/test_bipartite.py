import itertools
import math
from collections import Counter
from datetime import date

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from support import bipartite, memberships_of, read

from collabplex.errors import CollabplexError
from collabplex.measures.attachment_tables import default_periods, measure_attachment
from collabplex.measures.bipartite.attachment import Events
from collabplex.measures.bipartite.structure import Projection, Structure
from collabplex.measures.fitting.binning import binned_distribution
from collabplex.measures.fitting.likelihood import (
    Sample,
    fit_exponential,
    fit_power_tail,
    fit_stretched_exponential,
    tail_start,
)
from collabplex.measures.structure_tables import structure_tables


def random_teams(seed, count=120, people=150):
    rng = np.random.default_rng(seed)
    weights = rng.pareto(1.5, people) + 0.1
    sizes = rng.geometric(0.4, count)
    return [rng.choice(people, size, False, weights / weights.sum()).tolist() for size in sizes]


def multigraph(groups):
    graph = nx.MultiGraph()
    for group in groups:
        graph.add_nodes_from(group)
        graph.add_edges_from(itertools.combinations(group, 2))
    return graph


@pytest.mark.parametrize("seed", range(6))
def test_table_1_agrees_with_networkx(seed):
    teams = random_teams(seed)
    repeated = multigraph(teams)
    simple = nx.Graph(repeated)
    components = sorted(map(len, nx.connected_components(simple)), reverse=True)
    from_two = [c for node, c in nx.clustering(simple).items() if simple.degree[node] > 1]
    k = np.array([degree for _, degree in simple.degree])
    expected = {
        "actors": len(simple),
        "mean_degree": 2 * repeated.number_of_edges() / len(simple),
        "assortativity": nx.degree_pearson_correlation_coefficient(repeated),
        "transitivity": nx.transitivity(simple),
        "mean_clustering": nx.average_clustering(simple),
        "mean_clustering_from_two": np.mean(from_two),
        "giant_fraction": components[0] / len(simple),
        "second_component": [*components, 0][1],
        "uncorrelated_clustering": (np.mean(k**2) - k.mean()) ** 2 / (len(k) * k.mean() ** 3),
    }
    summary = Structure.of(memberships_of(teams), threads=1 + seed % 2).summary()
    assert {name: summary[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_projection_onto_ties_agrees_with_one_that_is_built(seed):
    teams = random_teams(seed)
    people = {person for team in teams for person in team}
    built = multigraph([i for i, team in enumerate(teams) if person in team] for person in people)
    projection = Projection.onto_columns(memberships_of(teams).T.tocsr())
    assert projection.degree.tolist() == [built.degree[tie] for tie in range(len(teams))]
    sums = [sum(built.degree[b] for _, b in built.edges(tie)) for tie in range(len(teams))]
    assert projection.neighbours_degree.tolist() == sums


def test_a_distribution_is_divided_by_the_whole_numbers_in_each_bin():
    curve = binned_distribution(np.array([0, 1, 4, 5, 5, 10, 11, 12]))
    assert curve["value"].tolist() == pytest.approx([1 / 8, 3 / 8 / 2, 3 / 8 / 3])


def test_likelihood_fits_recover_planted_parameters():
    rng = np.random.default_rng(0)
    k = np.arange(1, 20_000)
    stretched = k**-0.5 * np.exp(-1.2 * k**0.5 / 0.5)
    for fit, values, truth in (
        (fit_power_tail, rng.zipf(2.5, 20_000), 2.5),
        (fit_exponential, rng.geometric(-math.expm1(-1 / 6), 20_000), 6),
        (fit_stretched_exponential, rng.choice(k, 20_000, p=stretched / stretched.sum()), 0.5),
    ):
        for k_max in (None, 15):
            found = fit(Sample.of(values, 2, k_max)).fit
            # Twice the 95% interval's half-width is four standard errors.
            assert abs(found.value - truth) < found.high - found.low < 0.6 * truth


def test_the_power_law_agrees_with_scipys_likelihood_and_finds_its_start():
    values = np.random.default_rng(0).zipf(2.2, 5000)
    best = optimize.minimize_scalar(lambda a: -stats.zipf.logpmf(values, a).sum(), bounds=(1.5, 4))
    assert fit_power_tail(Sample.of(values, 1)).fit.value == pytest.approx(best.x, abs=1e-4)
    tail = np.random.default_rng(0).zipf(2.2, 200_000)
    assert tail_start(np.concatenate([tail[tail >= 10], np.tile(np.arange(1, 10), 200)])) >= 10


@pytest.mark.parametrize("teams", [[[0, 1], [1, 2]], [[0], [1]], [[0, 1, 2]]])
def test_a_tiny_network_gets_empty_cells_and_notes(teams):
    exponents = structure_tables(memberships_of(teams)).exponents
    assert exponents[["value", "low", "high"]].isna().all(axis=None)
    assert (exponents["note"] != "").all()


def test_a_huge_team_is_remarked_on():
    teams = [list(range(3000)), *([i, i + 1] for i in range(2990, 4000))]
    summary = structure_tables(memberships_of(teams)).summary
    assert "One team of 3,000 or more members makes 100% of the links" in summary["note"].item()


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


def table_of(teams, dates):
    rows = zip(teams, dates, strict=True)
    lines = [f"{i},{day},{'|'.join(f'p{m}' for m in team)}" for i, (team, day) in enumerate(rows)]
    return "\n".join(["id,date,members", *lines])


def test_since_selects_events_but_degrees_count_all_earlier_teams(file):
    teams = random_teams(1, count=600)
    data, _ = read(file(table_of(teams, [1990 + i // 60 for i in range(600)])))
    late = bipartite(data, since=1995)
    by_period = measure_attachment(bipartite(data), [date(1990, 1, 1), date(1995, 1, 1)]).periods
    overall = measure_attachment(late).overall
    assert late.memberships.shape == (300, len({p for team in teams[300:] for p in team}))
    assert by_period["period"].tolist() == ["1990–1994", "1995–1999"]
    for column in ("alpha", "events"):
        assert overall[column].item() == pytest.approx(by_period[column].iloc[1])


def test_teams_of_one_date_go_by_a_seeded_hash_and_not_by_row_or_id(file):
    lines = table_of([[i, i + 1] for i in range(50)], [2000] * 50).splitlines()
    orders = [
        bipartite(read(file("\n".join([lines[0], *rows])))[0], seed=seed).history.indices.tolist()
        for rows, seed in ((lines[1:], 1), (lines[:0:-1], 1), (lines[1:], 2))
    ]
    assert orders[0] == orders[1] != orders[2]


@pytest.mark.parametrize(("day", "reason"), [("", "No team has a date"), (2000, "share one date")])
def test_without_an_order_in_time_there_is_no_alpha_but_a_reason(file, day, reason):
    data, _ = read(file(table_of(random_teams(0, 300), [day] * 300)))
    overall = measure_attachment(bipartite(data)).overall.iloc[0]
    assert overall[["alpha", "alpha_paper", "alpha_small_teams"]].isna().all()
    assert reason in overall["note"]
    assert overall["undated_teams"] == 300 * (not day)


def test_default_periods_suit_the_span():
    def years(first, last):
        dates = pd.date_range(str(first), str(last), freq="MS").to_numpy().astype("datetime64[D]")
        return [start.year for start in default_periods(dates)]

    assert years(1998, 2003) == [1998, 1999, 2000, 2001, 2002, 2003]
    assert years(1950, 2004) == [1950, 1960, 1970, 1980, 1990, 2000]


def test_an_edge_list_is_refused(file):
    with pytest.raises(CollabplexError, match="no teams"):
        bipartite(read(file("1 1 2\n2 1 2\n", "x.edges"), format="edges")[0])
