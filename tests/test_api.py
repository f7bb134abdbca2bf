import itertools
import math

import networkx as nx
import pandas as pd
from invented import AWKWARD
from support import layered, read

import collabplex
from collabplex.measures.layers.summary import list_communities, partition_layers
from collabplex.measures.multilayer.pairs import examine_whole
from collabplex.output.exports import export_multiplex

PLANTED_SEED = 2


def test_exports_keep_names_as_text_and_open_in_networkx(file, tmp_path):
    name = AWKWARD.replace('"', "'")
    teams, _ = read(file(f"labels,members\nA,{name}|b|c\nB,{name}|b\nB,c\n"), names="exact")
    layers = layered(teams, layers={AWKWARD: "A", "2 %d": "B"})
    communities = list_communities(partition_layers(layers.multiplex()))
    export_multiplex(layers, teams.people, communities, tmp_path / "net")

    graph = nx.read_graphml(tmp_path / "net/net.graphml", force_multigraph=True)
    assert graph.nodes["1"] == {"name": name, f"community {AWKWARD}": 1, "community 2 %d": 1}
    assert sorted(layer for *_, layer in graph.edges(data="layer")) == ["2 %d", *[AWKWARD] * 3]
    assert pd.read_csv(tmp_path / "net/people.csv").at[0, "name"] == f"'{name}"
    back, _ = read(tmp_path / "net", format="edges")
    assert (back.labels, back.people["name"].to_pylist()) == (layers.names, [name, "b", "c"])
    assert math.isnan(examine_whole(layered(back)).pairs["ami_shuffled"].item())


def test_a_pandas_table_and_networkx_graphs_give_the_same_layers():
    teams = [("A", [1, 2, 3]), ("A", [3, 4]), ("B", [1, 4]), ("B", [2, 3, 5])]
    frame = pd.DataFrame(teams, columns=["field", "who"])
    from_table = collabplex.read_teams(frame, columns={"labels": "field", "members": "who"})
    graphs = {"A": nx.DiGraph(), "B": nx.MultiGraph()}
    for label, team in teams:
        graphs[label].add_edges_from(itertools.product(team, repeat=2), weight=3)
    for active in ("all", "any"):
        expected = collabplex.measure_layers(collabplex.from_networkx(graphs, active))
        measured = collabplex.measure_layers(collabplex.select_layers(from_table, active=active))
        pd.testing.assert_frame_equal(measured[expected.columns], expected)
    assert expected["edges"].tolist() == [4, 4]
