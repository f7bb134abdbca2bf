import numpy as np
import pytest
from scipy.stats import yulesimon

from collabplex.models.bipartite import Sublinear, TeamAssembly
from collabplex.models.triadic import DuplexModel
from collabplex.networks.graph import from_links
from collabplex.validation.claims import multiplex_model
from collabplex.validation.claims.bipartite_models import yule_exponent
from collabplex.validation.claims.published import published_numbers
from collabplex.validation.claims.simulated import model_quantities
from collabplex.validation.scorecard import score_claims


def test_a_broken_model_turns_rows_to_differs(claims, monkeypatch):
    monkeypatch.setattr(Sublinear, "choose_members", TeamAssembly(q=0).choose_members)
    own = claims[claims["paper"] == "bipartite"]
    card = score_claims(own, model_quantities("bipartite", published_numbers(own), 1))
    about_alpha = card[card["claim"].str.startswith("Fig. 12")]
    assert about_alpha["verdict"].tolist() == ["differs"] * 3


def test_the_tail_of_linear_attachment_is_read_without_bias():
    sample = yulesimon.rvs(1.5, size=1_000_000, random_state=1)
    assert yule_exponent(sample) == pytest.approx(2.5, abs=0.025)


def test_uniform_attachment_has_the_exponent_zero():
    layer = DuplexModel(100_000, (2, 2), (0, 0)).grow_layer(0, 0)
    assert multiplex_model.attachment_exponent(layer) == pytest.approx(0, abs=0.05)


def test_linear_attachment_has_the_exponent_one():
    stream, ends = np.random.default_rng(1), [0, 1]
    for node in range(2, 100_000):
        ends += [ends[stream.integers(len(ends))], node]
    tree = from_links(100_000, np.array(ends[::2]), np.array(ends[1::2]))
    assert multiplex_model.attachment_exponent(tree) == pytest.approx(1, abs=0.05)


def test_the_marks_of_each_sweep_give_its_p_star():
    for *_, marks, _ in multiplex_model._SWEEPS:
        assert [1 - abs(a - b) for a, b in marks.values()] == pytest.approx(list(marks))
