"""`names: resolved`, on invented people whose identities are known."""

import functools
import string

import numpy as np
import pandas as pd
import pytest
from support import read

import collabplex as cp
from collabplex.errors import CollabplexError
from collabplex.people.namesakes import kernels

SYLLABLES = ["ba", "ko", "lu", "mi", "nor", "pa", "re", "sul", "ti", "va", "wen", "zo"]


@functools.cache
def field(groups=150, regroup=0.05, rare_names=False):
    """Papers of research groups. Half of the people have one of a few common surnames."""
    rng, size = np.random.default_rng(1), 8
    names = []
    for person in range(groups * size):
        own = "".join(SYLLABLES[person // 12**place % 12] for place in range(3)).title()
        surname = own if rare_names or person % 2 else rng.choice(["Bex", "Cor", "Dun", "Elm"])
        names.append(f"{rng.choice(list(string.ascii_uppercase))}. {surname}")
    rows = []
    for paper in range(12 * groups):
        people = paper % groups * size + rng.choice(size, 4, replace=False)
        people = np.unique(
            np.where(rng.random(4) < regroup, rng.integers(len(names), size=4), people)
        )
        year = 1990 + paper % groups % 20 + rng.integers(8)
        rows.append(
            (f"p{paper:05}", year, "ab"[paper % 2], [names[i] for i in people], people.tolist())
        )
    return pd.DataFrame(rows, columns=["id", "year", "labels", "members", "truth"])


def b_cubed(teams, papers):
    """The F-score of the people's sets of teams against the true ones."""
    found = dict(zip(teams.ids.to_pylist(), teams.memberships.tolil().rows, strict=True))
    spelt = set(zip(*teams.spellings.to_pydict().values(), strict=True))
    seats = pd.DataFrame(
        (truth, next(person for person in found[team] if (person, name) in spelt))
        for team, names, people in papers[["id", "members", "truth"]].to_numpy()
        for name, truth in zip(names, people, strict=True)
    )
    both = seats.groupby([0, 1])[0].transform("size")
    recall, precision = (
        (both / seats.groupby(side)[0].transform("size")).mean() for side in (0, 1)
    )
    return 2 * precision * recall / (precision + recall)


def people_of(teams):
    return teams.people.to_pylist(), teams.memberships.tolil().rows.tolist()


def test_planted_namesakes_are_told_apart_by_default():
    resolved, folded = cp.read_teams(field()), cp.read_teams(field(), names="folded")
    assert b_cubed(folded, field()) < 0.75
    assert b_cubed(resolved, field()) > 0.95
    assert resolved.summary["names"] == "resolved"
    assert resolved.summary["split_names"] > 80
    shown = resolved.people["name"].to_pylist()
    assert len(set(shown)) == len(shown)


def test_people_with_unique_names_stay_whole_though_they_never_meet_again():
    casts = field(regroup=1, rare_names=True)
    assert people_of(cp.read_teams(casts)) == people_of(cp.read_teams(casts, names="folded"))


def test_casts_stay_whole_where_all_names_come_from_a_small_pool():
    casts = field(groups=15, regroup=1)
    pool = [f"{given.title()}n {surname.title()}ck" for given in SYLLABLES for surname in SYLLABLES]
    casts = casts.assign(members=[[pool[person] for person in own] for own in casts["truth"]])
    assert b_cubed(cp.read_teams(casts), casts) > 0.99


def test_the_variants_lie_on_both_sides():
    modes = ["resolved-loose", "resolved", "resolved-strict"]
    loose, chosen, strict = (len(cp.read_teams(field(), names=mode).people) for mode in modes)
    assert loose < chosen < strict


def test_order_labels_and_threads_change_nothing(monkeypatch):
    expected = people_of(cp.read_teams(field(), threads=1))
    monkeypatch.setattr("collabplex.people.namesakes.clustering._SEATS_AT_ONCE", 100)
    other = field().sample(frac=1, random_state=2).assign(labels="c")
    other["members"] = [names[::-1] for names in other["members"]]
    assert people_of(cp.read_teams(other, threads=2)) == expected


def lists(*teams, **settings):
    table = pd.DataFrame({"id": range(len(teams)), "members": teams})
    return cp.list_people(cp.read_teams(table, **settings))


@pytest.mark.parametrize(
    "spellings",
    [
        ["Ilse Varnok", "I. Varnok"],
        ["Varnok, Ilse K.", "VARNOK, IK", "Ilse Varnok"],
        ["Chris Varnok", "Christopher Varnok"],
    ],
)
def test_spellings_that_fit_are_joined_by_a_teammate(spellings):
    people = lists(*(f"{name}|Oto Quillet" for name in spellings))
    assert set(people["spellings"]) == {"|".join(sorted(spellings)), "Oto Quillet"}


@pytest.mark.parametrize(
    "names",
    [
        ["Ilse Varnok", "Ivo Varnok"],
        ["I. K. Varnok", "I. T. Varnok"],
        ["I. Varnok", "I. Varnok Jr."],
    ],
)
def test_names_that_do_not_fit_stay_apart(names):
    assert len(lists(*(f"{name}|Oto Quillet" for name in names))) == 3


def test_an_initial_does_not_bridge_two_given_names():
    people = lists(*(f"{given} Varnok|Oto Quillet" for given in ["Ilse", "I.", "Ivo"]))
    assert len(people) == 3
    assert not any("Ilse" in one and "Ivo" in one for one in people["spellings"])


def test_two_members_of_a_team_are_never_joined():
    assert len(lists("Ilse Varnok|I. Varnok|Oto Quillet", "Ilse Varnok|Oto Quillet")) == 3


def test_a_name_twice_on_a_team_is_two_people_only_if_it_is_common():
    extra = {"id": ["x", "y", "z", "z"], "year": 2000}
    extra["members"] = [
        ["A. Bex"] * 2 + ["U. Vash", "V. Vorn"],
        ["U. Vash"] * 2 + ["V. Vorn", "W. Vex"],
    ]
    extra["members"] += [["A. Bex", "U. Vash"]] * 2
    teams = cp.read_teams(pd.concat([field(), pd.DataFrame(extra)]))
    assert teams.sizes[-3:].tolist() == [4, 3, 2]


def test_single_words_and_ids_are_never_split():
    papers = field().assign(members=[[f"u{i % 40}", "Madu"] for i in range(len(field()))])
    assert len(cp.read_teams(papers).people) == 41


def test_ids_alone_need_no_compiled_code(monkeypatch):
    for kernel in ("link_by_teammates", "find_teammates", "join_likely"):
        monkeypatch.delattr(kernels, kernel)
    papers = field().assign(members=[[f"Q{i}" for i in team] for team in field()["truth"]])
    assert b_cubed(cp.read_teams(papers), papers) == 1


def test_a_huge_team_is_resolved_through_its_witnesses():
    crowd = sorted({name for names in field()["members"] for name in names})
    teams = cp.read_teams(pd.DataFrame({"year": [2010, 2011, 2012], "members": [crowd] * 3}))
    assert len(teams.people) == len(crowd)


def test_ids_are_certain_and_take_in_the_names_without_one():
    papers = pd.DataFrame(
        {
            "ids": ["1|7", "2|7", "1|8", "|8"],
            "names": ["Al Bex|Di Cor"] * 2 + ["Ed Dun|Fay Elm"] * 2,
        }
    )
    columns = {"members": "ids", "member_names": "names"}
    people = cp.list_people(cp.read_teams(papers, columns=columns, names="resolved"))
    assert dict(people[["key", "teams"]].to_numpy()) == {"1": 3, "2": 1, "7": 2, "8": 2}
    assert cp.read_teams(papers, columns=columns).summary["unidentified_members"] == 1


ORCIDS = ["0000-0001-0000-0001", "0000-0001-0000-000X", "0000-0001-0000-0001"]
WITH_ORCIDS = {
    "w.txt": lambda i, name, orcid: (
        f"PT J\nAF {name}\n   Cor, Di\nOI Dun, Ed/{ORCIDS[1]}; {name}/{orcid}\nUT {i}\nER\n"
    ),
    "m.nbib": lambda i, name, orcid: (
        f"PMID- {i}\nFAU - Cor, Di\nFAU - {name}\nAUID- ORCID: {orcid}\nSO  - J.\n"
    ),
    "c.json": lambda i, name, orcid: (
        f'{{"DOI": "10.5555/{i}", "issued": 2001, "author": [{{"name": "Cor, Di"}}, '
        f'{{"name": "{name}", "ORCID": "https://orcid.org/{orcid}"}}]}}\n'
    ),
}


@pytest.mark.parametrize("name", WITH_ORCIDS)
def test_orcids_part_namesakes_and_join_other_names(file, name):
    names = ["Bex, Al", "Bex, Al", "Vorn, Al"]
    path = file("".join(map(WITH_ORCIDS[name], "123", names, ORCIDS)), name)
    people = cp.list_people(read(path)[0])
    expected = [["Cor, Di", 3], ["Bex, Al|Vorn, Al", 2], ["Bex, Al", 1]]
    assert people[["spellings", "teams"]].to_numpy().tolist() == expected
    assert cp.list_people(read(path, names="folded")[0])["teams"].tolist() == [3, 2, 1]


TEAMS = ["Al Bex|Di Cor", "Al Bex|Di Cor", "Al Bex|Ed Dun", "Al Bex|Ed Dun|Di Cor"]


@pytest.mark.parametrize("names", ["resolved", "folded"])
@pytest.mark.parametrize("added", [[], ["Al Bex|Di Cor"]])
def test_an_alias_for_a_team_or_a_teammate_keeps_namesakes_apart(file, names, added):
    rows = "alias,name,team,teammate\nAl Bex,Al Bex (Oslo),,Ed Dun\nal bex,Al Bex (Rome),0,\n"
    people = lists(*TEAMS, *added, names=names, aliases=file(rows, "aliases.csv"))
    counts = dict(people[["name", "teams"]].to_numpy())
    assert counts["Al Bex (Oslo)"] >= 2
    assert counts["Al Bex (Rome)"] >= 1
    assert sum(count for name, count in counts.items() if "Bex" in name) == 4 + len(added)


def test_two_names_for_one_seat_are_refused_and_a_stray_row_is_counted(file):
    rows = "alias,name,team,teammate\nAl Bex,One,,Ed Dun\nAl Bex,Other,"
    with pytest.raises(CollabplexError, match="'One' and 'Other'"):
        lists(*TEAMS, aliases=file(rows + "3,\n", "aliases.csv"))
    table = pd.DataFrame({"id": range(4), "members": TEAMS})
    teams = cp.read_teams(table, aliases=file(rows + "99,\n", "aliases.csv"))
    assert teams.summary["unmatched_in_aliases"] == 1


def test_a_plain_alias_makes_one_person_and_a_roster_takes_all_namesakes(file):
    def teams_of(**settings):
        people = cp.list_people(cp.read_teams(field(), **settings))
        return people.loc[people["spellings"].str.contains("A. Bex"), "teams"].tolist()

    apart, [together] = teams_of(), teams_of(names="folded")
    assert len(apart) > 1
    assert teams_of(aliases=file("alias,name\nA. Bex,A. Bex\n", "aliases.csv")) == [together]
    listed = cp.read_teams(field(), roster=file("Bex, A.\n", "roster.txt"))
    assert cp.list_people(listed)["teams"].tolist() == apart


def test_a_doubt_can_be_settled_by_the_teams_that_it_names(file):
    doubts = cp.read_teams(field()).doubts.to_pandas()
    assert doubts["probability"].between(0.1, 0.9).all()
    row = doubts[doubts["decision"] == "kept apart"].iloc[0]
    rows = f"alias,name,team\n{row.spelling},Her,{row.team}\n"
    rows += f"{row.other_spelling},Her,{row.other_team}\n"
    teams = cp.read_teams(field(), aliases=file(rows, "aliases.csv"))
    own = teams.memberships[:, [teams.people["key"].to_pylist().index("her")]].nonzero()[0]
    assert {row.team, row.other_team} <= set(teams.ids.take(own).to_pylist())
