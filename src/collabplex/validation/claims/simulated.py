"""The quantities that need no data, as a table.

They are simulated at the papers' own sizes, and not taken from a study, whose sizes a config may
change. The numbers of realisations are fixed, since stopping once a verdict is clear would bias it.
"""

import math

import pandas as pd

from collabplex.validation.claims import bipartite_models, multiplex_model
from collabplex.validation.claims.published import MODEL, QUANTITY_COLUMNS, Published


def model_quantities(paper: str, published: Published, seed: int) -> pd.DataFrame:
    """Simulate one paper's quantities, and work out those that follow from its own numbers."""
    source = multiplex_model if paper == "multiplex" else bipartite_models
    rows = [(name, value, 0.0) for name, value in source.arithmetic(published).items()]
    for realisations in source.simulate(published, seed):
        rows += [(name, value, math.nan) for name in realisations for value in realisations[name]]
    return pd.DataFrame([(paper, MODEL, *row) for row in rows], columns=QUANTITY_COLUMNS)
