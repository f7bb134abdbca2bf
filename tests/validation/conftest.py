import pytest
from support import ROOT

from collabplex.validation.claims.published import read_claims


@pytest.fixture(scope="module")
def claims():
    return read_claims(sorted(ROOT.glob("data/published/*.csv")))
