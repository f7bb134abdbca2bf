from datetime import date

import numpy as np
import pandas as pd
import pytest
from measures.samples import random_teams, table_of
from support import bipartite, read

from collabplex.errors import CollabplexError
from collabplex.measures.attachment_tables import measure_attachment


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


def test_an_edge_list_is_refused(file):
    with pytest.raises(CollabplexError, match="no teams"):
        bipartite(read(file("1 1 2\n2 1 2\n", "x.edges"), format="edges")[0])


@pytest.fixture
def decade(file):
    """A network with thirty teams in each year of the 1990s."""
    years = [1990 + i // 30 for i in range(300)]
    return bipartite(read(file(table_of(random_teams(0, 300), years)))[0])


@pytest.mark.parametrize(
    ("starts", "periods"),
    [
        ([1995, "1990", date(1995, 1, 1)], ["1990–1994", "1995–1999"]),
        (np.arange(1990, 2000, 5), ["1990–1994", "1995–1999"]),
        ([pd.Timestamp("1990-01-01"), np.datetime64("1995")], ["1990–1994", "1995–1999"]),
        (1995, ["1995–1999"]),
        ("1995-06", ["1995-06-01 to 1999-01-01"]),
    ],
)
def test_periods_may_start_at_years_strings_or_dates(decade, starts, periods):
    assert measure_attachment(decade, starts).periods["period"].tolist() == periods


@pytest.mark.parametrize(
    "arguments",
    [
        {"network": pd.DataFrame()},
        {"periods": ["soon"]},
        {"periods": "1995-13"},
        {"periods": [pd.NaT]},
        {"fit_range": (60, 3)},
        {"fit_range": "wide"},
    ],
)
def test_a_bad_argument_is_refused_by_name(decade, arguments):
    (name,) = arguments
    with pytest.raises(CollabplexError, match=rf"^{name}\b|`{name}`"):
        measure_attachment(**{"network": decade} | arguments)
