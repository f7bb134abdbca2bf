from collabplex.models.bipartite import Sublinear, TeamAssembly
from collabplex.validation.model_claims import model_quantities
from collabplex.validation.scorecard import (
    published_numbers,
    score_claims,
)


def test_a_broken_model_turns_rows_to_differs(claims, monkeypatch):
    monkeypatch.setattr(Sublinear, "choose_members", TeamAssembly(q=0).choose_members)
    own = claims[claims["paper"] == "bipartite"]
    card = score_claims(own, model_quantities("bipartite", published_numbers(own), 1))
    about_alpha = card[card["claim"].str.startswith("Fig. 12")]
    assert about_alpha["verdict"].tolist() == ["differs"] * 3
