import math

import numpy as np
import pandas as pd
import pytest
from support import memberships_of

from collabplex.calibration.bipartite import Mimicry
from collabplex.errors import CollabplexError
from collabplex.models.bipartite import (
    Configuration,
    RamascoAging,
    Sublinear,
    TeamAssembly,
    Template,
)
from collabplex.models.triadic import DuplexModel

TEMPLATE = Template([1, 2, 30], 200, 0.2)
REFUSED = [
    ("alpha", lambda: Sublinear(math.nan)),
    ("alpha", lambda: Sublinear(math.inf)),
    ("alpha", lambda: Sublinear("0.5")),
    ("alpha", lambda: Sublinear(500)),
    ("p_tf", lambda: Sublinear(0.5, -0.1)),
    ("`q`", lambda: TeamAssembly(1.1)),
    ("q0", lambda: RamascoAging(-1, 5)),
    ("q0", lambda: RamascoAging(2.5, 5)),
    ("tau", lambda: RamascoAging(2, 0)),
    ("sizes", lambda: Template([], 10, 0.2)),
    ("sizes", lambda: Template([2, 0], 10, 0.2)),
    ("sizes", lambda: Template([2.5], 10, 0.2)),
    ("ties", lambda: Template.of(memberships_of([[0, 1]]), ties=0)),
    ("p_new", lambda: Template([2], 10, math.nan)),
    ("seed", lambda: Sublinear().grow(TEMPLATE, seed=-1)),
    ("seats", lambda: Sublinear().fill([3], np.ones(2, bool), np.random.default_rng(0))),
    ("Template.of", lambda: Configuration().grow(TEMPLATE)),
    ("Template.of", lambda: Mimicry(memberships_of([[0, 1]]))),
    ("realisations", lambda: Mimicry(TEMPLATE, realisations=0)),
    ("realisations", lambda: Mimicry(TEMPLATE, realisations=2).ranked_models(pd.DataFrame())),
    ("both layers", lambda: DuplexModel(100, 2, 0.5)),
    ("whole numbers", lambda: DuplexModel(100, (2.5, 2), (0.5, 0.5))),
    ("probability", lambda: DuplexModel(100, (2, 2), (0.5, 0.5)).grow(math.nan)),
    ("side", lambda: DuplexModel(100, (2, 2), (0.5, 0.5)).grow_layer(2, 0)),
]


@pytest.mark.parametrize(("named", "call"), REFUSED, ids=[named for named, _ in REFUSED])
def test_a_bad_argument_is_refused_by_name(named, call):
    with pytest.raises(CollabplexError, match=named):
        call()


@pytest.mark.parametrize("alpha", [-20, 20])
def test_the_most_extreme_alpha_still_seats_distinct_actors(alpha):
    grown = Sublinear(alpha).grow(TEMPLATE)
    seats = grown.nnz
    grown.sum_duplicates()
    assert grown.nnz == seats
    assert grown.shape[1] < seats / 2
