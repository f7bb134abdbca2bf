import pytest
from measures.samples import random_teams
from support import memberships_of

from collabplex.errors import CollabplexError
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


def test_ranges_may_be_given_as_in_a_config():
    tables = structure_tables(memberships_of(random_teams(0, 300)), {"annd": [4, 31]})
    fit = tables.exponents.set_index("quantity").loc["annd_beta"]
    assert (fit["k_min"], fit["k_max"]) == (4, 31)


CHAIN = memberships_of([[0, 1], [1, 2]])


@pytest.mark.parametrize(
    "arguments",
    [
        {"memberships": [[0, 1], [1, 2]]},
        {"memberships": CHAIN.tocsc()},
        {"memberships": 2 * CHAIN},
        {"memberships": CHAIN[:0]},
        {"memberships": CHAIN[:1]},
        {"memberships": CHAIN[:, :1]},
        {"fits": {"annd": (100, 3)}},
        {"fits": {"and": (3, 100)}},
        {"threads": 0},
        {"threads": "all"},
    ],
)
def test_a_bad_argument_is_refused_by_name(arguments):
    (name,) = arguments
    with pytest.raises(CollabplexError, match=rf"^`?{name}\b"):
        structure_tables(**{"memberships": CHAIN} | arguments)
