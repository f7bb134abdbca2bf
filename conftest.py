"""What the tests and the examples in the docstrings share."""

import os

# Each core has a worker, and idle threads of linear algebra would spin on it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import matplotlib as mpl
import pytest
from matplotlib import pyplot

mpl.use("agg")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Give one worker all the tests that share a fixture: a file's, or those of `finished`."""
    for item in items:
        shares_the_run = "finished" in getattr(item, "fixturenames", ())
        item.add_marker(pytest.mark.xdist_group("finished" if shares_the_run else item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory: pytest.TempPathFactory) -> object:
    """One cache for all runs of the workflow in the tests, in place of the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLLABPLEX_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(autouse=True)
def close_figures() -> object:
    yield
    pyplot.close("all")
