"""What a user finds in `collabplex`, and what it does with arguments."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest

import collabplex as cp
from collabplex.errors import CollabplexError

PUBLIC = [getattr(module, name) for module in (cp, cp.plot) for name in module.__all__]
FUNCTIONS = list(filter(inspect.isfunction, PUBLIC))


@pytest.fixture(scope="module")
def teams():
    rows = {"labels": ["A", "B", "A|B"], "year": [2001, 2002, 2003], "members": "x|y"}
    return cp.read_teams(pd.DataFrame(rows))


def test_dir_shows_the_interface_and_nothing_else():
    assert {"Teams", "errors", "plot", "__version__", "to_networkx", "rank_models"} <= set(dir(cp))
    assert not {"lazy_loader", "api", "models"} & set(dir(cp))


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_help_explains_each_argument_and_has_an_example(function):
    text = inspect.getdoc(function)
    assert "Examples\n--------" in text
    listed = " ".join(re.findall(r"(?m)^(\S.*?)(?: : .*)?$", text.partition("Parameters\n")[2]))
    for name in inspect.signature(function).parameters:
        assert re.search(rf"\b{name}\b", listed), name


def test_objects_say_what_they_hold(teams):
    layers = cp.select_layers(teams, np.array(["A", "B"]))
    assert repr(layers) == "<LayeredTeams of 2 people, with teams on A: 2, B: 2>"
    assert repr(layers.multiplex()) == "<Multiplex of 2 people, with links on A: 1, B: 1>"
    assert "2 actors in 3 ties, from 2001-01-01" in repr(cp.select_ties(teams))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda teams: cp.select_ties(teams, models=False), "no `models`. Pass its keys"),
        (lambda teams: cp.select_ties(teams, periods=[2002]), "measure_attachment"),
        (lambda teams: cp.select_layers(teams, pairs=[["A", "B"]]), "compare_correlations"),
        (lambda teams: cp.select_layers(teams, max_teamsize=3), "Did you mean 'max_team_size'"),
        (lambda teams: cp.calibrate(cp.select_layers(teams), map={}), "no `map`"),
        (lambda teams: cp.calibrate(cp.select_layers(teams), paper=False, realisations=2), "paper"),
        (lambda teams: cp.calibrate(teams), "must be LayeredTeams or Multiplex, but is Teams"),
        (lambda teams: cp.read_teams(pd.DataFrame({"members": ["a|b"]}), sheet="x"), "no use"),
        (lambda teams: cp.grow_ties(cp.select_ties(teams), "ramasco", alpha=1), "alpha"),
    ],
)
def test_no_argument_is_accepted_and_ignored(teams, call, message):
    with pytest.raises(CollabplexError, match=message):
        call(teams)
