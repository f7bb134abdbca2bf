import pytest
from support import listed, read

from collabplex.errors import CollabplexError

TEAMS = "id,members\n1,A. Bex|Di Cor|Ed Dun\n2,Albert Bex|A. Bex|Al Bex\n3,Ed Dun|Fay Elm\n"
ALIASES = "Alias;Name\na bex;Al Bex\nAl Bex;Albert Bex\nNo One;Di Cor\n"


def members(teams):
    return [team[2] for team in listed(teams).values()]


def test_aliases_merge_along_chains_before_sizes_are_counted(file):
    teams, summary = read(file(TEAMS), aliases=file(ALIASES, "aliases.csv"))
    assert members(teams)[:2] == [{"Albert Bex", "Di Cor", "Ed Dun"}, {"Albert Bex"}]
    assert (teams.sizes.tolist(), summary["unmatched_in_aliases"]) == ([3, 1, 2], 1)


def test_aliases_in_a_circle_are_one_person_and_a_fork_is_refused(file):
    circle = file("alias,name\nA. Bex,Al Bex\nAl Bex,A. Bex\n", "aliases.csv")
    assert read(file(TEAMS), aliases=circle)[1]["people"] == 5
    with pytest.raises(CollabplexError, match="two different names"):
        read(file(TEAMS), aliases=file(ALIASES + "A. Bex;Ed Dun\n", "aliases.csv"))


@pytest.mark.parametrize(
    "roster", ["Bex, Al\n\ndi cor\nNo Body\n", "Staff\nroom,Name\n1,Al Bex\n2,Di Cor\n3,No Body\n"]
)
def test_a_roster_limits_the_people_but_not_the_sizes(file, roster):
    lists = {"aliases": file(ALIASES, "aliases.csv"), "roster": file(roster, "roster.csv")}
    teams, summary = read(file(TEAMS), **lists)
    assert members(teams) == [{"Albert Bex", "Di Cor"}, {"Albert Bex"}]
    assert teams.sizes.tolist() == [3, 1]
    assert (summary["skipped_off_roster"], summary["unmatched_in_roster"]) == (1, 1)


def test_where_there_are_ids_a_name_must_be_unique(file):
    table = file("ids,names\n1|2|3,Al Bex|Al Bex|Di Cor\n")
    columns = {"members": "ids", "member_names": "names"}
    teams, _ = read(table, columns=columns, roster=file("2\nDi Cor\n", "roster.txt"))
    assert teams.people["key"].to_pylist() == ["2", "3"]
    with pytest.raises(CollabplexError, match="List the id"):
        read(table, columns=columns, roster=file("Al Bex\n", "roster.txt"))
    with pytest.raises(CollabplexError, match="No one on the roster"):
        read(table, columns=columns, roster=file("Who\n", "roster.txt"))
