import pytest
from support import memberships_of

from collabplex.measures.structure_tables import structure_tables


@pytest.mark.parametrize("teams", [[[0, 1], [1, 2]], [[0], [1]], [[0, 1, 2]]])
def test_a_tiny_network_gets_empty_cells_and_notes(teams):
    exponents = structure_tables(memberships_of(teams)).exponents
    assert exponents[["value", "low", "high"]].isna().all(axis=None)
    assert (exponents["note"] != "").all()


def test_a_huge_team_is_remarked_on():
    teams = [list(range(3000)), *([i, i + 1] for i in range(2990, 4000))]
    summary = structure_tables(memberships_of(teams)).summary
    assert "One team of 3,000 or more members makes 100% of the links" in summary["note"].item()
