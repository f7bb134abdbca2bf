import math

import pandas as pd
import pytest

from collabplex.validation.scorecard import (
    data_quantities,
    score_claims,
)


def test_published_layers_may_come_in_any_order_and_by_short_names(claims):
    row = {
        "network": "mine",
        "layer_a": "p",
        "layer_b": "N",
        "mean_degree_a": 7.46,
        "mean_degree_b": 6.9,
    }
    quantities = data_quantities("multiplex", {"duplexes": pd.DataFrame([row])}, {"mine": "aps"})
    card = score_claims(claims[claims["network"] == "aps"], quantities).query(
        "verdict != 'needs data'"
    )
    assert card[["published", "verdict"]].to_numpy().tolist() == [
        [6.88, "differs"],
        [7.46, "reproduced"],
    ]


def verdict_on(relation, quantities):
    """The verdict on a claim that x relates to 1, with a tolerance of 0.1."""
    key = {"paper": "multiplex", "network": "model"}
    claim = key | {"claim": "", "quantity": "x", "relation": relation, "published": 1}
    claim |= {"precision": 0.06, "scatter": 0.04}
    rows = [key | {"quantity": name, "value": value} for name, value in quantities.items()]
    return score_claims(pd.DataFrame([claim]), pd.DataFrame(rows))["verdict"].item()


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
    assert [x for x in values if verdict_on(relation, {"x": x}) == "reproduced"] == reproduced


@pytest.mark.parametrize(
    ("lowest", "highest", "verdict"),
    [
        (0, 2, "reproduced"),
        (1.08, 2, "reproduced"),
        (1.12, 2, "differs"),
        (0, 0.88, "differs"),
        (math.nan, math.nan, "differs"),
    ],
)
def test_a_range_must_be_known_and_reach_the_published_value(lowest, highest, verdict):
    assert verdict_on("within", {"x/lowest": lowest, "x/highest": highest}) == verdict
