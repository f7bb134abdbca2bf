import pandas as pd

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
