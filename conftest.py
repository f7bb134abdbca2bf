"""What the tests and the examples in the docstrings share."""

import matplotlib as mpl
import pytest
from matplotlib import pyplot

mpl.use("agg")


@pytest.fixture(autouse=True)
def close_figures() -> object:
    yield
    pyplot.close("all")
