import itertools

import networkx as nx
import pytest
from invented import STUDIED, invent_teams, write_table
from support import bipartite, layered, read

from collabplex.errors import CollabplexError
from collabplex.measures.layers.summary import summarise_layers
from collabplex.measures.multilayer.pairs import measure_duplexes
from collabplex.networks import graph
from collabplex.networks.graph import links

FILMS = """\
id,date,labels,members
1,1979-12-31,Action film,A|B|C
2,1980,live-action film,A|D
3,2003-12-31,live-action film|action comedy,B|D
4,2004,Crime [noir],A|B|E
5,,crime drama,D
"""
LAYERS = {"Action": "*ACTION*", "Crime": "crime*"}


@pytest.fixture
def films(file):
    return read(file(FILMS))[0]


def named_links(teams, **study):
    chosen = layered(teams, **study)
    names = chosen.people["name"].to_numpy()
    layers = chosen.multiplex().layers
    return "".join(names), *(["".join(pair) for pair in names[links(g)]] for g in layers.values())


def test_people_on_all_layers_or_on_any(films):
    assert named_links(films, layers=LAYERS) == ("ABD", ["AB", "AD", "BD"], ["AB"])
    assert named_links(films, layers=LAYERS, active="any") == (
        "ABCDE",
        ["AB", "AC", "AD", "BC", "BD"],
        ["AB", "AE", "BE"],
    )


def test_exclude_drops_labels_and_not_teams(films):
    action = {"labels": "*action*", "exclude": "live-action*"}
    assert named_links(films, layers=LAYERS | {"Action": action})[1] == ["AB", "BD"]


def test_periods_are_inclusive_and_leave_out_undated_teams(films):
    layers = {"Middle": {"since": 1980, "until": 2003}, "Noir": "crime [noir]"}
    assert named_links(films, layers=layers, active="any")[1:] == (["AD", "BD"], ["AB", "AE", "BE"])


def test_the_size_limit_counts_the_whole_team(films):
    assert named_links(films, layers=LAYERS, max_team_size=2) == ("D", [], [])
    table = summarise_layers(layered(films, layers=LAYERS, max_team_size=2))
    assert table[["teams", "oversized_teams"]].to_numpy().tolist() == [[2, 1], [1, 1]]


def test_each_label_is_a_layer_by_default(films):
    assert len(layered(films, active="any").names) == 5


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"layers": LAYERS | {"Crime": "crim"}}, "'Crime'.*Nearest labels.*'crime drama'"),
        ({"layers": LAYERS | {"Crime": "zzz"}}, "Commonest labels: 'live-action film'"),
        ({"layers": LAYERS, "since": 2010}, "run from 1979-12-31 to 2004-01-01"),
        ({"layers": LAYERS, "until": 1990}, "'Crime' has no team left"),
        ({"layers": {"A": "action film", "B": "crime drama"}}, "No one.*share 0.*active: any"),
    ],
)
def test_a_study_that_cannot_be_built_says_why(films, study, message):
    with pytest.raises(CollabplexError, match=message):
        layered(films, **study)


def test_a_huge_team_is_refused_unless_filtered(file):
    crowd = "|".join(f"P{i}" for i in range(50_000))
    teams, _ = read(file(f"id,labels,members\nbig,a|b,{crowd}\nsmall,a|b,P1|P2\nsolo,a,P1\n"))
    with pytest.raises(CollabplexError, match=r"'big' would link 50,000 people.*max_team_size"):
        layered(teams)
    assert len(layered(teams, max_team_size=10).people) == 2


def test_too_many_links_in_all_are_refused(films, monkeypatch):
    monkeypatch.setattr(graph, "MAX_LINKS", 2)
    with pytest.raises(CollabplexError, match="more than 2 links"):
        layered(films, layers=LAYERS).multiplex()


def test_layers_and_duplexes_agree_with_networkx(tmp_path):
    invented = list(invent_teams(teams=900))
    write_table(tmp_path / "t.tsv", invented)
    teams, _ = read(tmp_path / "t.tsv", columns={"labels": "fields", "members": "authors"})
    chosen = layered(teams, layers=STUDIED, max_team_size=3)

    whole = {name: nx.Graph() for name in STUDIED}
    for team in invented:
        for field in team.fields if len(team.members) <= 3 else []:
            whole[STUDIED[field]].add_nodes_from(team.members)
            whole[STUDIED[field]].add_edges_from(itertools.combinations(team.members, 2))

    def induced(name, layers):
        return whole[name].subgraph(set.intersection(*(set(whole[layer]) for layer in layers)))

    for row in summarise_layers(chosen.multiplex()).itertuples():
        layer = induced(row.layer, STUDIED)
        assert (row.nodes, row.edges) == (len(layer), layer.number_of_edges())
        assert row.isolated == nx.number_of_isolates(layer)
        assert row.clustering == pytest.approx(nx.average_clustering(layer))
    duplexes = measure_duplexes(chosen, chosen.pairs).pairs
    assert len(duplexes) == 6
    for row in duplexes.itertuples():
        layer = induced(row.layer_b, [row.layer_a, row.layer_b])
        assert row.nodes == len(layer)
        assert row.mean_degree_b == pytest.approx(2 * layer.number_of_edges() / len(layer))
        assert row.clustering_b == pytest.approx(nx.average_clustering(layer))


@pytest.mark.parametrize(
    "study",
    [
        {"layers": {"A": "optics", "B": "opt*"}},
        {"layers": {"A": "optics", "B": ["optics", "large"]}, "max_team_size": 2},
    ],
)
def test_two_layers_with_the_same_teams_are_refused(file, study):
    teams, _ = read(file("labels,members\noptics,a|b\noptics,b|c\nlarge,a|b|c\n"))
    with pytest.raises(CollabplexError, match=r"'A' and 'B' have the same teams \(2\)"):
        layered(teams, **study)


def test_a_period_is_refused_for_teams_that_are_mostly_undated(file, caplog):
    rows = ["2001,A,a|b", ",A,a|c", ",A,b|c", "2001,B,a|b", "2002,B,a|c", ",B,b|c", "2001,C,a|b"]
    teams, _ = read(file("\n".join(["date,labels,members", *rows])))
    refused = [
        lambda: layered(teams, since=2000),
        lambda: layered(teams, layers={"A": {"labels": "A", "until": 2005}, "B": "B"}),
        lambda: bipartite(teams, labels="A", since=2000),
        lambda: bipartite(teams, labels="A", until=2005),
    ]
    for select in refused:
        with pytest.raises(CollabplexError, match="2 of these 3 teams have no date"):
            select()
    assert layered(teams, layers=["B", "C"], since=2000).on_layer.sum() == 3
    assert "1 of these 3 teams have no date" in caplog.text
