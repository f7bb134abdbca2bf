import math

import numpy as np
import pandas as pd
import pytest

from collabplex.output.report.scorecard import BY_VERDICT, scorecard_finding
from collabplex.validation.claims.published import QUANTITY_COLUMNS
from collabplex.validation.scorecard import score_claims
from collabplex.validation.verdicts import Estimate, tolerance_of, verdict_on


def scored(relation, quantities, precision=0.1, **claim):
    """The row of a claim that x relates to 1.

    A list gives a quantity's realisations, a tuple its value and scatter, and a number is exact.
    """
    claim = {"paper": "multiplex", "network": "model", "claim": "", "quantity": "x"} | claim
    claim |= {"relation": relation, "published": 1, "precision": precision, "basis": "simulation"}
    rows = []
    for name, given in quantities.items():
        if isinstance(given, list):
            rows += [("multiplex", "model", name, value, math.nan) for value in given]
        else:
            value, scatter = given if isinstance(given, tuple) else (given, 0)
            rows.append(("multiplex", claim["network"], name, value, scatter))
    return score_claims(pd.DataFrame([claim]), pd.DataFrame(rows, columns=QUANTITY_COLUMNS)).iloc[0]


@pytest.mark.parametrize(
    ("relation", "reproduced"),
    [
        ("equals", [0.92, 1.08]),
        ("above", [1.12]),
        ("below", [0.88]),
        ("at least", [0.92, 1.08, 1.12]),
    ],
)
def test_each_relation_uses_the_tolerance_on_the_right_side(relation, reproduced):
    values = [0.88, 0.92, 1.08, 1.12, math.nan]
    assert [x for x in values if scored(relation, {"x": x}).verdict == "reproduced"] == reproduced


@pytest.mark.parametrize(
    ("lowest", "highest", "verdict"),
    [
        (0, 2, "reproduced"),
        (1.08, 2, "reproduced"),
        (1.12, 2, "differs"),
        (0, 0.88, "differs"),
        (math.nan, math.nan, "not measured"),
        (0, math.nan, "not measured"),
    ],
)
def test_a_range_must_be_known_and_reach_the_published_value(lowest, highest, verdict):
    assert scored("within", {"x/lowest": lowest, "x/highest": highest}).verdict == verdict


def test_the_scatter_is_that_of_the_realisations():
    row = scored("equals", {"x": [0.9, 1.0, 1.1]})
    assert [row.obtained, row.scatter, row.tolerance] == pytest.approx([1, 0.1, 0.3])
    assert row.realisations == 3


def test_a_difference_is_taken_within_each_realisation():
    row = scored("equals", {"x": [2, 5, 9], "y": [1, 4, 8, 99]}, quantity="x - y")
    assert [row.obtained, row.scatter, row.realisations] == [1, 0, 3]


def test_the_scatters_of_two_cells_add_in_quadrature():
    row = scored("equals", {"x": (3, 0.3), "y": (2, 0.4)}, quantity="x - y", network="aps")
    assert row.scatter == pytest.approx(0.5)


def test_a_value_read_off_a_simulated_curve_has_its_scatter():
    row = scored("equals", {"x": 1, "p": [0.1, 0.2, 0.3]}, network="aps", scatter_from="p")
    assert [row.obtained, row.scatter] == pytest.approx([1, 0.1])


def test_a_wide_interval_reproduces_nothing():
    found = [scored("equals", {"x": (x, 0.2)}, network="aps").verdict for x in (1.05, 1.2, 2)]
    assert found == ["reproduced", "borderline", "differs"]


@pytest.mark.parametrize("runs", [3, 6, 20])
@pytest.mark.parametrize(("relation", "edge"), [("equals", 7), ("above", 6)])
def test_a_claim_at_its_tolerance_gets_each_verdict_once_in_a_hundred(relation, edge, runs):
    verdicts = []
    for values in np.random.default_rng(1).normal(edge, 1, (4000, runs)):
        found = Estimate(values.mean(), values.std(ddof=1), runs)
        verdicts.append(verdict_on(relation, found.value, tolerance_of(relation, 5, found)))
    for verdict in ("reproduced", "differs"):
        assert verdicts.count(verdict) / 4000 == pytest.approx(0.01, abs=0.005)


def test_an_exponent_that_another_range_reproduces_is_borderline():
    row = scored("equals", {"x": 0.5, "x for k from 1": 0.3, "x for k from 9": 1.02})
    assert (row.verdict, row.obtained) == ("borderline", 0.5)
    assert row.note.endswith("1.020 for k from 9")
    assert scored("equals", {"x": 0.5, "x for k from 9": 0.7}).verdict == "differs"
    assert scored("equals", {"x": 0.5, "x for k from 9": 1.5}).verdict == "borderline"


def test_only_a_network_that_was_not_given_needs_data():
    assert scored("equals", {}, network="aps").verdict == "needs data"
    for quantities in ({"y": 1}, {"x": math.nan}):
        row = scored("equals", quantities, network="aps")
        assert (row.verdict, row.note) == ("not measured", "the run gave no value for x")


def test_a_misnamed_quantity_of_a_model_is_an_error():
    with pytest.raises(KeyError):
        scored("equals", {"y": 1})


def test_the_report_counts_apart_what_tests_nothing():
    rows = [("simulation", verdict) for verdict in ("reproduced", "reproduced", "borderline")]
    rows += [("data", "not measured"), ("data", "needs data")]
    rows += [("construction", "reproduced")] * 2
    rows += [("arithmetic", "reproduced"), ("arithmetic", "differs")]
    card = pd.DataFrame(rows, columns=["basis", "verdict"])
    models, data, construction, arithmetic = scorecard_finding(card).sentences
    assert models.startswith("Of 3 ")
    assert models.endswith("2 are reproduced and 1 is borderline.")
    assert "1 could not be measured" in data
    assert construction == "Counted apart, of 2 that hold by construction, all are reproduced."
    assert arithmetic.endswith("1 is reproduced and 1 differs.")
    assert {table.name for table in BY_VERDICT} == set(card["verdict"])


def test_every_claim_has_a_basis_that_the_report_counts(claims):
    of_models = claims["network"] == "model"
    assert set(claims.loc[of_models, "basis"]) == {"simulation", "construction", "arithmetic"}
    assert set(claims.loc[~of_models, "basis"]) == {"data"}
    assert not claims.duplicated(["paper", "network", "claim"]).any()
