import numpy as np
import pandas as pd
import pytest
from invented import FIELDS, invent_teams

import collabplex as cp
from collabplex.settings.published import PUBLISHED_LAYERS
from collabplex.validation.claims.from_tables import data_quantities
from collabplex.validation.scorecard import score_claims


def quantities_of(paper, network, **tables):
    """The value and the scatter of each quantity, by its name."""
    own = {name: pd.DataFrame(table).assign(network="mine") for name, table in tables.items()}
    found = data_quantities(paper, own, {"mine": network})
    return {row.quantity: (row.value, row.scatter) for row in found.itertuples()}


def test_published_layers_may_come_in_any_order_and_by_short_names(claims):
    row = {"network": "mine", "layer_a": "p", "layer_b": "N"}
    row |= {"mean_degree_a": 7.46, "mean_degree_b": 6.9}
    quantities = data_quantities("multiplex", {"duplexes": pd.DataFrame([row])}, {"mine": "aps"})
    card = score_claims(claims[claims["network"] == "aps"], quantities)
    assert card.query("verdict != 'not measured'")[["published", "verdict"]].values.tolist() == [
        [6.88, "differs"],
        [7.46, "reproduced"],
    ]


def test_intervals_change_sides_with_their_layers():
    row = {"layer_a": "P", "layer_b": "N", "p_a": 0.2, "p_a_low": 0.1, "p_a_high": 0.492}
    row |= {"p_b": 0.8, "p_b_low": 0.7, "p_b_high": 0.9, "p_paper_a": 0.3, "p_paper_b": 0.6}
    found = quantities_of("multiplex", "aps", calibration=[row])
    assert found["calibration/Nuclear/Particle/p_a_low"][0] == 0.7
    assert found["calibration/Nuclear/Particle/p_paper_a"][0] == 0.6
    assert found["calibration/Nuclear/Particle/p_b"] == pytest.approx((0.2, 0.1))


@pytest.mark.parametrize(("nmi", "headroom", "p_star"), [(0.65, 0.05, 0.25), (0.9, -0.1, 1)])
def test_nmi_is_set_against_the_curve_of_the_papers_protocol(nmi, headroom, p_star):
    pair = {"layer_a": "P", "layer_b": "N"}
    found = quantities_of(
        "multiplex",
        "aps",
        similarity=[pair | {"nmi": nmi, "ami_seed_sd": 0.01}],
        calibration_curves=pair | {"scenario": "simple", "p_star": [0, 1], "nmi": [0.6, 0.8]},
    )
    assert found["similarity/Nuclear/Particle/nmi"] == (nmi, 0.01)
    assert found["simple/Nuclear/Particle/headroom"] == pytest.approx((headroom, 0.01))
    assert found["simple/Nuclear/Particle/p_star"] == pytest.approx((p_star, 0.05))


def test_a_model_ten_times_too_high_is_at_distance_one():
    data = {"curve": "annd", "k_min": [1, 2, 4, 8, 16], "k_max": [1, 3, 7, 15, 31], "value": 2.0}
    data["count"] = [50, 50, 50, 50, 1]
    grown = {"curve": "annd", "model": "team_assembly", "q": 0.9, "k": [1, 2.5, 5, 9, 20.0]}
    grown |= {"value": [20, 20, 20, 20, 999], "low": 10, "high": 10 ** (1 + 0.392)}
    found = quantities_of("bipartite", "cond-mat", curves=data, sweep_curves=grown)
    assert found == {"distance/assembly/annd": pytest.approx((1, 0.1 / np.sqrt(4)))}


def test_the_drift_spans_the_periods_that_have_an_alpha():
    alpha = np.array([np.nan, 0.5, 0.9, 0.7])
    periods = {"alpha_paper": alpha, "alpha_paper_low": alpha, "alpha_paper_high": alpha + 0.392}
    found = quantities_of("bipartite", "hep-ph", attachment_periods=periods)
    assert found["histogram/drift"] == pytest.approx((0.2, 0.1 * np.sqrt(2)))


@pytest.fixture(scope="module")
def teams():
    rows = [
        (team.day, "|".join(FIELDS[f] for f in team.fields), "|".join(map(" ".join, team.members)))
        for team in invent_teams(teams=3000, people=900)
    ]
    return cp.read_teams(pd.DataFrame(rows, columns=["date", "labels", "members"]))


def unknown_names(claims, paper, network, tables):
    """The quantities that claims name and the tables lack, which would pass for `not measured`."""
    own = claims[(claims["paper"] == paper) & (claims["network"] == network)]
    named = {name for quantity in own["quantity"] for name in quantity.split(" - ")}
    return named - set(quantities_of(paper, network, **tables))


def test_the_tables_have_all_that_the_bipartite_claims_name(claims, teams):
    ties = cp.select_ties(teams)
    tables = {**cp.measure_structure(ties), **cp.measure_attachment(ties)}
    tables |= cp.sweep_models(ties, realisations=3)
    for network in ("imdb", "astro-ph", "cond-mat", "hep-ph"):
        assert not unknown_names(claims, "bipartite", network, tables)


@pytest.mark.parametrize("network", PUBLISHED_LAYERS)
def test_the_tables_have_all_that_the_multiplex_claims_name(claims, teams, network):
    layers = cp.select_layers(teams, dict(zip(PUBLISHED_LAYERS[network], FIELDS, strict=False)))
    fitted = cp.calibrate_as_paper(layers, nodes=200, realisations=1)
    tables = {
        "layers": cp.measure_layers(layers),
        "similarity": cp.compare_layers(layers),
        "duplexes": cp.compare_duplexes(layers),
        **fitted,
        "calibration_curves": pd.concat([fitted.curves, fitted.curves.assign(scenario="generic")]),
        **cp.compare_correlations(layers, fitted.calibration, layers.pairs, nodes=200),
    }
    assert not unknown_names(claims, "multiplex", network, tables)
